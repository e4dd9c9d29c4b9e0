"""The short form for placing a die. It asks only for what is missing, and books the move with no review step."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from functools import partial
from typing import cast

from companion.core.benefits import Benefit
from companion.core.errors import CompanionError, Missing
from companion.core.moves import Move
from companion.core.receipts import Receipt
from companion.core.replay import apply
from companion.core.text.english import capital, printed_name
from companion.forms.cards import Values
from companion.forms.fields import FilledMove, ask_field, for_field
from companion.forms.move_form import MissingInForm
from companion.forms.pickers import as_typed
from companion.forms.steps import Flow, Option, Step, T, Takes, choose, confirm, keyed, put, with_id
from companion.forms.teaching import NewName, RowsToSave, pick_card
from companion.hair import shows
from companion.hair.abilities import Use, known_uses
from companion.hair.effects import faces_after, is_described, works_at
from companion.hair.flyers import open_postings
from companion.hair.forms import field_options
from companion.hair.forms.card_forms import cards_on_offer
from companion.hair.forms.describing import describe_card, learn
from companion.hair.forms.field_options import (
    earnings,
    is_full,
    optional_uses,
    preview_receipt,
    say_earnings,
    stacking_uses,
)
from companion.hair.forms.pickers import ask_unusual_token, posting_options, token_options
from companion.hair.rulebook import FLYER_SPACES, LOCATIONS, SEARCH_VOLUME, SONG_TYPES, VENUES
from companion.hair.scores import GRADES
from companion.hair.state import Table, Talent, band_of
from companion.hair.talents import is_reminder
from companion.hair.values import GEAR, SHOW_CARD, TO_PLAY, Posting

_DIE_CARD_KEYS = "cdeghijk"


class _FormAction(Enum):
    """The answers that navigate instead of giving a value, such as the one that lists all the move's fields."""

    WHOLE_FORM = "whole form"
    CHANGED_BY_HAND = "changed by hand"
    AS_IT_IS = "as it is"
    BONUS = "bonus"
    SEARCH = "search"


class _WholeFormWanted(Exception):
    pass


def placement_form(table: Table, move: Move) -> Flow[FilledMove]:
    """Ask for the rest of a die's move. A Show with no card, or a refused move, then opens the form of all fields."""
    form = _PlacementForm(table, move)
    try:
        yield from form.run()
    except _WholeFormWanted:
        return FilledMove(form.move, wants_review=True)
    return FilledMove(form.move)


def _previewed(label: str, move: Move, hint: str, *, key: str = "", id: str) -> Option[Move]:
    return Option(label, move, hint, key, line=str(move) if move.is_complete else "", id=id)


