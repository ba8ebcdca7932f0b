"""The project's folder and version, and how the release scripts run other programs."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]


def _finish(program: str, arguments: tuple[str, ...], output: int | None) -> str:
    # On Windows npm is a script, which only a search of the path finds.
    found = shutil.which(program) or sys.exit(f"error: {program} is not installed; CONTRIBUTING.md lists the tools")
    done = subprocess.run([found, *arguments], cwd=PROJECT, stdout=output, encoding="utf-8")
    if done.returncode != 0:
        sys.exit(f"error: `{program} {' '.join(arguments)}` failed")
    return done.stdout


def run(program: str, *arguments: str) -> None:
    _finish(program, arguments, None)


def ask(program: str, *arguments: str) -> str:
    """Runs a program, and returns what it prints."""
    return _finish(program, arguments, subprocess.PIPE)


_WORKSPACE = json.loads(ask("cargo", "metadata", "--no-deps", "--format-version", "1"))
BUILD_FOLDER = Path(_WORKSPACE["target_directory"])
VERSION: str = next(package["version"] for package in _WORKSPACE["packages"] if package["name"] == "wych")
