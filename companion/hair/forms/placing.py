"""The form for placing a die: one question for a routine die, and one card for a die with more to fill in.

The pick that leaves nothing to decide places the die. The card's button is for passing over a choice, such as spending.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from companion.core.errors import Missing
from companion.core.moves import Move
from companion.core.text.english import counted, listed, printed_name
from companion.forms.cards import Card, CardField, Values, fill_card
from companion.forms.fields import FilledMove, for_field
from companion.forms.move_card import FORCE, MoveCard
from companion.forms.move_form import MissingInForm
from companion.forms.pickers import as_typed
from companion.forms.steps import KEYS_ONLY, Flow, Option, Step, Takes, choose, put, with_detail
from companion.forms.teaching import NewName, RowsToSave, pick_card
from companion.hair import shows
from companion.hair.forms import field_options
from companion.hair.forms.card_forms import cards_on_offer
from companion.hair.forms.describing import learn
from companion.hair.forms.field_options import (
    Earnings,
    can_pay,
    changes,
    earnings,
    location_of,
    preview,
    say_earnings,
)
from companion.hair.forms.found_tokens import token_fields
from companion.hair.forms.score_fields import ask_after_draw, spend_field, type_field
from companion.hair.forms.used_cards import UsedCards
from companion.hair.rulebook import LOCATIONS, MAX_VOLUME
from companion.hair.scores import GRADES
from companion.hair.state import Table, band_of
from companion.hair.values import GEAR, SHOW_CARD, show_name

_SCORED = ("song", "show")
_LAST_PICKS = ("card", "die", "name", "found", "post", "spend")
"""The fields whose answer can finish a move. A Song ends with its type, since its card is drawn after the score."""
_BUTTONS = {"gear": "Take this Gear", "song": "Write it", "show": "Perform"}
_NO_FEE = "I have enough"
_PLAIN_FIELDS = {
    "result": "Result",
    "reward": "Reward",
    "title": "Song title",
    "fee": "To Play",
    "pay": "Pay Volume to play",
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
    is_refused = bool(card.refusal(move))
    if move["die"] is None and move.verb.name not in _BUTTONS and not (is_refused or card.has_more_to_ask(move)):
        more = Option[Values]("More…", {}, key="f", id="whole_form")
        options = [*card.die_options(move), *UsedCards(table, move).die_changers(), more]
        prompt = f"Which die does {move.player} put at {LOCATIONS[move.verb.name]}?"
        picked = yield from for_field("die", put(Step(prompt, options, detail=card.terms(move), default=-1, id="")))
        move, card.shows_all = move.but(**picked), not picked
    must_wait = has_new_cost or (move.verb.name == "show" and not band_of(table, move).rolled)
    if must_wait or not move.is_complete or card.has_more_to_ask(move) or card.make(move.values).warnings:
        move = card.move_for((yield from fill_card(card.make, move.values, id="move")))
    if card.refusal(move):  # the players have agreed to go there all the same, so the rest is asked for now
        card.is_overruled = True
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
        raise MissingInForm(missing, _before_the_result(table, move)) from None
    return move.but(pay=True) if shows.price_to_play(box, card) else move


def _before_the_result(table: Table, move: Move) -> Move:
    """Return the move to go on from once a card is copied into the box, which must never also perform the Show.

    With a roll entered, a Show and its die are one pick of the grid, so the die is dropped.
    """
    return move.but(die=None) if move.verb.name == "show" and band_of(table, move).rolled else move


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
        self.is_overruled = start.forced

    def refusal(self, move: Move) -> list[str]:
        return [] if self.is_overruled else field_options.why_refused(self._table, move)

    def _can_bear(self, move: Move, cost: str) -> bool:
        """Return whether paying the fee, or a Groupie, would remove a reason for the refusal."""
        paid = move.but(**{cost: True})
        is_affordable = self._band.groupies > 0 if cost == "groupie" else can_pay(self._table, paid)
        return is_affordable and self.refusal(paid) != self.refusal(move)

    def _refused(self, card: Card, move: Move, why: Sequence[str]) -> Card:
        """Return the card with only the fields that could lift the refusal, so that the player takes nothing."""
        costs = [field.name for field in card.fields if field.name in ("pay", "groupie")]
        lifting = ["card", *(name for name in costs if self._can_bear(move, name))]
        fields = [field for field in card.fields if field.name in lifting]
        has_tokens = self._table.state.boosts.get(location_of(self._table, move))
        note = "You cannot go here now." + (" Leave the Boost tokens: they cannot get you in." if has_tokens else "")
        return card._replace(fields=fields, note=note, warnings=why, line="", others=[FORCE], is_barred=True)

    def terms(self, move: Move) -> list[str]:
        """Return what the location costs whichever die is placed, and at the Practice Space the limit on Volume."""
        table, lines = self._table, []
        place = LOCATIONS.get(location_of(table, move))
        stacking = [f"use {use.title}" for use in field_options.stacking_uses(table, move)]
        if move["groupie"]:
            lines.append(f"{place} is full: {listed(['pay a Groupie', *stacking], 'or')}.")
        if price := self._price_to_play(move):
            lines.append(f"To play here, you pay {price} Volume of your {self._band.volume}.")
        if move.verb.name == "practice":
            lines.append(f"You have {self._band.volume} Volume. You can keep {MAX_VOLUME} at most.")
        return lines

    def _price_to_play(self, move: Move) -> int | None:
        """Return the Volume that the move pays for a Show whose card is in the box, or None."""
        box = self._table.box
        is_paying = move.values.get("pay") and box.get("shows", move["card"], "level")
        return shows.price_to_play(box, move["card"]) if is_paying else None

    def has_more_to_ask(self, move: Move) -> bool:
        """Return whether the card would ask for anything besides the die."""
        fields = (field for field in self.card_fields(move, move.values) if field.name != "die")
        return any(not field.said and field.need in ("needed", "asked") for field in fields)

    def make(self, values: Values) -> Card:
        """Return the card, with the score so far on its button. Stop the form if the box lacks a value for that."""
        card, move = super().make(values), self.move_for(values)
        location = LOCATIONS.get(location_of(self._table, move), "a venue")
        button, terms = _BUTTONS.get(move.verb.name, "Place the die"), self.terms(move)
        card = card._replace(title=f"{move.player} at {location}")
        if why := self.refusal(move):
            return self._refused(card._replace(button=button), move, why)
        note = " ".join(terms or [f"You have {self._band.volume} Volume."])
        if receipt := preview(self._table, move):
            if isinstance(receipt.error, Missing) and not receipt.breaches:
                raise MissingInForm(receipt.error, _before_the_result(self._table, move))
            earned = self._earnings(move)
            if receipt.score is not None:
                button = f"{button}: score {receipt.score}, {GRADES[receipt.outcome]}"
            elif earned.main and move.verb.name != "gear":
                button += f"{', then draw' if move.verb.name == 'party' else ':'} {say_earnings([earned.main])}"
            working = [each.text for each in receipt.find("score")]
            groupie = "pay a Groupie" if move["groupie"] else ""
            note = " · ".join(filter(None, [*working, say_earnings(earned.extras, earned.drama), groupie])) or note
        button = card.button if self._table.is_what_if and not (receipt and receipt.score) else button
        fields, note = card.fields, " · ".join([note.removesuffix("."), *self._say_order(card.fields)])
        if self.shows_all:
            fields = [each._replace(ends_card="never") if each.ends_card == "by_answer" else each for each in fields]
        return card._replace(fields=fields, button=button, note=note)

    def _say_order(self, fields: Sequence[CardField]) -> list[str]:
        """Return a sentence that names the answer which can place the die, if there is one."""
        asked = [field for field in fields if field.need == "asked" and not field.said]
        waiting = [field for field in fields if field.is_lacking] or asked
        last = [field for field in waiting if field.ends_card == "by_answer" and not self.shows_all][-1:]
        return [f"Choose “{field.label}” last: it can finish your move" for field in last]

    def _earnings(self, move: Move) -> Earnings:
        """Return what the die earns, without the Boost tokens lying at the location, which have their own field."""
        earned = earnings(self._table, move)
        return earned._replace(extras=tuple(each for each in earned.extras if each.kind != "waiting"))

    def card_fields(self, move: Move, values: Values) -> list[CardField]:
        table, verb, cards = self._table, move.verb, UsedCards(self._table, move)
        plain = self._plain_fields(move, values) | {field.name: field for field in cards.die_fields()}
        die, label = str(move["die"] or ""), "Turn it to" if cards.turns_die else "Die"
        fields = [
            *([self._show_field(move)] if verb.name == "show" else []),
            *([plain.pop("fee")] if "fee" in plain else []),
            *(cards.use_field() if cards.may_change_die else []),  # before the die, which may be the last pick
            *(plain.pop(name) for name in ("stack", "was") if name in plain and plain[name].need != "rare"),
            CardField("die", label, die, partial(self._ask_die, move, cards), [die], need="needed"),
            *([self._gear_field(move)] if verb.name == "gear" else []),
            *token_fields(table, move),
            *([] if cards.may_change_die else cards.use_field()),
            *([spend_field(table, move)] if verb.name in _SCORED else []),
            *([type_field(table, move, values)] if verb.name == "song" else []),
            *plain.values(),
        ]
        if verb.name == "song" and move["type"] and not table.is_what_if:
            fields = [field._replace(ask=partial(ask_after_draw, table, move, field)) for field in fields]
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
        if "pay" in fields and (price := self._price_to_play(move)):
            fields["pay"] = fields["pay"]._replace(label=f"Pay {price} Volume to play")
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
        options += field_options.shows_out_of_reach(table, blank)
        name = yield from pick_card(SHOW_CARD, "Which Show card lies on top at the venue?", options)
        name, rows = (yield from learn(table.box, "shows", name)) if isinstance(name, NewName) else (name, {})
        picked = blank.but(card=str(name))
        if rows or location_of(table, picked) != location_of(table, move):
            picked = picked.but(found=None, post=None, stack=None)
        if rows:
            raise RowsToSave(rows, _before_the_result(table, picked))
        if not can_pay(table, picked := _with_costs(table, picked)):
            picked = picked.but(spend=None, use=None, manager=None, way=None)
        return changes(move, picked)

    def _ask_fee(self, move: Move) -> Flow[Values]:
        options = [
            replace(each, label=_NO_FEE if each.id == "0" else f"Pay {each.id} Volume", key=each.id, is_number=False)
            for each in field_options.fees(self._table, move)
            if each.id == "0" or can_pay(self._table, move.but(**each.value))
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
        asking = pick_card(GEAR, "Which Gear is it?", cards_on_offer(self._table, "gear"))
        picked = yield from with_detail(["Take the token next to your die in the shop."], asking)
        name, rows = yield from learn(self._table.box, "gear", picked)
        if rows:
            raise RowsToSave(rows, move.but(name=name))
        return {"name": name}

    # The die.

    def die_options(self, move: Move) -> Iterator[Option[Values]]:
        for face in UsedCards(self._table, move).faces():
            placed = move.but(die=face)
            earned = self._earnings(placed) if field_options.can_be_previewed(placed) else Earnings()
            hint = say_earnings([], earned.drama) if move.verb.name == "gear" else earned.hint
            line = str(placed) if placed.is_complete else ""
            yield Option(str(face), {"die": face}, hint, str(face), line, id=str(face))

    def _ask_die(self, move: Move, cards: UsedCards) -> Flow[Values]:
        options = [*self.die_options(move), *(replace(each, part=KEYS_ONLY) for each in cards.die_changers())]
        prompt = "Turn the real die. What does it show now?" if cards.turns_die else "Which number does the die show?"
        return put(Step(prompt, options, default=-1, id="die"))
