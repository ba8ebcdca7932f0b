#!/usr/bin/env bash
# Assembles fixtures/demo/combat.s into fixtures/demo/combat.hex, or into the file given.
# Needs Debian's binutils-m68k-linux-gnu.
set -euo pipefail
demo=$(dirname "$0")/../fixtures/demo
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

m68k-linux-gnu-as -m68000 --register-prefix-optional -o "$work/combat.o" "$demo/combat.s"
m68k-linux-gnu-objcopy -O binary "$work/combat.o" "$work/combat.bin"
{
  echo "# Made by tools/assemble-demo.sh. Labels are offsets from the first byte."
  echo "# source $(sha256sum <"$demo/combat.s" | cut -d' ' -f1)"
  m68k-linux-gnu-nm -n "$work/combat.o" | awk '$2 == "t" { print "# label", $1, $3 }'
  od -An -v -tx1 "$work/combat.bin" | sed 's/^ //'
} >"${1:-$demo/combat.hex}"
