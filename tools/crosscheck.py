"""Holds wych against independent tools: crosscheck.py WYCH [COPY] [--speed | --rule-mods].

COPY is a retail executable, or with --rule-mods any Amiga release; the demo by default. This needs
tools/requirements.txt, and Debian's binutils-m68k-linux-gnu, jlha-utils, mame-tools and netpbm.
"""

import argparse
import io
import json
import lzma
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from contextlib import AbstractContextManager
from fractions import Fraction
from pathlib import Path
from typing import Any

import icepool
import pandas
from bps.apply import apply_to_files
from bps.diff import diff_bytearrays
from bps.io import write_bps
from ips_util import Patch

import musashi

PROJECT = Path(__file__).resolve().parent.parent
TRACK_BYTES = 11 * 512
EDIT = ("--set", "0:strength=50,body=0x1E")


class Desk:
    """A folder that holds the copy as `game`."""

    def __init__(self, wych: Path, copy: Path, folder: Path) -> None:
        self.program = str(wych.resolve())
        self.folder = folder
        shutil.copy(copy, folder / "game")

    def run(self, *command: str) -> str:
        return subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.PIPE, text=True).stdout

    def wych(self, *arguments: str) -> Any:
        return json.loads(self.run(self.program, *arguments, "--json"))

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def on_musashi(self, name: str) -> AbstractContextManager[musashi.Game]:
        return musashi.loaded(self.read(name), self.wych("identify", "game")[0])


def expect(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}")


def patches(desk: Desk) -> None:
    desk.wych("patch", "game", *EDIT, "-o", "mod", "--ips", "mod.ips", "--bps", "mod.bps")
    game, mod = desk.read("game"), desk.read("mod")
    expect("ips-util applies our IPS", mod, Patch.load(str(desk.folder / "mod.ips")).apply(game))
    applied = io.BytesIO()
    apply_to_files(io.BytesIO(desk.read("mod.bps")), io.BytesIO(game), applied)
    expect("python-bps applies our BPS", mod, applied.getvalue())

    (desk.folder / "theirs.ips").write_bytes(Patch.create(game, mod).encode())
    with (desk.folder / "theirs.bps").open("wb") as file:
        write_bps(diff_bytearrays(64, game, mod), file)
    for patch in ("theirs.ips", "theirs.bps"):
        desk.wych("patch", "game", patch, "-o", "out")
        expect(f"we apply {patch}", desk.read("out"), mod)


def containers(desk: Desk) -> None:
    desk.wych("patch", "game", *EDIT, "-o", "mod")
    for system in ("ofs", "ffs"):
        disk = f"{system}.adf"
        desk.run("xdftool", disk, "format", "Game", system, "+", "makedir", "C", "+", "write", "game", "C/BLOODWYCH")
        desk.wych("patch", disk, *EDIT, "-o", "out.adf")
        desk.run("xdftool", "out.adf", "read", "C/BLOODWYCH", f"{system}.out")
        expect(f"xdftool reads back our patched {system} disk", desk.read("mod"), desk.read(f"{system}.out"))
    desk.run("jlha", "aq", "game.lha", "ofs.adf")
    desk.wych("patch", "game.lha", "--unwrap", "-o", "out")
    expect("we read a disk in jlha's archive", desk.read("out"), desk.read("game"))


def track_images(desk: Desk) -> None:
    """floptool reads only version 1 of HFE, and writes none."""
    for name in ("v1.hfe", "patched.adf"):
        (desk.folder / name).write_bytes(lzma.decompress((PROJECT / f"fixtures/disks/{name}.xz").read_bytes()))
    desk.wych("patch", "v1.hfe", "--set", "0:level=9", "--law", "hybrid", "-o", "out.hfe")
    desk.run("floptool", "flopconvert", "hfe", "adf", "out.hfe", "out.adf")
    # Track 1 is not standard, and floptool puts filler in its place.
    ours, theirs = (disk[:TRACK_BYTES] + disk[2 * TRACK_BYTES :] for disk in map(desk.read, ("patched.adf", "out.adf")))
    expect("floptool reads our patched HFE to the patched ADF", ours, theirs)


