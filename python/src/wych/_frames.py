"""Rows as the data frames of pandas and polars. Neither is imported until it is asked for."""

from __future__ import annotations

import importlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ._errors import refusal

if TYPE_CHECKING:
    # A user's type checker must get by without them too.
    import pandas as _pandas  # type: ignore[import-not-found, import-untyped, unused-ignore]
    import polars as _polars  # type: ignore[import-not-found, unused-ignore]

Rows = Sequence[Mapping[str, Any]]

# Column name patterns for the members of these nested records. Other records use "record_member".
_NESTED = {"fields": "{}", "names": "{}_name", "quantiles": "{}"}
_INT64 = range(-(2**63), 2**63)


def require(library: str) -> Any:
    try:
        return importlib.import_module(library)
    except ModuleNotFoundError as error:
        if error.name != library:
            raise
        raise refusal(f"to_{library}()", "missing", f"{library} is not installed", f"`pip install {library}`") from None


class Tabular(ABC):
    """A result that is a table."""

    @abstractmethod
    def _rows(self) -> Rows: ...

    def _kinds(self) -> Mapping[str, type]:
        """The types of the columns that may have no value to infer a type from."""
        return {}

    def to_pandas(self) -> _pandas.DataFrame:
        """The table as a pandas DataFrame. A column with gaps keeps its type, as `Int64` or `boolean`."""
        library = require("pandas")
        whole = {bool: "bool", int: "int64", float: "float64", str: str}
        with_gaps = {bool: "boolean", int: "Int64", float: "float64", str: "string"}
        columns = {
            name: library.Series(values, dtype=(with_gaps if None in values else whole).get(kind, object))
            for name, kind, values in self._columns()
        }
        frame: _pandas.DataFrame = library.DataFrame(columns)
        return frame

    def to_polars(self) -> _polars.DataFrame:
        """The table as a polars DataFrame."""
        library = require("polars")
        types = {bool: library.Boolean, int: library.Int64, float: library.Float64, str: library.String}
        columns = []
        for name, kind, values in self._columns():
            # A list column takes the type of its items. Only lists of names can be empty in every row.
            of_lists = None if any(values) else library.List(library.String)
            columns.append(library.Series(name, values, dtype=(types | {list: of_lists}).get(kind, library.Object)))
        frame: _polars.DataFrame = library.DataFrame(columns)
        return frame

    def _columns(self) -> Iterator[tuple[str, type, list[Any]]]:
        rows = [dict(_cells(row)) for row in self._rows()]
        kinds = self._kinds()
        for name in dict.fromkeys([*kinds, *(name for row in rows for name in row)]):
            values = [row.get(name) for row in rows]
            yield name, _kind(values, kinds.get(name, str)), values


def _cells(row: Mapping[str, Any], pattern: str = "{}") -> Iterator[tuple[str, Any]]:
    for key, value in row.items():
        name = pattern.format(key)
        if isinstance(value, Mapping):
            yield from _cells(value, _NESTED.get(key, name + "_{}"))
        elif isinstance(value, Fraction):
            yield name.removeprefix("exact_") + "_numerator", value.numerator
            yield name.removeprefix("exact_") + "_denominator", value.denominator
        else:
            yield name, value


def _kind(values: list[Any], otherwise: type) -> type:
    """Infers a column's type. Returns `object` for integers that do not fit in 64 bits."""
    present = [value for value in values if value is not None]
    kind = type(present[0]) if present else otherwise
    return object if kind is int and any(value not in _INT64 for value in present) else kind
