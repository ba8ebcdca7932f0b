"""The annotations of the results say what the results hold, and a type checker can use them."""

import inspect
import re
import sys
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from types import UnionType
from typing import Literal, Union, get_args, get_origin

import mypy.api
import pytest

import wych
from wych import records

pytestmark = pytest.mark.filterwarnings("ignore::wych.Warning")

FAMILY = "share = raw * 100 / (100 + k * armour)"
# A keyword of Python and a method of `dict`, which cannot be attributes.
UNDECLARED = {records.Change: {"from", "values"}}


def keys_of(kind):
    """The keys that a class of records declares, with their types."""
    names = {"records": records, "Mapping": Mapping, "Literal": Literal} | vars(records)
    return {
        key: hint
        for base in kind.__mro__
        if issubclass(base, wych.Record)
        for key, hint in inspect.get_annotations(base, globals=names, eval_str=True).items()
    }


def fits(value, hint, seen):
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return any(fits(value, each, seen) for each in arguments)
    if origin is Literal:
        return value in arguments
    if origin in (list, wych.Table):
        return isinstance(value, list) and all(fits(each, arguments[0], seen) for each in value)
    if origin is Mapping:
        return isinstance(value, dict) and all(fits(each, arguments[1], seen) for each in value.values())
    if not issubclass(hint, wych.Record) or hint is wych.Record or not isinstance(value, wych.Record):
        return type(value) is hint
    declared = keys_of(hint)
    for key in value.keys() - UNDECLARED.get(hint, set()):
        assert key in declared, f"{hint.__name__} does not declare {key}"
        assert fits(value[key], declared[key], seen), f"{hint.__name__}.{key} is {value[key]!r}"
    seen[hint] |= value.keys()
    return True


def results(demo):
    save = wych.open("demo-save")
    modded = demo.patch(b'[mod]\nname = "Mine"', set="orla:level=9", law="hybrid", output="modded")
    keyless = demo.patch(set="items where object=0x50: remove=true", force=True)
    caster = save.patch(set="pellam:spell_book=armour+antimage,spell_points=99,max_spell_points=99,level=12")
    disk = bytearray(bytes(wych.open("in/ofs.adz").patch()))
    disk[disk.index(b"ORLA")] ^= 1
    return [
        *(copy.identify() for copy in (demo, save, modded, wych.open(bytes(disk)))),
        demo.attack(0, 1),
        demo.attack("monster", 1, engine="cpu", trace=True),
        demo.attack("1:level=8", "monster", cast="fireball"),
        demo.compare(0, 1, define=FAMILY, param="k=4"),
        demo.compare(armour_scale="fit"),
        demo.fight(foe="monster"),
        demo.fight(foe="monster", runs=10),
        demo.skirmish("in/ambush.toml"),
        demo.skirmish("in/ambush.toml", runs=10),
        demo.campaign(runs=5, vary="level=0,1", define=FAMILY, fit="k=1..3"),
        demo.campaign(runs=5, against=modded),
        caster.advise(tower="moon"),
        demo.route(),
        keyless.route(),
        demo.verify(cases=100),
        demo.check(set=["pellam:shield=Tower Shield", "monster:tower=serp,slot=0,x=99"]),
        modded.result,
        demo.diff(modded),
    ]


def test_every_key_is_declared_with_its_type_and_every_declared_key_occurs(demo):
    seen = defaultdict(set)
    for result in results(demo):
        assert fits(result, type(result), seen)
    for copy in (demo, wych.open("demo-save")):
        assert fits(copy.show("monsters"), wych.Table[records.Monster], seen)
        assert fits(copy.show("items"), wych.Table[records.Item], seen)
        assert fits(copy.armour(0, "monster"), wych.Table[records.Armour], seen)

    assert {kind: keys_of(kind).keys() - keys for kind, keys in seen.items() if keys_of(kind).keys() - keys} == {}
    declared = {kind for kind in vars(records).values() if getattr(kind, "__module__", "") == records.__name__}
    assert declared - {base for kind in seen for base in kind.__mro__} == set()


def test_a_type_checker_knows_the_keys():
    types = {
        'copy.compare(0, 1).laws["classic"].kill_within[0].weight': "int",
        'copy.campaign().towers[0].laws["hybrid"].exact_dealt': "Fraction",
        'copy.fight(foe="monster", runs=9).laws["classic"].win_rate': "float",
        'copy.show("monsters")[0].stage': "int | None",
        "copy.patch().result.changes[0].field": "str",
        "copy.verify().ok": "bool",
    }
    lines = ["import wych", 'copy = wych.open("demo")', *(f"reveal_type({each})" for each in types)]
    Path("script.py").write_text("\n".join(lines))
    report, _, status = mypy.api.run(["--strict", "--python-executable", sys.executable, "script.py"])
    assert status == 0, report
    assert re.findall(r'Revealed type is "(?:\w+\.)?(.*)"', report) == list(types.values())
