"""Settles a win check from the requirements that each band has, asking only for what could change the verdict.

Groupies count as cashed, since a band that wins once all are cashed can always make sure of that. No Record Deal's
targets are assumed, since the backs of the cards differ.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from companion.core.text.english import counted
from companion.core.values import Digit, Number
from companion.forms.pickers import number
from companion.forms.steps import Flow, confirm, with_detail
from companion.hair import deal
from companion.hair.deal import Contender, WinCheck
from companion.hair.forms.pickers import fans_up_to
from companion.hair.rulebook import GROUPIE_TOKENS, groupies_in_play
from companion.hair.usual_ranges import LEAST_TERMS, surprises_in
from companion.hair.values import DEAL_AWESOME

BANDS = ("Band A", "Band B", "Band C", "Band D")
_KNOBS: dict[str, Number] = {"awesome": DEAL_AWESOME, "fans": fans_up_to(500)}


class Settled(NamedTuple):
    check: WinCheck
    cashing: list[str]
    """A sentence for each band whose Groupies the verdict counts."""
    surprises: list[str]


def settle(ticks: Sequence[Collection[str]]) -> Flow[Settled]:
    """Decide who would sign. `ticks` has the keys of the requirements that each of `BANDS` has completed."""
    settling = _Settling(ticks)
    yield from settling.ask_who_reaches_awesome()
    yield from settling.ask_level_bands("awesome")
    yield from settling.ask_who_overtakes()
    yield from settling.ask_level_bands("fans")
    return settling.result()


class _Settling:
    """The answers so far. A figure that has not been asked for is 0 for every band, so that it separates none."""

    def __init__(self, ticks: Sequence[Collection[str]]) -> None:
        self._met = [set(each) for each in ticks]
        self._figures: list[dict[str, int]] = [{} for _ in ticks]
        self._groupies: dict[int, int] = {}
        self._in_play = groupies_in_play(len(BANDS)) if all(ticks) else GROUPIE_TOKENS

    def _bands(self) -> list[Contender]:
        """Return the bands with their known Groupies cashed, and with targets that keep each requirement as it is."""
        bands = []
        for seat, (name, met, figures) in enumerate(zip(BANDS, self._met, self._figures, strict=True)):
            band = Contender(
                name,
                album="album" in met,
                kickass="kickass" in met,
                needs_awesome=0 if "awesome" in met else deal.MORE_THAN_ANY,
                needs_fans=0 if "fans" in met else deal.MORE_THAN_ANY,
                groupies_given=seat in self._groupies,
            ).with_figures(figures)
            bands.append(band.cashed(self._groupies.get(seat, 0)) if "awesome" in figures else band)
        return bands

    @property
    def _spare(self) -> int:
        return self._in_play - sum(self._groupies.values())

    def _ask_groupies(self, seat: int) -> Flow[int]:
        question = number(Digit(0, self._spare), f"{BANDS[seat]} · how many Groupies in hand?", id=f"groupies {seat}")
        self._groupies[seat] = yield from with_detail(["Each can be traded for 1 Awesome."], question)
        return self._groupies[seat]

    def _with_awesome_in_reach(self) -> list[Contender]:
        """Return the bands, with each that lacks Awesome taken to be 1 short, and the others to hold no Groupies."""
        return [
            band._replace(groupies_given=True) if "awesome" in band.met else band._replace(needs_awesome=1)
            for band in self._bands()
        ]

    def ask_who_reaches_awesome(self) -> Flow[None]:
        """Ask each band whose Groupies could complete its Awesome requirement, if that could change who wins."""
        while seats := deal.seats_to_ask(self._with_awesome_in_reach(), self._spare):
            seat = seats[0]
            if count := (yield from self._ask_groupies(seat)):
                prompt = f"{BANDS[seat]} · would {count} more Awesome reach the number on its Record Deal card?"
                if (yield from confirm(prompt, "Yes", "No", default=-1, id=f"reaches {seat}")):
                    self._met[seat].add("awesome")

    def ask_level_bands(self, key: str) -> Flow[None]:
        """Ask for the Awesome or the Fans of each band that is still level for first place."""
        level = deal.decide(self._bands()).winners
        for seat in map(BANDS.index, level if len(level) > 1 else ()):
            prompt = f"{BANDS[seat]} · what does its {deal.REQUIREMENTS[key]} knob show?"
            detail = ["Do not count its Groupies."] if key == "awesome" else []
            self._figures[seat][key] = yield from with_detail(detail, number(_KNOBS[key], prompt, id=f"{key} {seat}"))

    def ask_who_overtakes(self) -> Flow[None]:
        """Ask for the Groupies that could change the tie-break on Awesome."""
        while seats := deal.seats_to_ask(self._bands(), self._spare):
            yield from self._ask_groupies(seats[0])

    def result(self) -> Settled:
        cashing = [
            f"That is if {BANDS[seat]} trades {counted(count, 'Groupie')}."
            for seat, count in sorted(self._groupies.items())
            if count and ("awesome" in self._met[seat] or self._figures[seat])
        ]
        too_low = [
            f"{name} has {deal.REQUIREMENTS[key]} ticked, but its knob was given as {figure}."
            for name, met, figures in zip(BANDS, self._met, self._figures, strict=True)
            for key, figure in figures.items()
            if key in met and figure < LEAST_TERMS[key]
        ]
        as_typed = [Contender(name).with_figures(figures) for name, figures in zip(BANDS, self._figures, strict=True)]
        return Settled(deal.decide(self._bands()), cashing, [*surprises_in(as_typed), *too_low])
