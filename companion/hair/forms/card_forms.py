"""The forms for a band's cards: Talents, the Manager, the deal's back and the band's name."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import cast, get_args

from companion.core.benefits import Gain
from companion.core.box import Box, ready_cards
from companion.core.errors import Unreadable
from companion.core.moves import Move
from companion.core.notation import recall
from companion.core.replay import attempt
from companion.core.schema import Path, dotted
from companion.core.text.english import capital, listed, printed_name
from companion.core.text.matching import find, slug
from companion.core.text.user_text import cited
from companion.forms.box_questions import interview, say_answer
from companion.forms.fields import Filled, ask_field, for_field
from companion.forms.pickers import ask, finish_gain
from companion.forms.steps import Flow, Option, Step, Takes, choose, confirm, put, with_detail
from companion.forms.teaching import Interview, NewName, Rows, as_typed, new_name, pick_card, teaching
from companion.hair import rockers, rulebook
from companion.hair.box import IN_PART, WHOLE
from companion.hair.deal import TERMS
from companion.hair.effects import Group, can_act, effects_of, is_described
from companion.hair.forms.describing import as_in_rulebook, describe_card
from companion.hair.rockers import NamedRocker
from companion.hair.state import Band, Rocker, Table, band_of
from companion.hair.values import ASSETS, MANAGER_NAME, RATINGS, TALENT_NAME


def cards_on_offer(table: Table, group: str, in_play: Iterable[str] = ()) -> list[Option[str]]:
    """The box's cards and the rulebook's, by name, without those that a band holds."""
    names = [*table.box.names(group), *WHOLE.get(group, ()), *IN_PART.get(group, ())]
    if group == "talents":
        names += table.named.get("talent", ())
    spellings = {slug(name): name for name in reversed(names)}
    held = set(map(slug, in_play))
    return [Option(printed_name(name), name) for key, name in sorted(spellings.items()) if key not in held]


def free_talents(table: Table) -> list[Option[str]]:
    return cards_on_offer(table, "talents", (talent.name for band in table.state.bands for talent in band.talents))


def free_managers(table: Table) -> list[Option[str]]:
    return cards_on_offer(table, "managers", (band.manager for band in table.state.bands))


def needs_describing(box: Box, group: str, name: str) -> bool:
    return not is_described(box, group, name) and not is_described(ready_cards(box.schema), group, name)


def from_rulebook(box: Box, group: str, name: str) -> Rows:
    """A whole card of the rulebook's, for a box that lacks it."""
    if is_described(box, group, name):
        return {}
    return {(group, name, key): value for key, value in as_in_rulebook(box, (group, name)).items()}


def described_anew(box: Box, group: str, name: str, describe: Interview | None = None, note: str = "") -> Flow[Rows]:
    """Asks whether a card that was given as new is the one of that name in the box. If not, returns its new rows."""
    card = (group, name)
    if not isinstance(name, NewName) or not any(map(box.own, box.schema.rows_at(dotted(card)))):
        return {}
    if (yield from _is_as_in_box(box, card, note)):
        return {}
    forgotten: Rows = dict.fromkeys(box.schema.rows_at(dotted(card)))
    blank = box.with_rows(forgotten)
    return forgotten | (yield from (describe(blank, card) if describe else interview(blank, dotted(card))))


def _is_as_in_box(box: Box, card: Path, note: str) -> Flow[bool]:
    group, name = card
    if group in get_args(Group) and can_act(box, cast(Group, group), name):
        said = capital(listed(effects_of(box, cast(Group, group), name), "or"))
    else:
        said = say_answer(box, dotted(card)) or "It is described in part."
    prompt = f"The box has “{printed_name(name)}” already. Is that what your card says?"
    return confirm(prompt, "Yes, use it", "No, describe it again", [said, note] if note else [said], default=-1)


def rocker_options(band: Band) -> list[Option[str]]:
    return [Option(capital(role), each, band.rocker_names.get(each, "")) for each, role in rulebook.ROLES.items()]


def second_draw(table: Table, move: Move) -> Flow[Move]:
    if not band_of(table, move).volume:
        return move
    field = move.verb.by_name["second"]
    is_paid = yield from for_field(move, "second", confirm(field.prompt, "Yes", "No", default=1))
    return move.but(second=is_paid)


