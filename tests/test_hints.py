"""On random games, every offer can be taken, and its hint is what its move then does to the books."""

import re
from collections import Counter

import pytest

from companion.core.errors import Ambiguous
from companion.core.moves import Move
from companion.core.replay import apply, is_legal
from companion.fest import moves as fest_moves
from companion.forms.fields import layout_of, question_of
from companion.games import GAMES
from companion.hair import dice_moves
from companion.hair import moves as hair_moves
from tests.random_games import CATEGORIES, steps_of


def made(table, move):
    """The receipt and the table after a move, which the rules must accept."""
    after = table.copy()
    try:
        receipt = apply(after, move)
    except Ambiguous:
        assert move.verb.name == "book", move
        return None, None
    assert not receipt.breaches, (str(move), receipt.breaches)
    return receipt, after


def offers(table, move, field):
    """Each option of a field that is not barred, with the move that it makes."""
    options = question_of(move.verb.by_name[field]).offer(table, move)
    return [(option, move.but(**option.value)) for option in options if not option.is_barred]


def on_button(table, move):
    """The price on the button of a move's card."""
    button = layout_of(move.verb).button(table, move)
    return figure(r"for (\d+)", button) - figure(r"get (\d+)", button)


def menu_moves(table):
    options = GAMES[table.rules.game].menus().what_now(table, ()).options
    return [(option, option.value) for option in options if isinstance(option.value, Move)]


def said(receipt):
    return " · ".join([receipt.headline, *(note.text for note in receipt.notes)])


def figure(pattern, text, otherwise=0):
    found = re.search(pattern, text)
    return int(found[1]) if found else otherwise


def owed(table, seat, kind):
    return sum(each.count for each in table.state.owed if (each.seat, each.kind) == (seat, kind))


def test_flyers_at_lucky_7_count_in_a_dies_hint(hair):
    players = ("Axl", "Lita", "Joan", "Ozzy")
    game = hair(*(f"{name}: band 4 4 4" for name in players), "set flyers.7 Axl,Axl", players=players)
    hints = [option.hint for option, _ in offers(game.game.table, dice_moves.PARTY("Axl"), "die")]
    assert hints == ["5 Boosts"] * 3 + ["6 Boosts"] * 2 + ["6 Boosts +Drama"]  # 2 or 3, the first space, two Flyers


def test_gear_and_a_tucked_card_count_in_a_dies_hint(hair):
    game = hair(*(f"{name}: band 4 4 4" for name in ("Axl", "Lita", "Joan")), "Axl: set gear synergy", "tuck practice")
    hints = [option.hint for option, _ in offers(game.game.table, dice_moves.PRACTICE("Axl"), "die")]
    assert (hints[0], hints[5]) == ("+5 Volume +Drama", "+7 Volume +Drama ×2")


@pytest.mark.parametrize(("values", "spends"), [({}, [0, 2, 4]), ({"fee": 2}, [0, 2])])
def test_a_result_only_show_offers_the_volume_that_the_band_has(hair, values, spends):
    game = hair(*(f"{name}: band 4 4 4" for name in ("Axl", "Lita", "Joan")), "Axl: set volume 5")
    move = dice_moves.SHOW("Axl", card="1", die=3, **values)
    assert [option.value["spend"] for option, _ in offers(game.game.table, move, "spend")] == spends


def check_die(table, option, move):
    seat = table.seat_of(move.player)
    is_by_hand = move.values.get("card") in ("1", "2", "3")
    if move.verb.name == "gear":
        move = move.but(name="van")
    receipt, after = made(table, move.but(result="rocked") if is_by_hand else move)
    was, now = table.state.bands[seat], after.state.bands[seat]
    drama = re.search(r" ?\+Drama(?: ×(\d+))?$", option.hint)
    assert now.drama - was.drama == (int(drama[1] or 1) if drama else 0)
    hint = option.hint.removesuffix(drama[0] if drama else "")
    if move.verb.name in ("practice", "print", "party", "gear"):
        assert figure(r"\+(\d+) Volume", hint) == now.volume - was.volume
        assert figure(r"\+(\d+) Awesome", hint) == now.awesome - was.awesome
        assert figure(r"(\d+) Flyer", hint) == owed(after, seat, "flyers")
        assert sum(map(int, re.findall(r"(\d+) Boost", hint))) == owed(after, seat, "boosts")
    elif move.verb.name == "song":
        assert hint == {"b-side": "B-Side", "rockin": "Rockin'", "hit": "Hit!"}[now.songs[-1].quality]
    elif is_by_hand:
        assert re.fullmatch(r"(\+\d Boosts?)?", hint)
    else:
        assert f"{was.name} {hint} at" in said(receipt)


def check_spends(table, move):
    """Each amount can be paid, earns its hint, and is the least that does."""
    is_by_hand = move.values.get("card") in ("1", "2", "3")
    for option, spent in offers(table, move, "spend"):
        receipt, _ = made(table, spent.but(result="rocked") if is_by_hand else spent)
        if not is_by_hand:
            assert option.hint.lower() in said(receipt).lower()
            assert not spent["spend"] or made(table, spent.but(spend=spent["spend"] - 2))[0].outcome != option.hint


