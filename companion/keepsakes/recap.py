"""One game's story as plain data, at any depth, finished or not."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from companion.core.game import AnyGame
from companion.core.moves import Move
from companion.core.receipts import Receipt
from companion.core.result import Result, Standing
from companion.core.text.english import listed, ordinal
from companion.fest import state as fest
from companion.fest.pad import sheet_of
from companion.fest.ranking import TIE_BREAKERS
from companion.fest.scoring import Score, tally
from companion.hair import deal, sums
from companion.hair import state as hair
from companion.hair.box import BENEFITS
from companion.keepsakes.stats import MEASURES, TextTable
from companion.store.doubts import overturned, say_flagged, winners, with_totals
from companion.store.history import day, is_copy
from companion.store.record import Record

_ROCKERS = {"singer": "singer", "guitar": "guitar player", "bass": "bass player"}
_SHOWS = {"sucked": "flop", "rocked": "show", "kicked-ass": "triumph"}


class Race(NamedTuple):
    measure: str
    series: dict[str, list[int]]
    """By seat: each player's figure at the start and after each round. Empty where the depth keeps none."""


class Line(NamedTuple):
    """The kind is stage, genres, projects or objectives; or song, flop, show, triumph, drama, rocker or drummer."""

    label: str
    text: str
    kind: str


class Act(NamedTuple):
    slot: int
    genre: str
    name: str | None


class Stage(NamedTuple):
    stars: int
    acts: list[Act]
    """From the top of the bill down."""


class Story(NamedTuple):
    name: str
    lines: list[Line]
    counts: dict[str, int]
    stages: Sequence[Stage] = ()
    requirements: Mapping[str, bool] = {}
    """The Record Deal's, and whether each is met."""


class Recap(NamedTuple):
    game: str
    title: str
    date: str
    headline: str
    finished: bool
    winners: tuple[str, ...]
    race: Race
    standings: tuple[Standing, ...]
    """Best first. In an unfinished game, as they stand; empty while nothing is scored."""
    scores: TextTable
    """The standings as text."""
    stories: list[Story]
    """Best first."""
    notes: list[str]
    """What must be shown with it, such as that its numbers are invented."""


class _Told(NamedTuple):
    race: Race
    standings: list[Standing]
    stories: list[Story]
    progress: str
    notes: Sequence[str] = ()


def recap(game: AnyGame, record: Record) -> Recap:
    told = _festival(game) if record.game == "fest" else _strip(game)
    result, measures = game.result, MEASURES[record.game]
    standings = result.standings if result else tuple(sorted(told.standings, key=lambda each: each.place))
    places = {each.name: each.place for each in standings}
    rows = [
        (ordinal(each.place), each.name, *(str(each.categories.get(name, each.total)) for name in measures))
        for each in standings
    ]
    notes = [
        *["The numbers in this game's box are invented."] * game.box.invented,
        *["This is a copy, made to try something."] * is_copy(record),
        *told.notes,
    ]
    if (stored := overturned(record.disputed, result) or record.result) and stored != result:
        notes.append(f"The file stores another result: {with_totals(stored)}.")
    if flagged := game.replay.flagged:
        notes.append(say_flagged(flagged))
    return Recap(
        record.game,
        game.rules.title,
        day(record),
        _headline(record.game, result) if result else told.progress,
        result is not None,
        winners(result),
        told.race,
        standings,
        TextTable(
            "Final scores" if result else "Scores so far", ("", "Player", *map(str.capitalize, measures)), rows, 2
        ),
        sorted(told.stories, key=lambda story: places.get(story.name, 0)),
        notes,
    )


def recap_view(data: Any) -> Any:
    """A recap, or any part of one, as JSON takes it."""
    if hasattr(data, "_asdict"):
        data = data._asdict()
    if isinstance(data, Mapping):
        return {key: recap_view(value) for key, value in data.items()}
    return [recap_view(item) for item in data] if isinstance(data, list | tuple) else data


def _headline(game: str, result: Result) -> str:
    who, total, how = listed(result.winners), result.standings[0].total, result.decided_by
    if game == "hair":
        if how == "tie":
            return f"{who} tie, and nobody signs the Record Deal"
        return f"{who} signs the Record Deal" + (
            "!" if how == "alone" else f" on a tie-break: {deal.TIE_BREAKERS[how][0]}"
        )
    if how == "shared":
        return f"{who} share the victory with {total} VP"
    breaker = next((f", on a tie-break: {each.label}" for each in TIE_BREAKERS if each.name == how), "")
    return f"{who} wins with {total} VP{breaker}"


