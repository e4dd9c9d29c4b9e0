"""The form of a placement. It asks only what is still open, and the last answer books the die."""

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import partial
from typing import NamedTuple, cast

from companion.core.errors import Missing
from companion.core.moves import Move
from companion.core.receipts import Receipt
from companion.core.text.english import capital, printed_name
from companion.forms.fields import Filled, ask_field, for_field
from companion.forms.move_form import Unfinished
from companion.forms.steps import Flow, Option, Step, T, Takes, confirm, keyed, put, with_detail
from companion.forms.teaching import Taught, as_typed, pick_card
from companion.hair import rulebook, shows
from companion.hair.abilities import Use, known_uses
from companion.hair.effects import is_described, works_at
from companion.hair.forms import field_options
from companion.hair.forms.card_forms import cards_on_offer, described_anew
from companion.hair.forms.describing import describe_card
from companion.hair.forms.field_options import OUTCOMES, earnings, tried
from companion.hair.scores import need_card
from companion.hair.state import Table, Talent, band_of
from companion.hair.talents import is_reminder
from companion.hair.values import GEAR, TO_PLAY, faces_after

_CHANGER_KEYS = "cdeghijk"


class _Aside(Enum):
    """An answer that is no value of the move."""

    WHOLE_FORM = "whole form"
    ANOTHER_DIE = "another die"
    AS_IT_IS = "as it is"
    BONUS = "bonus"
    SEARCH = "search"


class _Describe(NamedTuple):
    talent: Talent


class _WholeFormWanted(Exception):
    pass


def place(table: Table, move: Move) -> Flow[Filled]:
    """A move that the rules refuse ends in the whole form, where it can be changed or forced.

    So does a Show with no card, once it has its result and reward.
    """
    placing = _Placing(table, move)
    try:
        yield from placing.run()
    except _WholeFormWanted:
        return Filled(placing.move, wants_review=True)
    return Filled(placing.move)


