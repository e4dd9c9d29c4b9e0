"""Typed data as JSON takes it."""

from collections.abc import Mapping
from typing import Any

Json = Any
"""What `json.dumps` takes."""
JsonObject = dict[str, Json]


def json_view(data: object) -> Json:
    """The same data, with each named tuple as an object whose keys are its fields."""
    if hasattr(data, "_asdict"):
        data = data._asdict()
    if isinstance(data, Mapping):
        return {key: json_view(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [json_view(item) for item in data]
    return data
