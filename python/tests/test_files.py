"""Copies, patches, and the files that are written."""

import gzip
import os
import pickle
import zipfile
from pathlib import Path

import pytest

import wych


@pytest.fixture
def disk():
    Path("game.adf").write_bytes(gzip.decompress(Path("in/ofs.adz").read_bytes()))
    return Path("game.adf")


def test_no_file_is_written_unasked(demo):
    demo.patch(set="0:level=9")
    demo.patch(set="0:level=9", output="modded", bps="mod.bps", dry_run=True)
    demo.extract(), demo.elf(), demo.report(), demo.campaign(runs=1), demo.show("map"), demo.skirmish("in/ambush.toml")
    assert os.listdir() == ["in"]


def test_a_patch_gives_a_new_copy_and_leaves_the_old(demo, command):
    modded = demo.patch(set="orla:level=9")
    assert (demo.show(0).fields.level, modded.show(0).fields.level) == (4, 9)
    assert modded.result.written == []
    command.run("patch demo --set orla:level=9 -o modded --ips mod.ips --bps mod.bps")
    assert bytes(modded) == Path("modded").read_bytes()
    differences = demo.diff(modded)
    assert differences and not demo.diff(demo)
    assert differences.to_ips() == Path("mod.ips").read_bytes()
    assert differences.to_bps() == Path("mod.bps").read_bytes()
    for edits in ("mod.bps", differences.to_bps(), differences.to_toml().encode()):
        assert bytes(demo.patch(edits)) == bytes(modded)


def test_a_game_on_a_disk_in_an_archive_is_patched_as_that_disk(disk, command):
    with zipfile.ZipFile("game.zip", "w") as archive:
        archive.write(disk)
    command.run("patch game.zip --set 0:level=9 --set 1:level=9 -o modded.adf")
    twice = wych.open(Path("game.zip").read_bytes()).patch(set="0:level=9").patch(set="1:level=9")
    assert bytes(twice) == Path("modded.adf").read_bytes()
    assert twice.patch(unwrap=True).identify().containers == []


def test_a_patched_save_keeps_its_game():
    revived = wych.open("demo-save").patch(revive="quill")
    assert revived.armour("quill")[0].name == "QUILL"
    assert wych.open(bytes(revived), game="demo").show("party") == revived.show("party")


def test_an_installed_law_is_the_copys_own(demo):
    modded = demo.patch(law="half", define={"half": "raw / 2"})
    assert modded.verify(cases=100)
    laws = modded.compare(0, 1, define="again = raw / 2").laws
    assert laws["own"].weights == laws["again"].weights != laws["classic"].weights
    assert bytes(modded.patch(law="classic")) == bytes(demo)


def test_an_extraction_is_the_commands_and_can_be_applied(demo, command):
    command.run("extract demo -o theirs")
    extracted = demo.extract("ours")
    for name, contents in extracted.outputs.items():
        assert contents == Path("ours", name).read_bytes() == Path("theirs", name).read_bytes()
    assert bytes(demo.portrait("pellam")) == extracted.outputs["pictures/portrait-01.png"]
    assert bytes(demo.icon("Plate Mail")) == extracted.outputs["pictures/object-1d.png"]
    assert bytes(demo.patch("ours")) == bytes(demo)
    Path("ours/levels.csv").write_text("name,level\norla,9")
    assert bytes(demo.patch("ours")) == bytes(demo.patch(set="orla:level=9"))
    assert demo.patch(set="0:portrait=ours/pictures/portrait-01.png").portrait(0) == demo.portrait(1)


def test_an_input_is_never_replaced_unasked(disk):
    stock = disk.read_bytes()
    copy = wych.open(disk)
    scenario, rules = "in/ambush.toml", "in/many-dice.toml"
    jobs = [
        lambda: copy.patch(set="0:level=9", output=disk),
        lambda: copy.patch().elf(disk),
        lambda: pickle.loads(pickle.dumps(copy)).patch(set="0:level=9", output=disk),
        lambda: copy.skirmish(scenario, save=scenario),
        lambda: copy.skirmish(scenario, rules=rules, save=rules),
        lambda: copy.compare(rules=rules, plot=rules),
        lambda: copy.sweep(0, 1, vary="defender.body=all", rules=rules, output=rules),
        lambda: copy.campaign(rules=rules, runs=1, plot=rules),
        lambda: copy.report(rules, rules=rules),
        lambda: copy.patch(rules=rules, law="hybrid", output=rules),
    ]
    for job in jobs:
        with pytest.raises(wych.Error, match=r"one of the inputs.*`copy.patch\(in_place=True\)`"):
            job()
    assert disk.read_bytes() == stock


def test_a_patch_in_place_keeps_a_backup_and_loses_no_later_change(disk):
    stock = disk.read_bytes()
    copy = wych.open(disk)
    twice = copy.patch(set="0:level=9", in_place=True).patch(set="1:level=9", in_place=True)
    assert (disk.read_bytes(), Path("game.adf.bak").read_bytes()) == (bytes(twice), stock)
    with pytest.raises(wych.Error, match="changed after wych read it"):
        copy.patch(set="2:level=9", in_place=True)


