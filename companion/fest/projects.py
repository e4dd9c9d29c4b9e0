"""The project fader's actions: complete a project, sell projects."""

from companion.core.receipts import NamedTile
from companion.core.table import check_room
from companion.core.text.english import capital, counted, listed, printed_name
from companion.core.text.matching import fold
from companion.fest import ledger, rulebook, score_text, turn
from companion.fest.benefits import grant
from companion.fest.requirements import unmet
from companion.fest.rulebook import say_tile
from companion.fest.state import Play, Player, need_setup


def completed_in(player: Player, category: str) -> int:
    """How many projects of the category the player has completed."""
    return [fold(done) for done in player.projects].count(fold(category))


def project(play: Play) -> None:
    move, player = play.move, play.state.players[play.seat]
    category = move["category"]
    play.headline(f"{play.name} completed {say_tile(f'{printed_name(category)} project', move['name'])}")
    turn.begin(play, "project")
    if move["hand"]:
        _take_from_hand(play, player)
    if gaps := unmet(play.box, player, move["needs"]):
        play.breach("requirements", f"This project needs {listed(gaps)}.", "Complete another project")
    check_room(player.projects, "projects for one player")
    _pay(play, move["cost"], move["fee"], completed_in(player, category))
    if play.is_new:
        played = (name for each in play.state.players for name in each.projects)
        play.add_surprises([*score_text.slips([category], played), *score_text.doubt_about(category)])
    player.projects += (category,)
    play.receipt.named_tiles.append(NamedTile("category", category, "-"))
    grant(play, move["gives"], source="benefit")
    if not move["hand"]:
        play.chore(turn.REFILLS["project"])


def _take_from_hand(play: Play, player: Player) -> None:
    if play.move["fee"]:
        gap = "A project from the hand has no market position to pay for."
        play.breach("projects", gap, "Take it from the hand or from the market", "Leave out fee or hand.")
    if not player.hand:
        play.breach("projects", f"{play.name} has no project in hand.", "Complete one from the market")
    ledger.add_to_hand(play, player, -1, "completed")


def _pay(play: Play, cost: int, fee: int, same_category: int) -> None:
    working = ""
    if fee or same_category:
        working = rulebook.project_working(cost, fee, same_category)
        play.note(capital(working))
    ledger.pay(play, rulebook.project_price(cost, fee, same_category), "this project", working, why="project")


def sell(play: Play) -> None:
    """Pay the fee, take one card, then discard."""
    state, player = play.state, play.state.players[play.seat]
    play.headline(f"{play.name} took a project and sold {play.move['count'] or 'none'}")
    turn.begin(play, "project")
    ledger.pay(play, play.move["fee"], "taking that project", "its position", why="position")
    ledger.add_to_hand(play, player, 1, "taken")
    _discard(play, player, rulebook.SALE_PRICE)
    seats = len(state.players)
    state.may_discard = tuple((play.seat + step) % seats for step in range(1, seats))
    play.chore(turn.REFILLS["project"])
    if holding := [state.players[seat].name for seat in state.may_discard if state.players[seat].hand]:
        play.note(f"{listed(holding)} may discard projects for {rulebook.DISCARD_PRICE} each", "tip")


def discard(play: Play) -> None:
    need_setup(play)
    count = play.move["count"]
    play.headline(f"{play.name} discarded {counted(count, 'project') if count else 'no projects'}")
    if play.seat not in play.state.may_discard:
        gap = f"{play.name} may discard only once, right after another player's sale."
        play.breach("selling", gap, "Sell projects on your own turn")
    play.state.may_discard = tuple(seat for seat in play.state.may_discard if seat != play.seat)
    _discard(play, play.state.players[play.seat], rulebook.DISCARD_PRICE)


def _discard(play: Play, player: Player, price_each: int) -> None:
    count = play.move["count"]
    if count > player.hand:
        gap = f"{player.name} has {counted(player.hand, 'project')} to discard, not {count}."
        play.breach("selling", gap, f"Discard {player.hand} or fewer")
    ledger.earn(play, player, count * price_each, "sale")
    ledger.add_to_hand(play, player, -count, "sold")
