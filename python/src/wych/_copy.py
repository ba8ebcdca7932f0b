"""An opened copy, whose methods are the jobs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, overload

from . import _arguments as given
from . import _native, records
from ._answers import Answer, Table
from ._arguments import (
    Axes,
    Dice,
    Engine,
    File,
    Formulas,
    Layer,
    List,
    Name,
    Names,
    Parameters,
    Path,
    PlotKind,
    Scale,
    Words,
)
from ._errors import refusal, warn
from ._pictures import Picture
from ._record import Record
from ._results import Advice, Campaign, Comparison, Differences, Fights, FloorPlan, Report, Route, Skirmish, plot_of
from ._simple_results import Attack, Check, Identity, PatchResult, Proof
from ._sweep import Sweep

# A monster's armour is not split into terms, and a champion's may lack some of them.
_ARMOUR_TERMS = [f"terms_{term}" for term in ("stored", "spell", "body", "gloves", "shield")]
_ARMOUR_COLUMNS = {"index": int, "name": str} | dict.fromkeys(["armour", "displayed", *_ARMOUR_TERMS], int)


def open(
    path_or_bytes: File, game: Copy | File | None = None, *, inside: Name | None = None, release: str | None = None
) -> Copy:
    """Opens an executable, a WHDLoad save, or a disk or archive that holds one. "demo" and "demo-save" are built in.

    A disk may be a track image, a save disk, or a folder of KryoFlux streams.

    Args:
        game: The executable that supplies the names and tables for a save.
        inside: Chooses among the copies in a container, by path or by number. A path can also end in "::PATH".
        release: Read the copy with this layout, such as "sps439". "none" searches by signature.
    """
    lender = None if game is None else _as_copy("game", game)._opened
    reading = {"inside": given.name(inside), "release": release}
    opened, reply = _native.open(given.source("path_or_bytes", path_or_bytes), reading, lender)
    warn(reply.diagnostics)
    return Copy(opened)


class Copy:
    """A game or a save, from `wych.open`. It is immutable, and threads may share it. `bytes(copy)` is its file.

    A fighter is a champion's name or index, or "monster", with any fields: "orla", 0, "0:level=9,body=plate-mail",
    "monster:level=5" or "monster:tower=serp,slot=3". Where an argument takes a list, one value will do. An input file
    is a path or its bytes. No file is written unless an argument gives its path.

    These arguments mean the same in every method that has them:

    Args:
        laws: Any of "classic", "wiki", "hybrid", "door", "own" and laws that you define. By default, all that apply.
        define: Laws of your own, as {"percent": "raw * 100 / (100 + 4 * armour)"} or "percent = raw * …".
        param: The values of the formulas' parameters, as {"k": 4} or "k=4". Any other name in a formula is one.
        rules: A TOML file that defines laws, or overrides the law "door".
        armour_scale: Modern armour points per classic point, or "fit" to come closest to "classic". By default, 1.
        dice: "lfsr" is the game's generator, and the default; "ideal" is independent bytes.
        backstab, guard, double_damage: The attacker strikes from behind; the defender is defending; the Extended
            Levels' double-damage flag is set.
        shoot, cast, practice: The attacker shoots its bow instead of striking, or casts the named spell. `practice` is
            how many times it has cast that spell before.
        engine: "native" is wych's own rules, with the copy's tables; "cpu" runs the copy's own 68000 code.
        plot: The path of an SVG file to write. Without one, the result's `plot()` still draws it.
        overwrite: Replace an existing output file without keeping it as a .bak. An input always gets one.
        threads: How many threads to use; results never depend on it. By default, one per core.
    """

    def __init__(self, opened: _native.Opened) -> None:
        if not isinstance(opened, _native.Opened):
            raise TypeError("a copy comes from wych.open()")
        self._opened = opened

    @property
    def name(self) -> str:
        """The copy's name in messages."""
        return self._opened.name

    def __bytes__(self) -> bytes:
        return self._opened.file

    def __repr__(self) -> str:
        return f"<wych.Copy {self.name}: {self.identify().title}>"

    def _repr_html_(self) -> str | None:
        return self.identify()._repr_html_()

    def __reduce__(self) -> tuple[Any, ...]:
        opened = self._opened
        return _reopen, (self.name, bytes(self), opened.game, *opened.reading, given.paths_among(*opened.inputs))

    def _writing(self, overwrite: bool, *inputs: File | None) -> _native.Opened:
        """The native copy for a job that writes files, with the job's `inputs` protected from being overwritten."""
        return self._opened.protecting(given.paths_among(*inputs)).overwriting(bool(overwrite))

    def identify(self) -> Identity:
        """Says which release this is, where it was found, and what was changed in it."""
        reply = self._opened.identify()
        return Identity(reply, reply.result[0])

    def extract(self, output: Path | None = None, *, overwrite: bool = False) -> Answer:
        """Extracts the raw blocks, the champions and towers as TOML, CSV and JSON, the pictures, and a manifest.

        The answer's `outputs` holds them all.

        Args:
            output: A folder to write them to. A file there that you have edited is kept as a .bak.
        """
        return Answer(self._writing(overwrite).extract(given.path("output", output)))

    @overload
    def show(
        self,
        what: Literal["monsters"],
        *,
        tower: str | None = None,
        floor: int | None = None,
        object: Name | None = None,
        where: str | None = None,
    ) -> Table[records.Monster]: ...
    @overload
    def show(
        self,
        what: Literal["items"],
        *,
        tower: str | None = None,
        floor: int | None = None,
        object: Name | None = None,
        where: str | None = None,
    ) -> Table[records.Item]: ...
    @overload
    def show(
        self,
        what: List = "champions",
        *,
        hex: bool = False,
        tower: str | None = None,
        floor: int | None = None,
        object: Name | None = None,
        where: str | None = None,
    ) -> Table[Record]: ...
    @overload
    def show(
        self,
        what: Literal["map"],
        *,
        tower: str | None = None,
        floor: int | None = None,
        plot: Path | None = None,
        overwrite: bool = False,
    ) -> FloorPlan: ...
    @overload
    def show(self, what: Name, *, hex: bool = False) -> Any: ...
    def show(
        self,
        what: Name = "champions",
        *,
        hex: bool = False,
        tower: str | None = None,
        floor: int | None = None,
        object: Name | None = None,
        where: str | None = None,
        plot: Path | None = None,
        overwrite: bool = False,
    ) -> Table[Any] | Answer:
        """Lists champions, equipment, monsters, items or switches, draws a floor, or shows one champion or a party.

        Args:
            what: "champions", "objects", "weapons", "body", "gloves", "shields", "towers", "monsters", "items",
                "cells", "switches", "triggers", "entrances", "sockets", "gems", "fixed_cells" or a floppy's "tracks",
                for a `Table`; "map"; a save's "party"; or a champion.
            hex: Print the bytes, each with its field.
            tower: Only this tower, by its id or name. For a map, the default is the party's tower, or the first.
            floor: Only this floor, from 0. For a map, the default is the party's floor, or the largest.
            object: Only items of this object type, or the monsters that carry it.
            where: Only the rows that meet these conditions, such as "form=crab,level=1..5".
        """
        request = {"what": given.name(what), "hex": hex, "tower": tower, "floor": floor, "object": given.name(object)}
        request["where"] = where
        reply = self._writing(overwrite).show({**request, "plot": plot is not None}, given.path("plot", plot))
        result = reply.result
        if isinstance(result, list):
            return Table(reply)
        if "cells" in result:
            return FloorPlan(reply, plot_of(self._opened.show({**request, "plot": True}, None)))
        return Answer(reply)

    def portrait(self, champion: Name) -> Picture:
        """A champion's portrait."""
        return Picture(self._opened.portrait(str(champion)))

    def icon(self, object: Name) -> Picture:
        """An object's icon, by its name or code."""
        return Picture(self._opened.icon(str(object)))

    def armour(self, *fighters: Names, engine: Engine = "native") -> Table[records.Armour]:
        """Gives effective armour, term by term: of these fighters, or of all sixteen champions."""
        whose = [name for each in fighters for name in given.names(each)]
        return Table(self._opened.armour({"fighters": whose, "engine": engine}), _ARMOUR_COLUMNS)

    def attack(
        self,
        attacker: Name,
        defender: Name,
        *,
        rng: int | None = None,
        die: int | None = None,
        backstab: bool = False,
        guard: bool = False,
        double_damage: bool = False,
        shoot: bool = False,
        cast: str | None = None,
        practice: int | None = None,
        engine: Engine | None = None,
        trace: bool = False,
    ) -> Attack:
        """Resolves one blow, shot or spell, and explains each step.

        Args:
            rng, die: The states of the game's two generators. By default, the game's starting states.
            trace: List each instruction that the copy's code runs.
        """
        request = {
            "attacker": given.name(attacker),
            "defender": given.name(defender),
            "rng": rng,
            "die": die,
            **given.strike(backstab, guard, double_damage, shoot, cast, practice),
            "engine": engine,
            "trace": trace,
        }
        return Attack(self._opened.attack(request))

    def compare(
        self,
        attacker: Name | None = None,
        defender: Name | None = None,
        *,
        laws: Words = (),
        define: Formulas = (),
        param: Parameters = (),
        rules: File | None = None,
        armour_scale: Scale | None = None,
        dice: Dice | None = None,
        backstab: bool = False,
        guard: bool = False,
        double_damage: bool = False,
        shoot: bool = False,
        cast: str | None = None,
        practice: int | None = None,
        blows: int | None = None,
        plot: Path | None = None,
        plot_kind: PlotKind = "distributions",
        overwrite: bool = False,
    ) -> Comparison:
        """Compares the exact damage of one blow under each law.

        Args:
            attacker: By default, a monster of level 5.
            defender: If omitted, each champion is struck in turn.
            blows: With a defender: report the chance to kill within 1 to this many blows. By default, 10.
            plot_kind: With a defender, what `plot` draws: each law's distribution, or mean damage against armour.
        """
        if plot is None and plot_kind != "distributions":
            raise refusal("plot_kind", "conflict", "there is no `plot` to write", "call the result's `plot(kind)`")
        request = {
            "attacker": given.name(attacker),
            "defender": given.name(defender),
            "laws": given.words(laws),
            "mapping": given.mapping(armour_scale, define, param, rules, dice),
            **given.strike(backstab, guard, double_damage, shoot, cast, practice),
            "blows": blows,
            "plot": None if plot is None else plot_kind,
        }
        return Comparison(self._writing(overwrite, rules).compare(request, given.path("plot", plot)), self, request)

    def sweep(
        self,
        attacker: Name,
        defender: Name,
        *,
        vary: Axes,
        legal: bool = False,
        laws: Words = (),
        define: Formulas = (),
        param: Parameters = (),
        rules: File | None = None,
        armour_scale: Scale | None = None,
        dice: Dice | None = None,
        backstab: bool = False,
        guard: bool = False,
        double_damage: bool = False,
        shoot: bool = False,
        cast: str | None = None,
        practice: int | None = None,
        output: Path | None = None,
        plot: Path | None = None,
        overwrite: bool = False,
        threads: int | None = None,
    ) -> Sweep:
        """Compares the laws over a grid of fighters.

        Args:
            vary: The axes, as ["attacker.level=1..20", "defender.body=all"] or {"attacker.level": range(1, 21)}. A
                side with no field varies which champion or monster fights. The last axis changes fastest.
            legal: Leave out the outfits that the game does not allow.
            output: The path of a CSV file to write the rows to.
        """
        request: dict[str, Any] = {
            "attacker": given.name(attacker),
            "defender": given.name(defender),
            "vary": given.axes(vary),
            "legal": legal,
            "laws": given.words(laws),
            "mapping": given.mapping(armour_scale, define, param, rules, dice),
            **given.strike(backstab, guard, double_damage, shoot, cast, practice),
            "plot": plot is not None,
        }
        rows, reply = self._writing(overwrite, rules).sweep(
            request, given.path("plot", plot), given.path("output", output), threads
        )
        return Sweep(self, request, rows, reply)

    def fight(
        self,
        *,
        foe: Words,
        party: Names = (),
        team: bool = False,
        defend: bool = False,
        rng: int | None = None,
        die: int | None = None,
        ticks: int | None = None,
        law: Words = (),
        define: Formulas = (),
        param: Parameters = (),
        rules: File | None = None,
        armour_scale: Scale | None = None,
        engine: Engine = "native",
        runs: int | None = None,
        seed: int | None = None,
        threads: int | None = None,
    ) -> Fights:
        """Plays the game's own fight, tick for tick. Nobody moves, heals or flees.

        Args:
            foe: Up to four monsters; two or more form a team.
            party: Up to four champions, leader first. By default, a save's party or the game's quick start.
            team: Also fight the foe's team, except traders. The foe must be one monster from a tower.
            defend: The party defends, so that its leader guards.
            rng, die: The states of the game's two generators. By default, the game's starting states.
            ticks: Stop after this many ticks, of 0.14 s each.
            law: One law; with `runs`, several or "all". By default, yours or the copy's own.
            runs: Play this many fights from random generator states, and report the win rate, time, wounds and deaths.
            seed: With `runs`, the seed for the generator states. By default, 1.
        """
        request = {
            "foe": given.listed(foe),
            "party": given.names(party),
            "team": team,
            "defend": defend,
            "rng": rng,
            "die": die,
            "ticks": ticks,
            "law": given.words(law),
            "mapping": given.mapping(armour_scale, define, param, rules),
            "engine": engine,
            "runs": runs,
            "seed": seed,
        }
        return Fights(self._opened.fight(request, threads))

    def campaign(
        self,
        *,
        party: Names = (),
        levels: int | Iterable[int] = (),
        laws: Words = (),
        define: Formulas = (),
        param: Parameters = (),
        rules: File | None = None,
        armour_scale: Scale | None = None,
        against: Copy | File | None = None,
        vary: Axes = (),
        fit: Axes = (),
        runs: int | None = None,
        seed: int | None = None,
        groups: bool = False,
        stages: bool = False,
        outfits: bool = False,
        assumptions: bool = False,
        plot: Path | None = None,
        title: str | None = None,
        overwrite: bool = False,
        threads: int | None = None,
    ) -> Campaign:
        """Plays the whole game under each law, along its route, with this party and with a sample of others.

        Args:
            party: The starting party, of up to four champions. By default, a save's party or the game's quick start.
            levels: The party's level in each tower, or one for all. By default, experience decides.
            against: Also play this copy for comparison, such as a mod's stock game.
            vary: The axes of a grid, as {"party": "all", "spell": ["none", "antimage"], "level": range(-2, 3)}. The
                others are "armour_scale" and any parameter. `party` may also be a number to sample.
            fit: The parameters to fit to "classic", each with the values to try: {"k": range(1, 31)}.
            runs: The number of fights against each monster or team, under each law. By default, 100.
            seed: The seed for the generators' states and the sample of parties. By default, 1.
            groups, stages, outfits, assumptions: Also print the win rate against each monster or team; each stage's
                results; the party's outfits; the assumptions. The result always has them.
            title: The plot's title.
        """
        request = {
            "party": given.names(party),
            "levels": given.listed(levels),
            "laws": given.words(laws),
            "mapping": given.mapping(armour_scale, define, param, rules),
            "runs": runs,
            "seed": seed,
            "vary": given.axes(vary),
            "fit": given.axes(fit),
            "groups": groups,
            "stages": stages,
            "outfits": outfits,
            "assumptions": assumptions,
            "title": title,
            "plot": True,
            "csv": True,
        }
        other = None if against is None else _as_copy("against", against)._opened
        return Campaign(self._writing(overwrite, rules).campaign(request, other, given.path("plot", plot), threads))

    def advise(self, *, tower: str | None = None, edits: Path | None = None, overwrite: bool = False) -> Advice:
        """Advises a save's party on outfits, formation and spells, and names the most dangerous monsters.

        Args:
            tower: The tower whose monsters the party is to fight. By default, the next one with any left.
            edits: The path of a mod file to write the swaps to. Without one, the result's `to_toml()` still has them.
        """
        return Advice(self._writing(overwrite).advise({"tower": tower, "edits": True}, given.path("edits", edits)))

    def skirmish(
        self,
        scenario: File,
        *,
        law: Words = (),
        define: Formulas = (),
        param: Parameters = (),
        rules: File | None = None,
        armour_scale: Scale | None = None,
        dice: Dice | None = None,
        seed: int | None = None,
        runs: int | None = None,
        run: int | None = None,
        preview: bool = False,
        stop_after: int | None = None,
        save: Path | None = None,
        resume: File | None = None,
        overwrite: bool = False,
        threads: int | None = None,
    ) -> Skirmish:
        """Plays a fight on a range track, which is a study model from tabletop rules. Only the blows are the game's.

        The answer is no if a round is refused. Without `runs`, its `outputs` holds the fight's state, for `resume`.

        Args:
            scenario: A TOML file with the party, the monsters and any scripted rounds.
            law: One law; with `runs`, several or "all". By default, yours or "classic".
            seed: The seed for all rolls. By default, 1.
            runs: Play this many fights, and give the win rate.
            run: Play only this fight of the series that `runs` plays, counting from 0.
            preview: Preview the outcome of the next round's declarations, without playing it.
            stop_after: Stop once this round is played.
            save: The path to save the fight's state to when it stops.
            resume: Continue a saved fight, with its seed, law, dice and armour scale.
        """
        request: dict[str, Any] = {
            "scenario": given.file("scenario", scenario),
            "law": given.words(law),
            "mapping": given.mapping(armour_scale, define, param, rules, dice),
            "seed": seed,
            "run": run,
            "preview": preview,
            "stop_after": stop_after,
            "resume": given.file("resume", resume),
        }
        if runs is not None:
            return Skirmish(self._opened.runs({**request, "save": save is not None}, {"runs": runs}, threads))
        resumed = next(iter(given.paths_among(resume)), None)
        writing = self._writing(overwrite, scenario, rules, resume)
        return Skirmish(writing.skirmish({**request, "save": True}, given.path("save", save), resumed))

    def report(
        self,
        output: Path | None = None,
        *,
        attacker: Name | None = None,
        define: Formulas = (),
        param: Parameters = (),
        rules: File | None = None,
        armour_scale: Scale | None = None,
        dice: Dice | None = None,
        overwrite: bool = False,
        threads: int | None = None,
    ) -> Report:
        """Makes the whole comparison as one HTML page.

        Args:
            output: The path to write it to.
            attacker: The fighter who strikes each champion. By default, a monster of level 5.
        """
        request = {"attacker": given.name(attacker), "mapping": given.mapping(armour_scale, define, param, rules, dice)}
        return Report(self._writing(overwrite, rules).report(request, given.path("output", output), threads))

    def verify(
        self, *, exhaustive: bool = False, cases: int | None = None, seed: int | None = None, threads: int | None = None
    ) -> Proof:
        """Checks the native rules against the copy's own 68000 code. The answer is no if any case disagrees.

        Args:
            exhaustive: Also cover each rule's whole input space, which takes a few minutes.
            cases: The number of random cases for each routine, in addition to the boundary cases.
            seed: The seed for the random cases.
        """
        return Proof(self._opened.verify({"exhaustive": exhaustive, "cases": cases, "seed": seed}, threads))

    def elf(self, output: Path | None = None, *, overwrite: bool = False) -> Answer:
        """Makes an m68k ELF of the game, with symbols, for Ghidra and objdump. The answer's `outputs` holds it.

        Args:
            output: The path to write it to.
        """
        return Answer(self._writing(overwrite).elf(given.path("output", output)))

    def patch(
        self,
        *edits: File,
        set: Words = (),
        revive: Names = (),
        repair: bool = False,
        layer: Layer | None = None,
        made_for: str | None = None,
        law: str | None = None,
        define: Formulas = (),
        param: Parameters = (),
        rules: File | None = None,
        armour_scale: Scale | None = None,
        fix: Words = (),
        unfix: Words = (),
        force: bool = False,
        unwrap: bool = False,
        output: Path | None = None,
        in_place: bool = False,
        ips: Path | None = None,
        bps: Path | None = None,
        dry_run: bool = False,
        overwrite: bool = False,
    ) -> PatchedCopy:
        """Applies edits in the order of these arguments, checks them, and returns the result as a new copy.

        Edits that introduce an error raise `wych.Error`. `check` reports the same problems without raising.

        Args:
            edits: TOML or CSV files, IPS or BPS patches, extracted portraits, raw blocks, or a folder, zip or LHA of
                them.
            set: Fields to set, such as "orla:level=9,body=plate-mail" or "monsters where form=crab: level+=2".
            revive: Dead champions in a save to revive.
            repair: Shorten a save's overfull object lists, and restore the data that they overwrote from its game.
            layer: What the IPS and BPS patches were made for. By default, detected from each patch.
            made_for: The release that the IPS patches were made for, such as "sps439", or "save". A patch for another
                release is relocated to this copy's offsets. By default, each patch must show evidence that it is for
                this copy.
            law: Install this law in the game's code: "hybrid", or one that you define. "classic" removes it.
            fix, unfix: Game bugs to fix, or fixes to undo, such as "armour-wraps" or "all".
            force: Accept errors, stack a mod on a copy that may have it, and apply a BPS patch even to a different
                source of the same size.
            unwrap: Produce only the executable, not the disk that holds it.
            output: The path to write the result to.
            in_place: Replace this copy's own file, and keep the original as a .bak.
            ips, bps: The paths to write the changes to, as patches.
            dry_run: Write nothing, and list any new code in the result's text.
        """
        all_edits = given.edits(
            edits, set, revive, repair, given.rule_edit(law, armour_scale, define, param, rules, fix, unfix)
        )
        request = {"layer": layer, "made_for": made_for, "force": force, "unwrap": unwrap, "in_place": in_place}
        paths = given.path("output", output), given.path("ips", ips), given.path("bps", bps)
        opened, reply = self._writing(overwrite, rules).patch(all_edits, request, paths, bool(dry_run))
        return PatchedCopy(opened, PatchResult(reply))

    def check(
        self,
        *edits: File,
        set: Words = (),
        revive: Names = (),
        repair: bool = False,
        layer: Layer | None = None,
        made_for: str | None = None,
        law: str | None = None,
        define: Formulas = (),
        param: Parameters = (),
        rules: File | None = None,
        armour_scale: Scale | None = None,
        fix: Words = (),
        unfix: Words = (),
    ) -> Check:
        """Reports values that the game would refuse, overwrite or overflow, in this copy or after `patch`'s edits.

        The answer is no if there is an error.
        """
        all_edits = given.edits(
            edits, set, revive, repair, given.rule_edit(law, armour_scale, define, param, rules, fix, unfix)
        )
        return Check(self._opened.check(all_edits, {"layer": layer, "made_for": made_for}))

    def route(
        self,
        *,
        start: Name | None = None,
        players: int | None = None,
        tower: str | None = None,
        stages: bool = False,
        plot: Path | None = None,
        overwrite: bool = False,
    ) -> Route:
        """Says whether the game can be finished, and what is reached when. The answer is yes if it is finishable.

        Args:
            start: The champion on whose cell a new game starts, or "quick". By default, champion 0 or a save's party.
            players: 1 or 2. By default, 1 or the number in a save.
            tower: Print and draw only this tower. A plot defaults to where the route stops, or else where it starts.
            stages: Print every stage of a long route. The result always has them.
        """
        request = {"start": given.name(start), "players": players, "tower": tower, "stages": stages, "plot": True}
        return Route(self._writing(overwrite).route(request, given.path("plot", plot)))

    def diff(
        self,
        other: Copy | File,
        *,
        layer: Layer | None = None,
        toml: Path | None = None,
        ips: Path | None = None,
        bps: Path | None = None,
        overwrite: bool = False,
    ) -> Differences:
        """Shows how another copy or save differs from this one, field by field.

        The result's `to_toml()`, `to_ips()` and `to_bps()` give the differences as edits and as patches.

        Args:
            layer: What the IPS and BPS patches apply to. By default, the game.
            toml, ips, bps: The paths to write them to.
        """
        new = _as_copy("other", other)
        paths = given.path("toml", toml), given.path("ips", ips), given.path("bps", bps)
        request = {"toml": toml is not None, "ips": paths[1], "bps": paths[2], "layer": layer}
        return Differences(self._writing(overwrite).diff(new._opened, request, paths), self, new, layer)


class PatchedCopy(Copy):
    """The copy that `Copy.patch` made. Its file is the disk, if the game is on one, or else the executable or save."""

    result: PatchResult
    """The outcome of the edits: its `changes`, `rules`, `problems` and the files that were `written`."""

    def __init__(self, opened: _native.Opened, result: PatchResult) -> None:
        super().__init__(opened)
        self.result = result

    def _repr_html_(self) -> str | None:
        return self.result._repr_html_()

    def __reduce__(self) -> tuple[Any, ...]:
        return _with_result, (Copy(self._opened), self.result)


def _as_copy(argument: str, copy: Copy | File) -> Copy:
    if isinstance(copy, Copy):
        return copy
    opened, reply = _native.open(given.source(argument, copy), {}, None)
    warn(reply.diagnostics)
    return Copy(opened)


def _reopen(
    name: str, file: bytes, game: bytes | None, inside: str | None, release: str | None, inputs: list[str]
) -> Copy:
    lender = None if game is None else _as_copy("game", game)._opened
    opened, _ = _native.open((name, file), {"inside": inside, "release": release}, lender)
    return Copy(opened.protecting(inputs))


def _with_result(copy: Copy, result: PatchResult) -> PatchedCopy:
    return PatchedCopy(copy._opened, result)
