"""The forms of check mode, which ask for a Song, a Show, a Flyer reward or the current phase."""

from collections.abc import Iterator

from companion.core.benefits import Counted
from companion.core.moves import Move
from companion.core.text.english import number_or_unknown
from companion.core.values import Number
from companion.forms.fields import FilledMove, ask_field, field_prompt
from companion.forms.move_form import finish
from companion.forms.pickers import number
from companion.forms.steps import Flow, Option, Step, choose, numbered, put, with_detail, with_id
from companion.forms.teaching import NOT_LISTED, NewName
from companion.hair.check_mode import OFF, PHASES, known_rating, known_volume, stated_score, tested_rating
from companion.hair.dice_moves import PERFORM, WRITE
from companion.hair.forms import pickers
from companion.hair.forms.describing import learn
from companion.hair.moves import FLYER_REWARD, PHASE, REWARD_SIDE
from companion.hair.rulebook import QUALITY_AWESOME, RATINGS, SEARCH_VOLUME, VENUES
from companion.hair.scores import GRADES, known_rewards, show_chart
from companion.hair.shows import is_by_hand
from companion.hair.state import Table
from companion.hair.values import REWARD, VOLUME, show_name


def _which_band(table: Table, seat: int | None, prompt: str) -> Flow[str]:
    options = [Option(name, name) for name in table.setup.players]
    return table.name(seat) or (yield from choose(prompt, options, id="player"))


def _ask(table: Table, move: Move, *fields: str) -> Flow[Move]:
    """Ask for each of the fields in turn, and return the move with the answers."""
    for name in fields:
        field, player = move.verb.by_name[name], move.player
        question: Flow[object]
        if name == "rating":
            prompt = pickers.ASK_RATING.format(rating=RATINGS[tested_rating(table, move)])
            question = number(pickers.RATING, f"{player} · {prompt}", id="")
        elif name == "volume":
            prompt = f"{player} · Volume on the knob, before spending any?"
            question = number(VOLUME, prompt, others=[Option("Skip it", None, key="x", id="skip")], id="")
        elif name == "spend":
            question = number(pickers.SPEND, field_prompt(move, field), none=True, id="")
        else:
            move = yield from ask_field(table, move, field)
            continue
        move = move.but(**{name: (yield from with_id(name, question))})
    return move


def song(table: Table, seat: int | None) -> Flow[str]:
    """Ask for the details of a Song, and for the band if `seat` is None. Return the move in notation."""
    move = WRITE((yield from _which_band(table, seat, "Who writes a Song?")))
    return (yield from _ask_and_confirm(table, (yield from _ask(table, move, "die", "first"))))


def which_show(table: Table, seat: int | None) -> Flow[FilledMove]:
    """Ask who performs, and which Show card or at which venue. Return the incomplete move, for `show` to finish."""
    name = yield from _which_band(table, seat, "Who performs?")
    options: list[Option[str | None]] = [Option(show_name(card), card) for card in table.box.names("shows")]
    options.append(NOT_LISTED)
    options.append(Option("Enter the result by hand", None, key="0", id="by_hand"))
    card = yield from choose(f"{name} · Which Show?", options, id="card")
    if card is None:
        venues = [Option(show_name(venue), venue) for venue in VENUES]
        card = yield from choose(f"{name} · At which venue?", venues, id="venue")
    card, rows = (yield from learn(table.box, "shows", card)) if isinstance(card, NewName) else (card, {})
    return FilledMove(PERFORM(name, card=card), rows)


def need_rows(table: Table, begun: Move) -> None:
    """Raise `Missing` if the box lacks a value that is needed to score the Show in the incomplete move `begun`."""
    if not is_by_hand(begun):
        tested_rating(table, begun)
        show_chart(table.box, begun["card"])


def show(table: Table, begun: Move) -> Flow[str]:
    """Ask for the rest of the move from `which_show`, and return it in notation. Call `need_rows` first."""
    if is_by_hand(begun):
        move, gains = (yield from _ask(table, begun, "result", "headliner")), []
        for kind, amounts in (("awesome", Number(usual=range(11))), ("fans", pickers.fans_up_to(200))):
            prompt = f"{move.player} · {kind.capitalize()} from the card, with its setlist bonus?"
            if amount := (yield from number(amounts, prompt, none=True, id=kind)):
                gains.append(((Counted(kind, amount),),))
        return (yield from _confirm_result(table, move.but(reward=tuple(gains))))
    move = yield from _ask(table, begun, "die", "headliner", "flyers")
    if prompt := pickers.setlist_prompt(table.box, move["card"]):
        songs = yield from number(pickers.SONGS, f"{move.player} · {prompt}", none=True, id="setlist")
        move = move.but(setlist=songs)
    return (yield from _ask_and_confirm(table, move))


def _ask_and_confirm(table: Table, move: Move) -> Flow[str]:
    """Ask for the band's rating and Volume if they have never been given, and then for the result to book."""
    known = {"rating": known_rating(table, move), "volume": known_volume(table, move)}
    move = yield from _ask(table, move, *(name for name, figure in known.items() if figure is None))
    return (yield from _confirm_result(table, move))


