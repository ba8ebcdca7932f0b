"""Builds the files of a release into `dist/`, as far as this platform can.

Needs Rust, Node.js for the workbench, and maturin for the wheel. CONTRIBUTING.md has the steps of a release.
"""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import notices
from workspace import BUILD_FOLDER, PROJECT, VERSION, ask, run

DIST = PROJECT / "dist"
PARTS = ("command", "workbench", "wheel")
NOTICES = "THIRD-PARTY-NOTICES.txt"
CHECKSUMS = "SHA256SUMS"
COMPLETIONS = {"bash": "wych.bash", "zsh": "_wych", "fish": "wych.fish", "powershell": "_wych.ps1"}
DOCUMENTS = ("README.md", "CHANGELOG.md", "CONTRIBUTING.md", "LICENSE-APACHE", "LICENSE-MIT")
# The manual, and what it links to.
FOLDERS = ("docs", "fixtures/rules", "fixtures/skirmish")


def compile_command(target: str, is_host: bool) -> Path:
    arguments = ["cargo", "rustc", "--locked", "--release", "--bin", "wych"]
    folder = BUILD_FOLDER
    if not is_host:
        arguments += ["--target", target]
        folder /= target
    # With the C runtime linked in, the program needs no Visual C++ redistributable.
    static_runtime = ["-Ctarget-feature=+crt-static"] if target.endswith("msvc") else []
    run(*arguments, "--", "-Cstrip=symbols", *static_runtime)
    return folder / "release" / ("wych.exe" if "windows" in target else "wych")


def pack_command(program: Path, target: str, own_program: Path) -> None:
    """Packs a program with the manual. `own_program` runs on this platform, and prints the man page and completions."""
    name = f"wych-{VERSION}-{target}"
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, name)
        (folder / "completions").mkdir(parents=True)
        printed = {"wych.1": ["man"]} | {f"completions/{file}": ["completions", s] for s, file in COMPLETIONS.items()}
        for file, arguments in printed.items():
            (folder / file).write_bytes(subprocess.check_output([own_program, *arguments]))
        for source in (program, DIST / NOTICES, *(PROJECT / document for document in DOCUMENTS)):
            shutil.copy(source, folder)
        for subfolder in FOLDERS:
            shutil.copytree(PROJECT / subfolder, folder / subfolder)
        shutil.make_archive(str(DIST / name), "zip" if "windows" in target else "gztar", temporary, name)


def build_commands(other_targets: list[str]) -> None:
    host = ask("rustc", "--print", "host-tuple").strip()
    own_program = compile_command(host, is_host=True)
    pack_command(own_program, host, own_program)
    for target in other_targets:
        pack_command(compile_command(target, is_host=False), target, own_program)


def write_checksums() -> None:
    """In the format of `sha256sum`."""
    lines = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in sorted(DIST.iterdir())]
    (DIST / CHECKSUMS).write_bytes("".join(lines).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skip", action="append", default=[], choices=PARTS, help="leave this part out")
    parser.add_argument(
        "--target", action="append", default=[], help="also build the command for this Rust target, with its linker"
    )
    parser.add_argument("--tag", help=f"refuse unless this is v{VERSION}, and the changelog has that version")
    options = parser.parse_args()
    os.chdir(PROJECT)
    headings = (PROJECT / "CHANGELOG.md").read_text(encoding="utf-8").splitlines()
    if options.tag and (options.tag != f"v{VERSION}" or f"## {VERSION}" not in headings):
        sys.exit(f"error: Cargo.toml has version {VERSION}, so tag v{VERSION}, and give CHANGELOG.md that heading")

    shutil.rmtree(DIST, ignore_errors=True)
    DIST.mkdir()
    if not (PROJECT / "web" / "node_modules").exists():
        run("npm", "--prefix", "web", "ci")
    (DIST / NOTICES).write_bytes(notices.text().encode())
    if "command" not in options.skip:
        build_commands(options.target)
    if "workbench" not in options.skip:
        run("npm", "--prefix", "web", "run", "build")
        shutil.copy(PROJECT / "web" / "dist" / "wych.html", DIST)
    if "wheel" not in options.skip:
        run("maturin", "build", "--release", "--out", str(DIST))
    # Written last, so that a build that failed has none.
    write_checksums()
    print((DIST / CHECKSUMS).read_text(), end="")


if __name__ == "__main__":
    main()
