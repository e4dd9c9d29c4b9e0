"""How the players compare, and each one's own page, as people read them. `title` is the game's."""

from collections.abc import Mapping, Sequence

from companion.core.text.english import counted, listed
from companion.core.text.panels import WIN, Bar, Block, FormChart, Panel, Point
from companion.core.text.text_table import TextTable
from companion.playlog.career import Career, Rival
from companion.playlog.measures import UNITS
from companion.playlog.player_results import Streaks
from companion.playlog.standings import HighScore, PlayerStats, Rivalry, Showing

_GAMES_FOR_A_RIVALRY = 3


def wins_panel(title: str, plays: int, invented: int, players: Sequence[PlayerStats]) -> Panel:
    heading = f"{title}: {counted(plays, 'game')}"
    if invented:
        heading += f" ({invented} with invented numbers)"
    rows = []
    for player in players:
        counts = (player.plays, player.wins, player.shared, player.tie_breaks)
        rows.append((player.name, *map(str, counts), f"{player.wins / player.plays:.0%}"))
    table = TextTable(heading, ("Player", "Plays", "Wins", "Shared", "By tie-break", "Win rate"), rows)
    bars = [Bar(player.wins / player.plays) for player in players]
    return Panel(table, plays, [player.plays for player in players], bars, has_count_in_title=True)


def form_panel(title: str, plays: int, players: Sequence[PlayerStats]) -> Panel:
    rows: list[tuple[str, ...]] = [
        (each.name, " ".join(map(_mark, each.recent)), _run(each.streaks), str(each.streaks.longest), str(each.plays))
        for each in players
    ]
    table = TextTable(f"{title}: form", ("Player", "Latest places", "Now", "Best streak", "Plays"), rows, left=3)
    return Panel(table, plays, [player.plays for player in players])


def _mark(showing: Showing) -> str:
    return WIN if showing.won else str(showing.place)[:1]


def _run(streaks: Streaks) -> str:
    return f"won {streaks.wins}" if streaks.wins else f"no win in {streaks.without_win}"


def score_panels(title: str, plays: int, players: Sequence[PlayerStats], measures: Sequence[str]) -> list[Panel]:
    header = ("Player", *map(str.capitalize, measures), "Plays")
    best = [(each.name, *_cells(each.best, measures, "d"), str(each.plays)) for each in players]
    mean = [(each.name, *_cells(each.mean, measures, ".1f"), str(each.plays)) for each in players]
    row_plays = [player.plays for player in players]
    return [
        Panel(TextTable(f"{title}: best scores", header, best), plays, row_plays),
        Panel(TextTable(f"{title}: mean scores", header, mean), plays, row_plays),
    ]


def _cells(figures: Mapping[str, float], measures: Sequence[str], style: str) -> list[str]:
    return [format(figures[measure], style) if measure in figures else "-" for measure in measures]


def records_panel(title: str, plays: int, records: Sequence[HighScore]) -> Panel:
    rows: list[tuple[str, ...]] = []
    for category, value, holders in records:
        names = dict.fromkeys(holder.name for holder in holders)
        first_set = holders[0].date
        if any(holder.invented for holder in holders):
            first_set += " (invented)"
        rows.append((category.capitalize(), listed(names), first_set, str(value)))
    table = TextTable(f"{title}: records", ("Category", "Held by", "First set", "Record"), rows, left=3)
    return Panel(table, plays, note="" if rows else "Nobody has scored yet.")


def rivalries_panel(title: str, plays: int, rivalries: Sequence[Rivalry]) -> Panel:
    rows = [(*each.players, *map(str, (each.plays, *each.ahead, each.level))) for each in rivalries]
    table = TextTable(f"{title}: head to head", ("Player", "Rival", "Plays", "Ahead", "Behind", "Level"), rows, left=2)
    bars = [_lead(each.ahead[0], each.level, each.plays) for each in rivalries]
    return Panel(table, plays, [each.plays for each in rivalries], bars, name_columns=2)


def _lead(ahead: int, level: int, plays: int) -> Bar:
    """It ends at the middle for two who are even."""
    return Bar((ahead + level / 2) / plays, 0.5)


def career_blocks(title: str, career: Career, measures: Sequence[str], invented: int) -> list[Block]:
    points = [Point(each.date, each.total, _mark(each)) for each in career.form if each.total is not None]
    facts = _facts(career)
    if invented:
        facts.append(f"{invented} with invented numbers")
    chart = FormChart(f"{title}: {career.name}'s form", facts, UNITS[measures[0]], points)
    rivals, scores = _rivals_panel(title, career), _own_scores_panel(title, career, measures)
    if not points:
        return [rivals, scores._replace(note=" · ".join(facts))]
    return [chart, rivals, scores]


def _facts(career: Career) -> list[str]:
    streaks = career.streaks
    rate = f"{career.wins / career.plays:.0%}; an even share is {career.even_share / career.plays:.0%}"
    facts = [f"{counted(career.wins, 'win')} ({rate})"]
    if streaks.wins:
        facts.append("won the last game" if streaks.wins == 1 else f"won the last {streaks.wins}")
    else:
        facts.append(f"no win in {counted(streaks.without_win, 'game')}")
    if streaks.longest > 1:
        facts.append(f"best streak {streaks.longest}, to {streaks.longest_ended}")
    return facts


def _rivals_panel(title: str, career: Career) -> Panel:
    rivals = career.rivals
    rows = [(each.name, *map(str, (each.plays, each.ahead, each.behind, each.level))) for each in rivals]
    table = TextTable(f"{title}: {career.name}'s rivals", ("Against", "Plays", "Ahead", "Behind", "Level"), rows)
    bars = [_lead(each.ahead, each.level, each.plays) for each in rivals]
    return Panel(table, career.plays, [each.plays for each in rivals], bars, _say_rivals(rivals))


def _say_rivals(rivals: Sequence[Rival]) -> str:
    """Names the rival who leads by the most games, and the one who trails by the most."""
    often_met = [rival for rival in rivals if rival.plays >= _GAMES_FOR_A_RIVALRY]
    by_lead = sorted(often_met, key=lambda rival: rival.ahead - rival.behind)
    sentences = []
    if by_lead and (hardest := by_lead[0]).behind > hardest.ahead:
        sentences.append(f"Nemesis: {hardest.name}, who leads {hardest.behind} to {hardest.ahead}.")
    if by_lead and (easiest := by_lead[-1]).ahead > easiest.behind:
        sentences.append(f"Biggest lead: over {easiest.name}, {easiest.ahead} to {easiest.behind}.")
    if sentences and len(often_met) < len(rivals):
        sentences.append(f"Only those met {_GAMES_FOR_A_RIVALRY} times or more are compared.")
    return " ".join(sentences)


def _own_scores_panel(title: str, career: Career, measures: Sequence[str]) -> Panel:
    rows: list[tuple[str, ...]] = []
    for measure in measures:
        if measure in career.mean and measure in career.rivals_mean:
            own, theirs = career.mean[measure], career.rivals_mean[measure]
            means = (f"{own:.1f}", f"{theirs:.1f}", f"{own - theirs:+z.1f}")
            rows.append((measure.capitalize(), str(career.best[measure]), *means))
    header = ("Category", "Best", "Mean", "Rivals' mean", "Edge")
    return Panel(TextTable(f"{title}: {career.name}'s scores", header, rows), career.plays)