def portraits(desk: Desk) -> None:
    desk.wych("extract", "game")
    picture = "extracted/pictures/portrait-08.png"
    desk.wych("patch", "game", "--set", f"0:portrait={picture}", "-o", "wanted")
    for options in ("-nocompress", "-compress", "-24force"):
        desk.run("sh", "-c", f"pngtopam {picture} | ppmtoilbm -quiet {options} > face.iff")
        desk.wych("patch", "game", "--set", "0:portrait=face.iff", "-o", "out", "--overwrite")
        expect(f"we read the portrait of ppmtoilbm {options}", desk.read("out"), desk.read("wanted"))


def elf(desk: Desk) -> None:
    name = "Calculate_CharacterArmourLevel"
    desk.wych("elf", "game", "-o", "game.elf")
    address = next(s["address"] for s in desk.wych("identify", "game")[0]["symbols"] if s["name"] == name)
    listing = desk.run("m68k-linux-gnu-objdump", "-d", "game.elf")
    expect(f"objdump shows {name} at {address:x}", True, f"{address:08x} <{name}>:" in listing)


def sheets(desk: Desk) -> None:
    sweep = ("sweep", "game", "monster", "0", "--vary", "defender=all", "--vary", "body=all")
    from_csv = pandas.read_csv(io.StringIO(desk.run(desk.program, *sweep)))
    from_json = pandas.read_json(io.StringIO(desk.run(desk.program, *sweep, "--json")))
    pandas.testing.assert_frame_equal(from_csv, from_json)
    expect(
        "pandas reads a sweep's CSV and JSON alike, with no gap", (640, 0), (len(from_csv), from_csv.isna().sum().sum())
    )

    desk.wych("extract", "game")
    champions = pandas.read_csv(desk.folder / "extracted/champions.csv")
    champions.to_csv(desk.folder / "resaved.csv", sep=";", encoding="utf-16")
    desk.wych("patch", "game", "resaved.csv", "-o", "out")
    expect("champions.csv survives pandas", desk.read("out"), desk.read("game"))


def multiplier(quality: int) -> int:
    return 4 if quality < 10 else 3 if quality < 25 else 2 if quality < 40 else 1


