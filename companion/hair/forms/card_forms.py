"""The forms for a band's cards: Rockers, Talents, the Manager, the back of the Record Deal, and the band's name."""

from collections.abc import Iterable
from functools import partial

from companion.core.box import Box, ready_cards
from companion.core.moves import Move
from companion.core.notation import recall
from companion.core.replay import attempt
from companion.core.schema import RowPath, dotted
from companion.core.text.english import capital, listed, printed_name
from companion.core.text.matching import find, slug
from companion.forms.box_cards import interview
from companion.forms.box_questions import say_answer
from companion.forms.fields import FilledMove, ask_field, for_field
from companion.forms.move_form import finish
from companion.forms.pickers import as_typed, ask
from companion.forms.steps import Flow, Option, Step, Takes, choose, confirm, put, with_detail, with_id
from companion.forms.teaching import Interview, NewName, Rows, pick_card
from companion.hair.box import PARTIAL_CARDS, WHOLE_CARDS
from companion.hair.deal import TERMS
from companion.hair.effects import GROUPS, effects_of, is_described, is_fully_described
from companion.hair.forms.describing import as_in_rulebook, describe_card, rows_of
from companion.hair.forms.pickers import ask_asset, ask_ratings
from companion.hair.rulebook import ROCKERS, ROLES
from companion.hair.state import Band, Table, band_of
from companion.hair.values import ASSETS, MANAGER_NAME, ROCKER_CARD, ROCKER_NAME, TALENT_NAME, Rocker


def cards_on_offer(table: Table, group: str) -> list[Option[str]]:
    """Return an option for each card of `group` in the box or rulebook, except unique cards that a band holds."""
    names = [*table.box.names(group), *WHOLE_CARDS.get(group, ()), *PARTIAL_CARDS.get(group, ())]
    if group == "talents":
        names += table.named.get("talent", ())
    spellings = {slug(name): name for name in reversed(names)}
    held = {slug(name) for band in table.state.bands for name in _unique_cards(band, group)}
    return [Option(printed_name(name), name) for key, name in sorted(spellings.items()) if key not in held]


def _unique_cards(band: Band, group: str) -> Iterable[str]:
    """Return the names of the band's cards in `group` that no other band can have. Gear is not unique."""
    if group == "talents":
        return (talent.name for talent in band.talents)
    return {"managers": [band.manager], "rockers": list(band.rocker_names.values())}.get(group, [])


def instrument_options(band: Band) -> list[Option[str]]:
    return [Option(capital(role), key, band.rocker_names.get(key, "")) for key, role in ROLES.items()]


def _card_rows(box: Box, card: RowPath, describe: Interview, describe_anew: Interview | None = None) -> Flow[Rows]:
    """Return the rows to add to the box for a picked card, taken from the rulebook or else asked of the player."""
    group, name = card
    if is_described(box, group, name):
        return (yield from describe_again(box, group, name, describe_anew))
    if is_described(ready_cards(box.schema), group, name):
        return rows_of(card, as_in_rulebook(box, card))
    return (yield from describe(box, card))


def describe_again(box: Box, group: str, name: str, describe: Interview | None = None, note: str = "") -> Flow[Rows]:
    """If a name typed as new is already in the box, ask whether it is the same card. Return the new rows, or {}."""
    key = dotted((group, name))
    if not isinstance(name, NewName) or not any(map(box.own, box.schema.rows_at(key))):
        return {}
    if group in GROUPS and is_fully_described(box, group, name):
        in_box = capital(listed(effects_of(box, group, name), "or"))
    else:
        in_box = say_answer(box, key) or "It is described in part."
    prompt = f"The box has “{printed_name(name)}” already. Is that what your card says?"
    detail = [in_box, note] if note else [in_box]
    if (yield from confirm(prompt, "Yes, use it", "No, describe it again", detail, default=-1, id="same_card")):
        return {}
    forgotten: Rows = dict.fromkeys(box.schema.rows_at(key))
    blank = box.with_rows(forgotten)
    return forgotten | (yield from (describe(blank, (group, name)) if describe else interview(blank, key)))


def _ask_second_draw(table: Table, move: Move) -> Flow[Move]:
    if not band_of(table, move).volume:
        return move
    question = confirm(move.verb.by_name["second"].prompt, "Yes", "No", default=1, id="")
    return move.but(second=(yield from for_field(move, "second", question)))


def talent_form(table: Table, move: Move) -> Flow[FilledMove]:
    """Ask for a Talent, for its description if the box lacks that, and for its Rocker."""
    band = band_of(table, move)
    question = pick_card(TALENT_NAME, f"{band.name} · Which Talent?", cards_on_offer(table, "talents"))
    name = move["name"] or (yield from with_id("name", question))

    def describe(box: Box, card: RowPath) -> Flow[Rows]:
        reminder = find(name, table.named.get("talent", ()))
        remembered = dict(recall(move.verb, reminder, table)) if reminder else {}
        note = remembered.pop("note", None)
        return with_detail([note] if note else [], describe_card(box, card, remembered))

    rows, rocker = (yield from _card_rows(table.box, ("talents", name), describe)), move["rocker"]
    if rocker is None and len(band.talents_due) != 1:
        rocker = yield from choose(f"Whose Talent is {printed_name(name)}?", instrument_options(band), id="rocker")
    return FilledMove(move.but(name=name, rocker=rocker), rows)


