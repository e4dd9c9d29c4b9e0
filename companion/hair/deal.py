"""The Record Deal, which wins the game: who meets its requirements, and what could still change the winner.

The *verdict* is who wins, if anyone. *Cashing* a Groupie discards it for 1 Awesome.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import Literal, NamedTuple

from companion.core.limits import NUMBER
from companion.core.result import Standing
from companion.core.text.english import counted, listed
from companion.hair.rulebook import FRONT_TERMS, groupies_in_play

REQUIREMENTS = {"awesome": "Awesome", "album": "Album", "fans": "Fans", "kickass": "Kick Ass"}
TO_WIN = 3
MORE_THAN_ANY = 2 * NUMBER
TERMS = {"awesome": "Awesome to reach", "fans": "Fans to reach"}
"""The labels of the Record Deal's two numeric requirements. The back of the card has other targets than the front."""


class Contender(NamedTuple):
    """The values of one band that decide whether it wins."""

    name: str
    awesome: int = 0
    fans: int = 0
    album: bool = False
    kickass: bool = False
    groupies: int = 0
    needs_awesome: int = FRONT_TERMS["awesome"]
    needs_fans: int = FRONT_TERMS["fans"]
    groupies_given: bool = True
    """Whether a player has said how many Groupies the band holds now."""
    has_left: bool = False
    not_given: tuple[str, ...] = ()
    """Which of "awesome" and "fans" no player has entered. Such a value is a lower bound, and must not decide a win."""

    @property
    def met(self) -> list[str]:
        """Return the keys of the requirements that the band has completed."""
        done = (self.awesome >= self.needs_awesome, self.album, self.fans >= self.needs_fans, self.kickass)
        return [name for name, is_done in zip(REQUIREMENTS, done, strict=True) if is_done]

    @property
    def missing(self) -> dict[str, str]:
        """Return what the band still needs for each unmet requirement, such as {"fans": "75 Fans"}."""
        awesome, fans, met = self.needs_awesome - self.awesome, self.needs_fans - self.fans, self.met
        gaps = (f"{awesome} Awesome", "the Album", f"{fans} Fans", "Kick Ass at level III")
        return {name: gap for name, gap in zip(REQUIREMENTS, gaps, strict=True) if name not in met}

    @property
    def lacks(self) -> list[str]:
        return list(self.missing.values())

    @property
    def to_win(self) -> int:
        """Return how many of the four requirements a band must meet to win."""
        return TO_WIN

    def with_figures(self, figures: Mapping[str, int]) -> "Contender":
        return self._replace(awesome=figures.get("awesome", self.awesome), fans=figures.get("fans", self.fans))

    @property
    def at_best(self) -> "Contender":
        """Return a copy in which any Awesome or Fans that nobody has entered is unbeatably high."""
        return self.with_figures(dict.fromkeys(self.not_given, MORE_THAN_ANY))

    def cashed(self, count: int) -> "Contender":
        return self._replace(awesome=self.awesome + count, groupies=max(0, self.groupies - count))


TIE_BREAKERS: dict[str, tuple[str, Callable[[Contender], int]]] = {
    "requirements": ("most goals", lambda band: len(band.met)),
    "awesome": ("most Awesome", lambda band: band.awesome),
    "fans": ("most Fans", lambda band: band.fans),
}
CATEGORIES = tuple(TIE_BREAKERS)


class Cashing(NamedTuple):
    """A way for one band to change who wins: the fewest Groupies that it must cash, and the resulting win check."""

    seat: int
    groupies: int
    then: "WinCheck"

    @property
    def name(self) -> str:
        return self.then.bands[self.seat].name


class WinCheck(NamedTuple):
    """Who signs the Record Deal, and why."""

    bands: Sequence[Contender]
    outcome: Literal["win", "tie", "play-on"]
    winners: list[str]
    """The winners' names: several in a tie, and none if no band meets enough requirements."""
    decided_by: str | None
    """The key of the tie-breaker that decided, "alone" if none was needed, or None if nobody wins."""
    steps: list[str]
    """The reasoning: who has enough requirements, and then each tie-break that was needed."""
    warnings: list[str]
    """How cashing Groupies would change the verdict."""
    is_final: bool = False
    """Whether the players have ended the game with this verdict."""

    @property
    def headline(self) -> str:
        names = listed(self.winners)
        if self.outcome == "win":
            return f"{names} signs the Record Deal!" if self.is_final else f"{names} would sign the deal"
        if self.outcome == "tie":
            return f"{names} tie: play again to settle it" if self.is_final else f"{names} would tie"
        return "Nobody has won yet: play on"

    def with_saved_winners(self, winners: Sequence[str], decided_by: str) -> "WinCheck":
        """Return a win check of the same bands that reports the result saved in a game file, not the calculated one."""
        steps = ["That is the saved result."]
        if len(winners) > 1:
            return WinCheck(self.bands, "tie", list(winners), None, steps, [], is_final=True)
        return WinCheck(self.bands, "win", list(winners), decided_by, steps, [], is_final=True)

    def view(self) -> dict[str, object]:
        bands = [
            {"name": band.name, "awesome": band.awesome, "fans": band.fans, "groupies": band.groupies}
            | {"met": band.met, "missing": list(band.missing), "gaps": band.missing, "not_given": list(band.not_given)}
            for band in self.bands
        ]
        cashing = [
            {"name": each.name, "groupies": each.groupies, "outcome": each.then.outcome, "winners": each.then.winners}
            for each in cashings(self.bands)
        ]
        return {
            **{key: value for key, value in self._asdict().items() if key != "is_final"},
            "bands": bands,
            "cashing": cashing,
            "groupies_not_given": [self.bands[seat].name for seat in seats_to_ask(self.bands)],
        }


