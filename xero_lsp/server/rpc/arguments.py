"""The object that a command takes, checked field by field. A null counts as absent."""

from __future__ import annotations

import sys
from typing import NoReturn

from pygls.exceptions import JsonRpcInvalidParams


class Arguments:
    def __init__(self, method: str, values: object) -> None:
        if not isinstance(values, dict):
            raise JsonRpcInvalidParams(f"`{method}` takes an object")
        self._method = method
        self._values: dict[str, object] = values

    def required_text(self, key: str) -> str:
        return self.text(key) or self.refuse(key, "a string that is not empty")

    def text(self, key: str) -> str | None:
        value = self._values.get(key)
        return value if isinstance(value, str | None) else self.refuse(key, "a string")

    def texts(self, key: str) -> tuple[str, ...]:
        value = self._values.get(key)
        if value is None:
            return ()
        if not isinstance(value, list) or not all(isinstance(element, str) for element in value):
            self.refuse(key, "a list of strings")
        return tuple(value)

    def objects(self, key: str) -> list[Arguments] | None:
        value = self._values.get(key)
        if value is None:
            return None
        if not isinstance(value, list) or not all(isinstance(element, dict) for element in value):
            self.refuse(key, "a list of objects")
        return [Arguments(self._method, element) for element in value]

    def flag(self, key: str) -> bool | None:
        value = self._values.get(key)
        return value if isinstance(value, bool | None) else self.refuse(key, "true or false")

    def positive_number(self, key: str) -> float | None:
        value = self._values.get(key)
        if value is None:
            return None
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value <= sys.float_info.max:
            self.refuse(key, "a number greater than 0")
        return float(value)

    def refuse(self, key: str, expected: str) -> NoReturn:
        raise JsonRpcInvalidParams(f"`{key}` of `{self._method}` must be {expected}")
