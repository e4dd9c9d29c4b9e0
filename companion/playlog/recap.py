"""One game's recap: the story that its moves tell, with what only its file knows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.core.game import AnyGame
from companion.core.result import Standing
from companion.core.setup import filled_in, say_about
from companion.core.story import Race, Story
from companion.core.text.english import ordinal
from companion.core.text.text_table import TextTable
from companion.fest import story as fest_story
from companion.hair import story as hair_story
from companion.playlog.measures import MEASURES, figures_of
from companion.store.doubts import checked, differ, outcome, overturned, say_flagged, winners, with_totals
from companion.store.history import day, is_copy
from companion.store.record import Record


class Recap(NamedTuple):
    """Its fields, and those of its parts, are the keys of `recap --json`."""

    game: str
    title: str
    date: str
    headline: str
    finished: bool
    winners: tuple[str, ...]
    race: Race
    standings: tuple[Standing, ...]
    """Best first. In an unfinished game, as they stand; empty while nothing is scored."""
    scores: TextTable
    """The standings as text."""
    won_or_lost: dict[str, str]
    """For a finished game of Fest Season, a sentence for each player, by name and best first."""
    stories: list[Story]
    """Best first."""
    notes: list[str]
    """What must be shown with it, such as that its numbers are invented."""
    place: str
    note: str
    """The players' own."""
    colours: dict[str, str]
    """Of everyone's pieces, by name and in the order of the seats. All are "" if nobody picked one."""

    @property
    def about(self) -> str:
        """The place and the note, as far as it has them."""
        return say_about(self.place, self.note)


def recap(game: AnyGame, record: Record) -> Recap:
    """For a game at any depth, finished or not."""
    told = fest_story.tell(game) if record.game == "fest" else hair_story.tell(game)
    listed, players = checked(record, game), game.setup.players
    is_as_saved = not listed.is_disputed and listed.result is not None and differ(listed.result, game.result)
    result = listed.result if is_as_saved else game.result
    standings = result.standings if result else tuple(sorted(told.standings, key=lambda each: each.place))
    places = {each.name: each.place for each in standings}
    return Recap(
        game=record.game,
        title=game.rules.title,
        date=day(record),
        headline=outcome(result) if is_as_saved else told.headline,
        finished=result is not None,
        winners=winners(result),
        race=told.race,
        standings=standings,
        scores=_score_table("Final scores" if result else "Scores so far", standings, MEASURES[record.game]),
        won_or_lost=fest_story.won_or_lost(game) if record.game == "fest" and not is_as_saved else {},
        stories=sorted(told.stories, key=lambda story: places.get(story.name, 0)),
        notes=list(_notes(game, record, told.notes, is_as_saved=is_as_saved)),
        place=game.details.place,
        note=game.details.note,
        colours=dict(zip(players, filled_in(game.details.colours, len(players)) or [""] * len(players), strict=True)),
    )


def _score_table(title: str, standings: Sequence[Standing], measures: Sequence[str]) -> TextTable:
    rows = []
    for standing in standings:
        figures = figures_of(standing)
        cells = [str(figures.get(measure, "?")) for measure in measures]
        rows.append((ordinal(standing.place), standing.name, *cells))
    return TextTable(title, ("", "Player", *map(str.capitalize, measures)), rows, left=2)


def _notes(game: AnyGame, record: Record, of_the_story: Sequence[str], *, is_as_saved: bool) -> Iterator[str]:
    if game.box.invented:
        yield "The numbers in this game's box are invented."
    if is_copy(record):
        yield "This is a copy, made to try something."
    if not game.details.counts:
        yield "This game is left out of the statistics."
    yield from of_the_story
    stored = overturned(record.disputed, game.result) or record.result
    if is_as_saved:
        by_the_moves = with_totals(game.result) if game.result else "no result"
        yield f"This is the result that was saved. By today's reading of the rules, the moves give: {by_the_moves}."
    elif stored and differ(stored, game.result):
        yield f"The file stores another result: {with_totals(stored)}."
    if flagged := game.replay.flagged:
        yield say_flagged(flagged)
