"""Builds the recap of one game, and renders it as blocks or as a self-contained web page."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from math import ceil, floor
from typing import Any, NamedTuple

from companion.core.blocks import Block, Item, Items, LineChart, Span, TableBlock, Text
from companion.core.game import AnyGame
from companion.core.lazy import Lazy
from companion.core.result import Standing
from companion.core.setup import SHADES, say_place_and_note, with_default_colours
from companion.core.story import Race, Story, StoryLine
from companion.core.text.english import ordinal
from companion.games import GAMES
from companion.playlog.standings import figures_of
from companion.store.game_record import Record
from companion.store.games import GameFile
from companion.store.history import dated, day, is_copy
from companion.store.results import checked, differ, outcome, overturned, say_flagged, winners, with_totals

_jinja2: Lazy[Any] = Lazy("jinja2")
_WIDTH, _HEIGHT = 360, 240
_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 306, 12, 206
_LABEL_HEIGHT = 15
_MOST_LEVELS, _MOST_ROUNDS = 6, 10


class ScoreTable(NamedTuple):
    """The recap's table of scores, as text. The fields match the first four of `TableBlock`."""

    title: str
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    left: int = 2


class Recap(NamedTuple):
    """The content of one game's recap. The field names, including nested ones, are the keys of `recap --json`."""

    game: str
    title: str
    date: str
    headline: str
    finished: bool
    winners: tuple[str, ...]
    race: Race
    standings: tuple[Standing, ...]
    """The players, best first. In an unfinished game these are the standings so far, if anything is scored."""
    scores: ScoreTable
    won_or_lost: dict[str, str]
    """A sentence for each player, by name, on why they won or lost. Empty if there is no such explanation."""
    stories: list[Story]
    """A summary of what each player did in the game, best player first."""
    notes: list[str]
    """Warnings to show with the recap, such as that the game used demo numbers."""
    place: str
    note: str
    """The players' own note on the game."""
    colours: dict[str, str]
    """The colour of each player's pieces, by name and in seat order. All are "" if nobody picked one."""


def recap_of(game: AnyGame, record: Record) -> Recap:
    """Build the recap of any game: finished or not, and whether every move or only the scores were entered."""
    told = GAMES[record.game].story()(game)
    listed, players = checked(record, game), game.setup.players
    is_as_saved = not listed.is_disputed and listed.result is not None and differ(listed.result, game.result)
    result = listed.result if is_as_saved else game.result
    standings = result.standings if result else tuple(sorted(told.standings, key=lambda each: each.place))
    places = {each.name: each.place for each in standings}
    return Recap(
        game=record.game,
        title=game.rules.title,
        date=day(record),
        headline=outcome(result) if is_as_saved else told.headline,
        finished=result is not None,
        winners=winners(result),
        race=told.race,
        standings=standings,
        scores=_score_table("Final scores" if result else "Scores so far", standings, record.game),
        won_or_lost={} if is_as_saved else dict(told.won_or_lost),
        stories=sorted(told.stories, key=lambda story: places.get(story.name, 0)),
        notes=list(_notes(game, record, told.notes, is_as_saved=is_as_saved)),
        place=game.details.place,
        note=game.details.note,
        colours=dict(
            zip(players, with_default_colours(game.details.colours, len(players)) or [""] * len(players), strict=True)
        ),
    )


def recap_of_file(file: GameFile) -> Recap:
    return recap_of(file.game, dated(file.record, file.path))


def _score_table(title: str, standings: Sequence[Standing], game: str) -> ScoreTable:
    measures, rows = GAMES[game].playlog().MEASURES, []
    for standing in standings:
        figures = figures_of(standing, measures)
        cells = [str(figures.get(measure, "?")) for measure in measures]
        rows.append((ordinal(standing.place), standing.name, *cells))
    return ScoreTable(title, ("", "Player", *map(str.capitalize, measures)), rows)


def _notes(game: AnyGame, record: Record, of_the_story: Sequence[str], *, is_as_saved: bool) -> Iterator[str]:
    if game.box.invented:
        yield "The numbers in this game's box are invented."
    if is_copy(record):
        yield "This is a copy, made to try something."
    if not game.details.counts:
        yield "This game is left out of the statistics."
    yield from of_the_story
    stored = overturned(record.disputed, game.result) or record.result
    if is_as_saved:
        by_the_moves = with_totals(game.result) if game.result else "no result"
        yield f"This is the result that was saved. By today's reading of the rules, the moves give: {by_the_moves}."
    elif stored and differ(stored, game.result):
        yield f"The file stores another result: {with_totals(stored)}."
    if flagged := game.replay.flagged:
        yield say_flagged(flagged)


