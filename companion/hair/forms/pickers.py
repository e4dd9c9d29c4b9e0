"""How guided entry asks for Hair Band's own kinds of value."""

from collections.abc import Sequence

from companion.core.benefits import Benefit, Bundle, Counted
from companion.core.box import Box
from companion.core.schema import Path
from companion.core.text.english import printed_name
from companion.core.values import Number, Reading
from companion.forms import pickers
from companion.forms.steps import Flow, Option, choose
from companion.forms.teaching import Rows
from companion.hair import rulebook
from companion.hair.box import ONE_REWARD
from companion.hair.corrections import Songs
from companion.hair.flyers import Posting, Postings, open_postings
from companion.hair.forms.card_forms import nameless_rocker
from companion.hair.rockers import Cast, Rockers
from companion.hair.scores import known_rewards
from companion.hair.state import Rocker
from companion.hair.values import QUALITY, REWARD, SONG_TYPE, Setlist, ToPlay


def ask_rocker(kind: Rockers | Cast, prompt: str, reading: Reading) -> Flow[Rocker]:
    return nameless_rocker(prompt)


def ask_to_play(kind: ToPlay, prompt: str, reading: Reading) -> Flow[Benefit]:
    requirements: list[Bundle] = []
    for need, sort in kind.gains.sorts.items():
        amounts = [Option(str(amount), amount) for amount in (0, *(sort.usual or ()))]
        amount = yield from pickers.number(Number(), f"{prompt}: how many {sort.label}?", amounts, none=True)
        if amount:
            requirements.append((Counted(need, amount),))
    return tuple(requirements)


def ask_setlist(kind: Setlist, prompt: str, reading: Reading) -> Flow[tuple[str, Benefit]]:
    songs = yield from pickers.ask(kind.songs, f"{prompt}: which Songs count?")
    reward = yield from pickers.ask(REWARD, f"What does each {kind.songs.say(songs)} pay?")
    return songs, reward


def ask_song(kind: Songs, prompt: str, reading: Reading) -> Flow[tuple[str, str]]:
    quality = yield from pickers.ask(QUALITY, prompt)
    song_type = yield from pickers.ask(SONG_TYPE, prompt)
    return quality, song_type


def ask_posting(kind: Postings, prompt: str, reading: Reading) -> Flow[Posting]:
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


def ask_one_reward(box: Box, path: Path) -> Flow[Rows]:
    """The reward for one result. With the third, they all go into the Show's own row."""
    _, card, result = path
    prompt = f"{printed_name(card)}: the reward if you {rulebook.RESULTS[result].upper()}, without the setlist bonus?"
    known = known_rewards(box, card) | {result: (yield from pickers.ask(REWARD, prompt))}
    if len(known) < len(rulebook.RESULTS):
        return {path: known[result]}
    singly: Rows = {(ONE_REWARD, card, each): None for each in rulebook.RESULTS}
    return {("shows", card, "rewards"): tuple(known[each] for each in rulebook.RESULTS), **singly}
