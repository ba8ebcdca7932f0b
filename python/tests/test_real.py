"""The real game. `pytest -m real` runs these."""

import os
from fractions import Fraction
from pathlib import Path

import pytest

import wych
from test_parity import as_json

pytestmark = [pytest.mark.real, pytest.mark.filterwarnings("ignore::wych.Warning")]


def real(path):
    return Path(os.environ["BLOODWYCH_REF"]) / path


def test_the_classic_mean_of_sps_439():
    copy = wych.open(real("binaries/BLOODWYCH439"))
    assert copy.compare("blodwyn", "monster:level=1").laws["classic"].exact_mean == Fraction(2083, 217)


@pytest.mark.parametrize(
    ("path", "game"),
    [
        ("binaries/BLOODWYCH439", "binaries/BLOODWYCH439"),
        ("binaries/BEXT43", "binaries/BEXT43"),
        ("whdload/bloodsave6", "binaries/BLOODWYCH439"),
    ],
)
def test_the_methods_give_the_commands_json(command, path, game):
    copy = wych.open(real(path), game=real(game))
    answers = {
        "identify": [copy.identify()],
        "show": copy.show(),
        "show {} monsters": copy.show("monsters"),
        "show {} items": copy.show("items"),
        "show {} map": copy.show("map"),
        "armour": copy.armour(),
        "compare": copy.compare(),
        "campaign": copy.campaign(),
        "check": copy.check(),
        "verify": copy.verify(),
    }
    for job, answer in answers.items():
        arguments = (job if "{}" in job else job + " {}").format(real(path))
        assert as_json(answer) == command.json(f"{arguments} --game {real(game)}"), job
    assert copy.show("items").to_polars().to_dicts() == copy.show("items")
