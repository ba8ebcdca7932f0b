"""Errors, warnings and notes."""

import inspect
import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Diagnostic:
    """An error, warning or note. Programs should check its `code`, since the text may be reworded."""

    level: Literal["error", "warning", "note"]
    code: str
    cause: str
    help: str | None
    message: str
    """The complete message, for display."""
    source: str | None = None
    """The file or the argument that the diagnostic is about."""
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        return self.message


class Error(Exception):
    """A job failed. No file has been changed.

    `code`, `source`, `cause` and `help` are those of the first of its `diagnostics`. The others are further errors in
    the same file, and any warnings that may explain them.
    """

    def __init__(self, told: Iterable[Mapping[str, Any]]) -> None:
        super().__init__(told)
        self.diagnostics: list[Diagnostic] = [Diagnostic(**fields) for fields in told]
        first = self.diagnostics[0]
        self.code: str = first.code
        self.source: str | None = first.source
        self.cause: str = first.cause
        self.help: str | None = first.help

    def __str__(self) -> str:
        first, *others = self.diagnostics
        return "\n".join([first.message, *(f"{other.level}: {other}" for other in others)])


class Warning(UserWarning):
    """The job was done, but perhaps not as you meant."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic


class Note(Warning):
    """The job was done, and this helps to read its result."""


def refusal(argument: str, code: str, cause: str, help: str) -> Error:
    """The error for an argument that never reaches the library."""
    source = f"`{argument}`"
    diagnostic = Diagnostic("error", code, cause, help, f"{source}: {cause}; {help}", source)
    return Error([vars(diagnostic)])


def warn(told: Iterable[Mapping[str, Any]]) -> list[Diagnostic]:
    """Issues each diagnostic as a warning at the line that called wych."""
    diagnostics = [Diagnostic(**fields) for fields in told]
    for diagnostic in diagnostics:
        category = Note if diagnostic.level == "note" else Warning
        warnings.warn(category(diagnostic), stacklevel=_callers_level())
    return diagnostics


def _callers_level() -> int:
    package = os.path.dirname(__file__)
    level = 0
    frame = inspect.currentframe()
    while frame is not None and os.path.dirname(frame.f_code.co_filename) == package:
        frame = frame.f_back
        level += 1
    return level
