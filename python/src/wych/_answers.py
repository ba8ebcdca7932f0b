"""The types that jobs return."""

from collections.abc import Mapping
from typing import TypeVar

from . import _native
from ._errors import Diagnostic, warn
from ._frames import Rows, Tabular
from ._record import Record

_Row = TypeVar("_Row", bound=Record)


class _AnswerBase:
    """The attributes that every answer has in addition to its result."""

    is_yes: bool
    """False where the command exits 1: a proof or a check fails, copies differ, or a round is refused."""
    diagnostics: list[Diagnostic]
    """The warnings and notes that the job issued."""
    outputs: dict[str, bytes]
    """The files that the job made, by name, whether or not they were written."""

    def _take(self, reply: _native.Reply) -> None:
        self.is_yes = reply.is_yes
        self.outputs = dict(reply.files)
        self._text = reply.text
        self._html = reply.html
        self._json = reply.json
        self.diagnostics = warn(reply.diagnostics)

    def to_json(self) -> str:
        """The result as the command's `--json` prints it."""
        return self._json

    def __repr__(self) -> str:
        """The result as the command prints it."""
        return self._text or self._json

    def _repr_html_(self) -> str | None:
        return self._html if self._text else None


class Answer(_AnswerBase, Record):
    """A job's result: a `Record` that prints as the command does, and is false if the answer is no."""

    def __init__(self, reply: _native.Reply, result: Record | None = None) -> None:
        super().__init__(reply.result if result is None else result)
        self._take(reply)

    def __bool__(self) -> bool:
        return self.is_yes


class Table(_AnswerBase, Tabular, list[_Row]):
    """A job's result that is a list of `Record`s."""

    def __init__(self, reply: _native.Reply, kinds: Mapping[str, type] | None = None) -> None:
        super().__init__(reply.result)
        self._columns_of_list = kinds or {name: str if is_text else int for name, is_text in reply.columns}
        self._take(reply)

    def _rows(self) -> Rows:
        return self

    def _kinds(self) -> Mapping[str, type]:
        return self._columns_of_list
