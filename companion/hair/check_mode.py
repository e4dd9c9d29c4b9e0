"""Check mode, the stand-alone win check: a game that tracks little more than the Record Deal's requirements.

Dice, Songs, Gear and Flyers are not tracked. A band's Volume and ratings are known only once a player enters them.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from companion.core.benefits import Benefit, Bundle, Gain
from companion.core.moves import Move
from companion.core.table import Setting
from companion.hair import reset, rulebook
from companion.hair.deal import REQUIREMENTS, TERMS
from companion.hair.flyers import FLYER_REWARD
from companion.hair.ledger import Ledger
from companion.hair.rulebook import RATINGS
from companion.hair.scores import GradedScore, show_chart, show_score, song_score
from companion.hair.state import REMAINING_FANS, Band, Play, RoundPhase, Strip, Table, ambiguity, band_of, without
from companion.hair.values import BENEFITS, REWARD, VOLUME, WHITE_NUMBER

RATING_KEYS = {rating: f"ratings.{rating}" for rating in RATINGS}
KEYS = ("volume", *RATING_KEYS.values())
"""The keys of the values that are optional in check mode, as used by the move `set` and in `Band.given`."""
REWARDS: dict[str, Bundle] = {side[0].kind: side for side in FLYER_REWARD}
"""The two Flyer rewards that a band can choose between, keyed "awesome" and "fans"."""
OFF = "off"
"""The argument of the move `phase` that turns off the tracking of phases."""


class PhaseGuide(NamedTuple):
    """The instructions that the players are shown for one phase of the round."""

    title: str
    summary: str
    chores: tuple[str, ...]


_DICE_CHORES = (
    f"All roll; three 6s pay {rulebook.BEAST_AWESOME} Awesome",
    "The start player hides a Drama card under a location",
    f"Place {rulebook.DICE} dice each, in turn; a 6 draws a Drama card",
    "The lowest total may place a fourth, for a Drama card",
)
_DRAMA_CHORES = (
    "If nobody took the hidden card, the start player does",
    "Reveal all cards; one counts if you did its action, or if it says DUUUDE",
    "Change the figures that they cost",
)
_FLYERS_CHORES = (
    f"At each location the most Flyers earns {BENEFITS.say(FLYER_REWARD)}",
    "A tie earns nothing",
    "Leave the Flyers on the board",
)
_RESET_CHORES = (
    f"If nobody signs, put a Boost token on each location with no die ({rulebook.MAX_BOOSTS} at most)",
    "Put each Show card that was played under its pile",
    *reset.EVERY_ROUND_CHORES,
    "Pass the Guitar clockwise",
)
PHASES: dict[RoundPhase, PhaseGuide] = {
    "dice": PhaseGuide("Dice", "roll, hide a Drama card, and place three dice each", _DICE_CHORES),
    "drama": PhaseGuide("Drama", "reveal the cards, and do those that count", _DRAMA_CHORES),
    "flyers": PhaseGuide("Flyers", "a reward for the most Flyers at each location", _FLYERS_CHORES),
    "reset": PhaseGuide("Reset", "check for a winner, and set the board up again", _RESET_CHORES),
}


def uses_extras(state: Strip) -> bool:
    """Return whether the players use check mode's optional parts: phases, or any band's Volume or ratings."""
    return state.round_phase is not None or any(band.given for band in state.bands)


def _enter_volume(band: Band, amount: int) -> None:
    band.volume = amount
    band.given = tuple(key for key in KEYS if key in ("volume", *band.given))


def _enter_rating(band: Band, rating: str, white_number: int) -> None:
    """Set a rating and mark it as entered. Two pick spaces show each number and score alike; the lower is used."""
    band.picks[rating] = max(0, 2 * white_number - 1)
    band.given = tuple(key for key in KEYS if key in (RATING_KEYS[rating], *band.given))


def settings(band: Band) -> Iterator[Setting]:
    yield Setting("volume", "Volume", VOLUME, band.volume, partial(_enter_volume, band))
    for rating, key in RATING_KEYS.items():
        yield Setting(key, RATINGS[rating], WHITE_NUMBER, band.rating(rating), partial(_enter_rating, band, rating))


def track_entries(play: Play) -> None:
    """Record which Record Deal values the move has entered, so that the round's end asks only for the others."""
    move = play.move
    key = move["key"] if move.verb.name == "set" else None
    if key in KEYS:
        play.receipt.format = 2
    if not move.player or move.verb.name == "deal":
        return
    band, key = play.state.bands[play.seat], "fans" if key == REMAINING_FANS else key
    if key is None:
        band.has_entered = True
    elif key in REQUIREMENTS:
        band.has_entered, band.set_this_round = True, band.set_this_round | {key}
    if key in TERMS:
        # A band that reads a knob has not booked every gain. Nor has one with none by the time a rival meets the deal.
        band.never_set, band.counts_from_zero = without(band.never_set, key), False
        for rival in play.state.bands if key in band.contender.met else ():
            if not (rival.awesome or rival.fans):
                rival.counts_from_zero = False


def tested_rating(table: Table, move: Move) -> str:
    """Return the rating that adds to the move's score: "songwriting" for a Song, or the one on the Show card."""
    return str(table.box.need("shows", move["card"], "tests")) if "card" in move.values else "songwriting"


