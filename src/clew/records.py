"""Results as plain data."""

from enum import Enum
from typing import Any

Record = dict[str, Any]


def record(**fields: object) -> Record:
    """The fields as JSON has them: lists, dicts, strings and numbers."""
    return {name: _plain(value) for name, value in fields.items()}


def _plain(value: Any) -> Any:
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if hasattr(value, "tolist"):  # an array
        return value.tolist()
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return value
