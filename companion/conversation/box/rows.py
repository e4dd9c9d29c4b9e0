"""The box: every printed number, to look at, to correct, or to answer before a game."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.asking import Asking, Offer
from companion.conversation.box.answers import AnsweredElsewhere, Rows, ask_for_rows, learn_rows
from companion.conversation.box.deal import Deal
from companion.conversation.mend.mending import mend
from companion.conversation.messages import Advice, line, remark
from companion.conversation.page import Headline, Pointed, Revision
from companion.conversation.place import Place
from companion.conversation.play.game_place import GamePlace
from companion.conversation.shared_game import SharedGame
from companion.conversation.task import Task, ask
from companion.core.blocks import Span
from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.game import AnyGame
from companion.core.limits import clamp
from companion.core.parts import row_of
from companion.core.schema import Row, dotted
from companion.core.text.english import counted
from companion.core.values import Name, Word
from companion.forms import pickers
from companion.forms.box_questions import correct_one_value, say_answer, say_so_far, what_is_lacking
from companion.forms.steps import Option, Step, confirm, put
from companion.games import GAMES
from companion.store import boxes

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice

_CARDS = {
    "shows": "Show",
    "gear": "Gear",
    "talents": "Talent",
    "managers": "Manager",
    "drama": "Drama card",
    "rockers": "Rocker",
    "albums": "Album",
    "deals": "Record Deal",
}
"""The groups of a box that can take new cards."""


class BoxRow(NamedTuple):
    title: str
    answer: str | None
    so_far: str = ""
    """For a row that is known in part."""


class BoxBoard(NamedTuple):
    rows: tuple[BoxRow, ...]
    at: int


class _BoxRows(Place):
    player_count: int

    @property
    def box(self) -> Box:
        raise NotImplementedError

    def keep(self, rows: Rows, *, is_new: bool) -> Task[None]:
        raise NotImplementedError

    def all_keys(self) -> list[str]:
        return list(self.box.schema.questions(self.box, self.player_count))

    def unknown_keys(self) -> list[str]:
        return [key for key in self.all_keys() if say_answer(self.box, key) is None]

    def so_far(self, key: str) -> str:
        if row := row_of(self.box, key):
            return "" if self.box.known(row.path).is_whole else say_so_far(self.box, row)
        is_begun = self._is_card(key) and any(self.box.own(path) is not None for path in self.box.schema.rows_at(key))
        return "known in part" if is_begun and say_answer(self.box, key) is None else ""

    def _is_card(self, key: str) -> bool:
        return self.box.schema.locate(key)[0][0] in _CARDS

    def ask_row(self, key: str) -> Task[None]:
        """What the row lacks or, once it is known, all of it again."""
        is_house_rule = self.box.schema.locate(key)[0][0] == "rules"
        is_new = say_answer(self.box, key) is None and not is_house_rule
        rows = yield from ask_for_rows(lambda: self.box, key, what_is_lacking)
        yield from self.keep(rows, is_new=is_new)

    def change_value(self, row: Row) -> Task[None]:
        rows = yield from ask_for_rows(lambda: self.box, dotted(row.path), lambda box, _: correct_one_value(box, row))
        yield from self.keep(rows, is_new=False)


class _BoxList(_BoxRows):
    NAME = "box"
    _at = 0

    def _row(self) -> int:
        return clamp(self._at, 0, len(self.all_keys()) - 1)

    def board(self) -> BoxBoard:
        box = self.box
        rows = [BoxRow(box.schema.question(key)[0], say_answer(box, key), self.so_far(key)) for key in self.all_keys()]
        return BoxBoard(tuple(rows), self._row())

    def resting(self) -> Asking:
        key = self.all_keys()[self._row()]
        (title, where), answer = self.box.schema.question(key), say_answer(self.box, key)
        so_far, label = self.so_far(key), "Change it" if answer else "Answer it"
        offers = [Offer("answer", "Answer the rest" if so_far else label, partial(self.ask_row, key))]
        if (row := row_of(self.box, key)) and (answer or so_far):
            offers.append(Offer("value", "Change one value", partial(self.change_value, row)))
        if unknown := self.unknown_keys():
            offers.append(Offer("ask_all", f"Ask me all {len(unknown)} unknown", self.ask_all))
        if any(group in self.box.schema.tree for group in _CARDS):
            offers += [Offer("find", "Find a card…", self._find), Offer("add", "A new card…", self._add)]
        offers.append(Offer("back", "Done", self.leave))
        return Asking(title, offers, "row", default="answer", detail=[answer or so_far or where])

    def pointed(self, reply: Pointed) -> None:
        self._at = reply.row

    def ask_all(self) -> Task[None]:
        while unknown := self.unknown_keys():
            self._at = self.all_keys().index(unknown[0])
            self.say(line(Span(f"{counted(len(unknown), 'row')} to go.", "quiet"), Advice.STOP_ASKING))
            with suppress(AnsweredElsewhere):
                yield from self.ask_row(unknown[0])
            if unknown[0] in self.unknown_keys():  # the change that its answer would make was declined
                return
        self.say(remark("✓ The box is complete.", "good"))

    def _find(self) -> Task[None]:
        titles = [self.box.schema.question(key)[0] for key in self.all_keys()]
        options = [Option(title, at) for at, title in enumerate(titles)]
        self._at = yield from ask(
            partial(put, Step("Which card?", options, hint="type a part of its name", default=-1))
        )

    def _add(self) -> Task[None]:
        group = yield from ask(partial(pickers.ask, Word("card", _CARDS), "What sort of card?"))
        label = _CARDS[group]
        name = yield from ask(partial(pickers.ask, Name(label), f"The {label}'s name?"))
        yield from self.ask_row(dotted((group, name)))


class GameBox(_BoxRows, GamePlace):
    """A game's own box. A correction replays the game, and goes to the user's box too."""

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self.player_count = len(shared.game.setup.players)

    @property
    def box(self) -> Box:
        return self.game.box

    def keep(self, rows: Rows, *, is_new: bool) -> Task[None]:
        def answered(game: AnyGame) -> AnyGame:
            return game.checked_successor(game.answer(rows))

        def commit(seen: Revision | None) -> AnyGame:
            return self.shared.commit_rows(answered, rows, by=self.author, seen=seen)

        if is_new and not self._changes_the_books(rows):
            yield from learn_rows(self, rows)
        elif self.game.lines and self.game.answer(rows).latest:
            yield from mend(self, answered, commit)
        else:
            yield from self.save(partial(commit, None))

    def _changes_the_books(self, rows: Rows) -> bool:
        """As a new column does that ends its track below a token. A move that waited for the rows is no such change."""
        game = self.game
        if not game.lines or game.replay.missing or not any(path in game.box.schema.in_series for path in rows):
            return False
        return bool(game.with_known_rows(rows).table.state != game.table.state)


class BoxPlace(_BoxList, GameBox):
    HEADING = "the box and house rules"

    def __init__(self, device: BaseDevice, shared: SharedGame, *, asks_all: bool = False) -> None:
        super().__init__(device, shared)
        self._asks_all = asks_all

    def opened(self) -> Task[None] | None:
        return self.ask_all() if self._asks_all else None

    def resting(self) -> Asking:
        asking = super().resting()
        return asking._replace(choices=[*asking.choices[:-1], *together_offers(self), asking.choices[-1]])


def together_offers(place: GamePlace) -> list[Offer]:
    """The way to describing the box together, where there are phones and open rows."""
    box, player_count = place.game.box, len(place.players)
    if not place.device.session.connected.phones:
        return []
    if all(say_answer(box, key) is not None for key in box.schema.questions(box, player_count)):
        return []
    return [
        Offer("together", "Describe the box together", partial(place.gather_at, "together"), "a row for each phone")
    ]


class UsersBoxPlace(_BoxList):
    """The user's box, which later games start from."""

    def __init__(self, device: BaseDevice, game: str, players: int) -> None:
        super().__init__(device)
        self._rules, self.player_count = GAMES[game].rules(), players
        self._read()

    def _read(self) -> None:
        from companion.store import undo_records

        home, game = self.device.session.home, self._rules.game
        self._box = boxes.users_box(home, game)
        self._has_merged = undo_records.latest(home, "box", game) is not None

    def resumed(self) -> None:
        with suppress(Unreadable):
            self._read()

    @property
    def box(self) -> Box:
        return self._box

    def headline(self) -> Headline:
        aside = "INVENTED demo box" if self.box.invented else ""
        return Headline(f"Your {self._rules.title} box · {self.player_count} players", aside)

    def resting(self) -> Asking:
        asking, key = super().resting(), self.all_keys()[self._row()]
        own = [path for path in self.box.schema.rows_at(key) if self.box.own(path) is not None]
        offers = list(asking.choices[:-1])
        if own and self._is_card(key):
            offers.append(Offer("forget", "Forget it", partial(self._forget, key, dict.fromkeys(own))))
        return asking._replace(choices=[*offers, *self._swapping_offers(), asking.choices[-1]])

    def _swapping_offers(self) -> list[Offer]:
        from companion.conversation.box.sharing import add_friends_box, share_box, undo_merge

        offers = [Offer("friend", "Add a friend's…", partial(self._swap, add_friends_box), needs_laptop=True)]
        if self.box.rows:
            offers.insert(0, Offer("share", "Share…", partial(self._swap, share_box), needs_laptop=True))
        if self._has_merged:
            offers.append(Offer("undo_merge", "Undo adding", partial(self._swap, undo_merge), needs_laptop=True))
        return offers

    def _swap(self, act: Callable[[Place, str], Task[None] | None]) -> Task[None]:
        self.say()
        yield from act(self, self._rules.game) or ()
        self._read()

    def _forget(self, key: str, rows: Rows) -> Task[None]:
        title, detail = self.box.schema.question(key)[0], ["Games that have the card keep it."]
        if (yield from ask(partial(confirm, f"Forget “{title}”?", "Yes", "No", detail, default=1))):
            yield from self.keep(rows, is_new=False)

    def keep(self, rows: Rows, *, is_new: bool) -> Task[None]:
        self._box = boxes.change_box(self.device.session.home, self._rules.game, lambda box: box.with_rows(rows))
        yield from ()


