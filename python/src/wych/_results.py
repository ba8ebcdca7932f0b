"""Answers with extra methods, such as plots, tables and patches."""

from __future__ import annotations

import csv
import html
import io
import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal

from . import _native, records
from ._answers import Answer
from ._arguments import PlotKind, Request
from ._errors import Error, refusal, warn
from ._frames import Rows, Tabular
from ._pictures import Plot
from ._record import Record

if TYPE_CHECKING:
    from ._copy import Copy

_PERCENTILES = ("low", "median", "high")


def plot_of(reply: _native.Reply) -> Plot:
    _, svg = reply.files[0]
    return Plot(svg.decode())


class Comparison(Answer, Tabular):
    """The laws side by side. As a table it has a row for each law, and in a survey for each champion and law."""

    sha256: str
    attacker: str
    stance: Mapping[str, bool]
    mapping: records.LawMapping
    defender: str
    """Only for a pair, as are the next three."""
    defender_hp: int | None
    laws: Mapping[str, records.LawFigures]
    distances: list[records.Distance]
    champions: list[records.ChampionFigures]
    """Only in a survey of all champions, as is the next."""
    disagreements: list[str]

    def __init__(self, reply: _native.Reply, copy: Copy, request: Request) -> None:
        super().__init__(reply)
        self._copy = copy
        self._request = request

    def plot(self, kind: PlotKind = "distributions") -> Plot:
        """For a pair, each law's distribution, or its mean against armour. For a survey, each champion's means."""
        reply = self._with_plot(kind)
        known = {diagnostic.message for diagnostic in self.diagnostics}
        warn(told for told in reply.diagnostics if told["message"] not in known)
        return plot_of(reply)

    def _with_plot(self, kind: PlotKind) -> _native.Reply:
        return self._copy._opened.compare({**self._request, "plot": kind}, None)

    def _repr_html_(self) -> str:
        try:
            return plot_of(self._with_plot("distributions")).svg + self._html
        except Error as error:
            return f"<p>There is no plot: {html.escape(str(error))}</p>{self._html}"

    def _rows(self) -> Rows:
        if "champions" in self:
            struck = [({"index": each.index, "name": each.name}, each.laws) for each in self.champions]
        else:
            struck = [({"defender": self.defender}, self.laws)]
        return [
            {**who, "law": law, **_without(figures, "weights", "kill_within", "auto_resolve", "description")}
            for who, laws in struck
            for law, figures in laws.items()
        ]


class Campaign(Answer, Tabular):
    """The whole game under each law.

    As a table it has a row for each tower and law. With `against`, a first column `copy` says "own" or "against".
    """

    sha256: str
    towers: list[records.TowerFigures]
    follows_route: bool
    stages: list[records.StageFigures]
    grid: list[Record]
    """Only with `vary`."""
    against: Record
    """Only with `against`."""
    fit: records.ParameterFit
    """Only with `fit`."""
    runs: int
    parties: int
    seed: int
    mapping: records.LawMapping
    setting: Record
    summary: list[str]
    findings: list[str]
    assumptions: list[str]

    def __init__(self, reply: _native.Reply) -> None:
        super().__init__(reply)
        self._plot = plot_of(reply)

    def plot(self) -> Plot:
        """The win rate with its range over the parties, and the damage, tower by tower."""
        return self._plot

    def rows(self) -> CampaignRows:
        """The tidy table that the command's `--csv` gives: a row for each point of the grid, stage and law."""
        return CampaignRows(self.outputs["campaign.csv"].decode())

    def _repr_html_(self) -> str:
        return self._plot.svg + self._html

    def _rows(self) -> Rows:
        if "against" in self:
            played = [({"copy": "own"}, self.towers), ({"copy": "against"}, self.against.towers)]
        else:
            played = [({}, self.towers)]
        return [
            {**which, "tower": tower.id, "name": tower.name, "monsters": tower.monsters, "law": law}
            | _without(figures, "groups", "cannot_hurt", "spread", "difference")
            | {"cannot_hurt": len(figures.cannot_hurt)}
            | {name: figures[name] or dict.fromkeys(_PERCENTILES, math.nan) for name in ("spread", "difference")}
            for which, towers in played
            for tower in towers
            for law, figures in tower.laws.items()
        ]


class CampaignRows(Tabular):
    """A campaign's rows, one for each point of the grid, stage and law."""

    _TEXTS = ("copy", "party", "spell", "tower", "law")
    _FLOATS = ("armour_scale", "party_level", "win_rate", "dealt", "taken")

    def __init__(self, text: str) -> None:
        self._text = text

    def to_csv(self) -> str:
        """The rows as the command's `--csv` prints them."""
        return self._text

    def _kinds(self) -> Mapping[str, type]:
        columns = self._text.partition("\n")[0].split(",")
        return {name: str if name in self._TEXTS else float if name in self._FLOATS else int for name in columns}

    def _rows(self) -> Rows:
        kinds = self._kinds()
        return [
            {name: kinds[name](cell) for name, cell in row.items()} for row in csv.DictReader(io.StringIO(self._text))
        ]


