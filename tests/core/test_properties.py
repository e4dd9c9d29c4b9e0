"""Seeded properties of the notation and of editing."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.benefits import Benefits, Gains
from companion.core.errors import CompanionError, Fault, Unreadable
from companion.core.notation import complete, parse_move, split_moves
from companion.core.text.quoting import quote, split, unquote
from companion.core.values import FreeText, ListOf, Maybe, Name, Number, Reading, Switch, Word
from companion.hair.values import ROCKER_CARD, Postings, Rockers
from tests.random_games import random_steps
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
    opening = ['objective "1=2" end 1'] if game == "fest" else []
    return Scrap(game, *opening, players=ODD_PLAYERS).game.table


@cache
def words(game):
    table = half_played(game).table
    fields = [field for verb in table.verbs.values() for field in verb.fields]
    known = {word for field in fields for word in (f"{field.name}=", *field.words, *field.kind.words(table))}
    return sorted({*known, *table.verbs, *table.setup.players, "0", "1", "2", "-1", "9999", "1/1/1"})


@cache
def lines(game):
    """Arbitrary text, most of it close enough to a move to get past the first check."""
    piece = st.sampled_from(words(game)) | st.sampled_from(SIGNS) | st.text(st.characters(), max_size=3)
    start = st.sampled_from(["", "!", *(f"!{name}: " for name in half_played(game).setup.players)])
    verb = st.sampled_from(["", *half_played(game).table.verbs])
    rest = st.lists(st.tuples(piece, st.sampled_from([" ", " ", ""])).map("".join), max_size=5).map("".join)
    return st.builds("{}{} {}".format, start, verb, rest)


@cache
def spellings(kind, game):
    """Text that the kind of value can mostly read."""
    match kind:
        case Number():
            return st.integers(kind.low, kind.high).map(str)
        case Word() | Switch() | Name(closed=True):
            return st.sampled_from(kind.words(odd_table(game)))
        case FreeText():
            return ODD_NAMES.map(lambda name: quote(name, always=True))
        case Maybe():
            return st.just("-") | spellings(kind.kind, game)
        case ListOf():
            most = kind.least if kind.labels else kind.least + 2
            return st.lists(spellings(kind.item, game), min_size=kind.least or 1, max_size=most).map(",".join)
        case Gains():
            parts = {
                word: [spellings(each, game) for each in sort.details or [Number()]]
                for word, sort in kind.types.items()
            }
            plain = [word for word, sort in kind.types.items() if not sort.needs_details]
            return st.sampled_from(plain) | st.one_of(
                st.tuples(st.just(word), *rest).map(":".join) for word, rest in parts.items()
            )
        case Benefits():
            bundle = st.lists(spellings(kind.gains, game), min_size=1, max_size=2).map("+".join)
            benefit = st.lists(bundle, min_size=1, max_size=2).map("/".join)
            return benefit.map(lambda text: re.sub(r"\b(fans)(:\d+)?\b", r"\1:25", text))
        case Postings():
            return st.sampled_from(["1", "7", *(f"2:{quote(name)}" for name in ODD_PLAYERS)])
        case Rockers(by_name=True):
            return spellings(ROCKER_CARD, game) | ODD_NAMES.map(lambda name: quote(name, always=True))
        case Rockers():
            return st.sampled_from(["3/1/0", '0/0/1+fans:25+gear:"a b"'])
    return st.sampled_from(["7", "-", "8+5 -3", '"a b",c', "a=b", "hit:anthem"])


@given(st.text(st.characters(), max_size=12) | ODD_NAMES)
def test_quoting_gives_one_word_and_the_text_back(text):
    word = quote(text.replace("\n", ""))
    assert (split(word, SIGNS.replace("-.", "")), unquote(word)) == ([word], text.replace("\n", ""))


def values_of(verb, game):
    """Spellings for the verb's required fields, and for some of its others."""
    required = {field.name: spellings(field.kind, game) for field in verb.fields if field.required}
    optional = {field.name: spellings(field.kind, game) for field in verb.fields if not field.required}
    return st.fixed_dictionaries(required, optional=optional)


@cache
def one_of_each_verb(game):
    """For each verb: the spellings of its values, its player, and whether it is forced."""
    player = st.sampled_from([None, *ODD_PLAYERS])
    verbs = odd_table(game).verbs.values()
    return st.tuples(*(st.tuples(values_of(verb, game), player, st.booleans()) for verb in verbs))


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=12)
@given(data=st.data())
def test_every_verb_reads_back_from_its_saved_spelling(game, data):
    table = odd_table(game)
    for verb, (spelled, player, forced) in zip(table.verbs.values(), data.draw(one_of_each_verb(game)), strict=True):
        values = {name: verb.by_name[name].kind.parse(raw, Reading(table)) for name, raw in spelled.items()}
        move = replace(verb(player, **values), forced=forced)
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
    """The first 120 moves of a random game, or all of a shorter one."""
    for so_far in random_steps(game, seed):
        if len(so_far.lines) >= 120:
            break
    return so_far.but(lines=so_far.lines[:120])


def randomly_edited(game, dice):
    """The game, and what each of four changes, deletions and insertions makes of it."""
    history = [game]
    for _ in range(4):
        now = history[-1]
        last = len(now.lines)
        number = dice.choice([1, last]) if dice.random() < 0.2 else dice.randint(1, last)
        line, insert = dice.choice([(None, False), (dice.choice(now.lines), False), (dice.choice(now.lines), True)])
        with suppress(Unreadable):
            history.append(now.edit(number, line, insert=insert, force=True))
    return history


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(25))
def test_an_edited_game_replays_as_from_the_start_and_undo_restores_it(game, seed):
    history = randomly_edited(played(game, seed % 3), Random(f"{game} {seed}"))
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
