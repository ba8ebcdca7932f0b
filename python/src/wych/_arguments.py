"""Arguments as Python users write them, turned into the parts of a request. The library checks their values."""

import numbers
import operator
import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, SupportsIndex, TypeAlias

from . import _native
from ._errors import refusal

Path: TypeAlias = str | os.PathLike[str]
File: TypeAlias = Path | bytes | bytearray | memoryview
"""A file's path, or its contents."""
Name: TypeAlias = str | SupportsIndex
"""A fighter, a champion or an object, written as on the command line, or its number."""
Names: TypeAlias = Name | Iterable[Name]
Words: TypeAlias = str | Iterable[str]
Formulas: TypeAlias = Words | Mapping[str, str]
Parameters: TypeAlias = Words | Mapping[str, int]
Axes: TypeAlias = Words | Mapping[str, Names | float | Iterable[float]]
Scale: TypeAlias = str | float | Fraction | Decimal
# stubtest takes an alias of several literals only if it is written as a union.
Dice: TypeAlias = Literal["lfsr"] | Literal["ideal"]
Engine: TypeAlias = Literal["native"] | Literal["cpu"]
Layer: TypeAlias = Literal["game"] | Literal["disk"]
PlotKind: TypeAlias = Literal["distributions"] | Literal["armour"]
List: TypeAlias = (
    Literal["champions", "towers", "tracks"]
    | Literal["objects", "weapons", "body", "gloves", "shields"]
    | Literal["cells", "switches", "triggers", "entrances", "sockets", "gems", "fixed_cells"]
)
Request: TypeAlias = dict[str, Any]


def name(given: object) -> Any:
    """Converts an integer to a string, and leaves any other value unchanged."""
    if isinstance(given, SupportsIndex) and not isinstance(given, bool):
        return str(operator.index(given))
    return given


def listed(given: object) -> list[Any]:
    """Wraps a single value in a list. A mapping counts as one value, so it is rejected, not reduced to its keys."""
    if given is None:
        return []
    if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping):
        return list(given)
    return [given]


def names(given: object) -> list[Any]:
    return [name(each) for each in listed(given)]


def words(given: object) -> list[Any]:
    """Splits names at commas, so that `"classic,hybrid"` is two names, as on the command line."""
    return [word for each in listed(given) for word in (each.split(",") if isinstance(each, str) else [each])]


def axes(given: Axes) -> list[Any]:
    if isinstance(given, Mapping):
        return [f"{field}={_values(values)}" for field, values in given.items()]
    return listed(given)


def _values(given: Names | float | Iterable[float]) -> str:
    # Keep a range compact: expanding a huge one would be slow, and the library would reject it anyway.
    if isinstance(given, range) and given and given.step > 0:
        return f"{given[0]}..{given[-1]}" + (f":{given.step}" if given.step > 1 else "")
    return ",".join(map(str, listed(given)))


def path(argument: str, given: Path | None) -> str | None:
    if given is None:
        return None
    if not isinstance(given, str | os.PathLike):
        raise refusal(argument, "syntax", "the value is of the wrong type", "give a path")
    return os.fspath(given)


def source(argument: str, given: File) -> str | tuple[str, bytes]:
    """Returns a path, or a name and bytes. Bytes are named after their argument, for use in messages."""
    if isinstance(given, bytes | bytearray | memoryview):
        return f"<{argument}>", bytes(given)
    if not isinstance(given, str | os.PathLike):
        raise refusal(argument, "syntax", "the value is of the wrong type", "give a path, or a file's bytes")
    found = os.fspath(given)
    # pathlib drops the "./" that distinguishes a file from a built-in copy.
    is_taken_for_built_in = not isinstance(given, str) and found in ("demo", "demo-save")
    return os.path.join(os.curdir, found) if is_taken_for_built_in else found


def paths_among(*files: File | None) -> list[str]:
    return [os.fspath(each) for each in files if isinstance(each, str | os.PathLike)]


def file(argument: str, given: File | None) -> Request | None:
    if given is None:
        return None
    found = source(argument, given)
    file_name, contents = _native.read(found) if isinstance(found, str) else found
    return {"name": file_name, "bytes": contents}


def scale(given: Scale | None) -> Any:
    """Converts a scale to an exact decimal string.

    A float is taken as it prints, to 15 places, so 0.29 is 29/100 and 0.1 + 0.2 is 3/10.
    """
    if isinstance(given, Fraction):
        given = Decimal(given.numerator) / given.denominator
    if isinstance(given, Decimal):
        return f"{given:f}"
    if isinstance(given, numbers.Real) and not isinstance(given, bool):
        return f"{Decimal(str(given)):.15f}".rstrip("0")
    return given


def mapping(
    armour_scale: Scale | None, define: Formulas, param: Parameters, rules: File | None, dice: Dice | None = None
) -> Request:
    if isinstance(define, Mapping):
        define = [f"{law} = {formula}" for law, formula in define.items()]
    formulas = {"define": listed(define), "param": axes(param), "rules": file("rules", rules)}
    return {"dice": dice, "armour_scale": scale(armour_scale), **formulas}


def strike(
    backstab: bool, guard: bool, double_damage: bool, shoot: bool, cast: str | None, practice: int | None
) -> Request:
    return {
        "stance": {"backstab": backstab, "guard": guard, "double_damage": double_damage},
        "throw": {"shoot": shoot, "cast": cast, "practice": practice},
    }


def rule_edit(
    law: str | None,
    armour_scale: Scale | None,
    define: Formulas,
    param: Parameters,
    rules: File | None,
    fix: Words,
    unfix: Words,
) -> Request | None:
    edit = {"law": law, **mapping(armour_scale, define, param, rules), "fix": words(fix), "unfix": words(unfix)}
    return {key: value for key, value in edit.items() if value not in (None, [])} or None


def edits(
    files: Iterable[File], set: Words, revive: Names, repair: bool, rules: Request | None
) -> tuple[list[Any], Request]:
    sources = [source("edits", each) for each in files]
    return sources, {"set": listed(set), "revive": names(revive), "repair": repair, "rules": rules}
