"""The Record Deal: who has which requirements, and who wins."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from companion.core.words import counted, listed

REQUIREMENTS = {"awesome": "Awesome", "album": "Album", "fans": "Fans", "kickass": "Kick Ass"}
TO_WIN = 3
FRONT_AWESOME = 30
FRONT_FANS = 250


class Contender(NamedTuple):
    name: str
    awesome: int = 0
    fans: int = 0
    album: bool = False
    kickass: bool = False
    groupies: int = 0
    needs_awesome: int = FRONT_AWESOME
    needs_fans: int = FRONT_FANS

    @property
    def met(self) -> list[str]:
        done = (self.awesome >= self.needs_awesome, self.album, self.fans >= self.needs_fans, self.kickass)
        return [name for name, is_done in zip(REQUIREMENTS, done, strict=True) if is_done]

    @property
    def missing(self) -> dict[str, str]:
        """Each requirement that is not met, with the gap in words."""
        gaps = (
            f"{self.needs_awesome - self.awesome} Awesome",
            "the Album",
            f"{self.needs_fans - self.fans} Fans",
            "Kick Ass at III",
        )
        return {name: gap for name, gap in zip(REQUIREMENTS, gaps, strict=True) if name not in self.met}

    def cashed(self) -> "Contender":
        return self._replace(awesome=self.awesome + self.groupies, groupies=0)


TIE_BREAKERS: dict[str, tuple[str, Callable[[Contender], int]]] = {
    "requirements": ("most requirements", lambda band: len(band.met)),
    "awesome": ("most Awesome", lambda band: band.awesome),
    "fans": ("most Fans", lambda band: band.fans),
}


class Check(NamedTuple):
    bands: Sequence[Contender]
    outcome: str
    winners: list[str]
    decided_by: str | None
    steps: list[str]
    warnings: list[str]

    @property
    def headline(self) -> str:
        if self.outcome == "win":
            return f"{self.winners[0]} signs the Record Deal!"
        return f"{listed(self.winners)} tie: play again to settle it" if self.winners else "No deal yet: play on"

    def view(self) -> dict[str, Any]:
        bands = [
            {"name": band.name, "awesome": band.awesome, "fans": band.fans, "groupies": band.groupies}
            | {"met": band.met, "missing": list(band.missing), "gaps": band.missing}
            for band in self.bands
        ]
        return {**self._asdict(), "bands": bands}


def _decide(bands: Sequence[Contender]) -> Check:
    leaders = [band for band in bands if len(band.met) >= TO_WIN]
    if not leaders:
        return Check(bands, "play-on", [], None, [f"No band has {TO_WIN} of the {len(REQUIREMENTS)} requirements."], [])
    names = [band.name for band in leaders]
    if len(leaders) == 1:
        return Check(bands, "win", names, "alone", [f"Only {names[0]} has {TO_WIN} or more requirements."], [])
    steps = [f"{listed(names)} each have {TO_WIN} or more requirements."]
    for number, (name, (rule, measure)) in enumerate(TIE_BREAKERS.items(), 1):
        figures = ", ".join(f"{band.name} {measure(band)}" for band in leaders)
        best = max(map(measure, leaders))
        leaders = [band for band in leaders if measure(band) == best]
        steps.append(
            f"Tie-break {number}, {rule}: {figures}; {'still level' if leaders[1:] else f'{leaders[0].name} wins'}."
        )
        if len(leaders) == 1:
            return Check(bands, "win", [leaders[0].name], name, steps, [])
    return Check(bands, "tie", [band.name for band in leaders], None, steps, [])


def win_check(bands: Sequence[Contender]) -> Check:
    """The check as the bands stand, with a warning wherever cashing Groupies would change its result."""
    check = _decide(bands)
    holders = [band for band in bands if band.groupies]
    seen = [check.winners]
    for cashing in [*([band] for band in holders), holders]:
        other = _decide([band.cashed() if band in cashing else band for band in bands])
        if other.winners not in seen or (len(seen) > 1 and len(cashing) > 1 and other.winners != seen[-1]):
            who = (
                f"{cashing[0].name} cashes {counted(cashing[0].groupies, 'Groupie')}"
                if len(cashing) == 1
                else "everyone cashes their Groupies"
            )
            check.warnings.append(f"If {who}: {other.headline}")
            seen.append(other.winners)
    return check


def places(bands: Sequence[Contender], check: Check) -> dict[str, int]:
    """Each band's place, by the same measures as the tie-breakers."""

    def measures(band: Contender) -> list[int]:
        return [band.name in check.winners, *(measure(band) for _, measure in TIE_BREAKERS.values())]

    return {band.name: 1 + sum(measures(other) > measures(band) for other in bands) for band in bands}
