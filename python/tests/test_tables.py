"""Tables in pandas and polars."""

import io
import subprocess
import sys

import pandas
import polars
import pytest

import wych

AXES = ["defender=all", "attacker.level=1..70", "defender.body=all"]
SWEEP = "sweep demo monster 0 " + " ".join(f"--vary {axis}" for axis in AXES)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_sweeps_frames_hold_what_the_commands_csv_does(demo, command, threads):
    command.run(SWEEP + " -o rows.csv")
    sweep = demo.sweep("monster", "0", vary=AXES, threads=threads)

    frame = sweep.to_pandas()
    names = ["defender", "defender_body", "law", "dice"]
    assert list(frame.select_dtypes("category")) == names
    expected = pandas.read_csv("rows.csv", dtype={"armour_scale": float})
    # The CSV leaves out the marks that a spreadsheet might act on.
    frame["defender"] = frame["defender"].cat.rename_categories(expected["defender"].unique())
    pandas.testing.assert_frame_equal(frame.astype(dict.fromkeys(names, str)), expected)

    other = sweep.to_polars()
    assert [name for name, kind in other.schema.items() if kind == polars.Enum] == names
    assert other.drop("defender").cast({polars.Enum: polars.String}).to_dict(as_series=False) == expected.drop(
        columns="defender"
    ).to_dict("list")


def test_a_sweep_is_written_as_the_command_writes_it(demo, command, folder):
    demo.sweep("monster", "0", vary=AXES, output="rows.csv")
    assert (folder / "rows.csv").read_text() == command.run(SWEEP).stdout


def test_a_frame_can_be_changed(demo):
    frame = demo.sweep("monster", "0", vary="attacker.level=1..3").to_pandas()
    frame.loc[0, "mean"] = -1.0
    assert frame["mean"].min() == -1


def test_a_name_may_be_on_an_axis_twice(demo):
    sweep = demo.sweep("monster", "0", vary={"defender": [0, 1, 0]}, laws="classic")
    assert list(sweep.to_pandas()["defender"]) == list(sweep.to_polars()["defender"]) == ["ORLA", "PELLAM", "ORLA"]


def test_a_mean_past_64_bits_stays_exact(demo):
    # Only the first champion has that weapon, so the long numbers come after short ones, and before others.
    sweep = demo.sweep(
        0,
        1,
        vary=["attacker=1,0,2", "defender.level=1..255", "defender.hp=1..9"],
        rules="in/many-dice.toml",
        laws="door",
    )
    for column in (sweep.to_pandas()["mean_denominator"], sweep.to_polars()["mean_denominator"]):
        totals = list(column)
        assert totals[255 * 9] == 6**40
        assert 1 < totals[0] < 100 and 1 < totals[-1] < 100


@pytest.mark.parametrize("what", ["objects", "weapons", "body", "gloves", "shields", "towers", "monsters", "items"])
def test_a_lists_frames_have_its_rows(demo, command, what):
    rows = command.json(f"show demo {what}")
    table = demo.show(what)
    assert table.to_polars().to_dicts() == rows
    frame = table.to_pandas()
    assert frame.astype(object).where(frame.notna(), None).to_dict("records") == rows


@pytest.mark.parametrize("what", ["monsters", "items"])
def test_an_empty_list_keeps_its_columns_and_their_types(demo, what):
    whole, empty = demo.show(what), demo.show(what, floor=15)
    assert not empty
    assert empty.to_polars().schema == whole.to_polars().schema
    assert list(empty.to_pandas()) == list(whole.to_pandas())


def test_a_column_with_gaps_keeps_its_type(demo):
    assert demo.show("monsters").to_pandas()["carries"].dtype == "Int64"


def test_a_frames_types_do_not_depend_on_its_rows(demo):
    assert demo.armour("monster").to_polars().schema == demo.armour([0, 1]).to_polars().schema
    assert demo.armour(0).to_polars().row(0) == (0, "ORLA", 9, 1, 4, None, 7, None, 2)
    demo.patch(set="0:level=9", output="modded")
    assert wych.identify("demo").to_polars().schema == wych.identify(["modded"]).to_polars().schema


def test_many_fights_have_a_row_for_each_law(demo):
    for rates in (demo.fight(foe="monster", runs=9, law="all"), demo.skirmish("in/ambush.toml", runs=9, law="all")):
        rows = rates.to_polars().select("law", "win_rate", "win_rate_low", "win_rate_high").rows()
        assert rows == [(law, figures.win_rate, *figures.win_interval) for law, figures in rates.laws.items()]


