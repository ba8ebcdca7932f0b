"""Times the full sweep on its way to a data frame, beside the command's CSV and `pandas.read_csv`.

    python python/bench.py WYCH [COPY]

WYCH is the command. Each way runs in a process of its own, so that its peak memory is its own. It needs Linux.
"""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas

import wych

AXES = ["defender=all", "body=all", "shield=all", "gloves=all", "attacker.level=all"]
WAYS = ["csv", "pandas", "polars"]
ROUNDS = 5
MIB = 2**20


def by_csv(command: str, copy: str) -> pandas.DataFrame:
    with tempfile.TemporaryDirectory() as folder:
        rows = Path(folder) / "rows.csv"
        vary = [f"--vary={axis}" for axis in AXES]
        subprocess.run([command, "sweep", copy, "monster", "0", *vary, "-o", rows], check=True, capture_output=True)
        return pandas.read_csv(rows)


def measure(command: str, copy: str, way: str) -> dict[str, float]:
    if way == "polars":
        import polars  # noqa: F401 - imported before the clock starts, as pandas is
    start = time.perf_counter()
    if way == "csv":
        frame = by_csv(command, copy)
    else:
        frame = getattr(wych.open(copy).sweep("monster", "0", vary=AXES), f"to_{way}")()
    seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    size = frame.memory_usage(deep=True).sum() if isinstance(frame, pandas.DataFrame) else frame.estimated_size()
    return {"seconds": seconds, "peak": peak, "size": float(size), "rows": len(frame)}


def main(command: str, copy: str = "demo", only_way: str | None = None) -> None:
    if only_way:
        print(json.dumps(measure(command, copy, only_way)))
        return
    runs: dict[str, list[dict[str, float]]] = {way: [] for way in WAYS}
    for way in WAYS * ROUNDS:
        runs[way].append(json.loads(subprocess.check_output([sys.executable, __file__, command, copy, way])))
    times = {way: statistics.median(run["seconds"] for run in runs[way]) for way in WAYS}
    for way in WAYS:
        worst = max(runs[way], key=lambda run: run["peak"])
        print(
            f"{way:6}  {worst['rows']:,} rows in {times[way]:.2f} s, {times['csv'] / times[way]:.1f}x as fast as csv;"
            f" peak {worst['peak'] / MIB:.0f} MiB, {worst['peak'] / worst['size']:.2f}x the frame's"
            f" {worst['size'] / MIB:.0f} MiB"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