def test_a_copy_that_was_written_can_be_patched_in_place(demo):
    twice = demo.patch(set="0:level=9", output="modded").patch(set="1:level=9", in_place=True)
    assert Path("modded").read_bytes() == bytes(twice)


def test_a_copy_without_a_file_of_its_own_is_not_patched_in_place(disk):
    for copy in (wych.open("demo"), wych.open(disk.read_bytes()), wych.open(disk).patch(set="0:level=8")):
        with pytest.raises(wych.Error, match="give `output`"):
            copy.patch(set="0:level=9", in_place=True)


def test_another_file_is_kept_and_a_failed_job_leaves_none(demo):
    Path("plot.svg").write_text("mine")
    with pytest.warns(wych.Warning, match="kept as plot.svg.bak"):
        comparison = demo.compare(0, 1, plot="plot.svg")
    assert (Path("plot.svg.bak").read_text(), Path("plot.svg").read_bytes()) == ("mine", bytes(comparison.plot()))
    with pytest.raises(wych.Error, match="folder does not exist"):
        demo.patch(set="0:level=9", output="modded", bps="nowhere/mod.bps")
    assert sorted(os.listdir()) == ["in", "plot.svg", "plot.svg.bak"]


@pytest.mark.parametrize(
    "job",
    [
        lambda copy, **more: copy.patch(set="0:level=9", output="out", **more),
        lambda copy, **more: copy.diff(copy.patch(set="0:level=9"), toml="out", **more),
        lambda copy, **more: copy.elf("out", **more),
        lambda copy, **more: copy.show("map", plot="out", **more),
        lambda copy, **more: copy.compare(0, 1, plot="out", **more),
        lambda copy, **more: copy.sweep(0, 1, vary="defender.body=all", output="out", **more),
        lambda copy, **more: copy.campaign(runs=1, plot="out", **more),
        lambda copy, **more: copy.skirmish("in/ambush.toml", save="out", **more),
        lambda copy, **more: copy.report("out", **more),
    ],
)
def test_overwrite_skips_the_backup_for_that_job_alone(demo, job):
    Path("out").write_text("first")
    job(demo, overwrite=True)
    assert sorted(os.listdir()) == ["in", "out"]
    Path("out").write_text("second")
    with pytest.warns(wych.Warning, match="`overwrite=True` skips"):
        job(demo)
    assert Path("out.bak").read_text() == "second"


def test_an_ips_patch_that_does_not_show_its_release_needs_made_for(demo):
    patch = b"PATCH\x00\x23\x20\x00\x01\x07EOF"
    with pytest.raises(wych.Error, match='`made_for="demo"`'):
        demo.patch(patch)
    with pytest.warns(wych.Warning):
        assert bytes(demo.patch(patch, made_for="demo"))[0x2320] == 7


def test_a_fight_is_resumed_from_its_bytes(demo):
    start = demo.skirmish("in/ambush.toml", seed=7, stop_after=2)
    rest = demo.skirmish("in/ambush.toml", resume=start.outputs["fight.json"])
    assert start.events + rest.events == demo.skirmish("in/ambush.toml", seed=7).events


def test_a_saved_fight_may_replace_the_one_that_it_resumed(demo):
    demo.skirmish("in/ambush.toml", stop_after=1, save="fight.json")
    first = Path("fight.json").read_bytes()
    with pytest.warns(wych.Note, match="kept as fight.json.bak"):
        second = demo.skirmish("in/ambush.toml", stop_after=2, resume="fight.json", save="fight.json", overwrite=True)
    assert Path("fight.json").read_bytes() == second.outputs["fight.json"]
    assert Path("fight.json.bak").read_bytes() == first


def test_a_report_quotes_the_commands_that_the_commands_own_does(command):
    command.run("report demo-save --game in/ofs.adz -o theirs.html")
    assert bytes(wych.open("demo-save", game="in/ofs.adz").report()) == Path("theirs.html").read_bytes()


def test_copies_answers_and_errors_survive_a_pickle(demo, disk):
    def again(value):
        return pickle.loads(pickle.dumps(value))

    for copy in (demo, wych.open(disk), wych.open("demo-save").patch(revive=3)):
        assert again(copy).armour() == copy.armour() and bytes(again(copy)) == bytes(copy)
    for answer in (demo.compare(), demo.show("items"), demo.campaign(runs=1), demo.show("map")):
        assert again(answer) == answer and str(again(answer)) == str(answer)
    sweep = demo.sweep(0, 1, vary="defender.body=all")
    assert list(again(sweep)) == list(sweep)
    with pytest.raises(wych.Error) as raised:
        demo.armour("nobody")
    assert again(raised.value).diagnostics == raised.value.diagnostics
