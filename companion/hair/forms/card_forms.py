"""The forms of the moves that give a band a card: a Talent, the Manager or a Record Deal; and of its name."""

from collections.abc import Iterable, Iterator
from functools import partial

from companion.core.moves import Move
from companion.core.notation import recall
from companion.core.replay import attempt
from companion.core.text.english import capital, printed_name
from companion.core.text.matching import find, slug
from companion.forms.cards import Card, CardField, fill_card
from companion.forms.fields import FilledMove, ask_field
from companion.forms.move_card import move_card, objections
from companion.forms.pickers import as_typed
from companion.forms.steps import KEYS_ONLY, Flow, Option, Step, Takes, choose, put, with_detail
from companion.forms.teaching import NOT_LISTED, Rows, pick_card
from companion.hair.box import PARTIAL_CARDS, WHOLE_CARDS
from companion.hair.deal import TERMS
from companion.hair.effects import is_fully_described
from companion.hair.forms.card_fields import Printed, ask_gain, stored_as, switch_field
from companion.hair.forms.describing import Described, learn, rows_of, without_name
from companion.hair.forms.effect_cards import USUAL_GAINS
from companion.hair.rulebook import ROLES, SECOND_DRAW_VOLUME
from companion.hair.state import Band, Table, band_of
from companion.hair.values import MANAGER_NAME, TALENT_NAME

NO_NAME = Option("Quick entry, no name…", None, key="-", part=KEYS_ONLY, id="no_name")
"""The terminal's short cut past a new card's name, which a phone can just leave empty."""
SECOND_DRAW = f"You may pay {SECOND_DRAW_VOLUME} Volume to draw a second, and keep one of the two."


def cards_on_offer(table: Table, group: str) -> list[Option[str]]:
    """Return an option for each card of `group` in the box or rulebook, except unique cards that a band holds."""
    names = [*table.box.names(group), *WHOLE_CARDS.get(group, ()), *PARTIAL_CARDS.get(group, ())]
    if group == "talents":
        names += table.named.get("talent", ())
    spellings = {slug(name): name for name in reversed(names)}
    held = {slug(name) for band in table.state.bands for name in _unique_cards(band, group)}
    known = {slug(name) for name in (*table.box.names(group), *WHOLE_CARDS.get(group, ()))}
    cards = [(name, key in known) for key, name in sorted(spellings.items()) if key not in held]
    return [Option(printed_name(name), name, "" if is_known else "you fill it in") for name, is_known in cards]


def _unique_cards(band: Band, group: str) -> Iterable[str]:
    """Return the names of the band's cards in `group` that no other band is offered. Gear is not unique."""
    talents = [talent.name for talent in band.talents]
    return {"managers": [band.manager], "talents": talents, "albums": [band.album_card]}.get(group, [])


def instrument_options(band: Band) -> list[Option[str]]:
    return [Option(capital(role), key, band.rocker_names.get(key, "")) for key, role in ROLES.items()]


def second_draw_field(band: Band, values: Printed) -> Iterator[CardField]:
    """Yield the switch for a replacement's second card, if the band can pay for one."""
    if band.volume >= SECOND_DRAW_VOLUME:
        label, is_on = f"Pay {SECOND_DRAW_VOLUME} Volume for a second card", bool(values.get("second"))
        yield switch_field(label, is_on, "second", {"second": not is_on}, "s")._replace(icon="volume")


# Talents and Managers.


def talent_form(table: Table, move: Move) -> Flow[FilledMove]:
    """Ask for a Talent, for what it does if the box lacks that, and for its Rocker."""
    band, offered = band_of(table, move), cards_on_offer(table, "talents")
    name = move["name"]
    if name is None:
        name = yield from pick_card(TALENT_NAME, f"Which Talent card did {band.name} draw?", offered)
    reminder = find(name, table.named.get("talent", ()))
    remembered = dict(recall(move.verb, reminder, table)) if reminder else {}
    note = remembered.pop("note", "")
    name, rows = yield from learn(table.box, "talents", name, remembered, note)
    rocker = move["rocker"]
    if rocker is None and len(band.talents_due) != 1:
        prompt = f"Which Rocker does {printed_name(name)} go under?"
        rocker = yield from choose(prompt, instrument_options(band), id="rocker")
    return FilledMove(move.but(name=name, rocker=rocker), rows)


