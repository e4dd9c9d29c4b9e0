"""The scorepad: what its cells can hold, and the sheet that a game and its cells come to."""

import re
from dataclasses import replace

from companion.core import limits
from companion.core.errors import Unreadable
from companion.core.values import SIGNED, Number
from companion.core.words import checked_text, cited, split, unquote
from companion.fest import bounds, sums
from companion.fest.ranking import TIE_BREAKERS
from companion.fest.scoring import CATEGORIES, Column, Sheet
from companion.fest.state import Play, Table, need_setup

LINEUP = "lineup."
FACTS = tuple(breaker.fact for breaker in TIE_BREAKERS if breaker.fact != "money")
_TERM = r"\d+(?:\s*[x×*]\s*\d+)?"
_SUM = re.compile(rf"[+-]?\s*{_TERM}(?:(?:\s*[+,-]\s*[+-]?|\s+){_TERM})*+")
_COUNT = Number()


def rows(table: Table) -> list[str]:
    return [*(LINEUP + genre for genre in table.setup.genres), *CATEGORIES, *FACTS]


def add_up(text: str) -> int:
    """`8+5-3`, `8 5 -3` and `2x4+2` are all 10."""
    text = text.strip().replace("−", "-").replace("X", "x")
    if not _SUM.fullmatch(text):
        raise Unreadable(f"{cited(text)} is not a number or a sum such as 8+5-3.")
    total = 0
    for signs, a, b in re.findall(r"([\s+,-]*)(\d+)(?:\s*[x×*]\s*(\d+))?", text):
        total += (-1) ** signs.count("-") * _COUNT.parse(a) * _COUNT.parse(b or "1")
    return SIGNED.parse(str(total))


def _items(text: str) -> list[str]:
    items = [item for item in split(text, ", ") if item]
    if len(items) > limits.ITEMS:
        raise Unreadable(f"A cell can hold {limits.ITEMS} items at most.")
    return items


def _track_tokens(row: str, text: str) -> list[int]:
    """The VP beside each of the three tokens, where that is what the cell gives."""
    if row != "tracks" or re.search(r"[+x×*]|-\s|vp$", text, re.IGNORECASE) or len(_items(text)) <= 1:
        return []
    if len(_items(text)) != len(sums.TRACKS):
        raise Unreadable("Give the VP beside the lowest token, or the VP beside all three.")
    return [SIGNED.parse(item) for item in _items(text)]


def write_cell(sheet: Sheet, column: Column, row: str, text: str) -> None:
    """Puts what a cell says in place of whatever the column held for that row."""
    points = re.fullmatch(r"(.*[\d\s])vp", text, re.IGNORECASE)
    if row.startswith(LINEUP):
        _write_genre(sheet, column, row.removeprefix(LINEUP), text, points[1] if points else None)
    elif row in FACTS or (row == "money" and not points):
        column.facts[row] = _COUNT.parse(str(add_up(text)))
    elif points:
        column.points[row] = add_up(points[1])
    elif tokens := _track_tokens(row, text):
        column.points[row] = min(tokens)
    elif row == "projects" and not re.match(r"[\d+−-]", text):
        column.projects = [checked_text(unquote(item), "category") for item in _items(text)]
    elif row == "stages" and ":" in text:
        pairs = [item.partition(":") for item in _items(text)]
        column.boards = [(Number(1, 3).parse(stars), Number(0, 4).parse(count)) for stars, _, count in pairs]
    else:
        column.points[row] = add_up(text)


def _write_genre(sheet: Sheet, column: Column, genre: str, text: str, points: str | None) -> None:
    column.slots = [artist for artist in column.slots if artist[0] != genre]
    if text.startswith("@"):
        column.slots += [(genre, Number(1, len(sums.SLOTS)).parse(slot.lstrip("@"))) for slot in _items(text[1:])]
    elif found := re.fullmatch(r"(\d+)\s*[x×*]\s*(\d*)", text, re.IGNORECASE):
        count, each = _COUNT.parse(found[1]), _COUNT.parse(found[2]) if found[2] else None
        known = sheet.worth.get(genre)
        if each is None or known in (None, each):
            sheet.worth[genre] = known if each is None else each
            column.scoring_artists[genre] = count
        else:
            column.genre_points[genre] = count * each
            sheet.warnings.append(
                f"{column.name} counts {each} VP for each {genre} artist, but they are worth {known}."
            )
    else:
        column.genre_points[genre] = add_up(points or text)


def sheet_of(table: Table) -> Sheet:
    """The facts of a full game, if it is one, under whatever is written on the pad."""
    state = table.state
    sheet = Sheet([Column(player.name) for player in state.players], clash=table.house["clash"])
    sheet.worth = {genre: state.worth.get(genre) for genre in table.setup.genres}
    for name, card in state.objectives.items():
        if card.type == "end":
            sheet.end_objectives[name] = card.vp
            for seat, count in card.counts.items():
                sheet.columns[seat].counts[name] = count
    if table.setup.depth == "full":
        sheet.volumes = dict(state.knobs)
        sheet.columns = [_played(table, seat, column) for seat, column in enumerate(sheet.columns)]
    for (seat, row), text in state.pad.items():
        write_cell(sheet, sheet.columns[seat], row, text)
    return sheet


def _played(table: Table, seat: int, column: Column) -> Column:
    player = table.state.players[seat]
    cards = [card for card in table.state.objectives.values() if card.type == "speed"]
    claimed = [vp for card in cards for vp, owner in zip(card.vp, card.claims, strict=False) if owner == seat]
    return replace(
        column,
        points={"objectives": sum(claimed), "venue": player.venue},
        slots=[(genre, slot) for board in player.boards for slot, genre in sorted(board.artists.items())],
        steps={track: getattr(player, track) for track in sums.TRACKS},
        projects=player.projects,
        boards=[(board.stars, len(board.artists)) for board in player.boards],
        facts={"money": player.money, "claimed": len(claimed)},
    )


def score(play: Play) -> None:
    need_setup(play)
    row, text = play.move["row"], play.move["value"]
    play.state.pad.pop((play.seat, row), None)
    if text != "-":
        alone = Sheet([Column(play.name)])
        write_cell(alone, alone.columns[0], row, text)
        play.add_surprises(bounds.surprises_in(alone, play.box))
        play.add_surprises(bounds.track_surprises(_track_tokens(row, text), play.name, play.box))
        play.state.pad[play.seat, row] = text
    play.note(f"{play.name}, {row.removeprefix(LINEUP)}: {'cleared' if text == '-' else text}")


def worth(play: Play) -> None:
    genre, vp = play.move["genre"], play.move["vp"]
    play.state.worth.pop(genre, None)
    if vp != "":
        play.state.worth[genre] = vp
    play.note(f"each {genre} artist: {'cleared' if vp == '' else f'{vp} VP'}")


def finish(play: Play) -> None:
    state = play.state
    if state.phase != "over" and play.table.setup.depth == "full":
        play.breach("end", "The master fader has not ended the game yet.", "Play on")
    state.phase, state.turn, state.finished = "over", None, True
    state.moved, state.acted, state.turn_open = None, False, False
    play.note("The scores are in", "turn")
