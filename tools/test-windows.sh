#!/usr/bin/env bash
# Builds the Windows program on Linux, and tests it under Wine.
#
# Without arguments, it runs the manual's commands in cmd.exe and the tests of files and folders, presses Ctrl-C, and compares the
# program's files with the Linux program's. With arguments, it passes them to `cargo test` instead.
# Needs Debian's wine, wine64 and gcc-mingw-w64-x86-64, and Rust's target x86_64-pc-windows-gnu. WYCH may name the Linux program.
set -euo pipefail
cd "$(dirname "$0")/.."
target=x86_64-pc-windows-gnu
built=$(realpath --canonicalize-missing "${CARGO_TARGET_DIR:-target}")
work=$(mktemp -d)
trap 'wineserver -k || true; rm -rf "$work"' EXIT

export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" LC_ALL=C.UTF-8
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
# Microsoft's linker, which makes the released program, gives the main thread half the stack that MinGW's does.
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS=-Clink-arg=-Wl,--stack,1048576
mkdir "$WINEPREFIX"
wineserver --persistent
wineboot --init >/dev/null 2>&1

# Wine 8 lacks the library from which Rust's standard library takes random bytes.
random_library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -e "$random_library" ] || x86_64-w64-mingw32-gcc -shared -o "$random_library" -x c - -ladvapi32 <<'C'
unsigned char SystemFunction036(void *, unsigned long);
int ProcessPrng(void *bytes, unsigned long long length) { return SystemFunction036(bytes, length); }
C

if [ $# -gt 0 ]; then
  cargo test --locked --target "$target" "$@"
  exit
fi
cargo test --locked --target "$target" --test command -- \
  manual:: outputs:: platforms:: extracting:: mod_folders:: collection:: stored_files:: snapshots::each_help
[ -n "${WYCH:-}" ] || cargo build --locked
linux=$(realpath "${WYCH:-$built/debug/wych}")
windows=(wine "$built/$target/debug/wych.exe")

echo "Ctrl-C leaves no file behind"
mkdir "$work/interrupted"
(
  cd "$work/interrupted"
  "${windows[@]}" sweep demo 0 1 --vary a.level=all --vary a.strength=all --vary a.agility=all --vary d.level=all -o rows.csv &
  while [ -z "$(ls -A)" ]; do kill -0 $!; done
  # Wine turns this signal into Ctrl-C.
  kill -INT $!
  if wait $!; then exit 1; fi
  [ -z "$(ls -A)" ]
)

copies=(fixtures/containers/ofs.adz)
[ -z "${BLOODWYCH_REF:-}" ] || copies+=("$BLOODWYCH_REF"/binaries/{BLOODWYCH439,BEXT43})
for copy in "${copies[@]}"; do
  echo "Both programs write the same bytes for $copy"
  for platform in linux windows; do
    program=("$linux")
    [ "$platform" = linux ] || program=("${windows[@]}")
    rm -rf "${work:?}/$platform"
    install -D "$copy" "$work/$platform/my game"
    (
      cd "$work/$platform"
      law=(--define "percent = raw * 100 / (100 + 4 * armour)")
      "${program[@]}" extract "my game" -o extracted
      "${program[@]}" patch "my game" extracted --set 0:level=9 "${law[@]}" --law percent -o modded --bps mod.bps --ips mod.ips
      "${program[@]}" report "my game" "${law[@]}" -o report.html
    ) >"$work/$platform/results.txt" 2>"$work/$platform/messages.txt"
  done
  diff --recursive "$work/linux" "$work/windows"
done