def decide(bands: Sequence[Contender]) -> WinCheck:
    """Return who wins, applying the tie-breakers if several bands qualify. The result has no warnings."""
    leaders = [band for band in bands if len(band.met) >= TO_WIN and not band.has_left]
    if not leaders:
        return WinCheck(bands, "play-on", [], None, [f"No band has {TO_WIN} of the {len(REQUIREMENTS)} goals."], [])
    names = [band.name for band in leaders]
    if len(leaders) == 1:
        return WinCheck(bands, "win", names, "alone", [f"Only {names[0]} has {TO_WIN} or more goals."], [])
    steps = [f"{listed(names)} each have {TO_WIN} or more goals."]
    for number, (name, (rule, measure)) in enumerate(TIE_BREAKERS.items(), 1):
        figures = ", ".join(f"{band.name} {measure(band)}" for band in leaders)
        best = max(map(measure, leaders))
        leaders = [band for band in leaders if measure(band) == best]
        if len(leaders) == 1:
            steps.append(f"Tie-break {number}, {rule}: {figures}; {leaders[0].name} wins.")
            return WinCheck(bands, "win", [leaders[0].name], name, steps, [])
        steps.append(f"Tie-break {number}, {rule}: {figures}; still tied.")
    return WinCheck(bands, "tie", [band.name for band in leaders], None, steps, [])


def win_check(bands: Sequence[Contender]) -> WinCheck:
    """Decide who signs, with a warning wherever cashing Groupies would change the verdict."""
    return decide(bands)._replace(warnings=list(_warnings(bands)))


def _after_cashing(bands: Sequence[Contender], counts: Sequence[int]) -> WinCheck:
    return decide([band.cashed(count) for band, count in zip(bands, counts, strict=True)])


def _cashings_of(bands: Sequence[Contender], seat: int, most: int) -> Iterator[Cashing]:
    """Yield a `Cashing` each time that the winners change as the band at `seat` cashes 1 to `most` Groupies.

    A verdict can change only where the band's Awesome meets its requirement, draws level with a rival's or passes it.
    """
    band, winners = bands[seat], decide(bands).winners
    marks = {band.needs_awesome, *(other.awesome + ahead for other in bands for ahead in (0, 1))}
    for count in sorted(mark - band.awesome for mark in marks if 0 < mark - band.awesome <= most):
        then = decide([*bands[:seat], band.cashed(count), *bands[seat + 1 :]])
        if then.winners != winners:
            winners = then.winners
            yield Cashing(seat, count, then)


def cashings(bands: Sequence[Contender]) -> list[Cashing]:
    """Return every way for a single band to change who wins by cashing Groupies, by seat and then fewest first."""
    found: list[Cashing] = []
    for seat, band in enumerate(bands):
        if most := band.groupies if band.groupies_given else min(band.groupies, _spare_groupies(bands)):
            found += _cashings_of(bands, seat, most)
    return found


def _warnings(bands: Sequence[Contender]) -> Iterator[str]:
    """Yield warnings of how cashing Groupies would change who wins: by each band alone, then by all together."""
    alone = cashings(bands)
    if not alone:
        return
    for each in alone:
        yield f"If {each.name} trades {counted(each.groupies, 'Groupie')}: {each.then.headline}"
    last = _after_cashing(bands, [band.groupies for band in bands])
    best_of_each = {each.seat: each.then.winners for each in alone}
    if all(winners == last.winners for winners in best_of_each.values()):
        return
    warning = f"If everyone trades their Groupies: {last.headline}"
    if last.outcome == "win":
        seat = [band.name for band in bands].index(last.winners[0])
        against_all = [*last.bands[:seat], bands[seat], *last.bands[seat + 1 :]]
        *_, winning = _cashings_of(against_all, seat, bands[seat].groupies)
        warning += f". {winning.name} needs {counted(winning.groupies, 'Groupie')} for that."
    yield warning