def talent_form(table: Table, move: Move, *, is_new: bool = False) -> Flow[Filled]:
    """With `is_new`, the known ones have been offered already."""
    band = band_of(table, move)
    if is_new:
        move = move.but(name=(yield from new_name(TALENT_NAME, "The new Talent's name?", table.box.names("talents"))))
    elif move["name"] is None:
        move = move.but(name=(yield from pick_card(TALENT_NAME, f"{band.name} · Which Talent?", free_talents(table))))
    name = move["name"]
    rows = from_rulebook(table.box, "talents", name) or (yield from described_anew(table.box, "talents", name))
    if needs_describing(table.box, "talents", name):
        reminder = find(name, table.named.get("talent", ()))
        remembered = recall(move.verb, reminder, table) if reminder else {}
        start = {key: value for key, value in remembered.items() if key != "note"}
        question = describe_card(table.box, ("talents", name), start)
        rows = yield from with_detail([remembered["note"]] if "note" in remembered else [], question)
    if move["rocker"] is None and len(band.talents_due) != 1:
        move = move.but(rocker=(yield from choose(f"Whose Talent is {printed_name(name)}?", rocker_options(band))))
    return Filled(move, rows)


def hire_form(table: Table, move: Move, *, is_new: bool = False) -> Flow[Filled]:
    """With `is_new`, the known ones have been offered already."""
    band = band_of(table, move)
    if is_new:
        move = move.but(name=(yield from new_name(MANAGER_NAME, "The Manager's name?", table.box.names("managers"))))
    elif move["name"] is None:
        name = yield from pick_card(MANAGER_NAME, f"{band.name} · Which Manager?", free_managers(table))
        move = move.but(name=name)
    rows = from_rulebook(table.box, "managers", move["name"])
    rows |= yield from described_anew(table.box, "managers", move["name"])
    if needs_describing(table.box, "managers", move["name"]):
        rows = yield from describe_card(table.box, ("managers", move["name"]))
    if band.manager:
        move = yield from second_draw(table, move)
    return Filled(move, rows)


def deal_form(table: Table, move: Move) -> Flow[Filled]:
    """A back has no name of its own, so a new one is remembered under its figures."""
    backs = {name: [table.box.get("deals", name, term) for term in TERMS] for name in table.box.names("deals")}
    known = [Option(f"For {terms[0]} Awesome and {terms[1]} Fans", name) for name, terms in backs.items() if all(terms)]
    another = Option("Another one…", "", key="+")
    if known and (back := (yield from choose(f"{move.player} · Which back?", [*known, another]))):
        return Filled(move.but(**dict(zip(TERMS, backs[back], strict=True))))
    for term in TERMS:
        move = yield from ask_field(table, move, move.verb.by_name[term])
    is_new = [move[term] for term in TERMS] not in backs.values()
    receipt = attempt(table, move)
    is_sound = not receipt.breaches and not receipt.surprises
    name = f"{move['awesome']}-{move['fans']}"
    return Filled(move, {("deals", name, term): move[term] for term in TERMS if is_new and is_sound})


def name_form(table: Table, move: Move) -> Flow[Filled]:
    """The one optional step for the story: the band's name, and whether its Songs get titles."""
    band, kind = band_of(table, move), move.verb.by_name["band"].kind
    on_album = [Option(band.title, band.title)] if band.title else []

    read = partial(as_typed, kind)
    step = Step(f"{band.name} · The band's name?", on_album, read, "then Enter", default=0, takes=Takes.TEXT)
    move = move.but(band=(yield from put(step if on_album else replace(step, default=-1))))
    wants_titles = yield from confirm("Ask for the title of each Song too?", "Yes", "No", default=1)
    return Filled(move.but(titles=wants_titles))


_NO_NAME = Option("No name", None, key="-")


def _read_ratings(text: str) -> tuple[int, ...]:
    figures = re.sub(r"[\s,/-]", "", text)
    if len(figures) != len(RATINGS.labels) or not figures.isdecimal():
        raise Unreadable(f"{cited(text.strip())} is not three figures. Give one for each rating, as in 310.")
    return RATINGS.parse(figures)


def ratings(prompt: str) -> Flow[tuple[int, ...]]:
    """As one answer, such as 310."""
    singly: Option[tuple[int, ...]] = Option("One at a time…", (), key="o")
    question = f"{prompt} ROCK, HOTNESS and SONGWRITING, as in 310?"
    step = Step(question, [singly], _read_ratings, "then Enter", default=-1)
    given = list((yield from put(replace(step, takes=Takes.NUMBER, is_typed_first=True))))
    for label in RATINGS.labels[len(given) :]:
        given.append((yield from ask(RATINGS.item, f"{prompt} {label}?")))
    return tuple(given)


