"""The keys and types of the objects inside results, for type checkers, editors and `help`.

Use these names in annotations only. At run time each such object is a plain `wych.Record`.
"""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

from ._record import Record

# One blow


class Armour(Record):
    """A fighter's effective armour."""

    index: int | None
    """None for a monster."""
    name: str
    armour: int | None
    """None if the copy's code faulted."""
    displayed: int | None
    """The number on the inventory screen."""
    terms: Mapping[str, int | None]
    """For a champion: what the stored armour, spell, body, gloves and shield each give."""


class LawMapping(Record):
    """How the modern laws were given Bloodwych's numbers."""

    dice: Literal["lfsr", "ideal"]
    armour_scale: float
    rules: str | None
    fit: Record | None
    formulas: Mapping[str, str]
    """Only if a law is a formula."""
    parameters: Mapping[str, int]
    """Only if any were given."""


class LawFigures(Record):
    """One blow's damage under one law."""

    total: int
    """The sum of the weights."""
    weights: list[list[int]]
    """Each damage with its weight, in ascending order."""
    mean: float
    exact_mean: Fraction
    sd: float
    no_damage: float
    """The chance of no damage."""
    min: int
    max: int
    quantiles: Mapping[str, int]
    armour: int
    """The armour that the law gives the defender."""
    description: str
    auto_resolve: Record
    """Only for the law `door`: what the modern game's estimate would credit."""
    kill_within: list[Chance]
    """Only for a pair: the chance to kill within 1, 2, … blows."""


class Chance(Record):
    """A chance, which is exactly `weight / total`."""

    weight: int
    total: int
    chance: float


class Distance(Record):
    """The total variation distance between two laws."""

    laws: list[str]
    distance: float
    exact: Fraction


class ChampionFigures(Record):
    """The blow at one champion, under each law."""

    index: int
    name: str
    laws: Mapping[str, LawFigures]


# Fights and the campaign


class Rates(Record):
    """The results of many fights under one law."""

    runs: int
    victories: int
    defeats: int
    draws: int
    win_rate: float
    win_interval: list[float]
    """Wilson's 95% interval."""


class FightRates(Rates):
    """The results of many of the game's own fights."""

    out_of_time: int
    total_ticks: int
    total_wounds: int
    total_deaths: int
    mean_ticks: float
    mean_seconds: float
    mean_wounds: float
    mean_deaths: float


class SkirmishRates(Rates):
    """The results of many fights on the range track."""

    retreats: int
    total_rounds: int
    total_survivors: int
    mean_rounds: float
    mean_survivors: float


class GroupRates(FightRates):
    """The fights against one monster or team."""

    slots: list[int]
    levels: list[int]


class MemberAfter(Record):
    """A party member at the end of a fight."""

    index: int
    name: str
    hp: int
    alive: bool


class FoeAfter(Record):
    """A monster at the end of a fight."""

    name: str
    level: int
    hp: int
    alive: bool


class LogLine(Record):
    """One event of a fight."""

    tick: int
    text: str


class Member(Record):
    """A party member as it fights in a tower."""

    index: int
    name: str
    level: int
    level_after: int
    hp: int
    in_front: bool
    armour: int
    outfit: Mapping[str, str | None]
    fighter: str
    """The same member, as an argument for `fight` or `compare`."""


class Spread(Record):
    """The 5th percentile, the median and the 95th percentile over the other parties."""

    low: float
    median: float
    high: float


class LawInTower(Record):
    """A tower's figures under one law."""

    dealt: float
    exact_dealt: Fraction
    taken: float
    exact_taken: Fraction
    win_rate: float | None
    """None in a tower without monsters."""
    cannot_hurt: list[int]
    """The slots of the monsters that no member can hurt."""
    groups: list[GroupRates]
    spread: Spread | None
    difference: Spread | None
    """Of each party's win rate, less its own under `classic`."""


class LawInStage(LawInTower):
    """A stage's figures under one law."""

    rating: float
    fighters: list[str]


class TowerFigures(Record):
    """One tower of a campaign."""

    id: str
    name: str
    monsters: int
    party: list[Member]
    laws: Mapping[str, LawInTower]


class StageFigures(Record):
    """One stage of a campaign."""

    stage: int
    tower: str
    monsters: int
    party: list[Member]
    laws: Mapping[str, LawInStage]


class ParameterFit(Record):
    """The values of a formula's parameters that come closest to `classic`."""

    law: str
    best: Mapping[str, int]
    error: float
    measure: str
    matchups: int
    points: list[Record]


class Standing(Record):
    """How a save's party does, as it is or as advised."""

    party: list[Member]
    win_rate: float
    mean_wounds: float
    fights: int


class SpellAdvice(Record):
    """The win rate that a worn spell brings."""

    spell: str
    caster: str
    power: int
    win_rate: float


class Threat(Record):
    """A dangerous monster or team."""

    name: str
    slots: list[int]
    levels: list[int]
    floor: int | None
    x: int | None
    y: int | None
    win_rate: float
    reasons: list[str]


# The towers and the route


class Monster(Record):
    """A monster in a tower."""

    tower: str
    slot: int
    creature: str
    type: int
    floor: int
    type_and_floor: int
    x: int
    y: int
    level: int
    hp: int
    form: int
    team: int
    leader: int | None
    """The slot of its team's leader."""
    carries: int | None
    carries_name: str | None
    stage: int | None


class Item(Record):
    """An entry of a pile, or an object in a socket."""

    tower: str
    slot: int | None
    """None in a socket."""
    floor: int | None
    x: int | None
    y: int | None
    corner: int
    lies: str
    code: int
    name: str
    count: int
    stage: int | None


class Door(Record):
    """A coloured door, with its key."""

    floor: int
    x: int
    y: int
    key: str
    code: int


class Obstacle(Door):
    """A door or a socket for which the route has nothing."""

    tower: str


class Found(Record):
    """How many of one object a stage brings."""

    code: int
    name: str
    count: int


class Stage(Record):
    """All that comes into reach through one coloured door, or in another tower."""

    tower: str
    door: Door | None
    cells: int
    monsters: list[int]
    objects: list[Found]


# Edits and checks


class Change(Record):
    """One changed field.

    Two keys are no attributes, since Python has other uses for their names: `change["from"]` is the former value in
    words, and `change["values"]` is the former value and the new one as numbers.
    """

    subject: str
    index: int | None
    field: str
    to: str
    offset: int
    address: int | None


class Problem(Record):
    """Something that a check found."""

    severity: Literal["error", "warning"]
    rule: str
    table: str
    tower: str
    """Only for a problem in a tower."""
    index: int
    champion: str
    """The name of the row with the problem, in any table."""
    field: str
    value: int
    reason: str
    fix: str
    is_new: bool


class Mod(Record):
    """The `[mod]` of a file of edits."""

    name: str
    version: str | None
    author: str | None


class Written(Record):
    """A file that was written."""

    path: str
    what: str
