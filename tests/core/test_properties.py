"""Seeded properties of the notation and of editing."""

from contextlib import suppress
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.benefits import Benefits, Gains
from companion.core.errors import CompanionError, Fault, Unreadable
from companion.core.notation import parse_move, split_moves
from companion.core.text.quoting import quote, split, unquote
from companion.core.values import ListOf, Maybe, Name, Number, Reading, Switch, Text, Word
from companion.guide.completion import complete
from companion.hair.flyers import Postings
from companion.hair.rockers import Rockers
from tests.random_games import random_game
from tests.support import Scrap, sample_moves

GAMES = ("fest", "hair")
ODD_PLAYERS = ("Mary Ann", 'a:"b";\\', "free")
SIGNS = ' !:;#"\\=,+/-.\t\n'
ODD_NAMES = st.text(SIGNS[:-2] + "aZ7é李[]", min_size=1, max_size=6).filter(str.strip) | st.sampled_from(
    ["free", "Day", "-"]
)


@cache
def half_played(game):
    return Scrap(game, *sample_moves(game)[:25]).game


@cache
def odd_table(game):
    return Scrap(
        game, *["objective 1=2 end 1".replace("1=2", '"1=2"')] * (game == "fest"), players=ODD_PLAYERS
    ).game.table


@cache
def words(game):
    table = half_played(game).table
    fields = [field for verb in table.verbs.values() for field in verb.fields]
    known = {word for field in fields for word in (f"{field.name}=", *field.words, *field.kind.words(table))}
    return sorted({*known, *table.verbs, *table.setup.players, "0", "1", "2", "-1", "9999", "1/1/1"})


def lines(game):
    """Arbitrary text, most of it close enough to a move to get past the first check."""
    piece = st.sampled_from(words(game)) | st.sampled_from(SIGNS) | st.text(st.characters(), max_size=3)
    start = st.sampled_from(["", "!", *(f"!{name}: " for name in half_played(game).setup.players)])
    verb = st.sampled_from(["", *half_played(game).table.verbs])
    rest = st.lists(st.tuples(piece, st.sampled_from([" ", " ", ""])).map("".join), max_size=5).map("".join)
    return st.builds("{}{} {}".format, start, verb, rest)


def spellings(kind, table):
    """Text that the kind of value can mostly read."""
    match kind:
        case Number():
            return st.integers(kind.low, kind.high).map(str)
        case Word() | Switch() | Name(closed=True):
            return st.sampled_from(kind.words(table))
        case Text():
            return ODD_NAMES.map(lambda name: quote(name, always=True))
        case Maybe():
            return st.just("-") | spellings(kind.kind, table)
        case ListOf():
            return st.lists(
                spellings(kind.item, table), min_size=kind.least or 1, max_size=kind.least + 2 * (not kind.labels) or 1
            ).map(",".join)
        case Gains():
            parts = {
                word: [spellings(each, table) for each in sort.details or [Number()]]
                for word, sort in kind.sorts.items()
            }
            plain = [word for word, sort in kind.sorts.items() if not sort.needs_details]
            return st.sampled_from(plain) | st.one_of(
                st.tuples(st.just(word), *rest).map(":".join) for word, rest in parts.items()
            )
        case Benefits():
            bundle = st.lists(spellings(kind.gains, table), min_size=1, max_size=2).map("+".join)
            return st.lists(bundle, min_size=1, max_size=2).map("/".join)
        case Postings():
            return st.sampled_from(["1", "7", *(f"2:{quote(name)}" for name in ODD_PLAYERS)])
        case Rockers():
            return st.sampled_from(["3/1/0", '0/0/1+fans:25+gear:"a b"'])
    return st.sampled_from(["7", "-", "8+5 -3", '"a b",c', "a=b", "hit:anthem"])


@given(st.text(st.characters(), max_size=12) | ODD_NAMES)
def test_quoting_gives_one_word_and_the_text_back(text):
    word = quote(text.replace("\n", ""))
    assert (split(word, SIGNS.replace("-.", "")), unquote(word)) == ([word], text.replace("\n", ""))


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=12)
@given(data=st.data())
def test_every_verb_reads_back_from_its_saved_spelling(game, data):
    table = odd_table(game)
    for verb in table.verbs.values():
        given_fields = [field for field in verb.fields if field.required or data.draw(st.booleans())]
        values = {
            field.name: field.kind.parse(data.draw(spellings(field.kind, table)), Reading(table))
            for field in given_fields
        }
        move = replace(
            verb(data.draw(st.sampled_from([None, *ODD_PLAYERS])), **values), forced=data.draw(st.booleans())
        )
        (saved,) = split_moves(str(move))
        again = parse_move(saved, table)
        assert (again.verb, again.player, again.forced) == (verb, move.player, move.forced)
        assert [again[field.name] for field in verb.fields] == [move[field.name] for field in verb.fields]


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=300)
@given(data=st.data())
def test_any_text_is_refused_in_words_or_replays_as_it_was_entered(game, data):
    before, line = half_played(game), data.draw(lines(game))
    assert all(isinstance(whole, str) for _, whole in complete(line, before.table))
    assert not any(isinstance(each.error, Fault) for each in before.but(lines=(*before.lines, line)).replay.receipts)
    try:
        after = before.enter([line], prefix=data.draw(st.booleans()))
    except CompanionError as error:
        assert error.message
    else:
        assert after.view()["flagged"] == []
        assert [each.notes for each in after.replay.receipts[25:]] == [each.notes for each in after.entered]


@cache
def played(game, seed):
    whole = random_game(game, seed)
    return whole.but(lines=whole.lines[:120])


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=25)
@given(seed=st.integers(0, 2), data=st.data())
def test_an_edited_game_replays_as_from_the_start_and_undo_restores_it(game, seed, data):
    history = [played(game, seed)]
    for _ in range(4):
        now = history[-1]
        number = data.draw(st.integers(1, len(now.lines)))
        line = data.draw(st.none() | st.sampled_from(now.lines))
        with suppress(Unreadable):
            history.append(now.edit(number, line, insert=bool(line) and data.draw(st.booleans()), force=True))
    now = history[-1]
    fresh = replace(now, earlier=[])
    assert (now.view(), now.result) == (fresh.view(), fresh.result)
    assert not any(isinstance(each.error, Fault) for each in fresh.replay.receipts)
    for earlier in reversed(history[:-1]):
        now = now.undo()
        assert (now.lines, now.table.state) == (earlier.lines, earlier.table.state)
    for later in history[1:]:
        now = now.redo()
        assert now.lines == later.lines
