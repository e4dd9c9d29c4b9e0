"""The project fader's actions: complete a project, sell projects."""

from companion.core.limits import held
from companion.core.table import check_room
from companion.core.text.english import counted, listed
from companion.core.text.matching import fold
from companion.fest import categories, money, sums, turn
from companion.fest.benefits import grant
from companion.fest.requirements import unmet
from companion.fest.state import Play, Player, need_setup

_REFILL = "slide the projects along and refill the market"


def completed_in(player: Player, category: str) -> int:
    return sum(fold(done) == fold(category) for done in player.projects)


def project(play: Play) -> None:
    turn.begin(play, "project")
    move, player = play.move, play.state.players[play.seat]
    category, fee = move["category"], move["fee"]
    if move["hand"]:
        if fee:
            play.breach("projects", "A project from the hand has no fee.", "Leave out fee or hand")
        if not player.hand:
            play.breach("projects", f"{play.name} has no project in hand.", "Complete one from the market")
        player.hand = held(player.hand - 1)
    if gaps := unmet(play.box, player, move["needs"]):
        play.breach("requirements", f"This project needs {listed(gaps)}.", "Complete another project")
    check_room(player.projects, "projects for one player")
    same = completed_in(player, category)
    working = sums.project_working(move["cost"], fee, same) if fee or same else ""
    money.pay(play, sums.project_price(move["cost"], fee, same), "this project", working)
    if play.is_new:
        played = (name for each in play.state.players for name in each.projects)
        play.add_surprises([*categories.slips([category], played), *categories.doubt_about(category)])
    player.projects += (category,)
    play.receipt.named_tiles.append(("category", category, "-"))
    play.note(f"{play.name} completes {move['name'] or 'a project'} ({category})")
    grant(play, move["gives"])
    if not move["hand"]:
        play.chore(_REFILL)


def sell(play: Play) -> None:
    """Pay the fee, take one card, then discard."""
    turn.begin(play, "project")
    player = play.state.players[play.seat]
    money.pay(play, play.move["fee"], "taking that project", "its position")
    player.hand = held(player.hand + 1)
    _discard(play, player, sums.SALE_PRICE)
    seats = len(play.state.players)
    play.state.may_discard = tuple((play.seat + step) % seats for step in range(1, seats))
    play.chore(f"the others may discard projects for {sums.DISCARD_PRICE} each; {_REFILL}")


def discard(play: Play) -> None:
    need_setup(play)
    if play.seat not in play.state.may_discard:
        gap = f"{play.name} may discard only once, right after another player's sale."
        play.breach("selling", gap, "Sell projects on your own turn")
    play.state.may_discard = tuple(seat for seat in play.state.may_discard if seat != play.seat)
    _discard(play, play.state.players[play.seat], sums.DISCARD_PRICE)


def _discard(play: Play, player: Player, each: int) -> None:
    count = play.move["count"]
    if count > player.hand:
        gap = f"{player.name} has {counted(player.hand, 'project')} to discard, not {count}."
        play.breach("selling", gap, f"Discard {player.hand} or fewer")
    player.hand = held(player.hand - count)
    if count:
        money.earn(play, player, count * each, f"{counted(count, 'project')} × {each}")
    else:
        play.receipt.outcome = "+0"
    play.note(f"{player.hand} left in {player.name}'s hand")
