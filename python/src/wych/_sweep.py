"""A sweep, whose rows are worked out when they are asked for."""

from __future__ import annotations

import html
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import Request
from ._errors import Diagnostic, warn
from ._frames import require
from ._pictures import Plot
from ._record import Record
from ._results import plot_of

if TYPE_CHECKING:
    import pandas as _pandas  # type: ignore[import-not-found, import-untyped, unused-ignore]
    import polars as _polars  # type: ignore[import-not-found, unused-ignore]

    from ._copy import Copy

_ROWS_SHOWN = 8
# Each read starts with empty caches, so long reads are faster.
_BATCHES_PER_READ = 8


class Sweep:
    """The laws over a grid of fighters: a row for each point and law, with the columns of the command's CSV.

    A sweep stores no rows. Each call computes them, and `for row in sweep` takes little memory however many there are.
    """

    diagnostics: list[Diagnostic]
    """The warnings and notes issued while the sweep was prepared."""

    def __init__(self, copy: Copy, request: Request, rows: _native.Rows, reply: _native.Reply) -> None:
        self._copy = copy
        self._request = request
        self._rows = rows
        self._text = reply.text
        self.diagnostics = warn(reply.diagnostics)

    def to_pandas(self) -> _pandas.DataFrame:
        """The rows as a pandas DataFrame. Names are categories, and the rest is `int64` or `float64`.

        If the numerator or the denominator of a mean exceeds 64 bits, that column holds Python's `int`.
        """
        library = require("pandas")
        columns = {column.name: _for_pandas(library, column) for column in self._read(0, self._rows.points)}
        frame: _pandas.DataFrame = library.DataFrame(columns, copy=False)
        return frame

    def to_polars(self) -> _polars.DataFrame:
        """The rows as a polars DataFrame. Names are an `Enum`."""
        library = require("polars")
        columns = [_for_polars(library, column) for column in self._read(0, self._rows.points)]
        frame: _polars.DataFrame = library.DataFrame(columns)
        return frame

    def plot(self) -> Plot:
        """One axis as curves, or two as a heat map of the difference between two laws."""
        _, reply = self._copy._opened.sweep({**self._request, "plot": True}, None, None, None)
        return plot_of(reply)

    def __iter__(self) -> Iterator[Record]:
        return self._in_reads_of(self._rows.points_at_a_time * _BATCHES_PER_READ)

    def _in_reads_of(self, points: int) -> Iterator[Record]:
        for start in range(0, self._rows.points, points):
            columns = {column.name: column.take_list() for column in self._read(start, start + points)}
            for values in zip(*columns.values(), strict=True):
                yield Record(zip(columns, values, strict=True))

    def _read(self, start: int, stop: int) -> list[_native.Column]:
        columns, reply = self._rows.read(start, stop)
        warn(reply.diagnostics)
        return columns

    def __reduce__(self) -> tuple[Any, ...]:
        return _prepare, (self._copy, self._request)

    def __repr__(self) -> str:
        return f"<wych.Sweep of {self._rows.points:,} points, varying {', '.join(self._request['vary'])}>"

    def _repr_html_(self) -> str:
        rows = list(islice(self._in_reads_of(self._rows.points_at_a_time), _ROWS_SHOWN))
        lines = [_html_row("th", list(row)) for row in rows[:1]] + [_html_row("td", list(row.values())) for row in rows]
        caption = f"The first rows of {self._rows.points:,} points. to_pandas() and to_polars() give them all."
        return f"<table>{''.join(lines)}</table><p>{caption}</p><pre>{html.escape(self._text)}</pre>"


def _prepare(copy: Copy, request: Request) -> Sweep:
    return Sweep(copy, request, *copy._opened.sweep(request, None, None, None))


def _for_pandas(library: Any, column: _native.Column) -> Any:
    if column.is_long:
        return library.Series(column.take_list(), dtype=object)
    values = column.take_array()
    return values if column.names is None else library.Categorical.from_codes(values, column.names)


def _for_polars(library: Any, column: _native.Column) -> Any:
    if column.is_long:
        return library.Series(column.name, column.take_list(), dtype=library.Object)
    values = library.Series(column).alias(column.name)
    if column.names is None:
        return values
    return library.Series(column.name, column.names, dtype=library.Enum(column.names)).gather(values)


def _html_row(tag: str, cells: list[object]) -> str:
    texts = [f"{cell:.4g}" if isinstance(cell, float) else str(cell) for cell in cells]
    return "<tr>" + "".join(f"<{tag}>{html.escape(text)}</{tag}>" for text in texts) + "</tr>"