class DealtRow(NamedTuple):
    title: str
    answer: str | None
    dealt_to: str
    """Who is answering it now, if anyone."""


class TogetherBoard(NamedTuple):
    rows: tuple[DealtRow, ...]

    @property
    def known(self) -> int:
        return sum(1 for row in self.rows if row.answer is not None)

    @property
    def by_state(self) -> list[DealtRow]:
        """Those that are being answered, those that wait, and those that are known."""
        return sorted(self.rows, key=lambda row: (row.answer is not None, not row.dealt_to))


class TogetherPlace(GameBox):
    NAME = "together"
    HEADING = "the box, together"

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self._deal = shared.state_of(Deal)
        self._deal.rows[self] = None
        self._seen_rows: list[str] = []
        """A row that was put back is dealt here again only after all the others."""

    def opened(self) -> Task[None] | None:
        """The laptop shows the progress, and takes a row only if it is asked to."""
        is_dealt_in = self.device.IS_PHONE and self.device.is_awake and not self.device.only_watches
        return self._describe() if is_dealt_in else None

    def closed(self) -> None:
        self.tasks.drop_all()
        del self._deal.rows[self]
        super().closed()
        self.shared.tell_all()

    def follow_game(self) -> None:
        """The board shows the others' answers, so they are no news."""
        is_complete = not self.unknown_keys()
        if is_complete or not self._deal.is_on:
            self.leave()
        if is_complete:
            self.device.announce(remark("✓ The box is complete.", "good"))

    def board(self) -> TogetherBoard:
        holders = {key: _called(place.device) for place, key in self._deal.rows.items()}
        return TogetherBoard(
            tuple(
                DealtRow(self._title(key), say_answer(self.box, key), holders.get(key, "")) for key in self.all_keys()
            )
        )

    def game_commands(self) -> list[Offer]:
        offers = [Offer("stop", "Back to the game", self.leave, "The rest is asked for when a move needs it")]
        if self.tasks.form and self._free_rows():
            offers.append(Offer("another_row", "Another row", self._swap))
        return offers

    def resting(self) -> Asking:
        unknown, offers = self.unknown_keys(), []
        if self._free_rows():
            offers.append(Offer("take", "Take a row", self._describe))
        else:
            offers += [
                Offer(f"take {key}", f"Take over: {self._title(key)}", partial(self._describe, key)) for key in unknown
            ]
        offers.append(Offer("back", "Back to the game", self.leave))
        return Asking(f"{counted(len(unknown), 'row')} to go", offers, "progress")

    def _title(self, key: str) -> str:
        return self.box.schema.question(key)[0]

    def _free_rows(self) -> list[str]:
        free = [key for key in self.unknown_keys() if key not in self._deal.rows.values()]
        return sorted(free, key=self._seen_rows.count)

    def _swap(self) -> Task[None]:
        self.tasks.drop_all()
        return self._describe()

    def _describe(self, first: str | None = None) -> Task[None]:
        while key := first or next(iter(self._free_rows()), None):
            first = None
            self._seen_rows.append(key)
            self._hold_row(key)
            try:
                with suppress(AnsweredElsewhere):
                    yield from self.ask_row(key)
                    self.say(line(Span("✓ ", "good"), self._title(key)))
            finally:
                self._hold_row(None)
            if key in self.unknown_keys():  # the change that its answer would make was declined
                return

    def _hold_row(self, key: str | None) -> None:
        self._deal.rows[self] = key
        self.shared.tell_all()


def _called(device: BaseDevice) -> str:
    return device.holder or "the table"
