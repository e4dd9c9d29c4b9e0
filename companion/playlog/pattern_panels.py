"""How the games go, as people read it. `title` is the game's."""

from collections.abc import Callable, Sequence

from companion.core.text.english import ordinal
from companion.core.text.panels import Bar, Panel
from companion.core.text.text_table import TextTable
from companion.hair.deal import REQUIREMENTS
from companion.playlog.patterns import Deal, Length, Manager, Requirement, Seats, Source


def seat_panels(title: str, tables: Sequence[Seats]) -> list[Panel]:
    """Games whose turn order is known are kept apart from the others."""
    even = "The line marks an even share."
    panels = [
        _seats_panel(
            f"{title}: wins by seat", [each for each in tables if each.turn_order], f"The 1st seat began. {even}"
        ),
        _seats_panel(
            f"{title}: wins by order of entry",
            [each for each in tables if not each.turn_order],
            f"Names entered only for the scoring may not be in turn order. {even}",
        ),
    ]
    return [panel for panel in panels if panel.plays]


def _seats_panel(heading: str, tables: Sequence[Seats], note: str) -> Panel:
    rows: list[tuple[str, ...]] = []
    row_plays, bars = [], []
    for players, _, plays, wins_by_seat in tables:
        for seat, wins in enumerate(wins_by_seat, 1):
            size = f"{players} players" if seat == 1 else ""
            rows.append((size, ordinal(seat), str(plays), str(wins), f"{wins / plays:.0%}", f"{1 / players:.0%}"))
            row_plays.append(plays)
            bars.append(Bar(wins / plays, 1 / players))
    table = TextTable(heading, ("Table", "Seat", "Plays", "Wins", "Win rate", "Even"), rows, left=2)
    return Panel(table, sum(each.plays for each in tables), row_plays, bars, note)


def length_panels(title: str, rounds: Sequence[Length], minutes: Sequence[Length]) -> list[Panel]:
    no_rounds = "No game was kept turn by turn to its end."
    no_time = "No game was kept turn by turn at the table, for ten minutes or more."
    return [
        _length_panel(f"{title}: rounds", rounds, "{:g}".format, no_rounds),
        _length_panel(f"{title}: playing time", minutes, _say_minutes, no_time),
    ]


def _say_minutes(minutes: float) -> str:
    hours, rest = divmod(round(minutes), 60)
    return f"{hours} h {rest:02} min" if hours else f"{rest} min"


def _length_panel(heading: str, lengths: Sequence[Length], say: Callable[[float], str], if_none: str) -> Panel:
    rows = [
        (f"{each.players} players", str(each.plays), *map(say, (each.least, each.most, each.median)))
        for each in lengths
    ]
    table = TextTable(heading, ("Table", "Plays", "Shortest", "Longest", "Median"), rows)
    longest = max((each.median for each in lengths), default=1)
    row_plays, bars = [each.plays for each in lengths], [Bar(each.median / longest) for each in lengths]
    return Panel(table, sum(row_plays), row_plays, bars if len(bars) > 1 else (), "" if rows else if_none)


def sources_panel(title: str, sources: Sequence[Source]) -> Panel:
    gained = sum(max(0, each.winners) for each in sources) or 1
    most = max([1, *(max(each.winners, each.others or 0) for each in sources)])
    rows: list[tuple[str, ...]] = []
    bars = []
    for category, _, winners, others in sources:
        against = ("-", "-") if others is None else (f"{others:z.1f}", f"{winners - others:+z.1f}")
        share = f"{winners / gained:.0%}" if winners > 0 else "-"
        rows.append((category.capitalize(), f"{winners:z.1f}", share, *against))
        bars.append(Bar(winners / most, None if others is None else others / most))
    table = TextTable(
        f"{title}: where winners get their points", ("Category", "Winners", "Share", "Others", "Edge"), rows
    )
    note = "Mean VP. The bar is the winners', and the line marks the others'." if rows else "No result has categories."
    return Panel(table, sources[0].plays if sources else 0, bars=bars, note=note)


def requirements_panel(title: str, requirements: Sequence[Requirement]) -> Panel:
    rows: list[tuple[str, ...]] = []
    bars = []
    for name, plays, winners, others, other_bands in requirements:
        own, theirs = winners / plays, others / max(1, other_bands)
        rows.append((REQUIREMENTS[name], f"{winners} of {plays}", f"{own:.0%}", f"{theirs:.0%}"))
        bars.append(Bar(own, theirs))
    table = TextTable(f"{title}: requirements that win", ("Requirement", "Met by", "Winners", "Others"), rows)
    note = "The bar is the winners', and the line marks the other bands'." if rows else "No band has signed yet."
    return Panel(table, requirements[0].plays if requirements else 0, bars=bars, note=note)


def deals_panel(title: str, deals: Sequence[Deal]) -> Panel:
    plays = sum(deal.wins for deal in deals)
    rows: list[tuple[str, ...]] = [
        (" + ".join(REQUIREMENTS[name] for name in met), str(wins), f"{wins / plays:.0%}") for met, wins in deals
    ]
    table = TextTable(f"{title}: ways to the Record Deal", ("Signed with", "Wins", "Share"), rows)
    return Panel(table, plays, bars=[Bar(deal.wins / plays) for deal in deals])


def managers_panel(title: str, plays: int, managers: Sequence[Manager]) -> Panel:
    rows: list[tuple[str, ...]] = [
        (each.name, str(each.plays), str(each.wins), f"{each.wins / each.plays:.0%}") for each in managers
    ]
    table = TextTable(f"{title}: Managers", ("Manager", "Plays", "Wins", "Win rate"), rows)
    bars = [Bar(each.wins / each.plays) for each in managers]
    note = "" if rows else "No game names a Manager. Only a game with every move can."
    return Panel(table, plays, [each.plays for each in managers], bars, note)
