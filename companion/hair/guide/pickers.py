"""How guided entry asks for Hair Band's own kinds of value. Importing this file registers them."""

from collections.abc import Mapping, Sequence
from typing import cast

from companion.core.benefits import Benefit, Bundle, Counted
from companion.core.values import Number, Reading
from companion.guide import pickers
from companion.guide.card_layouts import LAYOUTS
from companion.guide.steps import Flow, Option, choose
from companion.hair import sums
from companion.hair.box import QUALITY, REWARD, SONG_TYPE, Setlist, ToPlay
from companion.hair.corrections import Songs
from companion.hair.flyers import Posting, Postings, open_postings
from companion.hair.rockers import ASSETS, RATINGS, Rockers
from companion.hair.state import Rocker


@pickers.steps_for.register
def _rocker(kind: Rockers, prompt: str, reading: Reading) -> Flow[Rocker]:
    ratings: list[int] = []
    for label in RATINGS.labels:
        ratings.append((yield from pickers.ask(RATINGS.item, f"{prompt} {label}?")))
    options: list[Option[str | None]] = [Option("None", None, key="0")]
    options += [Option(sort.label, asset) for asset, sort in ASSETS.sorts.items()]
    asset = yield from choose(f"{prompt} Asset (top right corner)?", options)
    if asset is None:
        return Rocker(tuple(ratings))
    gain = yield from pickers.finish_gain(ASSETS, asset, reading.table, named=True)
    return Rocker(tuple(ratings), (gain,))


@pickers.steps_for.register
def _to_play(kind: ToPlay, prompt: str, reading: Reading) -> Flow[Benefit]:
    requirements: list[Bundle] = []
    for need, sort in kind.gains.sorts.items():
        amounts = [Option(str(amount), amount) for amount in (0, *(sort.usual or ()))]
        amount = yield from pickers.number(Number(), f"{prompt}: how many {sort.label}?", amounts, none=True)
        if amount:
            requirements.append((Counted(need, amount),))
    return tuple(requirements)


@pickers.steps_for.register
def _setlist(kind: Setlist, prompt: str, reading: Reading) -> Flow[tuple[str, Benefit]]:
    songs = yield from pickers.ask(kind.songs, f"{prompt}: which Songs count?")
    reward = yield from pickers.ask(REWARD, f"What does each {kind.songs.say(songs)} pay?")
    return songs, reward


@pickers.steps_for.register
def _song(kind: Songs, prompt: str, reading: Reading) -> Flow[tuple[str, str]]:
    quality = yield from pickers.ask(QUALITY, prompt)
    song_type = yield from pickers.ask(SONG_TYPE, prompt)
    return quality, song_type


@pickers.steps_for.register
def _posting(kind: Postings, prompt: str, reading: Reading) -> Flow[Posting]:
    """Offers every posting that is open to any band, since a value is asked for without its player."""
    table = reading.table
    assert table is not None
    postings = [each for seat in table.seats for each in open_postings(table, seat)]
    return (yield from choose(prompt, posting_options(list(dict.fromkeys(postings)))))


def posting_options(postings: Sequence[Posting]) -> list[Option[Posting]]:
    """A place's number is the key of its first posting, whichever other places are open."""
    options: list[Option[Posting]] = []
    for posting in postings:
        is_key_taken = any(option.key == posting.place for option in options)
        options.append(Option(Postings().say(posting), posting, key="" if is_key_taken else posting.place))
    return options


def _show_card(name: str, said: Mapping[str, str], settled: Mapping[str, object]) -> list[str]:
    rewards = [said["rewards"], "…", "…"]
    if "rewards" in settled:
        rewards = [REWARD.say(reward) for reward in cast(Sequence[Benefit], settled["rewards"])]
    by_result = dict(zip(sums.RESULTS, rewards, strict=True))
    return [
        f"┏━ {name} ━ level {said['level']}",
        f"┃ To Play      {said['play']}",
        f"┃ Score        die + {said['tests']} + Flyers",
        f"┃ SUCKED       {'0':>6}+  {by_result['sucked']}",
        f"┃ ROCKED       {said['rocked']:>6}+  {by_result['rocked']}",
        f"┃ KICKED ASS!  {said['kicked']:>6}+  {by_result['kicked-ass']}",
        f"┗━ Setlist     {said['setlist']}",
    ]


LAYOUTS["hair", "shows"] = _show_card