class _Placing:
    def __init__(self, table: Table, move: Move) -> None:
        self.table, self.move = table, move
        self.band = band_of(table, move)

    def run(self) -> Flow[None]:
        if self.move.verb.name == "show":
            yield from self._show()
        if self._must_stack():
            yield from self._stack(field_options.stacking_uses(self.table, self.move)[0])
        while self.move["die"] is None:
            yield from self._die()
        if self.move.verb.name == "gear" and self.move["name"] is None:
            name = pick_card(GEAR, f"{self.band.name} · Which Gear?", cards_on_offer(self.table, "gear"))
            self.move = self.move.but(name=(yield from for_field(self.move, "name", name)))
            if rows := (yield from described_anew(self.table.box, "gear", self.move["name"])):
                raise Taught(rows, self.move)
        self._trial()
        if "found" not in self.move.values and field_options.boosts_wait(self.table, self.move):
            found = for_field(self.move, "found", field_options.found(self.table, self.move))
            self.move = self.move.but(**(yield from found))
        if shows.is_by_hand(self.move):
            yield from self.ask_if_open("spend")
            raise _WholeFormWanted
        while (yield from self._cards_and_volume()):
            pass
        if self.move.verb.name == "song" and self.move["type"] is None and not self.table.is_what_if:
            yield from self._song()
        self._trial()

    def _trial(self) -> Receipt:
        """What the move comes to so far. What the box lacks for that is asked for first."""
        receipt = tried(self.table, self.move)
        if receipt.breaches and not self.table.is_what_if:
            raise _WholeFormWanted
        if isinstance(receipt.error, Missing) and not receipt.breaches:
            raise Unfinished(receipt.error, self.move)
        return receipt

    def _ask(self, field: str, prompt: str, options: Sequence[Option[T]], detail: Sequence[str] = ()) -> Flow[T]:
        """One question, under the move's preview. The whole form is one key behind it."""
        offered: list[Option[T | _Aside]] = [*options, Option("The whole form…", _Aside.WHOLE_FORM, key="f")]
        line = str(self.move) if self.move.is_complete else ""
        prompt = f"{self.band.name} · {prompt}"
        step = Step(prompt, keyed(offered), detail=detail, line=line, default=-1)
        answer = yield from for_field(self.move, field, put(step))
        if answer is _Aside.WHOLE_FORM:
            raise _WholeFormWanted
        return cast(T, answer)

    def _offer(self, label: str, move: Move, hint: str = "", key: str = "") -> Option[Move]:
        return Option(label, move, hint, key, line=str(move) if move.is_complete else "")

    def _show(self) -> Flow[None]:
        """The card, and whether the band may play it, come before anything else is asked."""
        table, box = self.table, self.table.box
        if self.move["card"] is None:
            self.move = yield from ask_field(table, self.move, self.move.verb.by_name["card"])
        card = self.move["card"]
        if card in rulebook.VENUES:
            return
        try:
            venue = str(box.need("shows", need_card(box, "shows", card), "level"))
            if self.move["pay"] or not field_options.may_play(table, self.band, venue):
                return
            to_play = box.need("shows", card, "play")
        except Missing as missing:
            raise Unfinished(missing, self.move) from None
        if field_options.is_full(table, venue) and self.band.groupies and not self.move["stack"]:
            self.move = self.move.but(groupie=True)
        price = shows.price_to_play(box, card)
        if price and not shows.qualifies(self.band, to_play):
            needs = [f"{printed_name(card)} needs {TO_PLAY.say(to_play)}."]
            paying = confirm(f"{self.band.name} · Pay {price} Volume to play?", "Yes", "No", needs)
            self.move = self.move.but(pay=(yield from for_field(self.move, "pay", paying)))

    def _must_stack(self) -> bool:
        location, move = field_options.location_of(self.table, self.move), self.move
        is_full = location is not None and field_options.is_full(self.table, location)
        return (
            is_full
            and not move["groupie"]
            and not move["stack"]
            and bool(field_options.stacking_uses(self.table, move))
        )

    def _stack(self, use: Use) -> Flow[None]:
        spaces = field_options.rivals_spaces(self.table, self.move).items()
        options = [Option(f"On {self.table.name(seat)}'s", at, f"space {at}", key=str(at)) for at, seat in spaces]
        space = yield from self._ask("stack", f"{use.title} stacks the die{use.effect.for_fee}. Where?", options)
        self.move = use.added_to(self.move).but(stack=space, groupie=None)

    def _faces(self, move: Move, faces: Sequence[int]) -> list[Option[Move]]:
        placements = [move.but(die=face) for face in faces]
        return [
            self._offer(str(each["die"]), each, earnings(self.table, each).hint, str(each["die"]))
            for each in placements
        ]

    def _die(self) -> Flow[None]:
        table, move, rolled = self.table, self.move, self.band.rolled
        uses = [use for use in field_options.optional_uses(table, move) if use.effect.die not in ("", "stack")]
        uses = [use for use in uses if use.effect.fee <= self.band.volume and self._turnable(use)]
        uses += [] if move["stack"] else field_options.stacking_uses(table, move)
        options: list[Option[Move | Use | _Aside]] = [*self._faces(move, sorted(set(rolled or range(1, 7))))]
        options += [
            Option(use.title, use, use.effect.does + use.effect.for_fee, key)
            for use, key in zip(uses, _CHANGER_KEYS, strict=False)
        ]
        if rolled:
            options.append(Option("Changed by hand…", _Aside.ANOTHER_DIE, key="+"))
        answer = yield from self._ask("die", "Which die?", options)
        if isinstance(answer, Move):
            self.move = answer
        elif isinstance(answer, Use) and answer.effect.die == "stack":
            yield from self._stack(answer)
        else:
            yield from self._changed_die(answer if isinstance(answer, Use) else None)

    def _turnable(self, use: Use) -> list[int]:
        return [was for was in sorted(set(self.band.rolled or range(1, 7))) if faces_after(use.effect.die, was)]

    def _changed_die(self, use: Use | None) -> Flow[None]:
        """The die as it was rolled is asked for only where the roll is known."""
        change, move = (use.effect.die, use.added_to(self.move)) if use else ("any", self.move)
        rolled = self._turnable(use) if use else sorted(set(self.band.rolled or ()))
        if self.band.rolled:
            faces = [Option(str(was), was, key=str(was)) for was in rolled]
            rolled = [(yield from self._ask("was", "Which die is changed?", faces))]
            move = move.but(was=rolled[0])
        after = sorted({face for was in rolled for face in faces_after(change, was)})
        self.move = yield from self._ask("die", "Changed into what?", self._faces(move, after))

    def ask_if_open(self, *fields: str) -> Flow[None]:
        for name in fields:
            if name not in self.move.values:
                self.move = yield from ask_field(self.table, self.move, self.move.verb.by_name[name])

    def _cards_and_volume(self) -> Flow[bool]:
        """Offers what could still improve the placement, if anything could. True if that is to be asked again."""
        receipt, move = self._trial(), self.move
        has_spent = move.values.get("spend")
        buys = {} if has_spent else receipt.buys
        options: list[Option[Move | _Describe | _Aside]] = [
            self._offer(capital(OUTCOMES[grade]), move.but(spend=spend), f"for {spend} Volume")
            for grade, spend in buys.items()
        ]
        options += self._card_options(receipt)
        reminders = dict(self._reminders()) if "bonus" not in move.values and not has_spent else {}
        if reminders:
            options.append(Option("A bonus by hand…", _Aside.BONUS, key="b"))
            options += [
                Option(f"Describe {printed_name(talent.name)}…", _Describe(talent))
                for talent in self.band.talents
                if talent.name in reminders and not is_described(self.table.box, "talents", talent.name)
            ]
        if not options:
            return False
        grade = OUTCOMES.get(receipt.outcome, "")
        as_it_is = Option(capital(grade) or "No", _Aside.AS_IT_IS, "as it is" if grade else "", "0", line=str(move))
        detail = [f"Remember {printed_name(name)}: {note}" for name, note in reminders.items()]
        prompt = "Raise the score?" if buys else "Use a card?"
        answer = yield from self._ask("spend" if buys else "use", prompt, [as_it_is, *options], detail)
        if isinstance(answer, _Describe):
            talent = answer.talent
            start = {"at": talent.at, "once": talent.once or None}
            describing = describe_card(self.table.box, ("talents", talent.name), start)
            raise Taught((yield from with_detail([talent.note] if talent.note else [], describing)), move)
        if answer is _Aside.BONUS:
            self.move = yield from ask_field(self.table, move, move.verb.by_name["bonus"])
        elif isinstance(answer, Move):
            self.move = answer
        return answer is not _Aside.AS_IT_IS

    def _card_options(self, receipt: Receipt) -> Iterator[Option[Move]]:
        """A card that could as well be used between placements is left to the turn's menu."""
        table, move = self.table, self.move
        before = earnings(table, move)
        for use in field_options.optional_uses(table, move):
            if use.effect.die or use.effect.needs_no_die or (use.effect.has_bonus and move.values.get("spend")):
                continue
            after = earnings(table, use.added_to(move))
            has_effect = use.effect.rewards or tried(table, use.added_to(move)).texts("book") != receipt.texts("book")
            if has_effect and (after.is_allowed or table.is_what_if):
                hint = use.effect.does + use.effect.for_fee
                yield self._offer(
                    use.title, use.added_to(move), hint if after.main == before.main else f"{hint}: {after.main}"
                )

    def _reminders(self) -> Iterator[tuple[str, str]]:
        """The cards that are left to the table here, with their notes. White ones are brought up only for a score."""
        table, band, location = self.table, self.band, field_options.location_of(self.table, self.move) or ""
        is_scored = self.move.verb.name in ("song", "show")

        def matters(at: str) -> bool:
            return works_at(at, location, band.visited) and (is_scored or at != "any")

        for talent in band.talents:
            if is_reminder(table, talent) and matters(talent.at):
                yield talent.name, talent.note or "it is not counted"
        for use in known_uses(table, band):
            notes = [gain.details[0] for side in use.effect.outcomes for gain in side if gain.kind == "note"]
            if notes and is_scored and not use.effect.is_optional and matters(use.effect.at):
                yield use.name, notes[0]

    def _song(self) -> Flow[None]:
        quality = OUTCOMES[self._trial().outcome]
        options: list[Option[Move | _Aside]] = [*self._song_types(self.move)]
        searching = self.move.but(search=True)
        if not self.move["search"] and not tried(self.table, searching).breaches:
            options.append(Option("Search the pile…", _Aside.SEARCH, f"{rulebook.SEARCH_VOLUME} Volume", key="s"))
        answer = yield from self._ask("type", f"Draw from the {quality} pile. Which type is it?", options)
        if not isinstance(answer, Move):
            answer = yield from self._ask("type", "Search for which type?", self._song_types(searching))
        self.move = answer
        if self.band.wants_song_titles:
            self.move = self.move.but(title=(yield from for_field(self.move, "title", self._title())))

    def _song_types(self, move: Move) -> list[Option[Move]]:
        wanted = dict(zip(rulebook.SONG_TYPES, self.band.album, strict=False))
        return [
            self._offer(
                label, move.but(type=kind), "for the Album" if self.band.held(kind) < wanted.get(kind, 0) else ""
            )
            for kind, label in rulebook.SONG_TYPES.items()
        ]

    def _title(self) -> Flow[str | None]:
        read = partial(as_typed, self.move.verb.by_name["title"].kind)
        prompt = f"{self.band.name} · The Song's title?"
        return put(Step[str | None](prompt, [Option("No title", None)], read, "then Enter", takes=Takes.TEXT))
