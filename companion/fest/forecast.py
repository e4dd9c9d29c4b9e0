"""The forecast as every screen shows it: each player's turns in words, and what each fader would do to them."""

from typing import NamedTuple

from companion.core.text.english import listed
from companion.fest.chances import MOST_TURNS, Chances, chances_of, mean, most_likely, percent, worth_showing
from companion.fest.master_fader import FaderState, TurnsLeft
from companion.fest.refresh import PAYOUTS
from companion.fest.rulebook import ActionFader
from companion.fest.state import Table, fader_state

MOST_TURNS_COMPARED = MOST_TURNS // 2
"""The longest game in which the faders are compared. That takes three more forecasts, each a quarter of the work."""
_WORTH_SAYING = 0.05
"""The least chance of a last turn that is put into words."""
_LONGEST_NAME = 12
"""A header has no room for a longer name. It stands beside the name of the player on turn."""


class ChanceBar(NamedTuple):
    """One bar of a player's chart."""

    turns: int
    percent: str
    height: float
    """The chance as a share of the greatest one, so that the likeliest number of turns has 1."""


class PlayerTurns(NamedTuple):
    """The turns that one player has left, counting the one that is being played."""

    name: str
    seat: int
    is_on_turn: bool
    is_you: bool
    left: TurnsLeft
    chances: Chances

    @property
    def who(self) -> str:
        return "you" if self.is_you else self.name

    @property
    def figure(self) -> str:
        """The likeliest number of turns, or the range if the game is too long for chances."""
        return str(most_likely(self.chances)) if self.chances else self.left.span

    @property
    def is_guess(self) -> bool:
        return len(self.chances) > 1

    @property
    def likely(self) -> str:
        """A sentence such as "Most likely 8 more turns for you"."""
        turns = f"{'no' if self.figure == '0' else self.figure} more {_turn_or_turns(self.figure)}"
        if self.is_guess:
            return f"Most likely {turns} for {self.who}"
        return f"{turns.capitalize()} for {self.who}"

    @property
    def certain(self) -> str:
        """A sentence such as "Can be 6 to 9, counting this one"."""
        span = "For certain" if self.left.min == self.left.max else f"Can be {self.left.min} to {self.left.max}"
        return f"{span}, counting this one" if self.is_on_turn else span

    @property
    def last_turn(self) -> str:
        """A sentence such as "1 in 3 chance that this is your last turn", or "" while the end is far off."""
        whose, chances = "your" if self.is_you else f"{self.name}'s", dict(self.chances)
        if chances.get(0, 0) >= _WORTH_SAYING:
            return f"{say_odds(chances[0])} chance that {whose} last turn is over" if self.is_guess else ""
        if chances.get(1, 0) < _WORTH_SAYING:
            return ""
        event = f"this is {whose} last turn" if self.is_on_turn else f"{whose} next turn is the last"
        return f"{say_odds(chances[1])} chance that {event}" if self.is_guess else event[0].upper() + event[1:]

    @property
    def bars(self) -> list[ChanceBar]:
        greatest = max((chance for _, chance in self.chances), default=1)
        return [ChanceBar(turns, percent(chance), chance / greatest) for turns, chance in worth_showing(self.chances)]


class FaderEffect(NamedTuple):
    """What moving one action fader now would do."""

    fader: ActionFader
    steps: int
    """How many more times the fader must move to trigger its refresh."""
    payout: str
    """What everyone collects in that refresh."""
    turns: str
    """A player's turns after the move: their mean, or near the end the chance of a last turn. "" if not known."""


class Forecast(NamedTuple):
    """The turns that are left and the refreshes to come. Nothing is worked out until it is read."""

    now: FaderState
    names: tuple[str, ...]

    @property
    def left(self) -> TurnsLeft:
        return self.now.turns_left()

    @property
    def is_ending(self) -> bool:
        """Whether the game is over, is in its last turns, or can be ended by this turn."""
        return self.now.is_over or self.now.to_go <= 0 or bool(self._ending_faders)

    @property
    def ending(self) -> str:
        """A sentence on which faders would end the game now, or whose last turns remain. "" before then."""
        if self.now.is_over:
            return "The game is over."
        if self.now.to_go <= 0:
            return f"Last turns: {listed(self.names[self.now.seat :])}"
        faders = self._ending_faders
        return f"The {listed(faders, 'or')} fader would make this the last round." if faders else ""

    @property
    def _ending_faders(self) -> list[ActionFader]:
        return [] if self.now.has_moved else self.now.ending_faders()

    def players(self, own_seat: int | None = None) -> list[PlayerTurns]:
        return [self._turns_of(seat, own_seat) for seat in range(len(self.names))]

    def player(self, own_seat: int | None = None) -> PlayerTurns:
        """Return the turns of the player in `own_seat`, or else of the player on turn."""
        return self._turns_of(self.now.seat if own_seat is None else own_seat, own_seat)

    def _turns_of(self, seat: int, own_seat: int | None) -> PlayerTurns:
        now = self.now
        is_on_turn = seat == now.seat and not now.is_over
        return PlayerTurns(
            self.names[seat], seat, is_on_turn, seat == own_seat, now.turns_of(seat), chances_of(now, seat)
        )

    def effects(self, seat: int) -> list[FaderEffect]:
        """Return what each action fader would do to the turns of `seat`. Empty once this turn's fader has moved."""
        now = self.now
        if now.is_over or now.has_moved:
            return []
        is_near = now.to_go > 0 and self.left.max <= MOST_TURNS_COMPARED
        after = {fader: chances_of(now.moving(fader), seat) if is_near else () for fader in now.steps}
        last = {fader: dict(chances).get(1, 0) for fader, chances in after.items()}
        if not is_near:
            turns = dict.fromkeys(after, "")
        elif seat == now.seat and max(last.values()) >= _WORTH_SAYING:
            turns = {fader: f"last turn {percent(chance)}" for fader, chance in last.items()}
        else:
            turns = {fader: f"{mean(chances):.1f} turns left" for fader, chances in after.items()}
        return [FaderEffect(fader, steps, PAYOUTS[fader], turns[fader]) for fader, steps in now.steps.items()]

    def in_brief(self, own_seat: int | None) -> str:
        """Return a header's text, such as "about 8 turns left for you", or "" after the game."""
        if self.now.is_over:
            return ""
        player = self.player(own_seat)
        who = player.who if len(player.who) <= _LONGEST_NAME else "this player"
        if self.now.to_go <= 0:
            return f"LAST TURNS: {player.figure} for {who}, {self.left.span} for all players"
        if player.is_on_turn and player.is_guess and player.last_turn:
            return player._replace(name=who).last_turn
        turns = f"{'about ' if player.is_guess else ''}{player.figure} {_turn_or_turns(player.figure)} left"
        return f"{turns} for {who}"


def forecast(table: Table) -> Forecast | None:
    """Return the table's forecast, or None while the box lacks one of the four faders' lengths."""
    now = fader_state(table)
    return Forecast(now, table.setup.players) if now else None


def say_odds(chance: float) -> str:
    """Return the simple odds that are nearest to a chance, such as "1 in 3" or "9 in 10"."""
    odds = [(count, of) for of in (2, 3, 4, 5, 10) for count in range(1, of)]
    odds += [(count, of) for of in (6, 8, 15, 20, 50, 100) for count in (1, of - 1)]
    count, of = min(odds, key=lambda each: abs(each[0] / each[1] - chance))
    return f"{count} in {of}"


def _turn_or_turns(figure: str) -> str:
    return "turn" if figure == "1" else "turns"