class _PlacementForm:
    def __init__(self, table: Table, move: Move) -> None:
        self.table, self.move, self.band = table, move, band_of(table, move)

    @property
    def _location(self) -> str:
        return field_options.location_of(self.table, self.move)

    def run(self) -> Flow[None]:
        """Ask in turn for the Show, the die, waiting Boost tokens, cards and Volume, and the Song's type."""
        table, verb = self.table, self.move.verb.name
        if verb == "show":
            yield from self._ask_show()
        needs_room = is_full(table, self._location) and not (self.move["groupie"] or self.move["stack"])
        if needs_room and (uses := stacking_uses(table, self.move)):
            yield from self._ask_stack(uses[0])
        while self.move["die"] is None:
            yield from self._ask_die()
        if verb == "gear" and self.move["name"] is None:
            yield from self._ask_gear()
        self._try_move()
        if "found" not in self.move.values and field_options.boosts_wait(table, self.move):
            self.move = self.move.but(**(yield from for_field(self.move, "found", self._ask_boosts())))
        if shows.is_by_hand(self.move):
            if "spend" not in self.move.values:
                yield from self._ask_usual("spend")
            raise _WholeFormWanted
        while (yield from self._offer_improvements()):
            pass
        if verb == "song" and self.move["type"] is None and not table.is_what_if:
            yield from self._ask_song()
        self._try_move()

    def _try_move(self) -> Receipt:
        """Return the receipt of the move so far. Stop the form if the rules refuse it, or if the box lacks a value."""
        receipt = preview_receipt(self.table, self.move)
        if receipt.breaches and not self.table.is_what_if:
            raise _WholeFormWanted
        if isinstance(receipt.error, Missing) and not receipt.breaches:
            raise MissingInForm(receipt.error, self.move)
        return receipt

    def _fill(self, field: str, question: Flow[object]) -> Flow[None]:
        self.move = self.move.but(**{field: (yield from for_field(self.move, field, question))})

    def _ask_usual(self, field: str) -> Flow[None]:
        self.move = yield from ask_field(self.table, self.move, self.move.verb.by_name[field])

    def _ask(
        self, field: str, prompt: str, options: Sequence[Option[T]], detail: Sequence[str] = (), id: str = ""
    ) -> Flow[T]:
        """Ask one question under the move's preview, with one more option that opens the whole form."""
        offered: list[Option[T | _FormAction]] = [*options, Option("The whole form…", _FormAction.WHOLE_FORM, key="f")]
        line = str(self.move) if self.move.is_complete else ""
        step = Step(f"{self.band.name} · {prompt}", keyed(offered), detail=detail, line=line, default=-1, id=id)
        answer = yield from for_field(self.move, field, put(step))
        if answer is _FormAction.WHOLE_FORM:
            raise _WholeFormWanted
        return cast(T, answer)

    def _ask_gear(self) -> Flow[None]:
        prompt = f"{self.band.name} · Which Gear?"
        picking = pick_card(GEAR, prompt, cards_on_offer(self.table, "gear"))
        name, rows = yield from learn(self.table.box, "gear", (yield from for_field(self.move, "name", picking)))
        self.move = self.move.but(name=name)
        if rows:
            raise RowsToSave(rows, self.move)

    def _pick_show(self) -> Flow[None]:
        playable = {option.id: option for option in field_options.playable_shows(self.table, self.move)}
        options = [option.holding(card) for card, option in playable.items()]
        picking = pick_card(SHOW_CARD, f"{self.band.name} · Which Show card is on top of the pile?", options)
        card = yield from for_field(self.move, "card", picking)
        if isinstance(card, NewName):
            card, rows = yield from learn(self.table.box, "shows", card)
            if rows:
                raise RowsToSave(rows, self.move.but(card=card))
        self.move = self.move.but(**playable[card].value) if card in playable else self.move.but(card=card)

    def _ask_show(self) -> Flow[None]:
        """Ask for the Show card, and whether the band pays to play if it has to."""
        table, box, band = self.table, self.table.box, self.band
        if self.move["card"] is None:
            yield from self._pick_show()
        card = self.move["card"]
        try:
            venue = shows.venue_of(box, card)
            if card == venue or self.move["pay"] or not field_options.may_play(table, band, venue):
                return
            to_play = box.need("shows", card, "play")
        except Missing as missing:
            raise MissingInForm(missing, self.move) from None
        if is_full(table, venue) and band.groupies and not self.move["stack"]:
            self.move = self.move.but(groupie=True)
        if (price := shows.price_to_play(box, card)) and not shows.qualifies(band, to_play):
            needs = [f"{printed_name(card)} needs {TO_PLAY.say(to_play)}."]
            yield from self._fill(
                "pay", confirm(f"{band.name} · Pay {price} Volume to play?", "Yes", "No", needs, id="")
            )

    def _ask_stack(self, use: Use) -> Flow[None]:
        spaces, fee = field_options.rivals_spaces(self.table, self.move), use.effect.fee
        options = [Option(f"On {self.table.name(seat)}'s", at, f"space {at}", str(at)) for at, seat in spaces.items()]
        prompt = "{card} stacks the die for {fee} Volume. Where?" if fee else "{card} stacks the die. Where?"
        space = yield from self._ask("stack", prompt.format(card=use.title, fee=fee), options)
        self.move = use.added_to(self.move).but(stack=space, groupie=None)

    def _die_options(self, move: Move, faces: Iterable[int]) -> list[Option[Move]]:
        hints = {face: earnings(self.table, move.but(die=face)).hint for face in faces}
        return [_previewed(str(n), move.but(die=n), hint, key=str(n), id=str(n)) for n, hint in hints.items()]

    def _ask_die(self) -> Flow[None]:
        """Ask for a die in the band's hand, or for a card that changes or stacks one."""
        table, move, faces = self.table, self.move, sorted(set(self.band.rolled or range(1, 7)))
        uses = [use for use in optional_uses(table, move) if use.effect.fee <= self.band.volume]
        uses = [use for use in uses if faces_after(use.effect.die, faces)]
        uses += [] if move["stack"] else stacking_uses(table, move)
        options: list[Option[Move | Use | _FormAction]] = [*self._die_options(move, faces)]
        for use, key in zip(uses, _DIE_CARD_KEYS, strict=False):
            options.append(Option(use.title, use, use.effect.hint, key))
        if self.band.rolled:
            options.append(Option("Changed by hand…", _FormAction.CHANGED_BY_HAND, key="+"))
        answer = yield from self._ask("die", "Which die?", options)
        if isinstance(answer, Move):
            self.move = answer
        elif not isinstance(answer, Use):
            yield from self._ask_changed_die(move, "any", faces)
        elif answer.effect.stacks:
            yield from self._ask_stack(answer)
        else:
            yield from self._ask_changed_die(answer.added_to(move), answer.effect.die, faces)

    def _ask_changed_die(self, move: Move, change: str, faces: Sequence[int]) -> Flow[None]:
        """Ask which die is changed, if the roll is known, and then into what."""
        if self.band.rolled:
            options = [Option(str(was), was, key=str(was)) for was in faces if faces_after(change, [was])]
            faces = [(yield from self._ask("was", "Which die is changed?", options))]
            move = move.but(was=faces[0])
        new_faces = self._die_options(move, faces_after(change, faces))
        self.move = yield from self._ask("die", "Changed into what?", new_faces, id="changed")

    def _ask_boosts(self) -> Flow[Values]:
        """Ask for each waiting Boost token. At a venue, also ask where their Flyers go, since they add to the score."""
        table, name, location = self.table, self.band.name, self._location
        count = table.state.boosts[location]
        tokens: list[Benefit] = []
        for number in range(1, count + 1):
            prompt = f"{name} · Boost token {number} of {count} waiting at {LOCATIONS[location]}?"
            token = yield from choose(prompt, token_options(), id=f"token {number}")
            tokens.append(token or (yield from with_id(f"token {number}", ask_unusual_token())))
        flyers = sum(gain.amount for token in tokens for gain in token[0] if gain.kind == "flyers")
        posted: tuple[Posting, ...] = ()
        for number in range(1, min(flyers, FLYER_SPACES) + 1) if location in VENUES else ():
            trial = table.copy()
            try:
                apply(trial, field_options.with_placeholders(table, self.move.but(found=tuple(tokens), post=posted)))
            except CompanionError:
                break
            if options := posting_options(open_postings(trial, table.seat_of(name))):
                prompt = f"{name} · Post the token's Flyer where?"
                posted = (*posted, (yield from choose(prompt, options, id=f"post {number}")))
        return {"found": tuple(tokens), "post": posted} if posted else {"found": tuple(tokens)}

    def _offer_improvements(self) -> Flow[bool]:
        """Offer to spend Volume or use a card on this die. Return True if the player did, so as to offer again."""
        receipt, move, box = self._try_move(), self.move, self.table.box
        has_spent = move.values.get("spend")
        buys = {} if has_spent else receipt.buys
        options: list[Option[Move | Talent | _FormAction]] = [
            _previewed(capital(GRADES[grade]), move.but(spend=spend), f"for {spend} Volume", id=grade)
            for grade, spend in buys.items()
        ]
        options += self._card_options()
        reminders = dict(self._reminders()) if "bonus" not in move.values and not has_spent else {}
        if reminders:
            options.append(Option("A bonus by hand…", _FormAction.BONUS, key="b"))
        for talent in self.band.talents:
            if talent.name in reminders and not is_described(box, "talents", talent.name):
                options.append(Option(f"Describe {printed_name(talent.name)}…", talent, id=f"describe {talent.name}"))
        if not options:
            return False
        grade = GRADES.get(receipt.outcome, "")
        as_it_is = Option(
            capital(grade) or "No", _FormAction.AS_IT_IS, "as it is" if grade else "", "0", line=str(move)
        )
        detail = [f"Remember {printed_name(name)}: {note}" for name, note in reminders.items()]
        field, prompt = ("spend", "Raise the score?") if buys else ("use", "Use a card?")
        answer = yield from self._ask(field, prompt, [as_it_is, *options], detail)
        if isinstance(answer, Talent):
            given = {"at": answer.at, "once": answer.once or None}
            raise RowsToSave((yield from describe_card(box, ("talents", answer.name), given, answer.note or "")), move)
        if answer is _FormAction.BONUS:
            yield from self._ask_usual("bonus")
        elif isinstance(answer, Move):
            self.move = answer
        return answer is not _FormAction.AS_IT_IS

    def _card_options(self) -> Iterator[Option[Move]]:
        """Yield an option for each optional card that would improve this die's gains, except those needing no die."""
        table, move, verb = self.table, self.move, self.move.verb.name
        tested = table.box.get("shows", move["card"], "tests") if verb == "show" else {"song": "songwriting"}.get(verb)
        for use in optional_uses(table, move):
            effect, using = use.effect, use.added_to(move)
            if effect.die or effect.needs_no_die or (effect.has_bonus and move.values.get("spend")):
                continue
            if effect.rewards or (verb != "gear" and effect.bonus(tested)):
                before, after = earnings(table, move), earnings(table, using)
                hint = effect.hint if after.main == before.main else f"{effect.hint}: {say_earnings([after.main])}"
                if after.is_allowed or table.is_what_if:
                    yield _previewed(use.title, using, hint, id=use.id)

    def _reminders(self) -> Iterator[tuple[str, str]]:
        """Yield the name and the note of each card that the players have to apply by hand here.

        A card that works anywhere is mentioned only for a Song or a Show.
        """
        table, band, is_scored = self.table, self.band, self.move.verb.name in ("song", "show")

        def matters(at: str) -> bool:
            return works_at(at, self._location, band.visited) and (is_scored or at != "any")

        for talent in band.talents:
            if is_reminder(table, talent) and matters(talent.at):
                yield talent.name, talent.note or "it is not counted"
        for use in known_uses(table, band):
            notes = [gain.details[0] for side in use.effect.outcomes for gain in side if gain.kind == "note"]
            if notes and is_scored and not use.effect.is_optional and matters(use.effect.at):
                yield use.name, notes[0]

    def _ask_song(self) -> Flow[None]:
        """Ask for the drawn Song's type, or for the type to search for, and then for a title if the band wants one."""
        quality, searching = GRADES[self._try_move().outcome], self.move.but(search=True)
        options: list[Option[Move | _FormAction]] = [*self._song_types(self.move)]
        if not self.move["search"] and not preview_receipt(self.table, searching).breaches:
            options.append(Option("Search the pile…", _FormAction.SEARCH, f"{SEARCH_VOLUME} Volume", key="s"))
        answer = yield from self._ask("type", f"Draw from the {quality} pile. Which type is it?", options)
        if not isinstance(answer, Move):
            answer = yield from self._ask("type", "Search for which type?", self._song_types(searching), id="search")
        self.move = answer
        if self.band.wants_song_titles:
            prompt, read = f"{self.band.name} · The Song's title?", partial(as_typed, answer.verb.by_name["title"].kind)
            step = Step[str | None](prompt, [Option("No title", None)], read, "then Enter", takes=Takes.TEXT, id="")
            yield from self._fill("title", put(step))

    def _song_types(self, move: Move) -> list[Option[Move]]:
        hints = dict.fromkeys(self.band.songs_lacking, "for the Album")
        return [_previewed(name, move.but(type=key), hints.get(key, ""), id=key) for key, name in SONG_TYPES.items()]