def hire_form(table: Table, move: Move) -> Flow[FilledMove]:
    """Ask for a Manager, for their description if the box lacks it, and whether a replacement took a second draw."""
    band = band_of(table, move)
    question = pick_card(MANAGER_NAME, f"{band.name} · Which Manager?", cards_on_offer(table, "managers"))
    move = move.but(name=move["name"] or (yield from with_id("name", question)))
    rows = yield from _card_rows(table.box, ("managers", move["name"]), describe_card)
    return FilledMove((yield from _ask_second_draw(table, move)) if band.manager else move, rows)


def deal_form(table: Table, move: Move) -> Flow[FilledMove]:
    """Ask for the targets on the back of a Record Deal card. New ones are saved in the box under a name like 28-275."""
    backs = {name: {term: table.box.get("deals", name, term) for term in TERMS} for name in table.box.names("deals")}
    label = "For {awesome} Awesome and {fans} Fans"
    known = [Option(label.format(**terms), name) for name, terms in backs.items() if all(terms.values())]
    options = [*known, Option("Another one…", "", key="+", id="another")]
    if known and (back := (yield from choose(f"{move.player} · Which back?", options, id="back"))):
        return FilledMove(move.but(**backs[back]))
    for term in TERMS:
        move = yield from ask_field(table, move, move.verb.by_name[term])
    terms, receipt = {term: move[term] for term in TERMS}, attempt(table, move)
    if terms in backs.values() or receipt.breaches or receipt.surprises:
        return FilledMove(move)
    return FilledMove(move, rows_of(("deals", f"{move['awesome']}-{move['fans']}"), terms))


def name_form(table: Table, move: Move) -> Flow[FilledMove]:
    """Ask for the band's name, and whether its Songs get titles."""
    band, read = band_of(table, move), partial(as_typed, move.verb.by_name["band"].kind)
    options, default = ([Option(band.title, band.title)], 0) if band.title else ([], -1)
    prompt = f"{band.name} · The band's name?"
    title = yield from put(Step(prompt, options, read, "then Enter", default=default, takes=Takes.TEXT, id="band"))
    wants_titles = yield from confirm("Ask for the title of each Song too?", "Yes", "No", default=1, id="titles")
    return FilledMove(move.but(band=title, titles=wants_titles))


def _describe_rocker(box: Box, card: RowPath, instrument: str | None = None) -> Flow[Rows]:
    """Ask for the parts of a Rocker card that the rulebook does not give."""
    name, known = printed_name(card[1]), {} if is_described(box, *card) else as_in_rulebook(box, card)
    if "talent" in known:
        return rows_of(card, known)
    roles = [Option(capital(role), key) for key, role in ROLES.items()]
    plays = instrument or known.get("plays") or (yield from choose(f"{name}'s instrument?", roles, id="plays"))
    ratings = known.get("ratings") or (yield from ask_ratings(f"{name}:"))
    corners = [Option("Neither", "", key="0"), Option("Talent only", "talent")]
    corners += [Option(f"Talent and {sort.label}", kind) for kind, sort in ASSETS.types.items()]
    mark = yield from choose(f"{name}: a + for a Talent (bottom left), an Asset (top right)?", corners, id="corners")
    asset = (yield from ask_asset(mark)) if mark in ASSETS.types else None
    return rows_of(card, {"plays": plays, "ratings": ratings, "talent": bool(mark), "asset": asset})


def ask_rocker_card(box: Box, card: RowPath) -> Flow[Rows]:
    now = say_answer(box, dotted(card))
    return with_detail([f"Now: {now}"] if now else [], _describe_rocker(box, card))


def _ask_new_rocker(table: Table, move: Move, instrument: str, rows: Rows) -> Flow[Rocker]:
    """Ask who joins the band on an instrument. The rows that the box must learn for them are added to `rows`."""
    box, role = table.box.with_rows(rows), ROLES[instrument]
    in_bands = [name for band in table.state.bands for name in band.rocker_names.values()]

    def objection(name: str) -> str:
        if find(name, in_bands):
            return f"⚠ {printed_name(name)} is in a band already."
        plays = box.get("rockers", name, "plays") or as_in_rulebook(box, ("rockers", name)).get("plays")
        return "" if plays in (None, instrument) else f"⚠ {printed_name(name)} is no {role}, as far as the box knows."

    cards = [card for card in cards_on_offer(table, "rockers") if not objection(card.value)]
    no_name = Option("No name", None, key="-", id="no_name")
    question = partial(pick_card, ROCKER_NAME, f"{move.player} · Who is the {role}?", cards, [no_name])
    name = yield from question()
    while name is not None and objection(name):
        name = yield from question([objection(name)])
    if name is None:
        return (yield from ask(ROCKER_CARD, f"The {role}:", id="ratings"))
    describe = partial(_describe_rocker, instrument=instrument)
    rows |= yield from _card_rows(box, ("rockers", name), describe, describe)
    return Rocker(name=name)


def rocker_by_rocker(table: Table, move: Move) -> Flow[str]:
    rows: Rows = {}
    for instrument in ROCKERS:
        rocker = yield from for_field(move, instrument, _ask_new_rocker(table, move, instrument, rows))
        move = move.but(**{instrument: rocker})
    return (yield from finish(table, move, rows))


def replace_form(table: Table, move: Move) -> Flow[FilledMove]:
    band = band_of(table, move)
    rows: Rows = {}
    if move["rocker"] is None:
        leaving = choose(f"{band.name} · Who leaves?", instrument_options(band), id="")
        move = move.but(rocker=(yield from for_field(move, "rocker", leaving)))
    move = move.but(ratings=(yield from for_field(move, "ratings", _ask_new_rocker(table, move, move["rocker"], rows))))
    if move["rocker"] not in band.rockers:
        move = yield from ask_field(table, move, move.verb.by_name["was"])
    return FilledMove((yield from _ask_second_draw(table, move)), rows)
