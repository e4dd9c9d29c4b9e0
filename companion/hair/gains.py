"""What cards and tokens give or take, and the moves that book it: `gain`, `lose`, `boost`, `take` and `skip`."""

from collections.abc import Sequence

from companion.core.benefits import Benefit, Bundle, Gain
from companion.core.errors import Unreadable
from companion.core.owed import say_option
from companion.core.table import Owed
from companion.core.text.english import capital, counted, listed, printed_name, some
from companion.hair.effects import GIVES, as_loss, as_outcome, say_gear, say_loss
from companion.hair.flyers import record_reward_taken
from companion.hair.ledger import Ledger
from companion.hair.rulebook import MAX_GEAR, MAX_VOLUME, ROCKERS, SONG_TYPES, song_name
from companion.hair.state import Play
from companion.hair.values import BENEFITS

_PIECES = {"groupie": "Groupie", "drama": "Drama card", "song": "Song", "note": "reminder"}
_OWED_FOR_LOSS = {"rocker": "rocker", "manager": "manager", "flyers": "unpost", "talent": "talent"}
"""Maps each loss that needs a player's choice or draw to the `Owed.kind` that asks for it."""
_MOST_IN_HEADLINE = 4


def resolve_card(ledger: Ledger, outcomes: Benefit, card: str, *, remember: bool = True) -> None:
    """Apply a card's outcome, or if the band can carry out several, leave it a choice among those.

    With `remember`, a player who then enters the same gain by hand is warned that it is already booked.
    """
    sides = _possible_sides(ledger, outcomes)
    if impossible := tuple(side for side in outcomes if side not in sides):
        gains_alone = (tuple(gain for gain in side if not as_loss(gain)) for side in outcomes)
        sides = sides or tuple(dict.fromkeys(filter(None, gains_alone)))
        ledger.play.note(f"{ledger.band.name} cannot {GIVES.say(impossible)}, so ignore that")
    if len(sides) > 1:
        ledger.receive([sides], card)
    elif sides:
        book_outcome(ledger, sides[0], card)
    if remember:
        ledger.band.just_booked += tuple((card, gain) for side in outcomes for gain in side)


def _possible_sides(ledger: Ledger, outcomes: Benefit) -> Benefit:
    """Return the outcomes that the band can carry out in full, or else those that it can carry out in part."""
    if len(outcomes) < 2:
        return outcomes
    losses = {side: [loss for loss in map(as_loss, side) if loss] for side in outcomes}
    whole = [side for side in outcomes if all(_amount_held(ledger, loss) >= loss.amount for loss in losses[side])]
    return tuple(whole or [side for side in outcomes if any(_amount_held(ledger, loss) for loss in losses[side])])


def _amount_held(ledger: Ledger, loss: Gain) -> int:
    band, state = ledger.band, ledger.play.state
    if loss.kind == "flyers":
        return sum(state.tops(place).count(ledger.seat) for place in state.flyers)
    counts = {"awesome": band.awesome, "fans": band.fans, "volume": band.volume, "groupie": band.groupies, **band.picks}
    cards = {"song": band.song_count, "gear": len(band.gear), "talent": len(band.talents)}
    return (counts | cards | {"rocker": len(ROCKERS), "manager": 1})[loss.kind]


def book_outcome(ledger: Ledger, outcome: Bundle, source: str) -> None:
    """Book each gain and loss in `outcome`. Those that need a player's choice or draw are left owed."""
    for gain in outcome:
        if loss := as_loss(gain):
            _book_loss(ledger, loss, source)
        elif gain.kind == "gear" and not gain.details:
            ledger.owe("gear", gain.amount, source)
        else:
            ledger.gain(gain, source)


def _book_loss(ledger: Ledger, loss: Gain, source: str) -> None:
    count = min(loss.amount, _amount_held(ledger, loss))
    if not count and loss.kind == "talent" and ledger.band.talents_due:  # drawn, but never entered
        ledger.play.chore(capital(say_loss(loss)))
    elif not count:
        ledger.play.note(f"{ledger.band.name} cannot {say_loss(loss)}, so ignore that")
    elif loss.kind == "rocker" and loss.details:
        ledger.owe(loss.details[0], 1)
    elif loss.kind == "manager" and not ledger.band.manager:
        ledger.play.chore("Replace the Manager")
    elif loss.kind in _OWED_FOR_LOSS:
        ledger.owe(_OWED_FOR_LOSS[loss.kind], count)
    else:
        ledger.lose(loss, source)


