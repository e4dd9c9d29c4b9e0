"""The project fader's actions: complete a project, sell projects."""

from companion.core.receipts import NamedTile
from companion.core.table import check_room
from companion.core.text.english import capital, counted, listed, printed_name
from companion.core.text.matching import fold
from companion.core.text.user_text import cited
from companion.fest import ledger, rulebook, score_text, turn
from companion.fest.benefits import grant
from companion.fest.refresh import refill_market
from companion.fest.requirements import unmet_requirements
from companion.fest.rulebook import DISCARD_PRICE, SALE_PRICE, say_tile
from companion.fest.setup import need_setup
from companion.fest.state import Play, Player


def price_for(player: Player, category: str, cost: int = 0, fee: int = 0) -> int:
    """Return a project's total price for `player`. With no `cost` or `fee`, that is the repeat-category surcharge."""
    return rulebook.project_price(cost, fee, _completed_in(player, category))


def _completed_in(player: Player, category: str) -> int:
    return [fold(done) for done in player.projects].count(fold(category))


def project(play: Play) -> None:
    """Pay for a project from the market or from the hand, and take its benefits."""
    move, player = play.move, play.state.players[play.seat]
    category, cost, fee = move["category"], move["cost"], move["fee"]
    play.headline(f"{play.name} completed {say_tile(f'{printed_name(category)} project', move['name'])}")
    play.receipt.proposal = f"Complete this {printed_name(category)} project"
    turn.begin(play)
    if move["hand"]:
        _take_from_hand(play, player)
    if gaps := unmet_requirements(play.box, player, move["needs"]):
        play.breach("requirements", f"This project needs {listed(gaps)}.", "Complete another project")
    check_room(player.projects, "projects for one player")
    same_category, working = _completed_in(player, category), ""
    if fee or same_category:
        working = rulebook.project_working(cost, fee, same_category)
        play.note(capital(working))
    ledger.pay(play, rulebook.project_price(cost, fee, same_category), "this project", working, why="project")
    if play.is_new:
        played = (name for each in play.state.players for name in each.projects)
        play.add_surprises(score_text.likely_typos([category], played))
        if score_text.why_invalid_category(category):
            play.add_surprises([f"{cited(category)} does not look like the name of one category."])
    player.projects += (category,)
    play.place("projects", printed_name(category))
    play.explain("project")
    play.receipt.named_tiles.append(NamedTile("category", category, "-"))
    grant(play, move["gives"], "project's benefit")
    if not move["hand"]:
        refill_market(play)


def _take_from_hand(play: Play, player: Player) -> None:
    if play.move["fee"]:
        gap = "A project from the hand has no market space to pay for."
        play.breach("projects", gap, "Take it from the hand or from the market", "Leave out fee or hand.")
    if not player.hand:
        play.breach("projects", f"{play.name} has no project in hand.", "Complete one from the market")
    ledger.add(play, player, "hand", -1, ledger.COMPLETED)


def sell(play: Play) -> None:
    """Take a project from the market for its position's fee, discard projects for money, and let the others discard."""
    state, player = play.state, play.state.players[play.seat]
    play.headline(f"{play.name} took a project and sold {play.move['count'] or 'none'}")
    turn.begin(play)
    ledger.pay(play, play.move["fee"], "taking that project", "its market space", why="market space")
    ledger.add(play, player, "hand", 1, ledger.TAKEN)
    _discard(play, SALE_PRICE)
    play.explain("sale")
    seats = len(state.players)
    state.may_discard = tuple((play.seat + step) % seats for step in range(1, seats))
    refill_market(play)
    if holding := [state.players[seat].name for seat in state.may_discard if state.players[seat].hand]:
        play.note(f"{listed(holding)} may sell projects for {DISCARD_PRICE} money each", "tip")


def discard(play: Play) -> None:
    """Discard projects for money after another player's sale."""
    need_setup(play)
    count = play.move["count"]
    play.headline(f"{play.name} sold {counted(count, 'project') if count else 'no projects'}")
    if play.seat not in play.state.may_discard:
        gap = f"{play.name} may discard only once, right after another player's sale."
        play.breach("selling", gap, "Sell projects on your own turn")
    play.state.may_discard = tuple(seat for seat in play.state.may_discard if seat != play.seat)
    _discard(play, DISCARD_PRICE)


def _discard(play: Play, price_each: int) -> None:
    count, player = play.move["count"], play.state.players[play.seat]
    if count > player.hand:
        gap = f"{player.name} has {counted(player.hand, 'project')} to discard, not {count}."
        play.breach("selling", gap, f"Discard {player.hand} or fewer")
    ledger.earn(play, player, count * price_each, "sale")
    ledger.add(play, player, "hand", -count, ledger.SOLD)