def recap_blocks(recap: Recap) -> list[Block]:
    """Render a recap as blocks: the headline and notes, a chart by round, the scores, and each player's summary."""
    blocks: list[Block] = [Text(Span(recap.headline, "good"))]
    if about := say_place_and_note(recap.place, recap.note):
        blocks.append(Text(about))
    blocks += [Text(Span(note, "warning")) for note in recap.notes]
    if recap.race.series:
        blocks.append(LineChart(f"{recap.race.measure} by round", recap.race.series))
    if recap.scores.rows:
        blocks.append(TableBlock(*recap.scores))
    blocks += map(Text, recap.won_or_lost.values())
    for story in recap.stories:
        items = [Item(Span(line.label, "quiet"), line.text) for line in story.lines]
        if story.requirements:
            met = [name for name, is_met in story.requirements.items() if is_met]
            items.append(Item(Span("Requirements", "quiet"), ", ".join(met) or "-"))
        if items:
            heading = Span(story.heading, "strong", seat=list(recap.colours).index(story.name))
            counts = ", ".join(f"{label} {count}" for label, count in story.counts.items())
            blocks += [Text(""), Text((heading, Span(counts and f" ({counts})", "quiet"))), Items(items)]
    return blocks


def recap_html(recap: Recap) -> str:
    """Render a recap as one web page with no script. Players keep the colours and symbols they had in the game."""
    return str(
        _template(recap.game).render(
            recap=recap,
            chart=_chart_of(recap.race) if recap.race.series else None,
            looks={name: number for number, name in enumerate(recap.colours)},
            shades=SHADES,
        )
    )


@cache
def _template(game: str) -> Any:
    jinja2, playlog = _jinja2(), GAMES[game].playlog()
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("companion.playlog"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters.update(
        playlog.RECAP_FILTERS, ordinal=ordinal, by_label=_by_label, unbroken_brackets=_no_break_in_brackets
    )
    return templates.get_template(playlog.RECAP_TEMPLATE)


def _by_label(lines: Sequence[StoryLine]) -> list[tuple[str, list[StoryLine]]]:
    return [(label, list(same)) for label, same in groupby(lines, key=lambda line: line.label)]


def _no_break_in_brackets(text: str) -> str:
    """Use a no-break space in each two-word bracket, such as (8 VP), so that it stays on one line."""
    return re.sub(r"\((\S+) (\S+)\)", "(\\1\N{NO-BREAK SPACE}\\2)", text)


class _Curve(NamedTuple):
    """One player's line in the web page's chart of scores by round."""

    name: str
    last: int
    label: float
    """The y coordinate of the label that shows the player's final score."""
    points: list[tuple[float, float]]


class _Chart(NamedTuple):
    """The web page's chart of scores by round, in SVG coordinates."""

    levels: list[tuple[int, float]]
    """The (score, y coordinate) of each horizontal grid line."""
    rounds: list[tuple[int, float]]
    """The (round number, x coordinate) of each label on the x axis."""
    lines: list[_Curve]
    """The players' lines, the leader's first."""
    size: tuple[int, int] = (_WIDTH, _HEIGHT)
    left: int = _LEFT
    right: int = _RIGHT
    bottom: int = _BOTTOM


def _chart_of(race: Race) -> _Chart:
    """Lay out the chart of the players' scores by round. `race` must have at least one round."""
    lowest = min(0, *map(min, race.series.values()))
    highest = max(1, *map(max, race.series.values()))
    step = _tick_interval(highest - lowest, _MOST_LEVELS)
    low, high = floor(lowest / step) * step, ceil(highest / step) * step
    rounds = max(map(len, race.series.values())) - 1

    def x(number: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * number / rounds, 1)

    def y(figure: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (figure - low) / (high - low), 1)

    ranked = sorted(race.series, key=lambda name: -race.series[name][-1])
    labels = _spread_out([y(race.series[name][-1]) for name in ranked])
    curves = []
    for name, label in zip(ranked, labels, strict=True):
        figures = race.series[name]
        points = [(x(number), y(figure)) for number, figure in enumerate(figures)]
        curves.append(_Curve(name, figures[-1], label, points))
    return _Chart(
        levels=[(figure, y(figure)) for figure in range(low, high + 1, step)],
        rounds=[(number, x(number)) for number in range(0, rounds + 1, _tick_interval(rounds, _MOST_ROUNDS))],
        lines=curves,
    )


def _tick_interval(span: int, most: int) -> int:
    """Return the smallest of 1, 2, 5, 10, 20… that divides `span` into at most `most` intervals."""
    scale = 1
    while True:
        for step in (scale, 2 * scale, 5 * scale):
            if step * most >= span:
                return step
        scale *= 10


def _spread_out(heights: Sequence[float]) -> list[float]:
    """Move labels' y coordinates, given from the top down, so that no label covers another or leaves the chart."""
    moved: list[float] = []
    for number, wanted in enumerate(heights):
        clear = max(wanted, moved[-1] + _LABEL_HEIGHT) if moved else wanted
        labels_below = len(heights) - 1 - number
        moved.append(min(_BOTTOM - _LABEL_HEIGHT * labels_below, clear))
    return moved
