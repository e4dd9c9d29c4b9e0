"""The statistics and the history's rows as blocks, for the app and the command line alike."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from companion.core.blocks import Bar, Column, ColumnChart, Span, TableBlock, Words
from companion.core.clock import say_seconds
from companion.core.setup import Month, first_day
from companion.core.text.dates import say_date
from companion.core.text.english import counted, listed, ordinal
from companion.games import GAMES
from companion.playlog.standings import (
    Career,
    HighScore,
    Length,
    MonthPlays,
    Placing,
    PlayerPace,
    PlayerStats,
    Rival,
    Rivalry,
    Seats,
    Streaks,
)
from companion.store.history import GameSummary
from companion.store.results import names_with_totals

FEW = 5
"""A statistic based on fewer games than this gets a warning."""
_GAMES_FOR_A_NEMESIS = 3
_WIN = "★"


def history_row(entry: GameSummary) -> tuple[Span, Span, Span, tuple[Span, ...]]:
    """Return a game's row in the history: date, board game, depth (such as scorepad), and outcome with players."""
    players = names_with_totals(entry.result) if entry.result else entry.players
    outcome = (
        Span("".join(f"{label} · " for label in entry.labels), "warning"),
        Span(entry.outcome, "strong" if entry.result else "quiet"),
        Span(f" · {', '.join(players)}"),
    )
    title, depth = GAMES[entry.game].title, GAMES[entry.game].depth_name(entry.depth)
    return Span(entry.day, "quiet"), Span(title, game=entry.game), Span(depth, "quiet"), outcome


def stats_table(
    title: str,
    header: Sequence[str],
    rows: Sequence[Sequence[Words | int]],
    plays: int,
    row_plays: Sequence[int] = (),
    bars: Sequence[Bar] = (),
    note: str = "",
    left: int = 1,
    main: int | None = None,
) -> TableBlock:
    """Build a table captioned with its number of games, `plays`. Rows based on few games (`row_plays`) are marked."""
    cells = [[str(cell) if isinstance(cell, int) else cell for cell in row] for row in rows]
    warnings = ["few" if count < FEW <= plays else "" for count in row_plays]
    return TableBlock(
        title, header, cells, left, _say_games(plays), note, bars, warnings, name_columns=1, main_column=main
    )


def _say_games(count: int) -> Words:
    if count < FEW:
        return Span(f"only {counted(count, 'game')}", "warning") if count else ""
    return Span(counted(count, "game"), "quiet")


def wins_tables(players: Sequence[PlayerStats], plays: int, invented: int) -> list[TableBlock]:
    """Return the table of each player's wins, and the table of their latest places and streaks."""
    row_plays, games = [each.plays for each in players], counted(plays, "game")
    wins = stats_table(
        f"{games} ({invented} with made-up numbers)" if invented else games,
        ("Player", "Games", "Wins", "Shared", "By tie-break", "Win rate"),
        [(*each[:5], f"{each.wins / each.plays:.0%}") for each in players],
        plays,
        row_plays,
        [Bar(each.wins / each.plays, label=f"{each.wins} of {each.plays}") for each in players],
        main=2,
    )
    rows = [
        (each.name, _places(each.recent), _say_run(each.streaks), each.streaks.longest, each.plays) for each in players
    ]
    form = stats_table(
        "latest results", ("Player", "Latest places", "Now", "Best streak", "Games"), rows, plays, row_plays, left=3
    )
    return [wins._replace(aside=Span("few games", "warning") if plays < FEW else ""), form]


def _mark(placing: Placing) -> str:
    return _WIN if placing.won else str(placing.place or "?")[:1]


def _places(placings: Sequence[Placing]) -> Words:
    return tuple(part for each in placings for part in (" ", Span(_mark(each), "good" if each.won else "plain")))[1:]


def _say_run(streaks: Streaks) -> str:
    return f"won {streaks.wins}" if streaks.wins else f"no win in {streaks.without_win}"


def score_tables(players: Sequence[PlayerStats], plays: int, measures: Sequence[str]) -> list[TableBlock]:
    """Return two tables: each player's best scores by category, and their mean scores."""

    def cells(figures: Mapping[str, float], style: str) -> list[str]:
        return [format(figures[measure], style) if measure in figures else "-" for measure in measures]

    header, row_plays = ("Player", *map(str.capitalize, measures), "Games"), [each.plays for each in players]
    best = [(each.name, *cells(each.best, "d"), str(each.plays)) for each in players]
    mean = [(each.name, *cells(each.mean, ".1f"), str(each.plays)) for each in players]
    if not players:
        return [stats_table("scores", (), [], 0, note="No game has any.")]
    return [
        stats_table("best scores", header, best, plays, row_plays, main=1),
        stats_table("average scores", header, mean, plays, row_plays, main=1),
    ]


