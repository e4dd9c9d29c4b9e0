"""The two games' rules, each imported only when it is wanted."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.core.box import Schema
    from companion.core.table import AnyRules


def rules_of(game: str) -> AnyRules:
    return import_module(f"companion.{game}.rules").RULES  # type: ignore[no-any-return]


def schema_of(game: str) -> Schema:
    return import_module(f"companion.{game}.box").SCHEMA  # type: ignore[no-any-return]
