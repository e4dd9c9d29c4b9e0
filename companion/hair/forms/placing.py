"""The form for placing a die: one question for a routine die, and one card for a die with more to fill in.

The pick that leaves nothing to decide places the die. The card's button is for passing over a choice, such as spending.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from companion.core.errors import Missing
from companion.core.moves import Move
from companion.core.receipts import Receipt
from companion.core.text.english import capital, counted, listed, printed_name
from companion.core.text.matching import slug
from companion.forms.cards import Card, CardField, FieldNeed, Values, fill_card
from companion.forms.fields import FilledMove, ask_field, for_field
from companion.forms.move_card import MoveCard
from companion.forms.move_form import MissingInForm
from companion.forms.pickers import as_typed, ask
from companion.forms.steps import KEYS_ONLY, Flow, Option, Step, Takes, choose, keyed, put
from companion.forms.teaching import NewName, RowsToSave, pick_card
from companion.hair import shows
from companion.hair.abilities import Use
from companion.hair.effects import faces_after, is_described
from companion.hair.forms import field_options
from companion.hair.forms.card_forms import cards_on_offer
from companion.hair.forms.describing import describe_card, learn
from companion.hair.forms.field_options import (
    Earnings,
    earnings,
    location_of,
    optional_uses,
    preview_receipt,
    say_earnings,
)
from companion.hair.forms.found_tokens import token_fields
from companion.hair.rulebook import LOCATIONS, MAX_VOLUME, SEARCH_VOLUME, SONG_TYPES, VOLUME_PER_POINT
from companion.hair.scores import GRADES
from companion.hair.state import Table, Talent, band_of
from companion.hair.values import GEAR, SHOW_CARD, show_name

_DIE_CARD_KEYS = "cdeghijk"
_FACES = range(1, 7)
_SCORED = ("song", "show")
_LAST_PICKS = ("card", "die", "name", "found", "post", "spend")
"""The fields whose answer can finish a move. A Song ends with its type, since its card is drawn after the score."""
_DRAWN_FROM = "drawn from"
"""The name of a card's value that holds the pile of a Song whose type was cleared."""
_BUTTONS = {"gear": "Take this Gear", "song": "Write it", "show": "Perform"}
_NO_FEE = "I have enough"
_PLAIN_FIELDS = {
    "result": "Result",
    "reward": "Reward",
    "title": "Song title",
    "fee": "To Play",
    "pay": "Too few Fans and Songs: pay",
    "groupie": "Spend a Groupie",
    "bonus": "Bonus from a card",
    "was": "You rolled",
    "stack": "Stack on a die",
}
"""The labels of the fields that are asked for as on any move's card."""


def placement_form(table: Table, move: Move) -> Flow[FilledMove]:
    """Ask for the rest of a die's move. If the die alone makes it whole and legal, there is no card."""
    card = _DieCard(table, _with_costs(table, move))
    move, has_new_cost = card.start, card.start.values != move.values
    if move["die"] is None and move.verb.name not in _BUTTONS and not card.has_more_to_ask(move):
        more = Option[Values]("More…", {}, key="f", id="whole_form")
        options = [*card.die_options(move), *card.die_changers(move), more]
        prompt = f"Which die does {move.player} put at {LOCATIONS[move.verb.name]}?"
        picked = yield from for_field("die", put(Step(prompt, options, detail=card.terms(move), default=-1, id="")))
        move, card.shows_all = move.but(**picked), not picked
    if has_new_cost or not move.is_complete or card.has_more_to_ask(move) or card.make(move.values).warnings:
        move = card.move_for((yield from fill_card(card.make, move.values, id="move")))
    return FilledMove(move)


def _with_costs(table: Table, move: Move) -> Move:
    """Return a Show's move with the payment and the Groupie without which the band could not perform."""
    box, band, card = table.box, band_of(table, move), move.values.get("card")
    if not isinstance(card, str):
        return move
    try:
        venue = shows.venue_of(box, card)
        if not field_options.may_play(table, band, venue):
            return move
        if field_options.is_full(table, venue) and band.groupies and not move["stack"]:
            move = move.but(groupie=True)
        if card == venue or move["pay"] or shows.qualifies(band, box.need("shows", card, "play")):
            return move
    except Missing as missing:
        raise MissingInForm(missing, _before_the_result(move)) from None
    return move.but(pay=True) if shows.price_to_play(box, card) else move


