"""Cards that are drawn as they are printed while their rows are asked for. A game's guide adds its own."""

from collections.abc import Callable, Mapping, Sequence

Layout = Callable[[str, Mapping[str, str], Mapping[str, object]], Sequence[str]]
"""Draws a card from its printed name, each row in words, and the values of the rows that are settled."""

LAYOUTS: dict[tuple[str, str], Layout] = {}
"""By game and group of cards, such as ("hair", "shows")."""