def ideal_blow(champion: dict[str, int], weapon: dict[str, int], monster_level: int) -> Any:
    """A Warrior's blow at a monster, written from docs/combat.md alone."""
    level, strength = champion["level"], champion["strength"] + 8
    attack = 5 * (2 * level + max(0, strength - 16) // 16 + max(0, champion["agility"] - 20) // 16) + weapon["attack"]
    defence = 5 * (monster_level + (20 + 2 * monster_level) // 8)
    armour = 3 * monster_level // 2

    def damage(margin: int, draw: int) -> int:
        if margin <= -64:
            return 0
        quality = 64 if margin < 0 else 64 - margin if margin <= 64 else 1
        raw = draw + 1 + level + weapon["fixed"] + max(0, strength - 20) // 8
        cut = armour // 2 + (armour % 2 == 1 and (quality % 16 >= 8 or quality % 16 == 0))
        return max(0, raw - cut) * multiplier(quality)

    byte = icepool.Die(range(256))
    roll = byte * 100 // 256
    return icepool.map(damage, roll + attack - roll - defence, byte * weapon["range"] // 256)


def first_champion(desk: Desk) -> tuple[dict[str, int], dict[str, int]]:
    champion = desk.wych("show", "game", "0")["fields"]
    return champion, next(w for w in desk.wych("show", "game", "weapons") if w["code"] == champion["left"])


def dice(desk: Desk) -> None:
    champion, weapon = first_champion(desk)
    compared = desk.wych("compare", "game", "0", "monster:level=1", "--dice", "ideal", "--blows", "5")
    ours, blow = compared["laws"]["classic"], ideal_blow(champion, weapon, 1)
    expect("icepool gives the same weights", ours["weights"], [list(item) for item in blow.items()])
    killed = (5 @ blow) > compared["defender_hp"]
    theirs = {"weight": killed.quantity(True), "total": killed.denominator()}
    expect("and for a kill within five blows", {key: ours["kill_within"][4][key] for key in theirs}, theirs)
    expect("and the same mean", Fraction(ours["exact_mean"]), blow.mean())


def hybrid(raw: int, armour: int) -> int:
    return raw - max(armour, raw * armour // (armour + 10))


def installed_laws(desk: Desk) -> None:
    """The stock code says what each blow brings to the armour step, and Python what the law makes of that."""
    laws: dict[str, Callable[[int, int, int], int]] = {
        "--law hybrid": lambda raw, armour, _: hybrid(raw, armour),
        "--law hybrid --armour-scale 0.5": lambda raw, armour, _: hybrid(raw, armour // 2),
        "--law p --define p=raw*100/(100+4*armour)": lambda raw, armour, _: raw * 100 // (100 + 4 * armour),
        "--law w --define w=min(999,raw+(quality-armour)*raw*999/(70000+raw))": lambda raw, armour, quality: min(
            999, raw + (quality - armour) * raw * 999 // (70000 + raw)
        ),
    }
    seeds = range(10_000)
    with desk.on_musashi("game") as stock:
        blows = stock.up_to_the_armour_step(seeds)
    for flags, law in laws.items():
        desk.wych("patch", "game", *flags.split(), "-o", "mod")
        expect(f"verify passes after {flags}", desk.wych("verify", "mod")["ok"], True)
        expected = [max(0, law(b.raw, b.armour, b.quality)) * multiplier(b.quality) if b else 0 for b in blows]
        with desk.on_musashi("mod") as mod:
            wounds = sum(damage > 0 for damage in expected)
            expect(f"Musashi agrees on {len(seeds)} attacks, of which {wounds} wound", mod.damages(seeds), expected)


def installed_armour(desk: Desk) -> None:
    outfit = ("--set", "0:body=0x1D,shield=none,gloves=none,stored_armour=0")
    desk.wych("patch", "game", *outfit, "-o", "stock")
    desk.wych("patch", "stock", "--set", "0x1D:armour=12", "-o", "mod")
    with desk.on_musashi("stock") as game:
        stock = [game.registers_around_armour(champion) for champion in range(16)]
        pockets = [game.row("pockets", champion)[0] if "pockets" in game.tables else None for champion in range(16)]
    with desk.on_musashi("mod") as game:
        modded = [game.registers_around_armour(champion)[1] for champion in range(16)]
    expect("on Musashi, the armour routine gives a piece its new armour", modded[0][musashi.D3] & 0xFF, 12)

    # A caller can count on what the stock routine leaves alone, and on its pointer to the pockets.
    # The game's spoils d2, which the demo's happens not to.
    ours, theirs = [], []
    for (before, after), new, address in zip(stock, modded, pockets, strict=True):
        kept = [r for r in range(16) if r != musashi.D2 and (r == 15 or after[r] in (before[r], address))]
        ours.append([new[register] for register in kept])
        theirs.append([after[register] for register in kept])
    expect(f"and leaves {min(map(len, ours))} registers as the stock one does", ours, theirs)


def speed(desk: Desk) -> None:
    """Times the same distribution in the library's benchmark and in icepool."""
    command = ["cargo", "bench", "--quiet", "--bench", "speed", "one_ideal_distribution"]
    environment = os.environ | {"WYCH_BENCH_COPY": str(desk.folder / "game")}
    table = subprocess.run(command, cwd=PROJECT, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout
    _fastest, _slowest, (median, unit), _mean = re.findall(r"([\d.]+) ([nµm])s", table)[-4:]
    ours = float(median) * {"n": 1e-9, "µ": 1e-6, "m": 1e-3}[unit]
    champion, weapon = first_champion(desk)
    theirs = statistics.median(timeit.repeat(lambda: ideal_blow(champion, weapon, 1), number=1, repeat=50))
    print(f"one distribution: {ours * 1e6:.1f} µs, and {theirs * 1e6:.0f} µs in icepool: {theirs / ours:.0f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wych", type=Path)
    parser.add_argument("copy", type=Path, nargs="?", default=PROJECT / "fixtures/demo/demo.hunk")
    parser.add_argument("--speed", action="store_true", help="also time one distribution against icepool")
    parser.add_argument("--rule-mods", action="store_true", help="check only the rules that patch installs")
    arguments = parser.parse_args()
    checks: list[Callable[[Desk], None]] = [installed_laws, installed_armour]
    if not arguments.rule_mods:
        checks += [patches, containers, track_images, portraits, elf, sheets, dice]
    for check in [*checks, speed] if arguments.speed else checks:
        with tempfile.TemporaryDirectory() as folder:
            check(Desk(arguments.wych, arguments.copy, Path(folder)))


if __name__ == "__main__":
    main()
