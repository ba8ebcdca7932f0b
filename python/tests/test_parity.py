"""Each method gives what the command gives."""

import inspect
import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

import wych

pytestmark = pytest.mark.filterwarnings("ignore::wych.Warning")

PERCENT = "percent = raw * 100 / (100 + 4 * armour)"
FAMILY = "share = raw * 100 / (100 + k * armour)"

JOBS = {
    "identify demo": lambda copy: [copy.identify()],
    "extract demo": lambda copy: copy.extract(),
    "show demo": lambda copy: copy.show(),
    "show demo orla --hex": lambda copy: copy.show("orla", hex=True),
    "show demo 3": lambda copy: copy.show(3),
    "show demo weapons": lambda copy: copy.show("weapons"),
    "show demo monsters --tower serp --floor 1": lambda copy: copy.show("monsters", tower="serp", floor=1),
    "show demo monsters --where level=3..5": lambda copy: copy.show("monsters", where="level=3..5"),
    "show demo items --object 0x1D": lambda copy: copy.show("items", object=0x1D),
    "show demo map --tower serp --floor 1": lambda copy: copy.show("map", tower="serp", floor=1),
    "show demo-save party": lambda _: wych.open("demo-save").show("party"),
    "armour demo": lambda copy: copy.armour(),
    "armour demo 1 orla:shield=none --engine cpu": lambda copy: copy.armour(1, "orla:shield=none", engine="cpu"),
    "attack demo 3 orla --rng 42 --backstab": lambda copy: copy.attack(3, "orla", rng=42, backstab=True),
    "attack demo 0 1 --guard --trace": lambda copy: copy.attack(0, 1, guard=True, trace=True),
    "attack demo 1:level=8 monster --cast fireball --practice 9 --die 7": lambda copy: copy.attack(
        "1:level=8", "monster", cast="fireball", practice=9, die=7
    ),
    "compare demo": lambda copy: copy.compare(),
    "compare demo --attacker orla --armour-scale fit": lambda copy: copy.compare("orla", armour_scale="fit"),
    "compare demo 0 monster:level=9 --dice ideal --blows 40": lambda copy: copy.compare(
        0, "monster:level=9", dice="ideal", blows=40
    ),
    f"compare demo 0 1 --laws classic,percent --define '{PERCENT}' --armour-scale 0.29": lambda copy: copy.compare(
        0, 1, laws="classic,percent", define=PERCENT, armour_scale=0.29
    ),
    "compare demo 0 1 --define 'digits = 5' --armour-scale 0.125": lambda copy: copy.compare(
        0, 1, define={"digits": "5"}, armour_scale=Fraction(1, 8)
    ),
    "compare demo 0 1 --rules in/many-dice.toml": lambda copy: copy.compare(0, 1, rules=Path("in/many-dice.toml")),
    "compare demo 3:left=0x5E,right=4,elf_arrows=5 2 --shoot": lambda copy: copy.compare(
        "3:left=0x5E,right=4,elf_arrows=5", 2, shoot=True
    ),
    "sweep demo monster 0 --vary attacker.level=1..19:3 --vary defender.body=all": lambda copy: list(
        copy.sweep("monster", 0, vary={"attacker.level": range(1, 20, 3), "body": "all"})
    ),
    "sweep demo 0 1 --vary defender.shield=all --legal --guard --rules in/many-dice.toml": lambda copy: list(
        copy.sweep(0, 1, vary="defender.shield=all", legal=True, guard=True, rules="in/many-dice.toml")
    ),
    "fight demo --party orla 1 --foe monster:level=2 --defend --rng 9 --die 5 --ticks 30": lambda copy: copy.fight(
        party=["orla", 1], foe="monster:level=2", defend=True, rng=9, die=5, ticks=30
    ),
    "fight demo --foe monster monster:level=4 --runs 300 --seed 4 --law all": lambda copy: copy.fight(
        foe=["monster", "monster:level=4"], runs=300, seed=4, law="all"
    ),
    "campaign demo --runs 5 --seed 2 --groups": lambda copy: copy.campaign(runs=5, seed=2, groups=True),
    "campaign demo --party 2 3 --levels 6 --laws hybrid --against demo --runs 3": lambda copy: copy.campaign(
        party=[2, 3], levels=6, laws=["hybrid"], against="demo", runs=3
    ),
    f"campaign demo --runs 3 --define '{FAMILY}' --fit k=1..9:2 --stages --outfits": lambda copy: copy.campaign(
        runs=3, define=FAMILY, fit={"k": range(1, 10, 2)}, stages=True, outfits=True
    ),
    "campaign demo --runs 3 --vary party=4 --vary level=-1..0 --vary armour_scale=0.5,1": lambda copy: copy.campaign(
        runs=3, vary={"party": 4, "level": range(-1, 1), "armour_scale": [0.5, 1]}
    ),
    f"compare demo 0 1 --define '{FAMILY}' --param k=7": lambda copy: copy.compare(0, 1, define=FAMILY, param={"k": 7}),
    "advise demo-save --tower zendik": lambda _: wych.open("demo-save").advise(tower="zendik"),
    "skirmish demo in/ambush.toml --seed 7 --run 2": lambda copy: copy.skirmish("in/ambush.toml", seed=7, run=2),
    "skirmish demo in/ambush.toml --stop-after 1 --preview": lambda copy: copy.skirmish(
        Path("in/ambush.toml").read_bytes(), stop_after=1, preview=True
    ),
    "skirmish demo in/ambush.toml --runs 50 --law all": lambda copy: copy.skirmish(
        "in/ambush.toml", runs=50, law="all"
    ),
    "report demo -o report.html --attacker 3": lambda copy: copy.report(attacker=3),
    "verify demo --cases 100 --seed 3": lambda copy: copy.verify(cases=100, seed=3),
    "elf demo -o game.elf": lambda copy: copy.elf(),
    "patch demo --set 0:level=9 --law hybrid --fix all -o modded --bps m.bps": lambda copy: (
        copy.patch(set="0:level=9", law="hybrid", fix="all", output="modded", bps="m.bps").result
    ),
    "patch demo-save --revive 3 --dry-run": lambda _: wych.open("demo-save").patch(revive=3, dry_run=True).result,
    "route demo --start quick --tower serp": lambda copy: copy.route(start="quick", tower="serp"),
    "route demo --players 2 --stages": lambda copy: copy.route(players=2, stages=True),
    "show demo triggers": lambda copy: copy.show("triggers"),
    "check demo --set 1:shield=0x28": lambda copy: copy.check(set=["1:shield=0x28"]),
    "diff demo demo-save": lambda copy: copy.diff("demo-save"),
}