def _ask_if_booked_twice(ledger: Ledger, by_hand: Sequence[Gain]) -> None:
    for card, gain in ledger.band.just_booked:
        if gain in by_hand:
            ledger.play.add_surprises([f"The app has counted that for {card} already: {GIVES.gains.say(gain)}."])


def _say_gain(gain: Gain) -> str:
    if gain.kind == "song" and gain.details:
        return f"a {song_name(*gain.details)}"
    if gain.kind == "gear":
        return say_gear(gain)
    if gain.kind == "kickass":
        return "the Kick Ass goal"
    return some(gain.amount, _PIECES[gain.kind]) if gain.kind in _PIECES else BENEFITS.gains.say(gain)


def _short_list(things: Sequence[str]) -> str:
    return listed([*things[: _MOST_IN_HEADLINE - 1], "more"] if len(things) > _MOST_IN_HEADLINE else things)


def gain(play: Play) -> None:
    things, ledger, benefits = [], Ledger(play), play.move["benefits"]
    for benefit in benefits:
        things += ["a choice"] if len(benefit) > 1 else [_say_gain(each) for side in benefit for each in side]
        _ask_if_booked_twice(ledger, [each for side in benefit for each in side])
    play.headline(f"{play.name} gained {_short_list(things) or 'nothing'}")
    ledger.receive(benefits)


def lose(play: Play) -> None:
    """Apply the move `lose`. The receipt gives what the band really lost, which can be less than the move says."""
    things, ledger = [], Ledger(play)
    for benefit in filter(None, play.move["benefits"]):
        if len(benefit) > 1:
            raise Unreadable("Enter only the loss that the player chose.")
        _ask_if_booked_twice(ledger, as_outcome(benefit[0]))
        for loss in benefit[0]:
            if amount := ledger.lose(loss):
                things.append(_say_gain(loss._replace(amount=amount)))
    play.headline(f"{play.name} lost {_short_list(things)}" if things else f"{play.name} had nothing to lose")


def boost(play: Play) -> None:
    ledger, tokens = Ledger(play), play.move["tokens"]
    rewards = _short_list([BENEFITS.say(token) for token in tokens])
    play.headline(f"{play.name} drew {some(len(tokens), 'Boost token')}: {rewards or 'nothing'}")
    if len(tokens) > (due := ledger.settle("boosts", len(tokens))):
        gap = f"{play.name} gets {counted(due, 'Boost token')}, not {len(tokens)}."
        play.breach("boost", gap, "Enter each token once")
    ledger.use_boosts(tokens)


def take(play: Play, owed: Owed | None, side: Bundle) -> None:
    """Book `side`, the alternative picked for an owed choice. A Song type is set on the latest Song without one."""
    ledger = Ledger(play)
    songs = ledger.band.songs
    if any(map(as_loss, side)):
        play.headline(f"{play.name} chose: {say_option(play.table, side)}")
    record_reward_taken(play, owed, side)
    for gain in side:
        if gain.kind not in SONG_TYPES:
            book_outcome(ledger, (gain,), owed.source if owed else "")
        elif untyped := [at for at, song in enumerate(songs) if song.type is None]:
            songs[untyped[-1]] = songs[untyped[-1]]._replace(type=gain.kind)


def skip(play: Play, owed: Owed) -> None:
    play.state.settle(owed)
    ledger = Ledger(play, owed.seat)
    band = ledger.band
    if owed.kind == "volume":
        ledger.cut_volume()
        play.note(f"By the rules, Volume over {MAX_VOLUME} has to be spent, not given up", "warn")
    elif owed.kind == "drop" and len(band.gear) > MAX_GEAR:
        gap = f"{band.name} carries {len(band.gear)} Gear, and there is room for {MAX_GEAR}."
        play.breach("gear", gap, f"Return {listed(map(printed_name, band.gear), 'or')}")
