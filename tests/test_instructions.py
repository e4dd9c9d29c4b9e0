"""A receipt names every piece that the app moves, and explains a rule once to each player."""

import re
from collections import Counter
from itertools import pairwise

import pytest

from companion.app.messages import draw_receipt
from companion.conversation.mend.reports import report_change
from companion.conversation.play.board import log_entries
from companion.core.blocks import LabelledReceipt, Span, plain
from companion.core.receipts import summarize
from tests.fest.facts import mentions
from tests.random_games import steps_of

RANDOM = [*(("fest", seed) for seed in range(8)), *(("hair", seed) for seed in range(3))]
TRACKS = {"amenities": "amenities", "attendance": "attendance", "ticket": "ticket price"}
VENUES = {"1": "Venue I", "2": "Venue II", "3": "Venue III", "7": "Lucky 7"}


def said(summary, player):
    return [each.text for owner, instructions in summary.to_do() if owner == player for each in instructions]


def told(game, line, player):
    game.play(line)
    return said(summarize(game.game.entered), player)


def way(was, now, unit):
    far = abs(now - was)
    return f"{'up' if now > was else 'down'} {f'one {unit}' if far == 1 else f'{far} {unit}s'}"


def fest_pieces(was, now):
    """Yield each piece that has moved: its owner, and the words that an instruction for it must hold."""
    for fader, space in now.faders.items():
        if space != was.faders[fader]:
            yield None, f"{fader} fader", way(was.faders[fader], space, "space") if space else "start"
    if now.master != was.master:
        yield None, "master fader", way(was.master, now.master, "space") if now.master else "start"
    for genre, line in now.knobs.items():
        if line != was.knobs[genre]:
            yield None, f"{genre.replace('-', ' ').title()} knob", way(was.knobs[genre], line, "line")
    for name, card in now.objectives.items():
        if name in was.objectives and card.claims != was.objectives[name].claims:
            yield None, name.upper()
    for old, new in zip(was.players, now.players, strict=True):
        for figure, words in {"money": "money", "sponsors": "sponsor counter", "hype": "hype"}.items():
            if (value := getattr(new, figure)) != getattr(old, figure):
                yield new.name, words, "start" if (figure, value) == ("hype", 0) else value
        for track, words in TRACKS.items():
            if new.steps[track] != old.steps[track]:
                yield new.name, words, way(old.steps[track], new.steps[track], "step")
        others = {"slots": "top time slots", "mud": "mud", "hand": "hand", "artists": "artist", "projects": "project"}
        yield from ((new.name, words) for key, words in others.items() if getattr(new, key) != getattr(old, key))
        if new.constructions != old.constructions:
            yield new.name, "construction", "venue"
        if len(new.boards) != len(old.boards):
            yield new.name, "stage", "lineup board"


def hair_pieces(was, now):
    for place, stacks in now.flyers.items():
        if stacks != was.flyers[place]:
            yield None, "Flyers?", VENUES[place]
    if now.boosts != was.boosts:
        yield None, "Boost tokens?"
    if now.start != was.start:
        yield None, "Guitar", now.bands[now.start].name
    for old, new in zip(was.bands, now.bands, strict=True):
        for knob in ("Awesome", "Fans", "Volume"):
            if (value := getattr(new, knob.lower())) != getattr(old, knob.lower()):
                yield new.name, knob, value
        for rating, space in new.picks.items():
            if space != old.picks[rating]:
                yield new.name, rating.upper(), space or "off"
        tokens = {"groupies": "Groupies?", "stickers": "Sticker", "emergency": "Emergency Call", "kickass": "Kick Ass"}
        yield from ((new.name, words) for key, words in tokens.items() if getattr(new, key) != getattr(old, key))
        gear = Counter(new.gear)
        gear.subtract(old.gear)
        yield from ((new.name, token.replace("-", " ").title()) for token, count in gear.items() if count)
        if new.drama != old.drama and now.round == was.round:
            yield new.name, "Drama cards?"
        if len(new.songs) != len(old.songs):
            yield new.name, "B-Side|Rockin'|Hit!"


def check_pieces(game, before, after, summary):
    pieces = list((fest_pieces if game == "fest" else hair_pieces)(before.table.state, after.table.state))
    for owner, *words in pieces:
        pattern = ".*".join(rf"(?<!\w)(?:{word})(?!\w)" for word in words)
        assert any(re.search(pattern, text) for text in said(summary, owner or summary.mover)), (owner, words, summary)
    return len(pieces)


@pytest.mark.parametrize(("game", "seed"), RANDOM)
def test_a_receipt_names_every_piece_that_moves_and_where_to(game, seed):
    steps = pairwise(steps_of(game, seed))
    assert sum(check_pieces(game, before, after, summarize(after.entered)) for before, after in steps) > 20


