"""Builds the recap of one game, and renders it as blocks or as a self-contained web page."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from companion.core.blocks import Block, Item, Items, LineChart, Section, Span, TableBlock, Text
from companion.core.clock import Pace, pace_of, pace_table, say_seconds
from companion.core.game import AnyGame
from companion.core.lazy import Lazy
from companion.core.result import Standing
from companion.core.setup import RESULT_ONLY, SHADES, say_place_and_note, with_default_colours
from companion.core.story import Race, Story, StoryLine
from companion.core.text.english import ordinal
from companion.games import GAMES, type_of
from companion.playlog.race_chart import race_chart
from companion.playlog.standings import figures_of
from companion.store.game_record import Record
from companion.store.games import GameFile
from companion.store.history import dated, day, is_copy
from companion.store.results import checked, differ, outcome, overturned, say_flagged, winners, with_totals

_jinja2: Lazy[Any] = Lazy("jinja2")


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
    pace: list[Pace]


def recap_of(game: AnyGame, record: Record) -> Recap:
    """Build the recap of any game: finished or not, and whether every move or only the scores were entered."""
    told = type_of(game).story()(game)
    listed, players = checked(record, game), game.setup.players
    is_as_saved = not listed.is_disputed and listed.result is not None and differ(listed.result, game.result)
    result = listed.result if is_as_saved else game.result
    standings = result.standings if result else tuple(sorted(told.standings, key=lambda each: each.place or 0))
    places = {each.name: each.place or len(players) for each in standings}
    return Recap(
        game=record.game,
        title=game.rules.title,
        date=day(record),
        headline=outcome(result) if is_as_saved else told.headline,
        finished=result is not None,
        winners=winners(result),
        race=told.race,
        standings=standings,
        scores=_score_table("Final scores" if result else "Scores so far", standings, record),
        won_or_lost={} if is_as_saved else dict(told.won_or_lost),
        stories=sorted(told.stories, key=lambda story: places.get(story.name, 0)),
        notes=list(_notes(game, record, told.notes, is_as_saved=is_as_saved)),
        place=game.details.place,
        note=game.details.note,
        colours=dict(
            zip(players, with_default_colours(game.details.colours, len(players)) or [""] * len(players), strict=True)
        ),
        pace=pace_of(players, game.lines, game.times),
    )


def recap_of_file(file: GameFile) -> Recap:
    return recap_of(file.game, dated(file.record, file.path))


def _score_table(title: str, standings: Sequence[Standing], record: Record) -> ScoreTable:
    measures, rows = GAMES[record.game].playlog().MEASURES, []
    if record.setup.depth == RESULT_ONLY:
        measures = measures[:1]
    for standing in standings:
        figures = figures_of(standing, measures)
        cells = [str(figures.get(measure, "?")) for measure in measures]
        rows.append((ordinal(standing.place) if standing.place else "", standing.name, *cells))
    return ScoreTable(title, ("", "Player", *map(str.capitalize, measures)), rows)


def _notes(game: AnyGame, record: Record, of_the_story: Sequence[str], *, is_as_saved: bool) -> Iterator[str]:
    if game.box.invented:
        yield "The numbers in this game's box are made up."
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


def recap_blocks(recap: Recap, *, has_poster: bool = False) -> list[Block]:
    """Render a recap as blocks: the headline and notes, a chart by round, the scores, and each player's summary."""
    blocks: list[Block] = [Text(Span(recap.headline, "good"))]
    if has_poster:
        title = " & ".join(recap.winners) or ("No winner" if recap.finished else "Unfinished")
        blocks = [Section(title, blocks, look="poster", game=recap.game)]
    if about := say_place_and_note(recap.place, recap.note):
        blocks.append(Text(about))
    blocks += [Text(Span(note, "warning")) for note in recap.notes]
    if recap.race.series:
        blocks.append(LineChart(f"{recap.race.measure} by round", recap.race.series))
    if recap.scores.rows:
        blocks.append(TableBlock(*recap.scores, main_column=2))
    blocks += map(Text, recap.won_or_lost.values())
    if recap.pace:
        blocks.append(pace_table(recap.pace))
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
            chart=race_chart(recap.race.series) if recap.race.series else None,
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
        playlog.RECAP_FILTERS,
        ordinal=ordinal,
        say_seconds=say_seconds,
        by_label=_by_label,
        unbroken_brackets=_no_break_in_brackets,
    )
    return templates.get_template(playlog.RECAP_TEMPLATE)


def _by_label(lines: Sequence[StoryLine]) -> list[tuple[str, list[StoryLine]]]:
    return [(label, list(same)) for label, same in groupby(lines, key=lambda line: line.label)]


def _no_break_in_brackets(text: str) -> str:
    """Use a no-break space in each two-word bracket, such as (8 VP), so that it stays on one line."""
    return re.sub(r"\((\S+) (\S+)\)", "(\\1\N{NO-BREAK SPACE}\\2)", text)
