#!/usr/bin/env bash
# Wraps the demo with other people's tools, so that the tests read containers that wych did not make.
# Needs xdftool (PyPI's amitools), and Debian's jlha-utils and mtools. Run it whenever demo.hunk changes.
set -euo pipefail
fixtures=$(realpath "$(dirname "$0")/../fixtures")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

mkdir -p Bloodwych/data
cp "$fixtures/demo/demo.hunk" Bloodwych/data/BLOODWYCH
echo "Not the game." >Bloodwych/ReadMe
for system in ofs ffs; do
  xdftool "$system.adf" format Demo "$system" + makedir C + write Bloodwych/data/BLOODWYCH C/BLOODWYCH + write Bloodwych/ReadMe
  gzip -9n <"$system.adf" >"$fixtures/containers/$system.adz"
done
jlha aq demo.lha Bloodwych
mv demo.lha "$fixtures/containers/"

# An Atari ST floppy. A deleted file leaves a hole, so that the demo's clusters are not in one run.
mformat -i atari.st -C -f 720 -N 1989 -v GAME ::
mmd -i atari.st ::AUTO
head -c 2000 Bloodwych/data/BLOODWYCH >small
mcopy -i atari.st small ::DELETED
mcopy -i atari.st small ::README.TXT
mdel -i atari.st ::DELETED
mcopy -i atari.st Bloodwych/data/BLOODWYCH ::AUTO/GAME.PRG
gzip -9n <atari.st >"$fixtures/containers/atari.st.gz"
