"""Fest Season's scores: as they stand, or revealed category by category."""

from functools import partial
from typing import NamedTuple, Self

from companion.conversation.box.answers import with_box_answers
from companion.conversation.page import Choice, Headline, Question
from companion.conversation.place import BaseDevice
from companion.conversation.score.result_place import ResultPlace
from companion.conversation.shared_game import SharedGame
from companion.conversation.task import Task
from companion.core.blocks import Art, Block
from companion.core.errors import CompanionError
from companion.core.text.english import listed
from companion.fest.ranking import Verdict
from companion.fest.rules import settled_verdict, verdict
from companion.fest.scoring import CATEGORIES, all_clashes


class ShownScore(NamedTuple):
    """As much of one player's score as has been revealed."""

    name: str
    seat: int
    points: tuple[int, ...]
    """The points in each category that has been revealed."""
    place: int | None
    """The player's rank, or None until every category is revealed."""
    won_or_lost: str = ""
    """A sentence on which categories won or lost the player the game. Empty until the winner is revealed."""


class ScoresBoard(NamedTuple):
    """The scores, for the front ends to draw. It holds nothing that has yet to be revealed."""

    categories: tuple[str, ...]
    columns: tuple[ShownScore, ...]
    """The players' scores: by seat during the reveal, and afterwards best first."""
    most_gained: int
    """The highest sum of positive points of any player. It fixes the bars' scale during the reveal."""
    winners: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """A sentence for each tie-break for first place, and for each clash."""
    warnings: tuple[str, ...] = ()
    other_saved_result: str = ""
    records: tuple[str, ...] = ()
    """The announcements of any records that the game has set, such as a high score or a winning streak."""


class ScoresPlace(ResultPlace):
    NAME = "scores"
    CONTROLS = ResultPlace.CONTROLS._replace(
        help="The seven categories, the totals, and where each player won or lost the game.",
        hints={"revealing": "any key skips"},
    )
    ALWAYS_REOPENS = True

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self._was_final_with_other_seats = False
        self._reveal = shared.reveal
        if self._reveal:
            self._reveal.join(device, sets_pace=device.IS_PHONE)

    def closed(self) -> None:
        if self._reveal:
            self._reveal.leave(self.device)
        super().closed()

    def copy_state_from(self, outdated: Self) -> None:
        super().copy_state_from(outdated)
        self._was_final_with_other_seats = outdated._was_final or outdated._was_final_with_other_seats

    def follow_game(self) -> None:
        """Update after the game changes. If a player was added to a finished game, go back to the scorepad."""
        if self._was_final_with_other_seats and self.final is None:
            self.leave()
        else:
            super().follow_game()

    @property
    def _revealed(self) -> int | None:
        """How many categories are shown so far, or None if no reveal is running."""
        return self._reveal.shown if self._reveal else None

    @property
    def gives_winner_away(self) -> bool:
        return super().gives_winner_away and (self._revealed is None or self.final is None)

    def opened(self) -> Task[None]:
        if not self.device.only_watches:
            yield from with_box_answers(self, lambda game: settled_verdict(game.table))

    def headline(self) -> Headline:
        if self._revealed is not None:
            return Headline("Fest Season · and the Greatest Festival is…", self.headline_aside())
        if self.final is None:
            return Headline("Fest Season · the score so far", self.headline_aside())
        winner = self.sole_winner()
        text = f"★ {winner} wins ★" if winner else f"★ {listed(self.final.winners)} share the victory ★"
        return Headline(text, self.headline_aside(), "won", name=winner)

    def blocks(self) -> list[Block]:
        try:
            found = verdict(self.table)
        except CompanionError:
            return []
        return [Art(self._board(found))]

    def _board(self, found: Verdict) -> ScoresBoard:
        standings, shown = found.result.standings, CATEGORIES[: self._revealed]
        most_gained = max(sum(points for points in each.categories.values() if points > 0) for each in standings)
        columns = [
            ShownScore(name, self.table.seat_of(name), tuple(points[category] for category in shown), place)
            for name, place, _, points in standings
        ]
        if self._revealed is not None:
            by_seat = sorted(columns, key=lambda column: column.seat)
            return ScoresBoard(CATEGORIES, tuple(column._replace(place=None) for column in by_seat), most_gained)
        clashes = all_clashes(found.scores)
        if self.final:
            columns = [column._replace(won_or_lost=found.won_or_lost[column.name]) for column in columns]
        return ScoresBoard(
            CATEGORIES,
            tuple(columns),
            most_gained,
            winners=found.result.winners if self.final else (),
            notes=(*found.steps[1:], *clashes) if self.final else tuple(clashes),
            warnings=tuple(found.warnings),
            other_saved_result=self.other_saved_result(),
            records=self.new_records() if self.final else (),
        )

    def game_commands(self) -> list[Choice]:
        """Return the command that the app's timer runs to reveal the next category, or [] if no reveal is running."""
        if not (self._reveal and self._revealed is not None):
            return []
        return [Choice("reveal_next", "Next category", partial(self._reveal.beat, self.device), needs_laptop=True)]

    def question(self) -> Question:
        if not (self._reveal and self._revealed is not None):
            return super().question()
        return Question("Counting…", [Choice("skip", "Skip", self._reveal.skip)], "revealing", default="skip")
