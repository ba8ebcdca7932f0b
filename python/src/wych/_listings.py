"""Lists what files hold, without opening one copy: the games and saves in a collection, and a floppy's tracks."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from . import _arguments as given
from . import _native
from ._answers import Table
from ._arguments import File, Name, Path
from ._errors import refusal
from ._record import Record


def identify(
    *paths: Path | Iterable[Path], all: bool = False, release: str | None = None, threads: int | None = None
) -> Table[Record]:
    """Catalogues copies, or folders of them: a row for each game and save that they hold.

    Args:
        all: List every file, with the reason if it holds no copy.
    """
    checked: list[Any] = [given.path("paths", path) for each in paths for path in given.listed(each)]
    if not checked:
        raise refusal("paths", "missing", "none is given", "give copies, or folders of them")
    return Table(_native.catalogue(checked, bool(all), {"release": release}, threads))


def tracks(path_or_bytes: File, *, inside: Name | None = None) -> Table[Record]:
    """Lists the tracks of an Amiga floppy's image, even one that is too damaged to open.

    Args:
        inside: Chooses among the floppies in an archive, by path or by number.
    """
    return Table(_native.tracks(given.source("path_or_bytes", path_or_bytes), given.name(inside)))