def check_placement(table, move, turn):
    dice_of_each = []
    if move.verb.name != "show":
        dice_of_each.append(offers(table, move, "die"))
    else:
        for option, show in offers(table, move, "card"):
            if show["card"] in ("bourbon-bar", "spacewood"):  # the random box knows only the rulebook's part of these
                continue
            dice = offers(table, show, "die")
            receipt, _ = made(table, show.but(die=dice[0][1]["die"], result="rocked"))
            assert figure(r"pay (\d+)", option.hint) == figure(r"Volume −(\d+) \(the To Play", said(receipt))
            assert ("Groupie" in option.hint) == ("Groupies −1" in said(receipt))
            dice_of_each.append(dice)
    for dice in dice_of_each:
        for option, placed in dice:
            check_die(table, option, placed)
        _, placed = dice[turn % len(dice)]
        if "spend" in move.verb.by_name:
            check_spends(table, placed)
        if move.verb.name != "gear" and placed.values.get("card") not in ("1", "2", "3"):
            for _, using in offers(table, placed, "use"):
                made(table, using)


def check_raise(table, move):
    seat = table.seat_of(move.player)
    for first, with_rock in offers(table, move, "rock"):
        for second, with_hotness in offers(table, with_rock, "hotness"):
            for third, whole in offers(table, with_hotness, "songwriting"):
                picks = made(table, whole)[1].state.bands[seat].picks.values()
                assert [first.hint, second.hint, third.hint] == [f"rating {(each + 1) // 2}" for each in picks]


@pytest.mark.parametrize("seed", range(3), ids=["2 players", "3 players", "4 players"])
def test_hair_bands_offers_agree_with_their_moves(seed):
    seen = Counter()
    for turn, game in enumerate(steps_of("hair", seed)):
        table = game.table
        for option, move in menu_moves(table):
            seen[move.verb.name] += 1
            if move.verb in dice_moves.PLACEMENTS:
                if turn % 2:
                    check_placement(table, move, turn)
            elif move.verb.name == "raise":
                check_raise(table, move)
            elif move.verb.name == "manager":
                for _, paid in offers(table, move, "fee"):
                    made(table, paid)
            elif move.verb.name not in ("band", "album", "talent", "hire", "deal"):
                receipt, _ = made(table, move)
                if move.verb.name == "beast":
                    assert option.hint == "get 3 Awesome"
                    assert "Awesome +3 " in said(receipt)
        for _, move in offers(table, hair_moves.UNPOST("Axl"), "place") if turn % 10 == 0 else ():
            made(table, move)
    assert {"gear", "practice", "print", "party", "song", "show", "post", "take", "next"} <= set(seen)


def money_for(receipt, *whys):
    """How far the mover's money went for these reasons."""
    own = [each for each in receipt.changes if (each.player, each.figure) == (receipt.move.player, "money")]
    return sum(each.after - each.before for each in own if each.why in whys)


def paid(receipt):
    return -money_for(receipt, "construction", "artist", "project")


def check_booking(table, move, turn):
    genres = offers(table, move, "genre")
    genre, move = genres[turn % len(genres)]
    costs = [(None, move)] if move["free"] else offers(table, move, "cost")
    for cost, priced in (costs[-1], costs[len(costs) // 2]) if costs else ():
        for _, sized in offers(table, priced.but(hype=1), "stars"):
            for slot, whole in offers(table, sized, "slot"):
                receipt, _ = made(table, whole)
                assert f"hype 1 × {figure(r'×([0-9]+)', slot.hint)}" in said(receipt)
                if cost:
                    assert paid(receipt) == on_button(table, priced)
                    assert paid(receipt) == whole["cost"] * figure(r"×(.+)", genre.hint)


def check_project(table, move, turn):
    """A project's price is settled by two answers, so a cost need only be payable from some market position."""
    costs = offers(table, move.but(category=CATEGORIES[turn % len(CATEGORIES)].title()), "cost")
    for _, priced in (costs[-1], costs[len(costs) // 2]) if costs else ():
        sources = [each for each in offers(table, priced, "fee") if is_legal(table, each[1])]  # as the form does
        assert sources
        for _, whole in sources:
            receipt, _ = made(table, whole)
            assert paid(receipt) == on_button(table, whole)


@pytest.mark.parametrize("seed", range(8))
def test_fest_seasons_offers_agree_with_their_moves(seed):
    for turn, game in enumerate(steps_of("fest", seed)):
        table = game.table
        for option, move in menu_moves(table):
            verb = move.verb
            if verb is fest_moves.BOOK:
                check_booking(table, move, turn)
            elif verb is fest_moves.PROJECT:
                check_project(table, move, turn)
            elif verb is fest_moves.BUILD and not move["free"]:
                for _, dearest in offers(table, move.but(category="wc"), "cost")[-1:]:
                    assert paid(made(table, dearest)[0]) == on_button(table, dearest)
            elif verb is fest_moves.SELL:
                for count, whole in offers(table, move, "count"):
                    assert money_for(made(table, whole)[0], "sale") == figure(r"(\d+)", count.hint)
            elif verb is fest_moves.CLAIM:
                for claim, whole in offers(table, move, "id"):
                    assert f"place, {claim.hint}" in made(table, whole)[0].headline
            elif verb.name in ("collect", "discard", "skip"):
                why = {"collect": "collected", "discard": "sale", "skip": "ticket price"}[verb.name]
                assert money_for(made(table, move)[0], why) == figure(r"(\d+)", option.hint), str(move)
            elif move.is_complete:
                made(table, move)


@pytest.mark.parametrize(("money", "hint"), [(20, "get 6"), (48, "get 2")])
def test_collecting_counts_the_faders_benefit_and_the_limit(fest, money, hint):
    """Attendance 3 climbs to 4 on the fader's first space, and the ticket price is 2."""
    rows = {"faders.3.artist": "attendance - -", "tracks.attendance.benefits": "- - - - - - - -"}
    game = fest(f"set money {money}; set attendance 2", rows=rows)
    assert [option.hint for option, move in menu_moves(game.game.table) if move.verb.name == "collect"] == [hint]
