"""The sums that a player does while waiting. They give no advice, and tell nothing of anyone else's score."""

from companion.core.errors import Missing
from companion.core.plans import Sums
from companion.core.replay import attempt
from companion.core.text.english import capital, counted, listed, printed_name
from companion.fest import measures, money, moves, sums, turn
from companion.fest.forms.offers import open_slots, ready
from companion.fest.names import genre_name, say_step
from companion.fest.projects import completed_in
from companion.fest.state import Player, Table, fader_length, volume_if_known

_NOT_KNOWN = "not known yet"


def glance(table: Table, seat: int) -> list[Sums]:
    """`table` is one on which it is the player's turn."""
    player = table.state.players[seat]
    headings = [
        _artists(table, player),
        _projects(table, player),
        _income(table, player),
        _lowest_track(table, player),
        _objectives(table, seat),
    ]
    return [heading for heading in headings if heading.items]


def _artists(table: Table, player: Player) -> Sums:
    """The fader's benefit comes before the price."""
    in_hand, player = player.money, ready(table, moves.BOOK(player.name))
    purse = f"{in_hand} money" + (f" and the fader's {player.money - in_hand}" if player.money != in_hand else "")
    items = []
    for genre in table.setup.genres:
        volume = volume_if_known(table, genre)
        items.append(f"{genre_name(genre)} {sums.dearest_artist(player.money, volume) if volume else '?'}")
    if not open_slots(player):
        items.append("but no free slot")
    return Sums("Dearest artist", tuple(items), f"The highest printed cost within {purse}")


def _projects(table: Table, player: Player) -> Sums:
    items = [
        f"{printed_name(category)} +{sums.project_price(0, 0, completed_in(player, category))}"
        for category in moves.CATEGORY.known(table)
        if completed_in(player, category)
    ]
    items.append("any other +0" if items else "every category +0")
    return Sums("Project prices", tuple(items), "On top of the card's cost and its market position")


def _income(table: Table, player: Player) -> Sums:
    collecting = attempt(table, moves.COLLECT(player.name))
    items = [f"Collect {_NOT_KNOWN if collecting.error else f'+{money.earned(collecting, player.name)}'}"]
    if player.name in collecting.lost:
        items[0] += f" (it stops at {sums.MONEY_CAP})"
    for fader in sums.FADERS:
        try:
            pays = f"+{turn.income(table.box, player, fader)}"
        except Missing:
            pays = _NOT_KNOWN
        length = fader_length(table, fader)
        when = f" in {counted(max(1, length - table.state.faders[fader]), 'move')}" if length else ""
        items.append(f"{fader} refresh {pays}{when}")
    return Sums("Income", tuple(items))


def _lowest_track(table: Table, player: Player) -> Sums:
    """By VP where the box knows all three, and otherwise by steps."""
    steps = {label: getattr(player, track) for track, label in sums.TRACKS.items()}
    vp = {label: table.box.known(("tracks", track, "vp")).at(steps[label]) for track, label in sums.TRACKS.items()}
    is_known = None not in vp.values()
    figures = vp if is_known else steps
    least = min(figures.values())
    lowest = [label for label, figure in figures.items() if figure == least]
    ahead = min((label for label in figures if label not in lowest), key=figures.__getitem__, default=None)
    items = [f"{capital(listed(lowest))}: {f'{least} VP' if is_known else say_step(least)}"]
    if ahead is None:
        items.append("all three are level")
    elif is_known:
        items.append(f"holds back {figures[ahead] - least} VP, since {ahead} would score {figures[ahead]}")
    else:
        items.append(f"{counted(figures[ahead] - least, 'step')} behind {ahead}")
    return Sums("Lowest track", tuple(items))


def _objectives(table: Table, seat: int) -> Sums:
    items = []
    for name, card in table.state.objectives.items():
        if measures.is_measured(table, card) and measures.is_open_to(card, seat):
            has = measures.progress(table, card, seat)
            items.append(f"{printed_name(name)}: {_NOT_KNOWN if has is None else f'has {has}'}")
    return Sums("Objectives", tuple(items))
