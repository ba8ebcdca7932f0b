"""Errors and warnings, in Python's terms."""

from pathlib import Path

import numpy
import pytest

import wych

MISTAKES = [
    (lambda _: wych.open("nowhere"), "file", "nowhere"),
    (lambda _: wych.open(b"not a game"), "wrong_kind", "<path_or_bytes>"),
    (lambda _: wych.open(Path("./demo")), "file", "./demo"),
    (lambda _: wych.open(5), "syntax", "`path_or_bytes`"),
    (lambda _: wych.open("demo", release="sps1"), "unknown_name", "`release`"),
    (lambda _: wych.identify(), "missing", "`paths`"),
    (lambda _: wych.identify("demo", "nowhere"), "file", "nowhere"),
    (lambda copy: copy.armour("orlo"), "unknown_name", "demo"),
    (lambda copy: copy.attack(0, 1, rng=256), "out_of_range", "`rng`"),
    (lambda copy: copy.attack(0, 1, rng=10**50), "out_of_range", "`rng`"),
    (lambda copy: copy.attack(0, 1, rng=2.5), "syntax", "`rng`"),
    (lambda copy: copy.attack(0, 1, guard="no"), "syntax", "`guard`"),
    (lambda copy: copy.attack(0, object()), "syntax", "`defender`"),
    (lambda copy: copy.attack(0, 1, engine="fast"), "unknown_name", "`engine`"),
    (lambda copy: copy.attack(0, 1, shoot=True, cast="missile"), "conflict", "`cast`"),
    (lambda copy: copy.compare(0, 1, blows=0), "out_of_range", "`blows`"),
    (lambda copy: copy.compare(armour_scale=float("nan")), "out_of_range", "`armour_scale`"),
    (lambda copy: copy.compare(plot=True), "syntax", "`plot`"),
    (lambda copy: copy.compare(plot_kind="armour"), "conflict", "`plot_kind`"),
    (
        lambda copy: copy.sweep(0, 1, vary={"attacker.level": range(10**12)}),
        "out_of_range",
        "`vary` attacker.level=0..999999999999",
    ),
    (lambda copy: copy.campaign(runs=-1), "out_of_range", "`runs`"),
    (lambda copy: copy.verify(threads=0), "out_of_range", "`threads`"),
    (lambda copy: copy.patch(set=[["0:level=9"]]), "syntax", "`set`"),
    (lambda copy: copy.skirmish("in/ambush.toml", runs=5, run=0), "conflict", "`run`"),
    (lambda copy: copy.compare(laws={"hybrid": "raw / 2"}), "syntax", "`laws`"),
    (lambda copy: copy.fight(foe="monster").to_pandas(), "missing", "`runs`"),
    (lambda copy: copy.portrait(16), "out_of_range", "demo"),
]


@pytest.mark.parametrize(("job", "code", "source"), MISTAKES)
def test_a_mistake_is_an_error_with_its_code_source_cause_and_help(demo, job, code, source):
    with pytest.raises(wych.Error) as raised:
        job(demo)
    error = raised.value
    assert (error.code, error.source) == (code, source)
    assert str(error) == f"{source}: {error.cause}; {error.help}"
    assert "--" not in str(error)


def test_every_mistake_of_a_file_has_its_place(demo):
    Path("edits.toml").write_text('[[champion]]\nname = "orla"\nlevle = 9\nstrength = 999\n')
    with pytest.raises(wych.Error) as raised:
        demo.patch("edits.toml")
    assert [(each.source, each.line) for each in raised.value.diagnostics] == [("edits.toml", 3), ("edits.toml", 4)]
    assert "    levle = 9\n    ^^^^^" in str(raised.value)


def test_edits_that_bring_in_an_error_are_refused_unless_forced(demo):
    with pytest.raises(wych.Error, match="`force=True` overrides that\nerror: PELLAM, shield") as raised:
        demo.patch(set="pellam:shield=0x28")
    assert raised.value.code == "edit_problem"
    with pytest.warns(wych.Warning, match="PELLAM, shield"):
        forced = demo.patch(set="pellam:shield=0x28", force=True)
    assert demo.check() and not forced.check()


def test_a_save_asks_for_its_game_as_an_argument():
    with pytest.raises(wych.Error, match="`game`") as raised:
        wych.open(bytes(wych.open("demo-save").patch(revive=3))).compare()
    assert raised.value.code == "needs_game"


def test_a_note_is_issued_at_the_callers_line_and_kept(demo):
    with pytest.warns(wych.Note) as issued:
        sweep = demo.sweep("monster", 0, vary="attacker.level=1..9", armour_scale="fit")
    assert issued[0].filename == __file__
    assert sweep.diagnostics == [issued[0].message.diagnostic]
    assert sweep.diagnostics[0].code == "fitted_scale"


def test_the_values_of_a_frame_can_be_arguments(demo):
    from_numpy = demo.attack(numpy.int64(0), numpy.str_("pellam"), rng=numpy.uint8(9), guard=numpy.True_)
    assert from_numpy == demo.attack(0, 1, rng=9, guard=True)
    assert demo.compare(0, 1, armour_scale=numpy.float64(0.29)) == demo.compare(0, 1, armour_scale="0.29")
    assert demo.compare(0, 1, armour_scale=0.1 + 0.2).mapping.armour_scale == 0.3
    assert demo.compare(0, 1, armour_scale=100).mapping.armour_scale == 100


def test_a_missing_attribute_lists_those_that_there_are(demo):
    with pytest.raises(AttributeError, match="champions"):
        _ = demo.compare().laws