def _spare_groupies(bands: Sequence[Contender]) -> int:
    """Count the Groupies in play that no band is known to hold."""
    return max(0, groupies_in_play(len(bands)) - sum(band.groupies for band in bands if band.groupies_given))


def seats_to_ask(bands: Sequence[Contender], spare: int | None = None) -> list[int]:
    """Return the seats whose number of Groupies has not been entered and could change who wins.

    Bands that could change it alone come before those that could only answer a rival's cashing. One answer can take
    later seats off the list, so ask the first and then call this again. `spare` is the most that these bands
    could hold between them, if the number of players does not tell.
    """
    if spare is None:
        spare = _spare_groupies(bands)
    unknown = [seat for seat, band in enumerate(bands) if not band.groupies_given]
    if spare <= 0 or all(len(bands[seat].cashed(spare).met) < TO_WIN for seat in unknown):
        return []
    amounts = [range((band.groupies if band.groupies_given else spare) + 1) for band in bands]
    possible = [counts for counts in product(*amounts) if sum(counts[seat] for seat in unknown) <= spare]
    winners = {counts: _after_cashing(bands, counts).winners for counts in possible}
    deciding = [seat for seat in unknown if _affects_winners(winners, seat)]
    return sorted(deciding, key=lambda seat: not any(_cashings_of(bands, seat, spare)))


def _affects_winners(winners: Mapping[tuple[int, ...], list[str]], at: int) -> bool:
    """Return whether input number `at` affects who wins. `winners` maps each tuple of inputs to its winners."""
    return any(then != winners[(*values[:at], 0, *values[at + 1 :])] for values, then in winners.items())


def say_unknown_groupies(bands: Sequence[Contender]) -> list[str]:
    """Return a warning for each band whose number of Groupies has not been entered and could change who wins."""
    warnings = []
    for seat in seats_to_ask(bands):
        possible = _cashings_of(bands, seat, _spare_groupies(bands))
        ways = " · ".join(f"With {each.groupies} traded: {each.then.headline}" for each in possible)
        ways = ways or "They could matter if a rival trades Groupies."
        warnings.append(f"{bands[seat].name}'s Groupies were not given. {ways}")
    return warnings


def too_many_groupies(held: Mapping[str, int], players: int) -> str:
    """Return an error message if the Groupies in `held`, by band, are more than are in play, or else ""."""
    most = groupies_in_play(players)
    if sum(held.values()) <= most:
        return ""
    counts = listed(f"{name} {count}" for name, count in held.items() if count)
    return f"Only {most} Groupies are in play with {counted(players, 'band')}, and that makes {sum(held.values())}: {counts}."


def deciding_figures(bands: Sequence[Contender]) -> dict[int, list[str]]:
    """Return the values that nobody has entered and that could change who wins, by seat: {0: ["fans"]}."""
    could_sign = [seat for seat, band in enumerate(bands) if band.not_given and len(band.at_best.met) >= TO_WIN]
    unknown = [(seat, key) for seat in could_sign for key in bands[seat].not_given]
    if not unknown:
        return {}
    winners = {}
    for values in product((0, MORE_THAN_ANY), repeat=len(unknown)):
        tried = list(bands)
        for (seat, key), value in zip(unknown, values, strict=True):
            tried[seat] = tried[seat].with_figures({key: max(value, getattr(bands[seat], key))})
        winners[values] = decide(tried).winners
    found: dict[int, list[str]] = {}
    for at, (seat, key) in enumerate(unknown):
        if _affects_winners(winners, at):
            found.setdefault(seat, []).append(key)
    return found


def say_deciding_figures(bands: Sequence[Contender]) -> list[str]:
    """Return a sentence for each Awesome or Fans value that nobody has entered and that could change who wins."""
    return [
        f"Nobody has given {bands[seat].name}'s {REQUIREMENTS[key]}, which could decide the win check."
        for seat, keys in deciding_figures(bands).items()
        for key in keys
    ]


def standings(check: WinCheck) -> list[Standing]:
    """Return each band's rank and known scores, in seat order.

    The tie-breakers give the order, and bands that left come last. An unknown score never counts against a band.
    """

    def measures(band: Contender) -> list[int]:
        figures = (measure(band) for _, measure in TIE_BREAKERS.values())
        return [band.name in check.winners, not band.has_left, *figures]

    def standing(band: Contender) -> Standing:
        best = band if band.name in check.winners else band.at_best
        place = 1 + sum(measures(other) > measures(best) for other in check.bands)
        figures = {"requirements": len(band.met), "awesome": band.awesome, "fans": band.fans}
        unknown = (*band.not_given, "requirements") if band.not_given else ()
        known = {key: figure for key, figure in figures.items() if key not in unknown}
        return Standing(band.name, place, known.get("awesome"), known)

    return list(map(standing, check.bands))