@pytest.mark.parametrize(("game", "seed"), [("fest", 0), ("fest", 3), ("hair", 0)])
def test_an_undo_names_every_piece_that_moves_back(game, seed):
    steps = [(each, each.undo()) for each in steps_of(game, seed)[1:]]
    assert sum(check_pieces(game, *pair, report_change(*pair).effect) for pair in steps) > 20


def test_a_knob_that_turns_between_two_numbers_is_named(fest):
    game = fest("set knobs.punk 1; set hype 2")  # the next line has the same volume, 2
    assert told(game, "book punk cost=2 hype=1 stars=1 slot=1", "Janis")[:4] == [
        "Pay 4 and take 3: move your money to 19.",
        "Lay the Punk artist on slot 1 of your 1-star lineup board, cost side down.",
        "Turn the Punk knob up one line.",
        "Move your hype to 3.",
    ]


def test_an_undone_sale_brings_the_cards_back(fest):
    game = fest("set hand 3", "sell 3").game
    assert any(mentions(text, "cards", 3, "hand") for text in said(report_change(game, game.undo()).effect, "Janis"))


def test_undone_gear_goes_back_where_it_was_and_lost_gear_to_the_bag(hair):
    scrap = hair("Axl: gain gear:Roadie")
    undone = report_change(scrap.game, scrap.game.undo()).effect
    assert said(undone, "Axl") == ["Put Roadie back where you took it from."]
    assert told(scrap, "Axl: lose gear:Roadie", "Axl")[0] == "Return Roadie to the bag."


def test_an_undone_six_returns_its_drama_card_unseen(hair):
    game = hair("Axl: gain drama").game
    assert mentions(said(report_change(game, game.undo()).effect, "Axl")[0], "Drama card", "unseen", "back")


def test_an_undo_says_which_phase_it_is(hair):
    game = hair("set phase drama", "next").game
    assert report_change(game, game.undo()).effect.news == ("Back in the Drama phase",)


@pytest.mark.parametrize(("game", "seed"), RANDOM)
def test_no_rule_is_explained_twice_to_one_player(game, seed):
    played = steps_of(game, seed)[-1]
    explained = Counter(each for receipt in played.replay.receipts for each in receipt.explained.items())
    assert set(explained.values()) == {1}
    assert {player for player, _ in explained} == set(played.setup.players)


@pytest.mark.parametrize(("game", "seeds"), [("fest", 24), ("hair", 9)])
def test_every_rule_is_explained_in_some_game_and_fits_a_line(game, seeds):
    games = [steps_of(game, seed)[-1] for seed in range(seeds)]
    rules = {rule for each in games for receipt in each.replay.receipts for rule in receipt.explained.values()}
    assert rules == set(games[0].rules.explanations.values())
    assert max(map(len, rules)) <= 70


def test_a_rule_is_explained_to_each_player_and_again_after_an_undo(hair):
    game = hair("set phase dice", "practice 6")
    (rule,) = summarize(game.game.entered).rules_for("Axl")
    assert mentions(rule, 6, "Drama card") and summarize(game.game.entered).rules_for("Lita") == []
    assert game.game.undo().enter(["practice 6"]).entered[0].explained == {"Axl": rule}
    game.play("practice 6")
    assert game.game.entered[0].explained == {"Lita": rule}


def test_the_log_tells_like_moves_apart_by_their_figures(hair):
    game = hair("Axl: gain boosts:3", "Axl: boost fans:25", "Axl: boost fans:25", "Axl: boost volume:2").game
    lines = [plain(entry.item(game.setup.players).label) for entry in log_entries(game, 1)]
    assert mentions(lines[0], 0, 25) and mentions(lines[1], 25, 50) and mentions(lines[2], "Volume", 2, 4)


@pytest.mark.parametrize(("game", "seed"), [("fest", 3), ("hair", 2)])
def test_every_receipt_of_the_largest_table_fits_a_third_of_a_small_terminal(game, seed):
    played = steps_of(game, seed)[-1]
    for receipt in played.replay.receipts:
        lines = draw_receipt(LabelledReceipt(Span("✓"), summarize([receipt])), played.setup.players, 78, 8)
        assert len(lines) <= 8 and max(line.cell_length for line in lines) <= 78, "\n".join(map(str, lines))


@pytest.mark.parametrize(
    ("line", "market"),
    [("collect", "artist"), ("stage 1", "construction"), ("build wc 5", "construction"), ("sell 0", "project")],
)
def test_an_undo_empties_what_its_move_refilled(fest, line, market):
    before = fest(line).game
    (chore,) = report_change(before, before.undo()).effect.chores
    assert mentions(chore, f"{market} market", "back")
