#!/usr/bin/env bash
# Assembles combat.s, harm.s and quest.s of fixtures/demo into .hex files, there or in the folder given.
# Needs Debian's binutils-m68k-linux-gnu.
set -euo pipefail
demo=$(dirname "$0")/../fixtures/demo
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for name in combat harm quest; do
  m68k-linux-gnu-as -m68000 --register-prefix-optional -o "$work/$name.o" "$demo/$name.s"
  m68k-linux-gnu-objcopy -O binary "$work/$name.o" "$work/$name.bin"
  {
    echo "# Made by tools/assemble-demo.sh. Labels are offsets from the first byte."
    echo "# source $(sha256sum <"$demo/$name.s" | cut -d' ' -f1)"
    m68k-linux-gnu-nm -n "$work/$name.o" | awk '$2 == "t" { print "# label", $1, $3 }'
    od -An -v -tx1 "$work/$name.bin" | sed 's/^ //'
  } >"${1:-$demo}/$name.hex"
done