def _asset(kind: str) -> Flow[Gain]:
    """Gear is drawn anew in each game."""
    if kind == "gear":
        return Gain(kind)
    return (yield from finish_gain(ASSETS, kind, None))


def describe_rocker(box: Box, card: Path, instrument: str | None = None) -> Flow[Rows]:
    name, given = printed_name(card[1]), as_in_rulebook(box, card)
    if is_described(box, *card):
        given = {}
    if "talent" in given:
        return {(*card, key): value for key, value in given.items()}
    roles = [Option(capital(role), each) for each, role in rulebook.ROLES.items()]
    plays = instrument or given.get("plays") or (yield from choose(f"{name}'s instrument?", roles))
    values = given.get("ratings") or (yield from ratings(f"{name}:"))
    corners = [Option("Neither", "", key="0"), Option("Talent only", "+")]
    corners += [Option(f"Talent and {sort.label}", kind) for kind, sort in ASSETS.sorts.items()]
    mark = yield from choose(f"{name}: a + for a Talent (bottom left), an Asset (top right)?", corners)
    asset = (yield from _asset(mark)) if mark in ASSETS.sorts else None
    rows = {"plays": plays, "ratings": values, "talent": bool(mark), "asset": asset}
    return {(*card, key): value for key, value in rows.items()}


def nameless_rocker(prompt: str) -> Flow[Rocker]:
    values = yield from ratings(prompt)
    options = [Option("None", "", key="0"), *(Option(sort.label, kind) for kind, sort in ASSETS.sorts.items())]
    kind = yield from choose(f"{prompt} Asset (top right corner)?", options)
    return Rocker(values, ((yield from _asset(kind)),)) if kind else Rocker(values)


def _rocker(table: Table, move: Move, instrument: str, rows: Rows) -> Flow[Rocker | NamedRocker]:
    """A known one by name, or a new one, whose rows are added to `rows`."""
    box, role = table.box.with_rows(rows), rulebook.ROLES[instrument]
    in_bands = [name for band in table.state.bands for name in band.rocker_names.values()]

    def plays(name: str) -> bool:
        in_rulebook = as_in_rulebook(box, ("rockers", name)).get("plays")
        return (box.get("rockers", name, "plays") or in_rulebook) in (None, instrument)

    cards = [card for card in cards_on_offer(table, "rockers", in_bands) if plays(card.value)]
    question = partial(pick_card, rockers.NAME, f"{move.player} · Who is the {role}?", cards, [_NO_NAME])
    name = yield from question()
    while name is not None and (find(name, in_bands) or not plays(name)):
        why = "is in a band already" if find(name, in_bands) else f"is no {role}, as far as the box knows"
        name = yield from question([f"⚠ {printed_name(name)} {why}."])
    if name is None:
        return (yield from nameless_rocker(f"The {role}:"))
    if needs_describing(box, "rockers", name):
        rows |= yield from describe_rocker(box, ("rockers", name), instrument)
    else:
        rows |= from_rulebook(box, "rockers", name)
        rows |= yield from described_anew(box, "rockers", name, partial(describe_rocker, instrument=instrument))
    return NamedRocker(name)


def rocker_by_rocker(table: Table, move: Move) -> Flow[str]:
    rows: Rows = {}
    for instrument in rulebook.ROCKERS:
        rocker = yield from for_field(move, instrument, _rocker(table, move, instrument, rows))
        move = move.but(**{instrument: rocker})
    return teaching(move, rows)


def replace_form(table: Table, move: Move) -> Flow[Filled]:
    band, fields = band_of(table, move), move.verb.by_name
    rows: Rows = {}
    if move["rocker"] is None:
        leaving = choose(f"{band.name} · Who leaves?", rocker_options(band))
        move = move.but(rocker=(yield from for_field(move, "rocker", leaving)))
    move = move.but(ratings=(yield from for_field(move, "ratings", _rocker(table, move, move["rocker"], rows))))
    if move["rocker"] not in band.rockers:
        move = yield from ask_field(table, move, fields["was"])
    return Filled((yield from second_draw(table, move)), rows)


def ask_rocker_card(box: Box, card: Path) -> Flow[Rows]:
    now = say_answer(box, dotted(card))
    return with_detail([f"Now: {now}"] if now else [], describe_rocker(box, card))
