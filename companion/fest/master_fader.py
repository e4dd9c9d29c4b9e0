"""How many turns are left before the master fader ends the game."""

from typing import NamedTuple

from companion.fest.rulebook import FADERS, ActionFader


class TurnsLeft(NamedTuple):
    """The minimum and maximum number of turns left, including the current one."""

    min: int
    max: int

    @property
    def span(self) -> str:
        """The range as text, such as "4–9", or a single number if its ends are equal."""
        return str(self.min) if self.min == self.max else f"{self.min}–{self.max}"


class FaderState(NamedTuple):
    """The faders' positions and lengths and whose turn it is: all that is needed to calculate the turns left."""

    players: int
    seat: int
    """The seat whose turn it is, from 0."""
    to_go: int
    """The spaces that the master fader has yet to move."""
    positions: tuple[int, ...]
    lengths: tuple[int, ...]
    has_moved: bool = False
    """Whether this turn's fader has moved already. Any refresh that it triggers is still to come."""
    is_over: bool = False

    @property
    def steps(self) -> dict[ActionFader, int]:
        """The number of moves that each action fader needs to reach its last space."""
        return {fader: max(1, end - at) for fader, at, end in zip(FADERS, self.positions, self.lengths, strict=True)}

    def turns_left(self) -> TurnsLeft:
        """Count the turns until the master fader is at the top and the last seat has finished that round."""
        if self.is_over:
            return TurnsLeft(0, 0)
        if self.has_moved:
            return self._after_moving()
        quickest = slowest = 1
        if self.to_go > 0:
            # Always the shortest run to a refresh, be it the rest of a fader or a whole one.
            quickest = sum(sorted([*self.steps.values(), *self.lengths * self.to_go])[: self.to_go])
            # Every fader goes to its last space but one, and only the longest goes round.
            slowest = sum(step - 1 for step in self.steps.values()) + (self.to_go - 1) * max(self.lengths) + 1
        return TurnsLeft(self._to_end_of_round(quickest), self._to_end_of_round(slowest))

    def _to_end_of_round(self, turns: int) -> int:
        return turns + (self.players - self.seat - turns) % self.players

    def _after_moving(self) -> TurnsLeft:
        ended = [at >= length for at, length in zip(self.positions, self.lengths, strict=True)]
        positions = tuple(0 if end else at for at, end in zip(self.positions, ended, strict=True))
        to_go = self.to_go - 1 if any(ended) else self.to_go
        following = FaderState(self.players, (self.seat + 1) % self.players, to_go, positions, self.lengths)
        if following.to_go <= 0 and following.seat == 0:
            return TurnsLeft(1, 1)
        least, most = following.turns_left()
        return TurnsLeft(least + 1, most + 1)

    def turns_of(self, seat: int) -> TurnsLeft:
        """Return how many of the remaining turns one seat will play."""
        left, wait = self.turns_left(), (seat - self.seat) % self.players
        return TurnsLeft(len(range(wait, left.min, self.players)), len(range(wait, left.max, self.players)))

    def ending_faders(self) -> list[ActionFader]:
        """Return the faders that would trigger the end of the game if they were moved now."""
        return [fader for fader, step in self.steps.items() if step == 1 and self.to_go == 1]
