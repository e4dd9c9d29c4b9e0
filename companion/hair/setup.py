"""Supplies the figures for the set-up checklist in `setup_steps.toml`."""

from companion.hair import rulebook
from companion.hair.state import Table


def checklist_figures(table: Table, seat: int | None) -> dict[str, object]:
    return {
        **rulebook.FRONT_TERMS,
        "volume": rulebook.STARTING_VOLUME,
        "flyers": rulebook.FLYER_TOKENS,
        "gear_tokens": rulebook.GEAR_TOKENS,
        "gear_on_offer": rulebook.DICE_SPACES["gear"],
        "groupies": rulebook.GROUPIE_TOKENS,
        "spare_groupies": rulebook.GROUPIE_TOKENS - rulebook.groupies_in_play(len(table.seats)),
        "emergency": table.house["emergency"] == "on",
    }
