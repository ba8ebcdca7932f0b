"""Collects the licences of the crates and npm packages that go into the command, the workbench and the wheel."""

import json
import re
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from workspace import PROJECT, VERSION, ask

SHIPPED = ("wych", "wych-python", "wych-web")
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
# For a package that comes without a licence file: the standard text of a licence that it offers.
STANDARD_TEXTS = {"Apache-2.0": "LICENSE-APACHE", "MIT": "LICENSE-MIT"}
RULE = "\n" + "=" * 100 + "\n"
INTRODUCTION = f"""\
Third-party software in wych {VERSION}

The command, the workbench and the Python package each contain some of the packages below, unchanged, and Rust's
standard library, which is under the MIT or the Apache 2.0 licence. Each package's source is at the address beside its
name. The licences' texts follow the list.

"""


@dataclass(frozen=True, order=True)
class Package:
    name: str
    version: str
    licence: str
    source: str
    folder: Path
    authors: str


def crates() -> list[Package]:
    """For every platform, and without the crates that only run while wych is built or tested."""
    packages = [argument for name in SHIPPED for argument in ("--package", name)]
    options = ["--locked", "--target", "all", "--edges", "normal,no-proc-macro", "--prefix", "none"]
    linked = {tuple(line.split()[:2]) for line in ask("cargo", "tree", *options, *packages).splitlines()}
    return [
        Package(
            crate["name"],
            crate["version"],
            crate["license"],
            f"https://crates.io/crates/{crate['name']}/{crate['version']}",
            Path(crate["manifest_path"]).parent,
            ", ".join(crate["authors"]),
        )
        for crate in json.loads(ask("cargo", "metadata", "--locked", "--format-version", "1"))["packages"]
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked
    ]


def npm_packages() -> list[Package]:
    found = json.loads(ask("npm", "--prefix", "web", "query", ".prod"))
    address = "https://www.npmjs.com/package/{name}/v/{version}"
    return [
        Package(each["name"], each["version"], each["license"], address.format(**each), Path(each["path"]), "")
        for each in found
        if not each.get("private")
    ]


def licence_texts(package: Package) -> list[str]:
    entries = [entry for entry in package.folder.iterdir() if LICENCE_FILE.match(entry.name)]
    files = sorted(file for entry in entries for file in [entry, *entry.glob("*")] if file.is_file())
    if files:
        return [file.read_text(encoding="utf-8") for file in files]
    if package.licence == "MPL-2.0":
        return [f"The source, at {package.source}, is under the MPL 2.0: https://mozilla.org/MPL/2.0/"]
    for licence, file in STANDARD_TEXTS.items():
        if licence in re.split(r" OR |/", package.licence):
            holders = package.authors or f"the authors of {package.name}"
            text = (PROJECT / file).read_text(encoding="utf-8")
            return [re.sub(r"(?m)^Copyright \(c\).*", f"Copyright (c) {holders}", text)]
    sys.exit(f"error: {package.name} has no licence file; add the text of {package.licence} to tools/notices.py")


def text() -> str:
    packages = sorted(crates() + npm_packages())
    listed = "".join(f"{each.name} {each.version}  ({each.licence})  {each.source}\n" for each in packages)
    # Texts that differ only in their white space are given once.
    users: dict[str, list[str]] = defaultdict(list)
    texts: dict[str, str] = {}
    for package in packages:
        for licence in licence_texts(package):
            words = " ".join(licence.split())
            texts.setdefault(words, licence.strip("\n"))
            users[words].append(f"{package.name} {package.version}")
    return INTRODUCTION + listed + "".join(f"{RULE}{', '.join(users[key])}{RULE}\n{texts[key]}\n" for key in texts)