def test_champions_have_a_column_for_each_field(demo):
    orla = demo.show("champions").to_polars().row(0, named=True)
    assert [orla[key] for key in ("name", "level", "body", "body_name")] == ["ORLA", 4, 0x1D, "PLATE MAIL"]


def test_a_campaign_has_a_row_for_each_tower_and_law(demo, command):
    towers = command.json("campaign demo --runs 5")["towers"]
    frame = demo.campaign(runs=5).to_pandas()
    assert list(zip(frame.tower, frame.law, frame.dealt, frame.win_rate, strict=True)) == [
        (tower["id"], law, figures["dealt"], figures["win_rate"])
        for tower in towers
        for law, figures in tower["laws"].items()
    ]
    assert list(frame.dealt_numerator / frame.dealt_denominator) == pytest.approx(list(frame.dealt))
    both = demo.campaign(runs=5, against=demo).to_polars()
    assert list(both["copy"]) == ["own"] * len(frame) + ["against"] * len(frame)
    assert list(frame.spread_low) == [
        figures["spread"]["low"] for tower in towers for figures in tower["laws"].values()
    ]
    assert frame.difference_median.isna().tolist() == (frame.law == "classic").tolist()


def test_a_campaigns_rows_are_the_commands_csv(demo, command):
    printed = command.run("campaign demo --runs 5 --vary party=3 --vary level=-1,1 --csv").stdout
    rows = demo.campaign(runs=5, vary={"party": 3, "level": [-1, 1]}).rows()
    assert rows.to_csv() == printed
    expected = pandas.read_csv(io.StringIO(printed))
    pandas.testing.assert_frame_equal(rows.to_pandas(), expected, check_dtype=False)
    assert rows.to_polars().shape == expected.shape and expected.level.min() == -1


def test_advice_applies_as_a_patch():
    save = wych.open("demo-save").patch(set="pellam:pocket_7=0x3F,pocket_8=0x23")
    advice = save.advise(tower="moon")
    assert advice.advised.win_rate > advice.now.win_rate
    assert save.patch(advice.to_toml().encode()).advise(tower="moon").now.win_rate == advice.advised.win_rate


def test_a_survey_has_a_row_for_each_champion_and_law(demo):
    frame = demo.compare().to_polars()
    assert frame.height == 16 * 4
    assert frame.select("name", "law", "mean_numerator", "mean_denominator").row(0) == ("ORLA", "classic", 2913, 217)


def test_a_sweep_that_no_memory_holds_is_refused_but_can_be_gone_through(demo):
    sweep = demo.sweep(
        "monster", 0, vary=["attacker.level=all", "defender.level=all", "defender.strength=all", "defender.agility=all"]
    )
    with pytest.raises(wych.Error, match="limit") as raised:
        sweep.to_pandas()
    assert raised.value.code == "past_limit"
    assert next(iter(sweep)).law == "classic"


def without(libraries, code):
    """Runs code in a Python that cannot import these."""
    script = f"import sys\nsys.modules.update(dict.fromkeys({libraries}))\nimport wych\n"
    script += "sweep = wych.open('demo').sweep('monster', 0, vary='defender.level=1..5')\n"
    return subprocess.run([sys.executable, "-c", script + code], capture_output=True, text=True)


def test_neither_library_is_needed():
    done = without(["numpy", "pandas", "polars"], "print(len(list(sweep)))\nsweep.to_pandas()")
    assert done.stdout == "20\n"
    assert "wych.Error: `to_pandas()`: pandas is not installed; `pip install pandas`" in done.stderr


def test_each_library_is_enough_by_itself():
    assert without(["numpy", "pandas", "pyarrow"], "print(sweep.to_polars().height)").stdout == "20\n"
    assert without(["polars", "pyarrow"], "print(len(sweep.to_pandas()))").stdout == "20\n"


def test_a_route_has_a_row_for_each_stage(demo):
    route = demo.route()
    rows = route.to_polars().to_dicts()
    assert route and len(rows) == len(route.stages)
    door = {"floor": 4, "x": 5, "y": 3, "key": "Bronze Key"}
    assert rows[1].items() >= {"stage": 1, "tower": "mod0", **door}.items()
    assert rows[0]["key"] is None