def _series(players: Sequence[str], rounds: Mapping[int, list[int]]) -> dict[str, list[int]]:
    """A round without moves repeats the one before. There is no race before the first round."""
    figures = [rounds[0]]
    for number in range(1, max(rounds) + 1):
        figures.append(rounds.get(number, figures[-1]))
    return {name: [each[seat] for each in figures] for seat, name in enumerate(players)} if figures[1:] else {}


def _festival(game: AnyGame) -> _Told:
    table: fest.Table = game.table
    is_played = game.setup.depth == "full" and not table.state.undealt
    is_scored = is_played or bool(table.state.pad)
    scores = _tally(table)
    standings = [
        Standing(each.name, 1 + sum(other.total > each.total for other in scores), each.total, each.categories)
        for each in scores
    ]
    series = _running_scores(game) if is_played else {}
    names = {
        (move.player, move["board"], move["slot"], move["genre"]): move["name"]
        for move in (receipt.move for receipt in game.replay.receipts if not receipt.error)
        if move and move.verb.name == "book"
    }
    lacking = listed(dict.fromkeys(error.key for score in scores for error in score.lacking))
    return _Told(
        Race("Victory points", series),
        standings if is_scored else [],
        [_festival_story(table, seat, score, names) for seat, score in enumerate(scores)],
        "The scores are not all in yet" if table.state.phase == "over" else "The season is still on",
        [f"Some points count as 0, for want of {lacking}."] if lacking and is_scored else [],
    )


def _tally(table: fest.Table) -> list[Score]:
    return tally(sheet_of(table), table.box)


def _running_scores(game: AnyGame) -> dict[str, list[int]]:
    """What each would have scored, had the game ended with that round of turns."""
    rounds = {0: [score.total for score in _tally(game.table_before(1))]}
    number, latest, open_for = 0, len(game.setup.players), None
    for receipt, table in game.replay.walk():
        if not (move := receipt.move) or receipt.error:
            continue
        seat = table.seat_of(move.player)
        if move.verb.action and not move.values.get("free") and seat != open_for:
            number, latest = number + (seat <= latest), seat
        open_for = table.state.turn if table.state.turn_open else None
        rounds[number] = [score.total for score in _tally(table)]
    return _series(game.setup.players, rounds)


def _festival_story(table: fest.Table, seat: int, score: Score, names: Mapping[Any, str | None]) -> Story:
    player = table.state.players[seat]
    stages = [
        Stage(
            board.stars,
            [
                Act(slot, genre, names.get((player.name, number, slot, genre)))
                for slot, genre in sorted(board.artists.items(), reverse=True)
            ],
        )
        for number, board in enumerate(player.boards, 1)
    ]
    stages.sort(key=lambda stage: -stage.stars)
    lines = [
        Line(f"{'★' * each.stars} stage", ", ".join(map(_say_act, each.acts)) or "empty", "stage") for each in stages
    ]
    objectives = [
        f"{name} ({vp} VP)"
        for name, card in table.state.objectives.items()
        for vp, owner in zip(card.vp, card.claims, strict=False)
        if card.type == "speed" and owner == seat
    ]
    parts = {
        "genres": [f"{genre} ({vp} VP)" for genre, vp in Counter(score.genres).most_common() if vp],
        "projects": [name + f" ×{count}" * (count > 1) for name, count in Counter(player.projects).items()],
        "objectives": objectives + [f"{name} ({vp} VP)" for name, vp in score.end_objectives.items()],
    }
    lines += [Line(kind.capitalize(), ", ".join(items), kind) for kind, items in parts.items() if items]
    counts = {
        "Artists": sum(len(stage.acts) for stage in stages),
        "Stages": len(stages),
        "Constructions": sum(player.constructions.values()),
        "Projects": len(player.projects),
    }
    return Story(player.name, lines, counts if stages else {}, stages)


def _say_act(act: Act) -> str:
    return f"{act.name} ({act.genre}, slot {act.slot})" if act.name else f"{act.genre} (slot {act.slot})"


