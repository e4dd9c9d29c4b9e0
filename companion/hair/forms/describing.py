"""Shows any of Hair Band's printed cards to be filled in or corrected, and returns its rows for the box."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from companion.core.bounds import printed_surprises
from companion.core.box import Box, ready_cards
from companion.core.schema import RowPath, dotted
from companion.core.text.english import printed_name
from companion.core.text.matching import find
from companion.core.values import Parsed
from companion.forms.box_questions import say_answer
from companion.forms.cards import Card, CardField, fill_card
from companion.forms.steps import Flow, Option
from companion.forms.teaching import NewName, RenamedRows, Rows, new_name, other_name
from companion.hair.box import ONE_REWARD, PARTIAL_CARDS, SCHEMA, WHOLE_CARDS
from companion.hair.effects import is_described
from companion.hair.forms import effect_cards, figure_cards
from companion.hair.forms.card_fields import Printed, stored_as
from companion.hair.rulebook import RESULTS, ROLES
from companion.hair.scores import known_rewards


class _Face(NamedTuple):
    """How one sort of card is shown."""

    noun: str
    icon: str
    fields: Callable[[Printed], Iterable[CardField]]
    parts: Callable[[Printed], Printed] = lambda rows: {}
    """Returns the values of the fields that are no rows themselves, such as each of a Rocker's ratings."""
    rows: Callable[[Printed], Printed] = lambda values: {}
    """Returns the rows that are put together from such fields."""


_FACES = {
    "rockers": _Face(
        "Rocker", "rocker", figure_cards.rocker_fields, figure_cards.rocker_parts, figure_cards.rocker_rows
    ),
    "shows": _Face("Show", "show", figure_cards.show_fields, figure_cards.show_parts, figure_cards.show_rows),
    "albums": _Face("Album", "album", figure_cards.album_fields),
    "deals": _Face("Record Deal", "deal", figure_cards.deal_fields),
    "gear": _Face("Gear token", "gear", effect_cards.gear_fields, rows=effect_cards.gear_rows),
    "talents": _Face("Talent", "talent", effect_cards.gear_fields),
    "managers": _Face(
        "Manager", "manager", effect_cards.manager_fields, effect_cards.manager_parts, effect_cards.manager_rows
    ),
    "drama": _Face("Drama card", "drama", effect_cards.drama_fields, effect_cards.drama_parts, effect_cards.drama_rows),
}
_MUST_ADD_UP = ("albums", "shows")
"""The groups in which a card whose figures contradict each other cannot be in the game, and so is not saved."""
NAME_IS_OPTIONAL = {"name_is_optional": True}
_KEEP = Option[Printed]("Use the saved card", {"keeps_saved": True}, key="u", id="saved")


class Described(NamedTuple):
    """A card that a player has picked or filled in."""

    name: str
    """The card's name, or "" if the player gave none. Such a card is not remembered."""
    rows: Rows
    """The rows that the box has yet to learn."""

    @property
    def printed(self) -> Printed:
        return {path[-1]: value for path, value in self.rows.items()}


def rows_of(card: RowPath, values: Printed) -> Rows:
    return {(*card, key): value for key, value in values.items()}


def known_rows(box: Box, group: str, name: str) -> dict[str, Parsed]:
    """Return a card's rows by their names: the box's, or if it has none, whatever the rulebook says of the card."""
    rows = SCHEMA.rows_at(dotted((group, name)))
    if is_described(box, group, name):
        return {path[-1]: value for path in rows if (value := box.get(*path)) is not None}
    cards = WHOLE_CARDS.get(group, {}) | PARTIAL_CARDS.get(group, {})
    stored = cards.get(find(name, cards) or "", {})
    return {key: rows[group, name, key].kind.load(value) for key, value in stored.items()}


def learn(box: Box, group: str, name: str | None, given: Printed | None = None, note: str = "") -> Flow[Described]:
    """Return a picked card. It is shown to be filled in if it is a `NewName`, or if nothing says what is on it.

    `given` are values that the player has stated already, such as the instrument. `note` says where to find the card.
    With `NAME_IS_OPTIONAL` among them a new card may stay without a name, and for the name None it is not asked for one.
    """
    if name and not isinstance(name, NewName):
        if is_described(box, group, name):
            return Described(name, {})
        if is_described(ready_cards(SCHEMA), group, name):
            return Described(name, rows_of((group, name), known_rows(box, group, name)))
    ask_name = partial(new_name, box.names(group)) if isinstance(name, NewName) else None
    return (yield from _PrintedCard(box, group, name, ask_name, note).fill(given or {}))


def describe_card(box: Box, card: RowPath, given: Printed | None = None, note: str = "") -> Flow[Rows]:
    """Show a card of the box with all that is known of it, and return its rows. One that is whole can be renamed."""
    group, name = card
    if not name:
        return (yield from learn(box, group, NewName(""))).rows
    printed = _PrintedCard(box, group, name, None, note)
    if printed.is_whole_in_box and box.can_rename((group, name)):
        printed.ask_name = partial(other_name, box, (group, name))
    described = yield from printed.fill(given or {}, is_correction=True)
    if described.name == name:
        return described.rows
    rows = RenamedRows(described.rows)
    rows.new_name = described.name
    return rows


def without_name(group: str, title: str, given: Printed | None = None) -> Flow[Printed]:
    """Show a card that has no name, and so is not remembered. Return its rows by their names."""
    printed = _PrintedCard(Box(SCHEMA), group, None, None, "")

    def card(answers: Printed) -> Card:
        return printed.card(answers)._replace(title=title, button="Done", note="")

    return printed.rows_for({**(yield from fill_card(card, given, id=group)), "name": None})