class Advice(Answer):
    """What a save's party should do."""

    summary: str
    tower: str
    law: str
    now: records.Standing
    advised: records.Standing
    swaps: list[str]
    spells: list[records.SpellAdvice]
    threats: list[records.Threat]
    nearby: list[str]
    sha256: str
    game_sha256: str | None

    def to_toml(self) -> str:
        """The swaps, as edits for `Copy.patch`."""
        [edits] = self.outputs.values()
        return edits.decode()


class Route(Answer, Tabular):
    """A route through the game. As a table it has a row for each stage."""

    verdict: Literal["finishable", "unfinishable", "unknown"]
    summary: str
    end_stage: int | None
    other_orders: int
    stages: list[records.Stage]
    locked: list[records.Obstacle]
    empty_sockets: list[records.Obstacle]
    unreached: Record
    traps: int

    def __init__(self, reply: _native.Reply) -> None:
        super().__init__(reply)
        self._plot = plot_of(reply)

    def plot(self) -> Plot:
        """A tower's floors, coloured by stage."""
        return self._plot

    def _rows(self) -> Rows:
        return [
            {"stage": number, "tower": stage.tower}
            | {name: stage.door[name] if stage.door else None for name in ("floor", "x", "y", "key")}
            | {"cells": stage.cells, "monsters": len(stage.monsters)}
            | {"objects": sum(found["count"] for found in stage.objects)}
            for number, stage in enumerate(self.stages)
        ]


class _Played(Answer, Tabular):
    """One fight, or with `runs` the statistics of many fights. The statistics are a table, with a row per law."""

    mapping: records.LawMapping
    caveats: list[str]
    seed: int
    runs: int
    law: str
    """Only for one fight."""

    def _rows(self) -> Rows:
        if "laws" not in self:
            raise refusal("runs", "missing", "only the rates of many fights are a table", "give a number of fights")
        return [
            {"law": law, **_without(rates, "win_interval")}
            | dict(zip(["win_rate_low", "win_rate_high"], rates.win_interval, strict=True))
            for law, rates in self.laws.items()
        ]


class Fights(_Played):
    """The game's own fight. With `runs` it has `laws` in place of one fight's keys, and is a table of them."""

    engine: Literal["native", "cpu"]
    laws: Mapping[str, records.FightRates]
    ticks: int
    winner: Literal["party", "foes"] | None
    ending: Literal["victory", "defeat", "stalemate", "out_of_time"]
    party: list[records.MemberAfter]
    foes: list[records.FoeAfter]
    rng_after: int
    die_after: int
    log: list[records.LogLine]


class Skirmish(_Played):
    """A fight on the range track. With `runs` it has `laws` in place of one fight's keys, and is a table of them."""

    laws: Mapping[str, records.SkirmishRates]
    run: int
    title: str | None
    caveat: str
    events: list[Record]
    refused: Record | None
    preview: Record | None
    outcome: Record


class FloorPlan(Answer):
    """One floor of a tower. It prints as text, and draws itself in a notebook."""

    def __init__(self, reply: _native.Reply, plot: Plot) -> None:
        super().__init__(reply)
        self._plot = plot

    def plot(self) -> Plot:
        """The plan, with its key."""
        return self._plot

    def _repr_svg_(self) -> str:
        return self._plot.svg

    def _repr_html_(self) -> None:
        """Returns nothing, because a notebook would show HTML in preference to the SVG."""


class Report(Answer):
    """The whole comparison. `bytes(report)` is its HTML page."""

    def __bytes__(self) -> bytes:
        [page] = self.outputs.values()
        return page

    def _repr_html_(self) -> str:
        page = html.escape(bytes(self).decode())
        style = "width: 100%; height: 40em; border: 0"
        return f'<iframe title="The report" sandbox srcdoc="{page}" style="{style}"></iframe>'


class Differences(Answer):
    """How a second copy differs from a first. It is true if they differ."""

    identical: bool
    """Whether the two games are the same, whatever holds them."""
    files_identical: bool
    whole: bool
    changes: list[records.Change]
    rules: list[Record]
    other: list[Record]
    disk: Record | None
    notes: list[str]

    def __init__(self, reply: _native.Reply, old: Copy, new: Copy, layer: str | None) -> None:
        super().__init__(reply)
        self._copies = old, new
        self._layer = layer

    def __bool__(self) -> bool:
        return not self.identical

    def to_toml(self) -> str:
        """The changed fields, as edits for `Copy.patch`."""
        return self._file({"toml": True}).decode()

    def to_ips(self) -> bytes:
        """An IPS patch that turns the first copy into the second."""
        return self._file({"ips": "the patch"})

    def to_bps(self) -> bytes:
        """A BPS patch that turns the first copy into the second, and verifies its source by checksum."""
        return self._file({"bps": "the patch"})

    def _file(self, request: Request) -> bytes:
        old, new = self._copies
        reply = old._opened.diff(new._opened, {**request, "layer": self._layer}, (None, None, None))
        warn(reply.diagnostics)
        [(_, contents)] = reply.files
        return contents


def _without(record: Record, *keys: str) -> dict[str, object]:
    return {key: value for key, value in record.items() if key not in keys}
