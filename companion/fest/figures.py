"""Fest Season's figures that are no settings: the objective cards, the scorepad's cells and the totals."""

from companion.core.text.english import printed_name
from companion.fest import pad
from companion.fest.measures import card_name
from companion.fest.names import genre_name
from companion.fest.scoring import tally
from companion.fest.state import Table


def figures(table: Table) -> dict[str, str | None]:
    state = table.state
    found: dict[str, str | None] = {}
    for (seat, row), text in state.pad.items():
        found[f"{table.name(seat)} {pad.row_name(row)} on the scorepad"] = text
    for genre, vp in state.worth.items():
        found[f"VP for each {genre_name(genre)} artist"] = str(vp)
    for key, card in state.objectives.items():
        name = printed_name(key)
        found[f"objective {name}"] = f"{card.type} {','.join(map(str, card.vp))}"
        if card.measure:
            found[f"what {name} measures"] = card_name(card.measure, card.goal)
        if table.setup.depth != "full":
            found |= {f"{table.name(seat)} count for {name}": str(count) for seat, count in card.counts.items()}
    return found


def totals(table: Table) -> dict[str, str | None]:
    """They stay untold while a whole game is being played, since the score is hidden until the end."""
    state = table.state
    found: dict[str, str | None] = {}
    for score in tally(pad.sheet_of(table), table.box):
        total = f"{score.total}?" if score.lacking else str(score.total)
        found[f"{score.name} total"] = total if state.phase == "over" or state.pad else None
    return found