class _Diary:
    """What happens to one band, written down move by move."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.counts = dict.fromkeys(("Songs", "Shows", "Drama cards", "Rockers replaced"), 0)
        self._songs: Counter[tuple[str, str | None]] = Counter()
        self._drama = 0

    def watch(self, label: str, band: hair.Band) -> None:
        """Songs and Drama cards come and go by many moves, so they are read off the band."""
        songs = Counter((song.quality, song.type) for song in band.songs)
        new, gone = list((songs - self._songs).elements()), list((self._songs - songs).elements())
        written = [at for at, line in enumerate(self.lines) if line.kind == "song"] if new and gone else []
        if written and len(new) == len(gone) == 1 and gone[0] == (new[0][0], None):  # its type was chosen late
            self.lines[written[-1]] = self.lines[written[-1]]._replace(text=f"Wrote {_say_song(*new[0])}")
        else:
            self.lines += [Line(label, f"Lost {_say_song(*song)}", "drama") for song in gone]
            self.lines += [Line(label, f"Wrote {_say_song(*song)}", "song") for song in new]
        self.counts["Songs"] = len(band.songs)
        self.counts["Drama cards"] += max(0, band.drama - self._drama)
        self._songs, self._drama = songs, band.drama

    def hear(self, label: str, move: Move, receipt: Receipt, table: hair.Table) -> None:
        self.lines += [Line(label, *deed) for deed in _deeds(move, receipt, table)]
        self.counts["Shows"] += move.verb.name == "show"
        self.counts["Rockers replaced"] += move.verb.name == "replace"


def _say_song(quality: str, kind: str | None) -> str:
    return f"a {sums.QUALITIES[quality].rstrip('!')} {sums.SONG_TYPES.get(kind or '', 'Song')}"


def _deeds(move: Move, receipt: Receipt, table: hair.Table) -> Iterator[tuple[str, str]]:
    match move.verb.name:
        case "show":
            card = move["card"]
            venue = sums.LOCATIONS[card if card in sums.VENUES else str(table.box.need("shows", card, "level"))]
            where = venue if card in sums.VENUES else f"{card} ({venue})"
            yield f"{sums.RESULTS[receipt.outcome].capitalize()} at {where}", _SHOWS[receipt.outcome]
        case "replace" if move["rocker"] in _ROCKERS:
            yield f"Replaced the {_ROCKERS[move['rocker']]}", "rocker"
        case "replace":
            yield "Fired the drummer", "drummer"
        case "drama":
            yield f"{move['outcome'].capitalize()} Drama" + (f": {move['note']}" if move["note"] else ""), "drama"
        case "emergency":
            yield "Made the Emergency Call", "drama"
        case "lose" if table.state.phase == "drama":
            losses = [each for each in move["benefits"] if each and all(gain.kind != "song" for gain in each[0])]
            if losses:
                yield f"Drama cost {listed(map(BENEFITS.say, losses))}", "drama"
        case "hire":
            yield f"Hired {move['name']} as Manager", "rocker"


def _strip(game: AnyGame) -> _Told:
    diaries = {name: _Diary() for name in game.setup.players}
    rounds, number = {0: [0] * len(diaries)}, 1
    is_full = game.setup.depth == "full"
    is_set_up = not is_full
    for receipt, table in game.replay.walk():
        if not (move := receipt.move) or receipt.error:
            continue
        if move.verb.name != "next":  # which belongs to the round that it closes
            number = table.state.round
        if move.player:
            diaries[move.player].hear(f"Round {number}", move, receipt, table)
        for band in table.state.bands:
            diaries[band.name].watch(f"Round {number}", band)
        rounds[number if is_set_up else 0] = [band.awesome for band in table.state.bands]
        is_set_up = table.state.phase != "setup"
    strip: hair.Strip = game.table.state
    bands = [band.contender for band in strip.bands]
    places = deal.places(bands, deal.win_check(bands))
    return _Told(
        Race("Awesome", _series(game.setup.players, rounds) if is_full or strip.round > 1 else {}),
        [
            Standing(
                band.name,
                places[band.name],
                band.awesome,
                {"requirements": len(band.met), "awesome": band.awesome, "fans": band.fans},
            )
            for band in bands
        ],
        [
            Story(
                band.name,
                diaries[band.name].lines,
                diaries[band.name].counts if is_full else {},
                requirements={label: name in band.met for name, label in deal.REQUIREMENTS.items()},
            )
            for band in bands
        ],
        "The auditions are still on" if strip.phase == "setup" else f"Round {strip.round}, and no Record Deal yet",
    )