class _PrintedCard:
    def __init__(
        self, box: Box, group: str, name: str | None, ask_name: Callable[[], Flow[str]] | None, note: str
    ) -> None:
        self._box, self._group, self._name, self._note = box, group, name, note
        self._face, self._is_correction = _FACES[group], False
        self.ask_name = ask_name
        """The question of the name's field, or None if the name cannot be changed."""

    @property
    def is_whole_in_box(self) -> bool:
        return self._is_saved(self._name) and _is_filled(self._face.fields(self._known(self._name)))

    def fill(self, given: Printed, *, is_correction: bool = False) -> Flow[Described]:
        """Show the card. In a correction its rows stay under the old name, whatever the name's field says."""
        self._is_correction = is_correction
        answers = yield from fill_card(self.card, given, id=self._group)
        values, name = self._values(answers), self._stored_name(answers)
        if not name:
            return Described("", rows_of((self._group, ""), self.rows_for(values)))
        if "keeps_saved" in answers or self._is_as_saved(name, values):
            return Described(values["name"], {})
        rows = rows_of((self._group, name), self.rows_for(values))
        if self._group == "shows":
            rows |= {path: None for each in RESULTS if self._box.own(path := (ONE_REWARD, name, each)) is not None}
        return Described(values["name"], rows)

    def card(self, answers: Printed) -> Card:
        values, name = self._values(answers), self._stored_name(answers)
        fields = [*self._name_field(values), *self._face.fields(values)]
        doubts, slips = self._doubts(values) if _is_filled(fields) else ([], [])
        warnings, is_barred = doubts + slips, bool(doubts) and self._group in _MUST_ADD_UP
        note, others = self._note or "Copy your card once. The app remembers it.", []
        if values.get("name_is_optional") and not name:
            note = "Give it a name, and the app will remember it." if self.ask_name else "Copy your card."
        if self._is_correction and self.is_whole_in_box:
            note = "Change whatever differs from your card."
        elif name and not (self._note or self._is_saved(name)) and known_rows(self._box, self._group, name):
            note = "Check these against your card, and fill in the rest."
        elif name and self._is_saved(name) and not self._is_correction:
            note = "The app knows this name. Check it against your card."
            if _is_filled(fields) and (saved := self._replaced(name, values)):
                warnings.append(f"This replaces the saved “{printed_name(name)}”: {saved}.")
                others = [_KEEP]
        noun, is_new = self._face.noun, isinstance(self._name, NewName)
        new = (
            f"Your {ROLES[values['plays']]}" if values.get("is_for_a_band") and "plays" in answers else f"A new {noun}"
        )
        title = f"{noun}: {printed_name(name)}" if name and not is_new else new
        saving = "Done" if values.get("name_is_optional") and not name else "Save the card"
        button = "Add to the band" if values.get("is_for_a_band") else saving
        return Card(title, fields, button, "", warnings, others, is_barred, self._face.icon, note)

    def rows_for(self, values: Printed) -> Printed:
        """Return every row of the card by its name, from the values of its fields."""
        whole = {**values, **self._face.rows(values)}
        return {path[-1]: whole.get(path[-1]) for path in SCHEMA.rows_at(f"{self._group}.card")}

    def _stored_name(self, answers: Printed) -> str | None:
        return self._name if self._is_correction else answers.get("name", self._name)

    def _known(self, name: str | None) -> Printed:
        rows = known_rows(self._box, self._group, name) if name else {}
        rewards = known_rewards(self._box, name) if name and self._group == "shows" else {}
        singles = {f"{result} reward": reward for result, reward in rewards.items()}
        return {**rows, **singles, **self._face.parts(rows), "name": name}

    def _values(self, answers: Printed) -> Printed:
        return {**self._known(self._stored_name(answers)), **answers}

    def _name_field(self, values: Printed) -> Iterator[CardField]:
        if not self.ask_name:
            return
        ask, said = stored_as("name", self.ask_name), printed_name(values["name"])
        field = CardField("name", "Name", said, ask, need="needed", icon="note", key="n")
        if values.get("name_is_optional"):
            ask = stored_as("name", partial(new_name, self._box.names(self._group), is_optional=True))
            field = field._replace(label="Name, if you like", ask=ask, need="asked")
        yield field

    def _is_saved(self, name: str | None) -> bool:
        return name is not None and is_described(self._box, self._group, name)

    def _is_as_saved(self, name: str, values: Printed) -> bool:
        known = self._known(name)
        is_whole = self._is_saved(name) and _is_filled(self._face.fields(known))
        return is_whole and self.rows_for(known) == self.rows_for(values)

    def _replaced(self, name: str, values: Printed) -> str:
        """Return the saved card in words if `values` would change a row that it has, or else ""."""
        before, after = known_rows(self._box, self._group, name), self.rows_for(values)
        if self._is_as_saved(name, values) or all(after[key] == value for key, value in before.items()):
            return ""
        return say_answer(self._box, dotted((self._group, name))) or "it is known in part"

    def _doubts(self, values: Printed) -> tuple[list[str], list[str]]:
        """Return a warning for each value that contradicts another, and one for each that looks like a slip."""
        rows = rows_of((self._group, "card"), self.rows_for(values))
        kinds = SCHEMA.rows_at(f"{self._group}.card")

        def label(path: RowPath) -> str:
            return kinds[path].label if self._group == "shows" else "This card"

        doubts = [doubt.naming(label) for doubt in SCHEMA.doubts(Box(SCHEMA).with_rows(rows))]
        filled = {path: value for path, value in rows.items() if value is not None}
        return doubts, [each for path, value in filled.items() for each in printed_surprises(kinds[path].kind, value)]


def _is_filled(fields: Iterable[CardField]) -> bool:
    return not any(field.is_lacking for field in fields)