def _before_the_result(move: Move) -> Move:
    """Return a Show's move without its die, so that copying the card into the box never also performs it."""
    return move.but(die=None) if move.verb.name == "show" else move


def _is_used(use: Use, move: Move) -> bool:
    if use.is_manager:
        return bool(move["manager"] == (use.way or 1))
    return slug(use.name) in map(slug, move["use"]) and use.way in (None, move["way"])


def _changes(before: Move, after: Move) -> Values:
    return {**dict.fromkeys(before.values), **after.values}


def _ask_title(move: Move) -> Flow[Values]:
    def read(text: str) -> Values:
        return {"title": as_typed(move.verb.by_name["title"].kind, text)}

    options = [Option[Values]("No title", {"title": None}, id="none")] if move["title"] else []
    return put(Step("Which title is on the Song card?", options, read, default=-1, takes=Takes.TEXT, id="title"))


class _DieCard(MoveCard):
    def __init__(self, table: Table, start: Move) -> None:
        super().__init__(table, start, is_new=True, shows_all=False)
        self.start, self._band = start, band_of(table, start)
        self.shows_all = table.is_what_if
        """Whether the user is after the rare fields or is trying things out, so that only the button enters the card."""

    def terms(self, move: Move) -> list[str]:
        """Return what the location costs whichever die is placed, and at the Practice Space the limit on Volume."""
        table, lines = self._table, []
        place = LOCATIONS.get(location_of(table, move))
        stacking = [f"use {use.title}" for use in field_options.stacking_uses(table, move)]
        if move["groupie"]:
            lines.append(f"{place} is full: {listed(['pay a Groupie', *stacking], 'or')}.")
        if move.values.get("pay") and table.box.get("shows", move["card"], "level"):
            price = shows.price_to_play(table.box, move["card"])
            lines.append(f"To play here, you pay {price} Volume of your {self._band.volume}.")
        if move.verb.name == "practice":
            lines.append(f"You have {self._band.volume} Volume, and must spend any over {MAX_VOLUME}.")
        return lines

    def has_more_to_ask(self, move: Move) -> bool:
        """Return whether the card would ask for anything besides the die."""
        fields = (field for field in self.card_fields(move, move.values) if field.name != "die")
        return any(not field.said and field.need in ("needed", "asked") for field in fields)

    def make(self, values: Values) -> Card:
        """Return the card, with the score so far on its button. Stop the form if the box lacks a value for that."""
        card, move = super().make(values), self.move_for(values)
        location = LOCATIONS.get(location_of(self._table, move), "a venue")
        button, last = _BUTTONS.get(move.verb.name, "Place the die"), "Answering the last question places the die."
        terms = self.terms(move) or [f"You have {self._band.volume} Volume."]
        note = " ".join(terms if self.shows_all else [*terms, last])
        if receipt := self._preview(move):
            if isinstance(receipt.error, Missing) and not receipt.breaches:
                raise MissingInForm(receipt.error, _before_the_result(move))
            earned = self._earnings(move)
            if receipt.score is not None:
                button = f"{button}: score {receipt.score}, {GRADES[receipt.outcome]}"
            elif earned.main and move.verb.name != "gear":
                button += f"{', then draw' if move.verb.name == 'party' else ':'} {say_earnings([earned.main])}"
            working = [each.text for each in receipt.find("score")]
            groupie = "pay a Groupie" if move["groupie"] else ""
            note = " · ".join(filter(None, [*working, say_earnings(earned.extras, earned.drama), groupie])) or note
        button = card.button if self._table.is_what_if and not (receipt and receipt.score) else button
        fields = card.fields
        if self.shows_all:
            fields = [each._replace(ends_card="never") if each.ends_card == "by_answer" else each for each in fields]
        return card._replace(title=f"{move.player} at {location}", fields=fields, button=button, note=note)

    def _earnings(self, move: Move) -> Earnings:
        """Return what the die earns, without the Boost tokens lying at the location, which have their own field."""
        earned = earnings(self._table, move)
        return earned._replace(extras=tuple(each for each in earned.extras if each.kind != "waiting"))

    def _preview(self, move: Move) -> Receipt | None:
        """Return the receipt of the move so far, or None while it lacks its die or its Show."""
        return preview_receipt(self._table, move) if field_options.can_be_previewed(move) else None

    def _can_pay(self, move: Move) -> bool:
        """Return whether the band has the Volume for all that the move uses, whichever die it gets."""
        receipt = self._preview(move.but(die=move["die"] or _FACES[0]))
        gaps = (breach.rule == self._table.rules.price_rule for breach in (receipt.breaches if receipt else ()))
        return self._table.is_what_if or not any(gaps)

    def card_fields(self, move: Move, values: Values) -> list[CardField]:
        verb, plain = move.verb, self._plain_fields(move, values)
        if self._turning_uses(move) and self._band.rolled and not move["was"]:
            plain["was"] = CardField("was", "You rolled", "", partial(self._ask_was, move), need="needed", icon="die")
        if self._must_stack(move):
            said = f"on space {move['stack']}" if move["stack"] else ""
            asking = partial(self._ask_stack, move)
            plain["stack"] = CardField("stack", "Stack on", said, asking, [str(move["stack"])], need="needed")
        die, label = str(move["die"] or ""), "Turn it to" if self._turning_uses(move) else "Die"
        uses = list(self._use_field(move))
        is_before_die = any(use.effect.die for use in self._uses(move))  # since the die may be the last pick
        fields = [
            *([self._show_field(move)] if verb.name == "show" else []),
            *([plain.pop("fee")] if "fee" in plain else []),
            *(uses if is_before_die else []),
            *(plain.pop(name) for name in ("stack", "was") if name in plain and plain[name].need != "rare"),
            CardField("die", label, die, partial(self._ask_die, move), [die], need="needed"),
            *([self._gear_field(move)] if verb.name == "gear" else []),
            *token_fields(self._table, move),
            *([] if is_before_die else uses),
            *([self._spend_field(move)] if verb.name in _SCORED else []),
            *([self._type_field(move, values)] if verb.name == "song" else []),
            *plain.values(),
        ]
        if verb.name == "song" and move["type"] and not self._table.is_what_if:
            fields = [field._replace(ask=partial(self._ask_after_draw, move, field)) for field in fields]
        booking = ["type"] if verb.name == "song" else _LAST_PICKS
        if shows.is_by_hand(move):
            return fields
        return [field._replace(ends_card="by_answer") if field.name in booking else field for field in fields]

    def _plain_fields(self, move: Move, values: Values) -> dict[str, CardField]:
        shown = {field.name: field for field in self.shown_fields(move) if field.name in _PLAIN_FIELDS}
        fields = {
            name: self.card_field(move, shown[name], values)._replace(label=label)
            for name, label in _PLAIN_FIELDS.items()
            if name in shown and (name != "pay" or move["card"])
        }
        if "bonus" in fields:
            fields["bonus"] = fields["bonus"]._replace(key="b")
        if fee := fields.get("fee"):
            said = {None: "", 0: _NO_FEE}.get(move.values.get("fee"), f"Pay {move['fee']} Volume")
            fields["fee"] = fee._replace(said=said, ask=partial(self._ask_fee, move), need="needed")
        if title := fields.get("title"):
            is_asked, asking = self._band.wants_song_titles and not self._table.is_what_if, partial(_ask_title, move)
            fields["title"] = title._replace(ask=asking, need="asked" if is_asked else "rare", ends_card="by_enter")
        return fields

    # The Show and the Gear.

    def _show_field(self, move: Move) -> CardField:
        said = show_name(move["card"] or "")
        asking = partial(self._ask_show, move)
        return CardField("card", "Show card", said, asking, [move["card"]], "needed", icon="show", is_closed=bool(said))

    def _ask_show(self, move: Move) -> Flow[Values]:
        table, blank = self._table, move.but(pay=None, groupie=None, result=None, reward=None, fee=None)
        options = [each.holding(each.id) for each in field_options.playable_shows(table, blank)]
        name = yield from pick_card(SHOW_CARD, "Which Show card lies on top at the venue?", options)
        name, rows = (yield from learn(table.box, "shows", name)) if isinstance(name, NewName) else (name, {})
        picked = blank.but(card=str(name))
        if rows or location_of(table, picked) != location_of(table, move):
            picked = picked.but(found=None, post=None, stack=None)
        if rows:
            raise RowsToSave(rows, _before_the_result(picked))
        if not self._can_pay(picked := _with_costs(table, picked)):
            picked = picked.but(spend=None, use=None, manager=None, way=None)
        return _changes(move, picked)

    def _ask_fee(self, move: Move) -> Flow[Values]:
        options = [
            replace(each, label=_NO_FEE if each.id == "0" else f"Pay {each.id} Volume", key=each.id, is_number=False)
            for each in field_options.fees(self._table, move)
        ]
        has = (
            f"Read “To Play” on the card. You have {self._band.fans} Fans and {counted(len(self._band.songs), 'Song')}."
        )
        return choose("Do you have enough, or do you pay?", options, detail=[has], id="fee")

    def _gear_field(self, move: Move) -> CardField:
        said = printed_name(move["name"] or "")
        asking = partial(self._ask_gear, move)
        return CardField("name", "Gear", said, asking, [move["name"]], need="needed", icon="gear", is_closed=bool(said))

    def _ask_gear(self, move: Move) -> Flow[Values]:
        picked = yield from pick_card(
            GEAR, "Which Gear token lies next to your die in the shop?", cards_on_offer(self._table, "gear")
        )
        name, rows = yield from learn(self._table.box, "gear", picked)
        if rows:
            raise RowsToSave(rows, move.but(name=name))
        return {"name": name}

    # The die.

    def _uses(self, move: Move) -> list[Use]:
        """Return the cards that the band can pay for and may choose to use here, with those that the move uses."""
        uses = optional_uses(self._table, move.but(use=None, manager=None, way=None))
        return [use for use in uses if _is_used(use, move) or use.effect.fee <= self._band.volume]

    def _turning_uses(self, move: Move) -> list[Use]:
        return [use for use in self._uses(move) if use.effect.turns_die and _is_used(use, move)]

    def _faces(self, move: Move) -> Sequence[int]:
        """Return what the placed die can show: a die in hand, or what the cards that are used can make of one."""
        rolled = [move["was"]] if move["was"] else sorted(set(self._band.rolled or _FACES))
        turning = self._turning_uses(move)
        if len(turning) == 1 and len(move["use"]) + (1 if move["manager"] else 0) == 1:
            return faces_after(turning[0].effect.die, rolled)
        return _FACES if turning or move["was"] else rolled

    def die_options(self, move: Move) -> Iterator[Option[Values]]:
        for face in self._faces(move):
            placed = move.but(die=face)
            earned = self._earnings(placed) if field_options.can_be_previewed(placed) else Earnings()
            hint = say_earnings([], earned.drama) if move.verb.name == "gear" else earned.hint
            line = str(placed) if placed.is_complete else ""
            yield Option(str(face), {"die": face}, hint, str(face), line, id=str(face))

    def die_changers(self, move: Move) -> list[Option[Values]]:
        """Return an option for each card that could change or stack the die."""
        uses = [use for use in self._uses(move) if not _is_used(use, move) and self._can_change_die(use, move)]
        return [replace(self._use_option(use, move), key=key) for use, key in zip(uses, _DIE_CARD_KEYS, strict=False)]

    def _can_change_die(self, use: Use, move: Move) -> bool:
        if use.effect.stacks:
            return bool(field_options.rivals_spaces(self._table, move))
        return bool(faces_after(use.effect.die, self._band.rolled or _FACES))

    def _ask_die(self, move: Move) -> Flow[Values]:
        options = [*self.die_options(move), *(replace(each, part=KEYS_ONLY) for each in self.die_changers(move))]
        prompt = (
            "Turn the real die. What does it show now?"
            if self._turning_uses(move)
            else "Which number does the die show?"
        )
        return put(Step(prompt, options, default=-1, id="die"))

    def _ask_was(self, move: Move) -> Flow[Values]:
        faces = [face for face in sorted(set(self._band.rolled or ())) if self._faces(move.but(was=face))]
        options = [Option[Values](str(face), {"was": face}, key=str(face), id=str(face)) for face in faces]
        return choose("Which of the rolled dice is changed?", options, id="was")

    def _must_stack(self, move: Move) -> bool:
        if any(use.effect.stacks and _is_used(use, move) for use in self._uses(move)):
            return True
        is_full = field_options.is_full(self._table, location_of(self._table, move))
        return is_full and not move["groupie"] and bool(field_options.stacking_uses(self._table, move))

    def _ask_stack(self, move: Move) -> Flow[Values]:
        stacking = [use for use in self._uses(move) if use.effect.stacks]
        used = move if any(_is_used(use, move) for use in stacking) else stacking[0].added_to(move)
        options = []
        for space, seat in field_options.rivals_spaces(self._table, move).items():
            stacked = _changes(move, used.but(stack=space, groupie=None))
            options.append(
                Option(f"{self._table.name(seat)}'s die", stacked, f"space {space}", str(space), id=str(space))
            )
        return choose("On top of which die?", options, id="stack")

    # Cards and Volume.

    def _use_field(self, move: Move) -> Iterator[CardField]:
        """Yield the field of the cards that the band may use. The cursor stops there if one adds to what it gets."""
        table, verb, uses = self._table, move.verb.name, self._uses(move)
        tested = table.box.get("shows", move["card"] or "", "tests") if verb == "show" else None
        tested = "songwriting" if verb == "song" else tested
        options: list[Option[Values | Talent | None]] = []
        reminders = dict(field_options.reminders(table, move))
        is_asked = bool(reminders) and "bonus" not in move.values
        for use in uses:
            effect = use.effect
            adds = not (effect.die or effect.needs_no_die) and bool(effect.rewards or effect.bonus(tested))
            adds = adds and (verb != "gear" or bool(effect.rewards))
            if adds or _is_used(use, move) or self._can_change_die(use, move):
                options.append(self._use_option(use, move))
                is_asked = is_asked or (adds and not options[-1].is_barred)
            if _is_used(use, move) and not use.is_manager and use in optional_uses(table, move):
                options.append(Option(f"A second {use.title}", use.added_to(move).values, id=f"second {use.id}"))
        for talent in (talent for talent in self._band.talents if talent.name in reminders):
            if talent.once:
                others = tuple(name for name in move["use"] if name != talent.name)
                using = others if talent.name in move["use"] else (*others, talent.name)
                options.append(Option(printed_name(talent.name), {"use": using or None}, id=f"use {talent.name}"))
            if not is_described(table.box, "talents", talent.name):
                options.append(Option(f"Describe {printed_name(talent.name)}…", talent, id=f"describe {talent.name}"))
        if reminders:
            options.append(Option("Add a bonus…", None, key="b", id="bonus"))
        if options:
            used = [*(use.id for use in uses if _is_used(use, move)), *(f"use {name}" for name in move["use"])]
            said = ", ".join(option.label for option in options if option.id in used)
            detail = [f"Remember {printed_name(name)}: {note}" for name, note in reminders.items()]
            asking = partial(self._ask_use, move, options, detail)
            is_only_answer = len(options) == 1 and len(uses) == 1
            is_whole = verb != "song" and is_only_answer and self._is_only_copy(uses[0], move)
            field = CardField("use", "Gear or ability", said, asking, used, "asked" if is_asked else "optional")
            yield field._replace(icon="talent", ends_card="by_answer" if is_whole else "never")

    def _is_only_copy(self, use: Use, move: Move) -> bool:
        return use not in optional_uses(self._table, use.added_to(move))

    def _use_option(self, use: Use, move: Move) -> Option[Values]:
        """Return the option that uses a card, or that no longer uses it if the move does."""
        if not _is_used(use, move):
            after = use.added_to(move)
        elif use.is_manager:
            after = move.but(manager=None)
        else:
            after = move.but(use=tuple(name for name in move["use"] if slug(name) != slug(use.name)) or None, way=None)
        if use.effect.die or (use.is_manager and move["manager"]):
            rolled = move["was"] or move["die"]
            is_turned = self._band.rolled and self._turning_uses(after)
            after = after.but(stack=None, was=rolled if is_turned else None)
            after = after.but(die=move["die"] if move["die"] in self._faces(after) else None)
        is_barred = not (_is_used(use, move) or self._can_pay(after))
        return Option(use.title, _changes(move, after), use.effect.hint, is_barred=is_barred, id=use.id)

    def _ask_use(
        self, move: Move, options: Sequence[Option[Values | Talent | None]], detail: Sequence[str]
    ) -> Flow[Values]:
        none = Option[Values]("None", {}, key="0", part=KEYS_ONLY, id="as_it_is")
        answer = yield from choose("Do you use one with this die?", keyed([none, *options]), detail=detail, id="use")
        if isinstance(answer, Talent):
            card, given = ("talents", answer.name), {"at": answer.at, "once": answer.once or None}
            rows = yield from describe_card(self._table.box, card, given, answer.note or "")
            raise RowsToSave(rows, move.but(type=None) if move.verb.name == "song" else move)  # the pile may change
        if answer is None:
            return (yield from ask_field(self._table, move, move.verb.by_name["bonus"])).values
        return answer

    def _spend_options(self, move: Move) -> list[Option[Values]]:
        """Return the ways to spend Volume: none, and each better result or, while those are unknown, any amount."""
        options = [Option[Values]("No Volume", {"spend": None}, key="0", id="0")]
        if not shows.is_by_hand(move) and (receipt := self._preview(move.but(spend=0))):
            for grade, cost in receipt.buys.items():
                options.append(Option(capital(GRADES[grade]), {"spend": cost}, f"for {cost} Volume", id=str(cost)))
            return options
        amounts = range(VOLUME_PER_POINT, self._band.volume + 1, VOLUME_PER_POINT)
        for cost in takewhile(lambda cost: self._can_pay(move.but(spend=cost)), amounts):
            options.append(
                Option(f"{cost} Volume", {"spend": cost}, f"score +{cost // VOLUME_PER_POINT}", id=str(cost))
            )
        return options

    def _spend_field(self, move: Move) -> CardField:
        """Return the field for Volume. For a Song the cursor passes it, since the type's question has its keys too."""
        spent, options = move["spend"], self._spend_options(move)
        said, asking = f"{spent} Volume" if spent else "", partial(self._ask_spend, move, options)
        need: FieldNeed = "asked" if move.verb.name == "show" or self._table.is_what_if else "optional"
        need = need if len(options) > 1 else "rare"
        return CardField("spend", "Spend", said, asking, [str(spent)], need, icon="volume", key="v")

    def _ask_spend(self, move: Move, options: Sequence[Option[Values]]) -> Flow[Values]:
        other = Option("Other…", None, key="+", part="" if move["die"] else KEYS_ONLY, id="another")
        offered: list[Option[Values | None]] = [*options, other]
        if answer := (yield from choose("Spend Volume for a better result?", offered, id="spend")):
            return answer
        field = move.verb.by_name["spend"]
        return {"spend": (yield from ask(field.kind, field.prompt, id="spend amount")) or None}

    # The Song.

    def _pile(self, move: Move) -> str:
        """Return the name of the pile that the Song's score draws from, or "" while there is no score."""
        receipt = self._preview(move)
        return GRADES[receipt.outcome] if receipt and receipt.outcome else ""

    def _ask_after_draw(self, move: Move, field: CardField) -> Flow[Values]:
        """Ask for a field of a Song whose card is drawn. If the answer changes the pile, the type is cleared."""
        answer = yield from field.ask()
        if (pile := self._pile(move)) and pile != self._pile(self.move_for({**move.values, **answer})):
            return {**answer, "type": None, _DRAWN_FROM: pile}
        return answer

    def _type_field(self, move: Move, values: Values) -> CardField:
        picked = [move["type"], *(["search"] if move["search"] else [])]
        said, asking = SONG_TYPES.get(move["type"], ""), partial(self._ask_type, move, values.get(_DRAWN_FROM))
        return CardField(
            "type", "Type", said, asking, picked, "optional" if self._table.is_what_if else "needed", icon="song"
        )

    def _ask_type(self, move: Move, drawn_from: object) -> Flow[Values]:
        hints = dict.fromkeys(self._band.songs_lacking, "your Album needs it")
        options = [Option[Values](name, {"type": key}, hints.get(key, ""), id=key) for key, name in SONG_TYPES.items()]
        receipt = self._preview(move)
        if move["search"] or self._can_pay(move.but(search=True)):
            search = {"search": None if move["search"] else True}
            options.append(Option("Search for a type", search, f"{SEARCH_VOLUME} Volume", key="s", id="search"))
        if len(spending := self._spend_options(move)) > 1 and receipt:
            options += [replace(each, key=each.key or each.label[0].lower(), part=KEYS_ONLY) for each in spending]
        detail = ["Pick the die first: its score says which pile to draw from."]
        if pile := self._pile(move):
            how = "search the {} pile for the type that you want" if move["search"] else "draw the top {} card"
            detail = [f"Choose any bonus and Volume first. Then {how.format(pile)}."]
            if drawn_from and drawn_from != pile and not move["type"]:
                detail = [f"⚠ Your score has changed. Put the {drawn_from} card back, and {how.format(pile)}."]
        return choose("Which type is the Song?", options, detail=detail, id="type")
