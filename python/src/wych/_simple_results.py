"""Answers that have typed keys, and no methods of their own."""

from __future__ import annotations

from typing import Literal

from . import records
from ._answers import Answer
from ._record import Record


class Identity(Answer):
    """Which release a copy is, where it was found, and what was changed in it."""

    path: str
    inside: str | None
    containers: list[str]
    release: str | None
    """None for a save and for an unknown build."""
    title: str
    kind: str
    edition: str
    size: int
    sha256: str
    crc32: str
    file_sha256: str
    file_sha1: str
    file_md5: str
    modified: bool
    damaged: bool
    """Only for a damaged copy."""
    disk: Record | None
    changed_tables: list[str]
    code: Literal["stock", "stamped", "changed", "unknown", "absent"]
    rules: Record | None
    missing: list[str]
    tables: list[Record]
    symbols: list[Record]


class Attack(Answer):
    """One blow, shot or spell. A spell that strikes no blow has no scores, armour or quality."""

    attack_score: int
    defence_score: int
    armour: int
    quality: int | None
    """None for a miss."""
    damage: int
    rng_after: int
    attacker_vitality: int | None
    defender_vitality: int | None
    engine: Literal["native", "cpu"]
    steps: Record
    attacker: Record
    defender: Record
    thrown: Record
    """Only for a shot or a spell."""
    trace: list[Record]
    """Only with `trace=True`."""


class Proof(Answer):
    """Whether the native rules agree with the copy's own code."""

    ok: bool
    armour_cases: int
    attack_cases: int
    step_cases: int
    has_false_stamp: bool
    rules: Record | None
    mismatches: list[Record]
    not_checked: list[str]
    suites: list[Record]
    branches: list[Record]
    harm: Record
    quest: Record
    seed: int
    caveat: str | None


class Check(Answer):
    """The problems of a copy."""

    ok: bool
    errors: int
    warnings: int
    problems: list[records.Problem]
    broken: str | None


class PatchResult(Answer):
    """What a patch changed and wrote."""

    ok: bool
    mods: list[records.Mod]
    changes: list[records.Change]
    rules: list[Record]
    installed: Record | None
    other: list[Record]
    disk: Record | None
    problems: list[records.Problem]
    unreadable: str | None
    broken: str | None
    written: list[records.Written]
    backup: str | None
