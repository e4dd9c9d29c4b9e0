"""A Song or a Show in a win check by itself, from the die to the key that books it."""

from collections.abc import Iterator
from enum import Enum

from companion.core.benefits import Counted
from companion.core.moves import Move
from companion.core.values import Number
from companion.forms.fields import ask_once
from companion.forms.pickers import ask, number, number_or
from companion.forms.steps import Flow, Option, Step, choose, confirm, numbered, put, with_detail
from companion.hair import check_mode, rulebook, scores
from companion.hair.booked_sums import rating_for, score, tested, volume_for
from companion.hair.check_mode import PHASES, REWARDS
from companion.hair.forms import figures
from companion.hair.moves.check import FLYER_REWARD, PERFORM, PHASE, WRITE
from companion.hair.shows import is_by_hand, show_name
from companion.hair.state import Table
from companion.hair.values import BENEFITS, REWARD, SHOW_CARD

_VOLUME = Number(usual=range(rulebook.MAX_VOLUME + 1))


class _Other(Enum):
    """What can be picked in place of a known Show card."""

    NEW_CARD = "new card"
    BY_HAND = "by hand"


class _Change(Enum):
    """What can be changed at the last question. Each is a field's name."""

    VOLUME = "volume"
    RATING = "rating"
    BONUS = "bonus"
    SEARCH = "search"
    FEE = "fee"
    SPEND = "spend"


def _which_band(table: Table, seat: int | None, prompt: str) -> Flow[str]:
    if seat is not None:
        return table.setup.players[seat]
    return (yield from choose(prompt, [Option(name, name) for name in table.setup.players]))


def _ask(table: Table, move: Move, field: str) -> Flow[Move]:
    return ask_once(table, move, move.verb.by_name[field])


def _ask_flag(move: Move, field: str) -> Flow[Move]:
    is_so = yield from confirm(f"{move.player} · {move.verb.by_name[field].prompt}", "Yes", "No", default=-1)
    return move.but(**{field: is_so})


def song(table: Table, seat: int | None) -> Flow[str]:
    """For the seat's band, or with None for any."""
    move = WRITE((yield from _which_band(table, seat, "Who writes a Song?")))
    move = yield from _ask(table, move, "die")
    move = yield from _ask_flag(move, "first")
    move = yield from _ask_unknown(table, move)
    return (yield from _close(table, move))


def which_show(table: Table, seat: int | None) -> Flow[Move]:
    """The beginning of a Show's move: its band, and its card or else its venue."""
    name = yield from _which_band(table, seat, "Who performs?")
    options: list[Option[str | _Other]] = [Option(show_name(card), card) for card in table.box.names("shows")]
    options.append(Option("Another card…", _Other.NEW_CARD, key="+"))
    options.append(Option("Enter the result by hand", _Other.BY_HAND, key="0"))
    card = yield from choose(f"{name} · Which Show?", options)
    if card is _Other.NEW_CARD:
        card = yield from ask(SHOW_CARD, "The name on the Show card?", table)
    elif card is _Other.BY_HAND:
        card = yield from choose(
            f"{name} · At which venue?", [Option(show_name(each), each) for each in rulebook.VENUES]
        )
    return PERFORM(name, card=card)


def need_rows(table: Table, begun: Move) -> None:
    """Raises `Missing` until the box has the rows that every performance of the card needs."""
    if not is_by_hand(begun):
        tested(table, begun)
        scores.chart(table.box, begun["card"])


def show(table: Table, begun: Move) -> Flow[str]:
    """The rest of the move, once `need_rows` is content."""
    if is_by_hand(begun):
        return (yield from _by_hand(table, begun))
    move = yield from _ask(table, begun, "die")
    move = yield from _ask_flag(move, "headliner")
    move = yield from _ask(table, move, "flyers")
    if prompt := figures.ask_setlist(table.box, move["card"]):
        move = move.but(setlist=(yield from number(figures.SONGS, f"{move.player} · {prompt}", none=True)))
    move = yield from _ask_unknown(table, move)
    return (yield from _close(table, move))


def _by_hand(table: Table, move: Move) -> Flow[str]:
    move = yield from _ask(table, move, "result")
    move = yield from _ask_flag(move, "headliner")
    gains = []
    for kind, amounts in (
        ("awesome", Number(usual=range(11))),
        ("fans", figures.fans(range(0, 201, rulebook.FAN_STEP))),
    ):
        prompt = f"{move.player} · {kind.capitalize()} from the card, with its setlist bonus?"
        if amount := (yield from number(amounts, prompt, none=True)):
            gains.append(((Counted(kind, amount),),))
    return (yield from _close(table, move.but(reward=tuple(gains))))


def _ask_unknown(table: Table, move: Move) -> Flow[Move]:
    """The rating and the Volume, where the books do not have them. They are remembered with the move."""
    if rating_for(table, move) is None:
        move = yield from _change(table, move, _Change.RATING)
    if volume_for(table, move) is None:
        move = yield from _change(table, move, _Change.VOLUME)
    return move


