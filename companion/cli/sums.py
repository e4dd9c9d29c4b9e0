"""How a one-off sum is printed."""

from collections.abc import Iterable, Mapping
from typing import Any

from companion.cli.shared import emit


def emit_sum(as_json: bool, data: Mapping[str, Any], lines: Iterable[str], surprises: Iterable[str]) -> None:
    """The sum as it was asked for, and then each figure that is probably a slip."""
    surprises = list(surprises)
    emit(as_json, {**data, "surprises": surprises}, [*lines, *(f"Check: {each}" for each in surprises)])
