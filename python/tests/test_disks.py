"""Track images and save disks."""

import lzma
import pickle
from pathlib import Path

import pytest

import wych

DISKS = Path(__file__).parents[2] / "fixtures/disks"


def sample(name):
    return lzma.decompress((DISKS / f"{name}.xz").read_bytes())


def test_a_track_image_is_patched_in_place_and_stays_one():
    Path("game.hfe").write_bytes(sample("v3.hfe"))
    patched = wych.open("game.hfe").patch(set="0:level=9", law="hybrid", in_place=True)
    assert bytes(patched) == Path("game.hfe").read_bytes()
    assert patched.identify().containers == ["HFE"]
    assert pickle.loads(pickle.dumps(patched)).diff(wych.open(sample("patched.adf"))).disk.identical


def test_tracks_are_listed_with_or_without_a_game():
    rows = wych.tracks(sample("damaged.ipf"))
    assert [row.state for row in rows[19:23]] == ["standard", "bad", "non-standard", "empty"]
    assert rows.to_pandas().sectors.sum() == 156 * 11 + 10
    with pytest.warns(wych.Warning, match="sector 3 of track 20 is bad"):
        assert wych.open(sample("damaged.ipf")).show("tracks") == rows


def test_a_folder_of_streams_is_one_disk():
    Path("dump").mkdir()
    Path("dump/track03.1.raw").write_bytes(bytes([96] * 1000))
    assert [row.track for row in wych.tracks("dump") if row.state != "empty"] == [7]
    with pytest.raises(wych.Error, match="the KryoFlux dump has no Amiga sectors"):
        wych.open("dump")


def test_a_save_disk_opens_as_a_save():
    save = wych.open(sample("save.sdf"), game="demo")
    assert save.identify().inside == "bloodwych/one-player"
    assert len(bytes(save.patch(unwrap=True))) == 50_688
