"""Long work leaves Python free, and stops on Ctrl-C. Each job here would take minutes or hours."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading

import pytest

import wych

SPELLS = "'1:level=9', 0, cast='fireball', vary=['attacker.level=all', 'defender.level=all', 'attacker.charisma=all']"
ENDLESS = [
    "verify(cases=10**9)",
    "fight(foe='monster:level=9', runs=10**9)",
    "campaign(runs=10**9)",
    "skirmish('in/ambush.toml', runs=10**9)",
    f"sweep({SPELLS}).to_polars()",
    f"sweep({SPELLS}, output='rows.csv')",
]

# The signal comes from a thread of Python's, which runs only if the job has released the GIL.
SCRIPT = """
import signal, threading, warnings, polars, wych
warnings.simplefilter("ignore")
signal.signal(signal.SIGINT, signal.default_int_handler)
copy = wych.open("demo")
threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
try:
    copy.{job}
except KeyboardInterrupt:
    print("stopped, and then", copy.armour(0)[0].armour)
"""


@pytest.mark.parametrize("job", ENDLESS)
def test_ctrl_c_stops_a_job(job):
    done = subprocess.run([sys.executable, "-c", SCRIPT.format(job=job)], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("stopped, and then 9\n", "")
    assert os.listdir() == ["in"]


def test_a_job_that_ends_before_ctrl_c_is_seen_keeps_no_file():
    # A pipe that the job reads holds it until the signal has come.
    os.mkfifo("edits.toml")

    def interrupt_then_feed():
        with open("edits.toml", "w") as pipe:
            signal.raise_signal(signal.SIGINT)
            pipe.write("[[champion]]\nindex = 0\nlevel = 9\n")

    copy = wych.open("demo")
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt_then_feed).start()
    with pytest.raises(KeyboardInterrupt):
        copy.patch("edits.toml", output="modded")
    signal.signal(signal.SIGINT, earlier)
    assert not os.path.exists("modded")


def wins(copy):
    return copy.fight(foe="monster:level=5", runs=500).laws["classic"].victories


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_process_has_threads_too():
    copy = wych.open("demo")
    here = wins(copy)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(wins, [copy]).get(timeout=120) == here