def records_table(records: Sequence[HighScore], plays: int) -> TableBlock:
    rows = []
    for category, value, holders in records:
        first_set = holders[0].date
        if any(holder.invented for holder in holders):
            first_set += " (made up)"
        rows.append((category.capitalize(), listed(dict.fromkeys(holder.name for holder in holders)), first_set, value))
    note = "" if rows else "No score is known yet."
    return stats_table(
        "records", ("Category", "Held by", "First set", "Record"), rows, plays, note=note, left=3, main=3
    )


def rivalries_table(rivalries: Sequence[Rivalry], plays: int) -> TableBlock:
    header = ("Player", "Rival", "Games", "Ahead", "Behind", "Tied")
    rows = [(*each.players, each.plays, *each.ahead, each.level) for each in rivalries]
    bars = [_lead_bar(each.ahead[0], each.level, each.plays) for each in rivalries]
    table = stats_table("head to head", header, rows, plays, [each.plays for each in rivalries], bars, left=2)
    return table._replace(name_columns=2)


def _lead_bar(ahead: int, level: int, plays: int) -> Bar:
    """Return a bar for the share of `plays` in which a player beat a rival. A tie counts as half."""
    return Bar((ahead + level / 2) / plays, 0.5, f"{ahead} to {plays - ahead - level}")


def seat_tables(groups: Sequence[Seats]) -> list[TableBlock]:
    """Return the wins by seat, with a separate table for the games whose turn order is not known."""
    kinds = {
        True: ("wins by seat", "The 1st seat began."),
        False: ("wins by order of entry", "Names entered only for the scoring may not be in turn order."),
    }
    tables = []
    for is_turn_order, (title, note) in kinds.items():
        if own := [each for each in groups if each.turn_order == is_turn_order]:
            tables.append(_seats_table(title, own, f"{note} The line marks what luck alone gives."))
    return tables or [stats_table("wins by seat", (), [], 0, note="A result alone does not say who sat where.")]


def _seats_table(title: str, groups: Sequence[Seats], note: str) -> TableBlock:
    rows, row_plays, bars = [], [], []
    for players, _, plays, wins_by_seat in groups:
        for seat, wins in enumerate(wins_by_seat, 1):
            size = f"{players} players" if seat == 1 else ""
            rows.append((size, ordinal(seat), plays, wins, f"{wins / plays:.0%}", f"{1 / players:.0%}"))
            row_plays.append(plays)
            bars.append(Bar(wins / plays, 1 / players))
    header = ("Table", "Seat", "Games", "Wins", "Win rate", "By luck")
    return stats_table(title, header, rows, sum(each.plays for each in groups), row_plays, bars, note, left=2, main=4)


def length_tables(rounds: Sequence[Length], minutes: Sequence[Length]) -> list[TableBlock]:
    no_time = "No game was entered turn by turn at the table, for ten minutes or more."
    return [
        _length_table("rounds", rounds, "{:g}".format, "No game was entered turn by turn to its end."),
        _length_table("playing time", minutes, _say_minutes, no_time),
    ]


def players_pace_table(pace: Sequence[PlayerPace], plays: int) -> TableBlock:
    means = [each.seconds / each.turns for each in pace]
    rows = [(*each[:3], say_seconds(mean)) for each, mean in zip(pace, means, strict=True)]
    bars, row_plays = [Bar(mean / max(means)) for mean in means], [each.plays for each in pace]
    return stats_table("pace", ("Player", "Games", "Turns", "Average turn"), rows, plays, row_plays, bars, main=3)


def _say_minutes(minutes: float) -> str:
    hours, rest = divmod(round(minutes), 60)
    return f"{hours} h {rest:02} min" if hours else f"{rest} min"


def _length_table(title: str, lengths: Sequence[Length], say: Callable[[float], str], if_none: str) -> TableBlock:
    header, row_plays = ("Table", "Games", "Shortest", "Longest", "Typical"), [each.plays for each in lengths]
    rows = [
        (f"{each.players} players", str(each.plays), *map(say, (each.least, each.most, each.median)))
        for each in lengths
    ]
    longest = max((each.median for each in lengths), default=1)
    bars = [Bar(each.median / longest) for each in lengths] if len(lengths) > 1 else []
    return stats_table(title, header, rows, sum(row_plays), row_plays, bars, "" if rows else if_none, main=4)


