"""The page that logs games by their results alone, one after another."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from functools import partial

from companion.conversation.messages import line
from companion.conversation.page import (
    Choice,
    Completion,
    Controls,
    Headline,
    NumberInput,
    Pointed,
    Question,
    Suggestion,
    Typed,
)
from companion.conversation.place import BaseDevice, Place
from companion.conversation.places import RESULT
from companion.conversation.start.naming import Regulars, known_spelling, which_day
from companion.conversation.task import Task, ask, confirm_or_withdraw
from companion.conversation.visibility import Viewer
from companion.core.blocks import Block, Item, Items, Span
from companion.core.errors import Unreadable
from companion.core.limits import clamp
from companion.core.result import Totals
from companion.core.result_only import possible_winners, total_kind
from companion.core.setup import Details, Month
from companion.core.text.dates import read_day_or_month, say_date
from companion.core.text.english import listed
from companion.core.text.matching import checked_names, find, fold, pick
from companion.forms.steps import Option, Takes, choose, confirm
from companion.games import GAMES
from companion.store.games import GameFile
from companion.store.new_result import new_result
from companion.store.results import with_totals

_GAME_ROW, _DATE_ROW, _FIRST_PLAYER_ROW = range(3)
_NAME_AND_TOTAL = re.compile(r"(.*[^\s=])(?: *= *| +)([-+−]?\d+)")


class NewResultPlace(Place):
    """A list of rows: the game, the date, each player with their total, one more player, and the winner."""

    NAME = RESULT
    CONTROLS = Controls(
        help="Type each player, with their total if you know it: Ann 56. Enter on the empty line goes on to the winner,"
        " and picking the winner saves the game. ↑ and ↓ go to any line. A month will do as the date.",
        keys={"remove": "Del"},
        hints={
            "date": "such as Friday, 3 October or October 2026",
            "name": "a name and any total, such as Ann 56",
            "cell": "a number, or - if it is not known",
            "winner": "or type the name",
        },
        typing="names",
        phone_foot=("remove", "no totals", "unknown"),
    )

    def __init__(self, device: BaseDevice, game: str = "", players: Sequence[str] = ()) -> None:
        super().__init__(device)
        self._is_game_given = bool(game)
        self._type = GAMES[game or next(iter(GAMES))]
        self._date: date | Month | None = None
        self._totals: dict[str, int | None] = dict.fromkeys(players)
        self._regulars = Regulars(device.session.home, Viewer.at(device))
        self._at = _FIRST_PLAYER_ROW
        self._saved: GameFile | None = None
        """The game that was just saved, until the next one is begun."""

    def opened(self) -> Task[None] | None:
        return None if self._is_game_given else self._pick_game()

    @property
    def _has_room(self) -> bool:
        return len(self._totals) < self._type.rules().seats[-1]

    @property
    def _winner_row(self) -> int:
        rows = _FIRST_PLAYER_ROW + len(self._totals)
        return rows + 1 if self._has_room else rows

    @property
    def _player(self) -> str | None:
        """The player under the cursor, if any."""
        return dict(enumerate(self._totals, _FIRST_PLAYER_ROW)).get(self._at)

    def _winner_options(self) -> list[Option[tuple[str, ...]]]:
        return winner_options(self._totals, self._type.totals) if len(self._totals) > 1 else []

    # The page.

    def headline(self) -> Headline:
        return Headline("Add a result", "the totals, or only the winner", self._type.key)

    def blocks(self) -> list[Block]:
        items = [_item("Game", self._type.title), _item("Date", say_date(self._date) if self._date else "Today")]
        for seat, (name, total) in enumerate(self._totals.items()):
            value = Span("·", "quiet") if total is None else Span(str(total), "strong")
            items.append(Item(Span(name, "strong", seat), value, mark=Span("●", seat=seat)))
        if self._has_room:
            items.append(Item(Span("+ Add a player", "quiet")))
        options = self._winner_options()
        winners = options[0].value if len(options) == 1 else ()
        if self._saved and self._saved.game.result:
            winners = self._saved.game.result.winners
        return [
            Items([*items, _item("Winner", listed(winners) if winners else "?")], None if self._saved else self._at)
        ]

    def question(self) -> Question:
        if self._saved:
            choices = [
                Choice("next", "Next game", self._begin_next),
                Choice("open", "Correct or share it", partial(self._open, self._saved)),
                Choice("back", "Done", self.leave),
            ]
            return Question("Another game with the same people?", choices, "saved", "next")
        if self._at == _GAME_ROW:
            return Question(self._type.title, [Choice("change", "Change the game", self._pick_game)], "", "change")
        if self._at == _DATE_ROW:
            change = Choice("change", "Change the date", self._pick_date)
            return Question("When was it played?", [change], "date", "change", Takes.TEXT)
        if name := self._player:
            return self._total_question(name)
        return self._winner_question() if self._at == self._winner_row else self._name_question()

    def _total_question(self, name: str) -> Question:
        choices = [
            Choice("next", "Next", self._go_on),
            Choice("no totals", "Go to the winner", partial(self._go_to, self._winner_row)),
            Choice("remove", f"Remove {name}", partial(self._remove, name)),
        ]
        if self._totals[name] is not None:
            choices.append(Choice("unknown", "Not known", partial(self.typed, Typed("-"))))
        figure = NumberInput(self._totals[name], step=0, blank="?", is_signed=total_kind(self._type.totals).low < 0)
        return Question(f"{name}'s {self._type.totals.name}?", choices, "cell", "next", Takes.TEXT, figure=figure)

    def _name_question(self) -> Question:
        offered = self._regulars.offered(list(self._totals))
        names = [Choice(f"name {name}", name, partial(self._add, name, None)) for name in offered]
        prompt = f"Player {len(self._totals) + 1}'s name?"
        if len(self._totals) < self._type.rules().seats[0]:
            return Question(prompt, names, "name", takes=Takes.TEXT)
        onward = [Choice("next", "On to the winner", partial(self._go_to, self._winner_row)), *self._totals_choice()]
        return Question(prompt, [*names, *onward], "name", "next", Takes.TEXT)

    def _winner_question(self) -> Question:
        options = self._winner_options()
        if len(options) == 1:
            save = Choice("start", f"Save: {options[0].label} won", partial(self._save, ()))
            return Question("Save this result?", [save], "save", "start")
        choices = [Choice(each.id, each.label, partial(self._save, each.value)) for each in options]
        prompt = "Who won? That saves the game" if options else "Add the players first"
        return Question(prompt, [*choices, *self._totals_choice()], "winner", takes=Takes.TEXT)

    def _totals_choice(self) -> list[Choice]:
        rows = [row for row, total in enumerate(self._totals.values(), _FIRST_PLAYER_ROW) if total is None]
        return [Choice("totals", "Give the totals", partial(self._go_to, rows[0]))] if rows else []

    def suggestions(self, text: str) -> list[Suggestion]:
        """Complete a regular's name, so that a total can follow it."""
        if self.question().topic != "name":
            return []
        names = [name for name in self._regulars.names if fold(name).startswith(fold(text))]
        return [Suggestion(name, Completion(f"{name} ")) for name in names if not find(name, self._totals)]

    def replies_so_far(self) -> list[dict[str, object]] | None:
        if self._saved:
            return None
        replies: list[dict[str, object]] = [] if self.tasks.form else [{"pick": self._type.key}]
        if self._date:
            replies += [{"point": (_DATE_ROW, 0)}, {"text": say_date(self._date)}]
        replies += [{"text": name} for name in self._totals]
        return [*replies, {"point": (self._at, 0)}] if self._totals else replies

    # Replies.

    def pointed(self, reply: Pointed) -> Task[None] | None:
        if self._saved:
            return None
        self._go_to(clamp(reply.row, 0, self._winner_row))
        if self.device.IS_PHONE and self._at < _FIRST_PLAYER_ROW:
            self._go_to(_FIRST_PLAYER_ROW)
            return self._pick_game() if reply.row <= _GAME_ROW else self._pick_date()
        return None

    def typed(self, reply: Typed) -> Task[None]:
        if not (text := reply.text.strip()):
            return
        if self._saved:
            self._begin_next()
        if self._at == _GAME_ROW:
            titles = {game.title: game for game in GAMES.values()}
            self._type = titles[pick(text, titles, "game", prefix=True)]
        elif self._at == _DATE_ROW:
            self._date = read_day_or_month(text)
        elif name := self._player:
            self._totals[name] = None if text == "-" else total_kind(self._type.totals).parse(text)
            self._changed()
        elif self._at != self._winner_row:
            return (yield from self._add_typed(text))
        elif reply.moves_on:
            return (yield from self._save([pick(text, self._totals, "player", prefix=True)]))
        if reply.moves_on:
            self._go_on()

    def went_back(self) -> Task[None]:
        question = partial(confirm, "Leave, and save no result?", "Yes, leave", "No, go on", default=1, id="leave")
        if not self.unsaved or (yield from ask(question)):
            self.leave()

    def _go_to(self, row: int) -> None:
        self._at = row

    def _go_on(self) -> None:
        """Move the cursor down. After the last player's total it skips the row that adds another."""
        is_last_total = self._at == _FIRST_PLAYER_ROW + len(self._totals) - 1 and len(self._totals) > 1
        self._go_to(self._winner_row if is_last_total else min(self._at + 1, self._winner_row))

    def _changed(self) -> None:
        self.unsaved = ", ".join(self._totals)
        self.say()

    def _pick_game(self) -> Task[None]:
        options = [Option(game.title, key) for key, game in GAMES.items()]
        self._type = GAMES[(yield from ask(partial(choose, "Which game was it?", options, id="game")))]
        self._go_to(_FIRST_PLAYER_ROW)

    def _pick_date(self) -> Task[None]:
        self._date = yield from ask(partial(which_day, is_given=False))
        self._go_to(_FIRST_PLAYER_ROW)

    def _add_typed(self, text: str) -> Task[None]:
        """Add a player from text such as "Ann" or "Ann 56". A known name that ends in a number is taken whole."""
        name, total = text, None
        if (parts := _NAME_AND_TOTAL.fullmatch(text)) and not find(text, self._regulars.names):
            name, total = parts[1], total_kind(self._type.totals).parse(parts[2])
        elif Typed(text).is_number:
            raise Unreadable("Type the player's name first, as in Ann 56.")
        name = known_spelling(name, self._regulars.names)
        self._add((yield from self._regulars.ask_if_typo(name, list(self._totals))), total)

    def _add(self, name: str, total: int | None) -> None:
        self._totals[checked_names([*self._totals, name], "player", is_new=True)[-1]] = total
        self._go_to(_FIRST_PLAYER_ROW + len(self._totals))
        self._changed()

    def _remove(self, name: str) -> None:
        del self._totals[name]
        self._changed()

    def _save(self, winners: Sequence[str]) -> Task[None]:
        game = new_result(self._type.key, list(self._totals.items()), winners, Details(self._date))
        if game.surprises:
            yield from confirm_or_withdraw("Is that right?", game.surprises, id="surprise", yes="Yes, save it")
        self._saved, self.unsaved = GameFile.create(game, self.device.session.home), ""
        assert game.result
        self.say(line(Span("✓ ", "good"), f"Saved: {with_totals(game.result)}."))

    def _begin_next(self) -> None:
        """Keep the people and the date, and ask for the totals again only if the last game had any."""
        had_totals = any(total is not None for total in self._totals.values())
        self._saved, self._totals = None, dict.fromkeys(self._totals)
        self._go_to(_FIRST_PLAYER_ROW if had_totals else self._winner_row)
        self.say()

    def _open(self, saved: GameFile) -> None:
        self._begin_next()
        self.device.show("saved_result", self.device.session.games.resume(saved.path))


def _item(label: str, value: str) -> Item:
    return Item(Span(label, "quiet"), Span(value, "strong"))


def winner_options(totals: Mapping[str, int | None], scoring: Totals) -> list[Option[tuple[str, ...]]]:
    """Return an option for each player who may have won by these totals, and one for a victory that they share."""
    names = possible_winners(totals, scoring)
    options = [Option[tuple[str, ...]](name, (name,), id=f"winner {name}") for name in names]
    if len(names) > 1 and scoring.decide_winner and None not in totals.values():
        options.append(Option("They share the win", tuple(names), id="shared"))
    return options
