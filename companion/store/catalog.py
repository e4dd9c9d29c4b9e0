"""The two games' rules, each imported only when it is wanted."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.core.schema import Schema
    from companion.core.table import AnyRules


def rules_of(game: str) -> AnyRules:
    rules: AnyRules = import_module(f"companion.{game}.rules").RULES
    return rules


def schema_of(game: str) -> Schema:
    schema: Schema = import_module(f"companion.{game}.box").SCHEMA
    return schema


def categories_of(game: str) -> tuple[str, ...]:
    """The figures that a result holds for each player, beside the total."""
    if game == "fest":
        from companion.fest.scoring import CATEGORIES

        return CATEGORIES
    from companion.hair.deal import TIE_BREAKERS

    return tuple(TIE_BREAKERS)
