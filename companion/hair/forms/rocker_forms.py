"""The forms for Rockers: a new card, an audition and a replacement. Importing this file registers the first."""

import re
from dataclasses import replace
from functools import partial

from companion.core.benefits import Gain
from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.moves import Move
from companion.core.schema import Path, dotted
from companion.core.text.english import capital, printed_name
from companion.core.text.matching import find
from companion.core.text.user_text import cited
from companion.forms.box_questions import say_answer
from companion.forms.field_questions import ask_field, for_field
from companion.forms.pickers import ask, finish_gain
from companion.forms.steps import Flow, Option, Step, Takes, choose, put, with_detail
from companion.forms.teaching import INTERVIEWS, Rows, pick_card, teaching
from companion.hair import rockers, sums
from companion.hair.effects import is_described
from companion.hair.forms.cast import (
    cards_on_offer,
    described_anew,
    from_rulebook,
    needs_describing,
    rocker_options,
    second_draw,
)
from companion.hair.forms.describing import as_in_rulebook
from companion.hair.kinds import ASSETS, RATINGS
from companion.hair.rockers import NamedRocker
from companion.hair.state import Rocker, Table, band_of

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
    roles = [Option(capital(role), each) for each, role in sums.ROLES.items()]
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
    box, role = table.box.with_rows(rows), sums.ROLES[instrument]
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
    for instrument in sums.ROCKERS:
        rocker = yield from for_field(move.verb.by_name[instrument], _rocker(table, move, instrument, rows))
        move = move.but(**{instrument: rocker})
    return teaching(move, rows)


def replace_form(table: Table, move: Move) -> Flow[str]:
    band, fields = band_of(table, move), move.verb.by_name
    rows: Rows = {}
    if move["rocker"] is None:
        leaving = choose(f"{band.name} · Who leaves?", rocker_options(band))
        move = move.but(rocker=(yield from for_field(fields["rocker"], leaving)))
    move = move.but(ratings=(yield from for_field(fields["ratings"], _rocker(table, move, move["rocker"], rows))))
    if move["rocker"] not in band.rockers:
        move = yield from ask_field(table, move, fields["was"])
    return teaching((yield from second_draw(table, move)), rows)


def _interview(box: Box, card: Path) -> Flow[Rows]:
    now = say_answer(box, dotted(card))
    return with_detail([f"Now: {now}"] if now else [], describe_rocker(box, card))


INTERVIEWS["hair", "rockers"] = _interview
