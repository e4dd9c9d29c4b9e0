"""How many turns the master fader leaves."""

from typing import NamedTuple

from companion.fest.rulebook import FADERS, ActionFader


class TurnsLeft(NamedTuple):
    """For the whole table, counting the turn in progress."""

    min: int
    max: int

    @property
    def span(self) -> str:
        """Such as "4–9", or one number where the two agree."""
        return str(self.min) if self.min == self.max else f"{self.min}–{self.max}"


class Clock(NamedTuple):
    """The faders at the start of a turn."""

    players: int
    seat: int
    """Whose turn it is, from 0."""
    to_go: int
    """Moves that the master fader still has to make."""
    positions: tuple[int, ...]
    lengths: tuple[int, ...]

    @property
    def steps(self) -> list[int]:
        """Each fader's steps to its end."""
        return [max(1, length - at) for at, length in zip(self.positions, self.lengths, strict=True)]

    def until_the_top(self) -> TurnsLeft:
        """Turns until the master fader is at the top, before the round is played out."""
        if self.to_go <= 0:
            return TurnsLeft(0, 0)
        # Quickest: always the shortest run to a refresh, be it the rest of a fader or a whole one.
        runs = sorted([*self.steps, *self.lengths * self.to_go])
        quickest = sum(runs[: self.to_go])
        # Slowest: every fader goes to its last space but one, and only the longest goes round.
        slowest = sum(step - 1 for step in self.steps) + (self.to_go - 1) * max(self.lengths) + 1
        return TurnsLeft(quickest, slowest)

    def turns_left(self) -> TurnsLeft:
        """Play runs on until the last seat has had its turn."""
        least, most = self.until_the_top()
        return TurnsLeft(self._to_the_rounds_end(max(1, least)), self._to_the_rounds_end(max(1, most)))

    def _to_the_rounds_end(self, turns: int) -> int:
        """These turns, and those that then remain in the round."""
        next_seat = (self.seat + turns) % self.players
        if next_seat == 0:
            return turns
        return turns + self.players - next_seat

    def after_moving(self) -> TurnsLeft:
        """The same, where this turn's fader has moved already and its refresh is still to come."""
        ended = [at >= length for at, length in zip(self.positions, self.lengths, strict=True)]
        positions = tuple(0 if end else at for at, end in zip(self.positions, ended, strict=True))
        to_go = self.to_go - 1 if any(ended) else self.to_go
        following = Clock(self.players, (self.seat + 1) % self.players, to_go, positions, self.lengths)
        if following.to_go <= 0 and following.seat == 0:
            return TurnsLeft(1, 1)
        least, most = following.turns_left()
        return TurnsLeft(least + 1, most + 1)

    def share(self, left: TurnsLeft, seat: int) -> TurnsLeft:
        """One player's part of the table's turns."""
        wait = (seat - self.seat) % self.players
        return TurnsLeft(len(range(wait, left.min, self.players)), len(range(wait, left.max, self.players)))

    def enders(self) -> list[ActionFader]:
        """The faders that would put the master fader at the top if they were moved now."""
        return [fader for fader, step in zip(FADERS, self.steps, strict=True) if step == 1 and self.to_go == 1]
