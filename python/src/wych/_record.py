"""The objects of a result."""

from typing import Any


class Record(dict[str, Any]):
    """A `dict` with the keys of the command's JSON, which can also be read as attributes."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"there is no {name!r} here, only {', '.join(self)}") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]