def months_chart(months: Sequence[MonthPlays]) -> ColumnChart:
    """Return a chart with a column for every month from the first game to the last, and each year's count."""
    plays, by_year = dict(months), Counter[int]()
    for month, count in months:
        by_year[first_day(month).year] += count
    every = [
        Month(f"{year:04}-{number:02}") for year in range(min(by_year), max(by_year) + 1) for number in range(1, 13)
    ]
    shown = [month for month in every if months[0].month <= month <= months[-1].month]
    columns = [Column(say_date(month), plays.get(month, 0), say_date(month)[0]) for month in shown]
    facts = [f"{year}: {counted(count, 'game')}" for year, count in by_year.items()]
    captions = "Games in each month", "Games in each of the last {count} months"
    return ColumnChart("plays by month", columns, *captions, _say_games(by_year.total()), facts)


def career_blocks(career: Career, unit: str, invented: int) -> list[ColumnChart | TableBlock]:
    """Return a player's page: a chart of their score in each game, their rivals, and their scores against them."""
    columns = [Column(each.date, each.total, _mark(each), each.won) for each in career.form if each.total is not None]
    facts = _career_facts(career, invented)
    rivals, scores = _rivals_table(career), _own_scores_table(career)
    if not columns:
        return [rivals, scores._replace(note=" · ".join(facts))]
    caption = f"{unit} in each game, with {_WIN} for a win or else the place"
    if_cut = f"{unit} in the last {{count}} games, with {_WIN} for a win or else the place"
    chart = ColumnChart(f"{career.name}'s results", columns, caption, if_cut, _say_games(len(columns)), facts)
    return [chart, rivals, scores]


def _career_facts(career: Career, invented: int) -> list[str]:
    streaks, rate, even = career.streaks, career.wins / career.plays, career.even_share / career.plays
    facts = [f"{counted(career.wins, 'win')} ({rate:.0%}; luck alone gives {even:.0%})"]
    if streaks.wins:
        facts.append("won the last game" if streaks.wins == 1 else f"won the last {streaks.wins}")
    else:
        facts.append(f"no win in {counted(streaks.without_win, 'game')}")
    if streaks.longest > 1:
        facts.append(f"best streak {streaks.longest}, until {streaks.longest_ended}")
    if invented:
        facts.append(f"{invented} with made-up numbers")
    return facts


def _rivals_table(career: Career) -> TableBlock:
    rivals, header = career.rivals, ("Against", "Games", "Ahead", "Behind", "Tied")
    row_plays = [each.plays for each in rivals]
    bars = [_lead_bar(each.ahead, each.level, each.plays) for each in rivals]
    return stats_table(f"{career.name}'s rivals", header, rivals, career.plays, row_plays, bars, _say_rivals(rivals))


def _say_rivals(rivals: Sequence[Rival]) -> str:
    """Return sentences that name the player's hardest and easiest rivals, or "" if nobody qualifies."""
    often_met = [rival for rival in rivals if rival.plays >= _GAMES_FOR_A_NEMESIS]
    by_lead = sorted(often_met, key=lambda rival: rival.ahead - rival.behind)
    sentences = []
    if by_lead and (hardest := by_lead[0]).behind > hardest.ahead:
        sentences.append(f"Hardest rival: {hardest.name}, who leads {hardest.behind} to {hardest.ahead}.")
    if by_lead and (easiest := by_lead[-1]).ahead > easiest.behind:
        sentences.append(f"Biggest lead: over {easiest.name}, {easiest.ahead} to {easiest.behind}.")
    if sentences and len(often_met) < len(rivals):
        sentences.append(f"Only those met {_GAMES_FOR_A_NEMESIS} times or more are compared.")
    return " ".join(sentences)


def _own_scores_table(career: Career) -> TableBlock:
    rows = [
        (measure.capitalize(), career.best[measure], f"{own:.1f}", f"{theirs:.1f}", f"{own - theirs:+z.1f}")
        for measure, own in career.mean.items()
        if (theirs := career.rivals_mean.get(measure)) is not None
    ]
    header = ("Category", "Best", "Average", "Rivals", "Lead")
    plays = sum(each.total is not None for each in career.form)
    return stats_table(f"{career.name}'s scores", header, rows, plays, main=2)