# Their texts name the files that the command wrote, and a list has no text.
WITHOUT_TEXT = ("identify", "extract", "sweep", "report", "elf")


def as_json(value):
    """JSON has an exact value as its text. Any other type must be JSON's own."""
    if isinstance(value, dict):
        return {key: as_json(member) for key, member in value.items()}
    if isinstance(value, list):
        return [as_json(item) for item in value]
    if isinstance(value, str):
        return in_the_commands_words(value)
    return str(value) if isinstance(value, Fraction) else value


def in_the_commands_words(text):
    text = re.sub(r"`(stages|groups|outfits|assumptions)=True`", r"--\1", text)
    return text.replace("`copy.compare()`", "`wych compare`").replace('`dice="ideal"`', "--dice ideal")


@pytest.mark.parametrize("arguments", JOBS)
def test_a_method_gives_the_commands_json_and_text(arguments, demo, command):
    answer = JOBS[arguments](demo)
    assert as_json(answer) == command.json(arguments)
    if not arguments.startswith(WITHOUT_TEXT):
        printed = command.run(arguments)
        assert in_the_commands_words(str(answer)).split() == printed.stdout.split()
        assert answer.is_yes == (printed.returncode == 0)
        assert as_json(json.loads(answer.to_json())) == as_json(answer)


def test_a_catalogue_is_the_commands(command):
    assert wych.identify("in", "demo") == command.json("identify in demo")
    assert wych.identify("in", all=True) == command.json("identify in --all")


def test_every_command_is_a_method_with_its_flags_as_arguments(command):
    commands = set(re.findall(r"^  ([a-z]+)  ", command.run("--help").stdout, re.MULTILINE))
    jobs = commands - {"completions", "man", "help"}
    assert jobs == {arguments.split()[0] for arguments in JOBS}
    for job in jobs:
        own_options = command.run(f"{job} -h").stdout.split("Common options")[0]
        flags = set(re.findall(r"^ +(?:-\w, )?--([a-z-]+)", own_options, re.MULTILINE)) - {"help", "csv"}
        method = wych.identify if job == "identify" else getattr(wych.Copy, job)
        assert {flag.replace("-", "_") for flag in flags} <= set(inspect.signature(method).parameters), job
        assert method.__doc__


def test_exact_values_are_ints_and_fractions(demo):
    classic = demo.compare("monster:level=5", "orla").laws["classic"]
    assert classic.exact_mean == Fraction(sum(damage * weight for damage, weight in classic.weights), 217)
    door = demo.compare(0, 1, rules="in/many-dice.toml").laws["door"]
    assert door.total == sum(weight for _, weight in door.weights) == 6**40


def test_a_weight_may_have_more_digits_than_python_reads(demo):
    blows = demo.compare("monster", "0:hp=255", laws="classic", dice="ideal", blows=600).laws["classic"].kill_within
    assert blows[-1].total > 10**4300
    assert float(Fraction(blows[-1].weight, blows[-1].total)) == pytest.approx(blows[-1].chance)


def test_results_do_not_depend_on_the_threads(demo):
    assert demo.campaign(runs=10, threads=1) == demo.campaign(runs=10, threads=3)