def _change(table: Table, move: Move, what: _Change) -> Flow[Move]:
    if what is _Change.SEARCH:
        return move.but(search=not move["search"])
    if what is _Change.RATING:
        prompt = figures.ask_rating(rulebook.RATINGS[tested(table, move)])
        return move.but(rating=(yield from number(figures.RATING, f"{move.player} · {prompt}")))
    if what is _Change.VOLUME:
        skip = Option("Skip it", None, key="x")
        prompt = f"{move.player} · Volume on the knob, before spending any?"
        return move.but(volume=(yield from number_or([skip], _VOLUME, prompt, None, none=False)))
    if what is _Change.SPEND:
        return move.but(spend=(yield from number(figures.SPEND, f"{move.player} · {figures.ASK_SPEND}", none=True)))
    return (yield from _ask(table, move, what.value))


def _price(move: Move) -> int:
    """All the Volume that the move pays."""
    search = rulebook.SEARCH_VOLUME if move.values.get("search") else 0
    price: int = move["spend"] + move.values.get("fee", 0) + search
    return price


def _is_too_dear(table: Table, move: Move) -> bool:
    volume = volume_for(table, move)
    return volume is not None and _price(move) > volume


def _close(table: Table, move: Move) -> Flow[str]:
    """The last question, under the move's preview. One key books the result as it is, or a better one for Volume.

    The books' Volume may be behind the knob, since practice is not entered. So a result that is too dear asks for it.
    """
    while True:
        options: list[Option[Move | _Change]] = [*numbered(_bookings(table, move)), *_changes(table, move)]
        answer = yield from put(Step(f"{move.player} · Book which result?", options, line=str(move)))
        if isinstance(answer, _Change):
            move = yield from _change(table, move, answer)
        elif _is_too_dear(table, answer):
            gap = f"⚠ That takes {_price(answer)} Volume, and the books give {move.player} {volume_for(table, move)}."
            move = yield from with_detail([gap], _change(table, move, _Change.VOLUME))
        else:
            return str(answer)


def _bookings(table: Table, move: Move) -> Iterator[Option[Move]]:
    if is_by_hand(move):
        yield _booking(table, move, f"Book it: {rulebook.RESULTS[move['result']]}", "")
        return
    found = score(table, move)
    yield _booking(table, move, f"Book it: {found.labels[found.grade]}", _pays(table, move, found.grade))
    for grade, spend in rulebook.next_grades(found.total, found.chart).items():
        label = f"Spend {spend}: {found.labels[grade]}"
        yield _booking(table, move.but(spend=spend), label, _pays(table, move, grade))


def _booking(table: Table, move: Move, label: str, pays: str) -> Option[Move]:
    if _is_too_dear(table, move):
        return Option(label, move, "too little Volume", is_barred=True)
    return Option(label, move, pays, line=str(move))


def _pays(table: Table, move: Move, grade: str) -> str:
    """What that line of the chart gives. A reward that the box lacks is asked for once it has been earned."""
    if move.verb is WRITE:
        return f"→ {rulebook.QUALITY_AWESOME[grade]} Awesome"
    rewards = scores.known_rewards(table.box, move["card"])
    return f"→ {REWARD.say(rewards[grade])}" if grade in rewards else ""


def _changes(table: Table, move: Move) -> Iterator[Option[_Change]]:
    volume = volume_for(table, move)
    yield Option("Volume", _Change.VOLUME, "?" if volume is None else str(volume), key="v")
    if is_by_hand(move):
        yield Option("Volume spent", _Change.SPEND, str(move["spend"]), key="s")
    else:
        yield Option(rulebook.RATINGS[tested(table, move)], _Change.RATING, str(rating_for(table, move)), key="r")
        yield Option("Gear bonus", _Change.BONUS, str(move["bonus"]), key="g")
    if move.verb is WRITE:
        yield Option("Search the pile", _Change.SEARCH, "yes" if move["search"] else "no", key="s")
    else:
        yield Option("Pay to play", _Change.FEE, str(move["fee"]), key="p")


def which_phase(table: Table) -> Flow[str]:
    """Lists the four phases, and returns the line that goes to one."""
    now = table.state.round_phase
    options = [Option(phase.title, str(PHASE(phase=key))) for key, phase in PHASES.items()]
    if now:
        options.append(Option("Put the phases away", str(PHASE(phase=check_mode.OFF)), key="x"))
    overview = [f"{number}. {each.title}: {each.summary}" for number, each in enumerate(PHASES.values(), 1)]
    return choose(f"Round {table.state.round} · Which phase is the table in?", options, detail=overview)


def _say(side: str) -> str:
    return BENEFITS.say((REWARDS[side],))


def flyer_reward(table: Table, seat: int | None) -> Flow[str]:
    """One reward, for the seat's band or with None for any. The line is empty once there are no more."""
    state, names = table.state, table.setup.players
    options = [
        Option(_say(side) if seat is not None else f"{name}: {_say(side)}", str(FLYER_REWARD(name, side=side)))
        for at, name in enumerate(names)
        if seat in (None, at)
        for side in REWARDS
    ]
    options.append(Option("No more", "", key="n"))
    taken = " · ".join(f"{names[at]} {_say(side)}" for at, side in state.flyer_rewards)
    detail = [f"This round: {taken}" if taken else "One for each location where a band has the most Flyers."]
    prompt = "Who takes which Flyer reward?" if seat is None else f"{names[seat]} · Which Flyer reward?"
    return choose(prompt, options, len(options) - 1, detail=detail)
