"""The tests hold the installed package against the command, which WYCH names, or else the one that cargo has built."""

import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

import wych

PROJECT = Path(__file__).resolve().parents[2]


class Command:
    def __init__(self):
        built = Path(os.environ.get("CARGO_TARGET_DIR", PROJECT / "target")) / "debug" / "wych"
        self.path = Path(os.environ.get("WYCH", built)).resolve()

    def run(self, arguments):
        done = subprocess.run([self.path, *shlex.split(arguments)], capture_output=True, text=True)
        assert done.returncode in (0, 1), done.stderr
        return done

    def json(self, arguments):
        return json.loads(self.run(arguments + " --json").stdout)


@pytest.fixture(scope="session")
def command():
    return Command()


@pytest.fixture
def project():
    return PROJECT


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, command):
    """Each test runs in a folder of its own, which holds only `in`."""
    inputs = tmp_path / "in"
    shutil.copytree(PROJECT / "fixtures" / "skirmish", inputs)
    shutil.copytree(PROJECT / "fixtures" / "containers", inputs, dirs_exist_ok=True)
    # Its mean has a denominator of 6**40, which is past 64 bits.
    (inputs / "many-dice.toml").write_text('[weapons.0x33]\ndice = "40d6"\n')
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def demo():
    return wych.open("demo")