def _price(move: Move) -> int:
    """Return the total Volume that a Song or Show move costs: raising the score, any fee, and searching the pile."""
    return int(move["spend"] + move.values.get("fee", 0) + (SEARCH_VOLUME if move.values.get("search") else 0))


def _is_unaffordable(table: Table, move: Move) -> bool:
    volume = known_volume(table, move)
    return volume is not None and _price(move) > volume


def _confirm_result(table: Table, move: Move) -> Flow[str]:
    """Offer to book the result, to buy a better one, or to change an input. Return the final move in notation.

    Check mode does not track practice, so the stored Volume may be out of date. If the player picks a result that costs
    more than that, ask for the Volume again.
    """
    while True:
        options: list[Option[Move | str]] = [*numbered(_results(table, move)), *_changes(table, move)]
        answer = yield from put(Step(f"{move.player} · Which result do you take?", options, line=str(move), id="book"))
        if answer == "search":
            move = move.but(search=not move["search"])
        elif isinstance(answer, str):
            move = yield from _ask(table, move, answer)
        elif _is_unaffordable(table, answer):
            gap = f"⚠ That takes {_price(answer)} Volume, and {move.player} has {known_volume(table, move)}."
            move = yield from with_detail([gap], _ask(table, move, "volume"))
        else:
            return (yield from finish(table, answer))


def _results(table: Table, move: Move) -> Iterator[Option[Move]]:
    """Yield an option for the Song's or Show's current grade, then one for each better grade with its Volume cost."""
    score = None if is_by_hand(move) else stated_score(table, move)
    grade = score.grade if score else move["result"]
    results = [(grade, f"Take it: {GRADES[grade]}", move)]
    for better, spend in score.upgrades.items() if score else ():
        results.append((better, f"Spend {spend}: {GRADES[better]}", move.but(spend=spend)))
    for grade, label, booking in results:
        if _is_unaffordable(table, booking):
            yield Option(label, booking, "too little Volume", is_barred=True, id=grade)
        else:
            yield Option(label, booking, _say_reward(table, move, grade) if score else "", line=str(booking), id=grade)


def _say_reward(table: Table, move: Move, grade: str) -> str:
    """Return a hint such as "→ 2 Awesome" for the reward at `grade`, or "" if the box does not know it."""
    if move.verb is WRITE:
        return f"→ {QUALITY_AWESOME[grade]} Awesome"
    rewards = known_rewards(table.box, move["card"])
    return f"→ {REWARD.say(rewards[grade])}" if grade in rewards else ""


def _changes(table: Table, move: Move) -> Iterator[Option[str]]:
    """Yield an option for each input of the move that the player can still change. Its value is the field's name."""
    volume = known_volume(table, move)
    yield Option("Volume", "volume", number_or_unknown(volume), key="v")
    if is_by_hand(move):
        yield Option("Volume spent", "spend", str(move["spend"]), key="s")
    else:
        yield Option(RATINGS[tested_rating(table, move)], "rating", str(known_rating(table, move)), key="r")
        yield Option("Gear bonus", "bonus", str(move["bonus"]), key="g")
    if move.verb is WRITE:
        yield Option("Search the pile", "search", "yes" if move["search"] else "no", key="s")
    else:
        yield Option("Pay to play", "fee", str(move["fee"]), key="p")


def which_phase(table: Table) -> Flow[str]:
    """Ask which of the four phases the players are in, and return the `phase` move in notation."""
    options = [Option(phase.title, str(PHASE(phase=key)), id=key) for key, phase in PHASES.items()]
    if table.state.round_phase:
        options.append(Option("Hide the phases", str(PHASE(phase=OFF)), key="x", id=OFF))
    overview = [f"{number}. {each.title}: {each.summary}" for number, each in enumerate(PHASES.values(), 1)]
    return choose(f"Round {table.state.round} · Which phase is the table in?", options, detail=overview, id="phase")


def flyer_reward(table: Table, seat: int | None) -> Flow[str]:
    """Ask which Flyer reward is taken, and by whom if `seat` is None. Return the move's text, or "" for no more."""
    names = table.setup.players
    options = [
        Option(f"{name}: {label}" if seat is None else label, str(FLYER_REWARD(name, side=side)), id=f"{name} {side}")
        for name in (names if seat is None else [names[seat]])
        for side, label in REWARD_SIDE.labels.items()
    ]
    taken = " · ".join(f"{names[at]} {REWARD_SIDE.say(side)}" for at, side in table.state.flyer_rewards)
    detail = [f"This round: {taken}" if taken else "One for each location where a band has the most Flyers."]
    prompt = "Who takes which Flyer reward?" if seat is None else f"{names[seat]} · Which Flyer reward?"
    no_more = Option("No more", "", key="n", id="done")
    return choose(prompt, [*options, no_more], len(options), detail=detail, id="flyer_reward")