def known_rating(table: Table, move: Move) -> int | None:
    """Return the rating that adds to the move's score, from the move or else the band, or None if never entered."""
    band, rating = band_of(table, move), tested_rating(table, move)
    if move["rating"] is not None:
        return int(move["rating"])
    return band.rating(rating) if RATING_KEYS[rating] in band.given else None


def known_volume(table: Table, move: Move) -> int | None:
    """Return the band's Volume before the move, from the move or else the band, or None if it was never entered."""
    band = band_of(table, move)
    if move["volume"] is not None:
        return int(move["volume"])
    return band.volume if "volume" in band.given else None


def stated_score(table: Table, move: Move) -> GradedScore:
    """Calculate the score of a check mode Song or Show from the move's fields. A Show must name its card."""
    die, rating, spend, bonus = move["die"], known_rating(table, move) or 0, move["spend"], move["bonus"]
    if "card" not in move.values:
        return song_score(die, rating, move["first"], spend, bonus)
    chart, tested = show_chart(table.box, move["card"]), RATINGS[tested_rating(table, move)]
    return show_score(chart, tested, die, rating, move["flyers"], spend, bonus)


class CheckLedger(Ledger):
    """Books a Song or a Show in check mode. Untracked gains and costs become instructions on the receipt."""

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._sides_taken: list[Benefit] = []
        if (stated := play.move["volume"]) is not None:
            if "volume" in self.band.given:
                self.record("Volume", self.band.volume, stated, "as the knob shows")
            _enter_volume(self.band, stated)

    def pay(self, volume: int, purpose: str) -> None:
        if volume and "volume" in self.band.given:
            super().pay(volume, purpose)
        elif volume:
            self.play.chore(f"Pay {volume} Volume for {purpose}")

    def receive(self, benefits: Iterable[Benefit], source: str = "") -> None:
        super().receive([self._chosen_side(each) if len(each) > 1 else each for each in benefits], source)

    def _chosen_side(self, choice: Benefit) -> Benefit:
        """Return the alternative of `choice` that is next in the move's `take` field, or raise `Ambiguous`."""
        move, before, sides = self.play.move, tuple(self._sides_taken), [(side,) for side in choice]
        for side in move["take"][len(before) : len(before) + 1]:
            if side in sides:
                self._sides_taken.append(side)
                return self._sides_taken[-1]
        answers = [(REWARD.say(side), (*before, side)) for side in sides]
        raise ambiguity(move, "take", f"{self.band.name} takes which: {REWARD.say(choice)}?", answers)

    def gain(self, gain: Gain, source: str = "") -> None:
        if gain.kind in ("awesome", "fans", "groupie", "note", *self.band.given):
            super().gain(gain, source)
        else:
            self.play.chore(f"Take {REWARD.gains.say(gain)} ({source})")

    def visit(self, place: str, warning: str) -> None:
        """Record the band's die at `place`. A second in one round only adds `warning`: rounds may go unrecorded."""
        if place in self.band.limited_places_used:
            self.play.add_surprises([warning])
        self.band.limited_places_used |= {place}

    def learn_rating(self) -> None:
        """Store the rating that the move states. If it states none and none is stored, refuse the move."""
        play, rating = self.play, tested_rating(self.play.table, self.play.move)
        if play.move["rating"] is not None:
            _enter_rating(self.band, rating, play.move["rating"])
        elif RATING_KEYS[rating] not in self.band.given:
            gap = f"{play.name}'s {RATINGS[rating]} rating has not been given."
            play.breach("ratings", gap, "Give it first", "Add rating=N, the white number.")

    def advise(self, score: GradedScore) -> None:
        """Note what the next better grade would cost, and remind the player of the Drama card for a 6."""
        for tip in score.say_upgrades()[:1]:
            self.play.note(tip, "tip")
        if self.play.move["die"] == 6:
            self.play.chore("Draw a Drama card for the 6")


def phase_after(phase: RoundPhase) -> RoundPhase | None:
    """Return the phase after this one, or None after the round's last."""
    order = list(PHASES)
    return next(iter(order[order.index(phase) + 1 :]), None)


def go_to_phase(play: Play) -> None:
    """Set the current phase, and list what the players do in it. Any phase may follow any other."""
    phase = play.move["phase"]
    if phase == OFF:
        play.state.round_phase = None
        play.headline("The phases are now hidden")
        return
    if play.state.phase == "over":
        play.breach("round", "The game is over.", "Undo or correct a move")
    play.state.round_phase = phase
    play.headline(f"The {PHASES[phase].title} phase began")
    for chore in PHASES[phase].chores:
        play.chore(chore)


def rewards_left(state: Strip) -> int:
    """Return how many Flyer rewards can still be taken in this round."""
    return max(0, len(state.flyers) - len(state.flyer_rewards))


def flyer_reward(play: Play) -> None:
    state, reward = play.state, (REWARDS[play.move["side"]],)
    if not rewards_left(state):
        gap = f"All {len(state.flyers)} Flyer rewards of round {state.round} are entered."
        play.breach("majority", gap, "End the round first")
    state.flyer_rewards += ((play.seat, play.move["side"]),)
    play.headline(f"{play.name} took {BENEFITS.say(reward)} for the most Flyers")
    Ledger(play).receive([reward], "Flyers")