def hire_form(table: Table, move: Move) -> Flow[FilledMove]:
    """Ask for a Manager, for their abilities if the box lacks those, and whether a replacement took a second draw."""
    band = band_of(table, move)

    def ask_manager(name: str | None = None) -> Flow[Described]:
        if name is None:
            name = yield from pick_card(MANAGER_NAME, "Which Manager is it?", cards_on_offer(table, "managers"))
        return (yield from learn(table.box, "managers", name))

    def card(values: Printed) -> Card:
        name = values["manager"].name if "manager" in values else ""
        ask = stored_as("manager", ask_manager)
        manager = CardField("manager", "Manager", printed_name(name), ask, [name], need="needed", is_closed=bool(name))
        fields = [*second_draw_field(band, values), manager]
        note = f"Draw a Manager card. {SECOND_DRAW} Discard the old Manager."
        return Card(f"{band.name}'s new Manager", fields, "Hire this Manager", icon="manager", note=note)

    values: Printed = {}
    if move["name"] is not None or not band.manager:
        values = {"manager": (yield from ask_manager(move["name"]))}
    if band.manager:
        values = yield from fill_card(card, values, id="hire")
    name, rows = values["manager"]
    return FilledMove(move.but(name=name, second=values.get("second") or None), rows)


def manager_form(table: Table, move: Move) -> Flow[FilledMove]:
    """Ask for the Manager's fee and, if the box does not say what the Manager does, for what they gave."""
    manager, fee = band_of(table, move).manager, move.verb.by_name["fee"]
    if move["fee"] is None:
        move = yield from ask_field(table, move, fee)
    if objections(table, move):
        move = yield from move_card(table, move)
    if move["gives"] or (manager and is_fully_described(table.box, "managers", manager)):
        return FilledMove(move)
    nothing = Option("Nothing to enter now", None, key="0", id="nothing")
    asking = ask_gain(f"What did {move.player}'s Manager give?", [nothing, *USUAL_GAINS])
    gain = yield from with_detail(["Enter a changed die, or a bonus to a score, when you place the die."], asking)
    return FilledMove(move.but(gives=gain and ((gain,),)))


# The Record Deal and the band's name.


def known_deals(table: Table) -> list[Option[Printed]]:
    """Return an option for each back of a Record Deal card that the box knows, which holds its two targets."""
    backs = {name: {term: table.box.get("deals", name, term) for term in TERMS} for name in table.box.names("deals")}
    return [Option(say_deal(terms), terms, id=name) for name, terms in backs.items() if all(terms.values())]


def say_deal(terms: Printed) -> str:
    return "{awesome} Awesome and {fans} Fans".format(**terms)


def ask_new_deal() -> Flow[Printed]:
    return without_name("deals", "The back of the Record Deal card")


def deal_rows(table: Table, move: Move) -> Rows:
    """Return the rows that remember a new back under a name like 28-275, or {} if it is known or looks wrong."""
    terms, receipt = {term: move[term] for term in TERMS}, attempt(table, move)
    if terms in [option.value for option in known_deals(table)] or receipt.breaches or receipt.surprises:
        return {}
    return rows_of(("deals", f"{move['awesome']}-{move['fans']}"), terms)


def deal_form(table: Table, move: Move) -> Flow[FilledMove]:
    """Ask for the targets on the back of a Record Deal card."""
    known, terms = known_deals(table), None
    if known:
        prompt = f"What does the back of {move.player}'s Record Deal card ask for?"
        terms = yield from choose(prompt, [*known, NOT_LISTED.holding(None)], id="back")
    move = move.but(**(terms or (yield from ask_new_deal())))
    return FilledMove(move, deal_rows(table, move))


def band_name_fields(naming: Move, values: Printed) -> Iterator[CardField]:
    """Yield the fields of a `name` move: the band's name and, once it has one, whether its Songs get titles."""
    read = partial(as_typed, naming.verb.by_name["band"].kind)
    step = Step("What is the band called?", [], read, "then Enter", default=-1, takes=Takes.TEXT, id="")
    title, has_titles = values.get("band", ""), bool(values.get("titles"))
    yield CardField("band", "Band name", title, stored_as("band", partial(put, step)), icon="note", key="b")
    if title:
        yield switch_field("Ask for each Song's title", has_titles, "titles", {"titles": not has_titles}, "t")


def name_form(table: Table, move: Move) -> Flow[FilledMove]:
    band = band_of(table, move)

    def card(values: Printed) -> Card:
        name, *others = band_name_fields(move, values)
        return Card(f"{band.name}'s band", [name._replace(need="needed"), *others], "Name the band", icon="note")

    values = yield from fill_card(card, {"band": band.title, "titles": band.wants_song_titles}, id="name")
    return FilledMove(move.but(**values))
