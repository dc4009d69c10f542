"""What the benchmarks share: timing commands against each other, and reporting ratios."""

import contextlib
import os
import subprocess
import sys
import tempfile
from typing import Callable, Iterator, NamedTuple, Sequence

from harness import BUILD, Argument

SKIPPED = 77
missed = False


class Cost(NamedTuple):
    seconds: float
    megabytes: float


@contextlib.contextmanager
def scratch() -> Iterator[None]:
    """Works in an empty folder, which also holds the user's state."""
    before = os.getcwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["XDG_STATE_HOME"] = os.environ["XDG_DATA_HOME"] = f"{folder}/profile"
        yield
        os.chdir(before)


def run(command: Sequence[Argument]) -> Cost:
    """Output goes nowhere. Status 1 is no failure, since `check` ends so on findings."""
    result = subprocess.run([BUILD / "tests/bench/measure", *command], capture_output=True,
                            text=True, check=True)
    seconds, kilobytes, status = result.stdout.split()
    assert os.waitstatus_to_exitcode(int(status)) in (0, 1), f"{command[:3]}: {result.stderr}"
    return Cost(float(seconds), int(kilobytes) / 1000)


def race(rounds: int, *commands: Sequence[Argument],
         prepare: Callable[[int], None] = lambda index: None,
         pick: Callable[[list[float]], float] = min) -> list[Cost]:
    """Runs the commands in turn, after preparing each. For each: its best time, its most memory."""
    def turn(index: int) -> Cost:
        prepare(index)
        return run(commands[index])

    table = [[turn(index) for index in range(len(commands))] for _ in range(rounds)]
    return [Cost(pick([cost.seconds for cost in column]), max(cost.megabytes for cost in column))
            for column in zip(*table)]


def report(what: str, cost: Cost, yardstick: Cost, target: float, megabytes: int = 0) -> None:
    global missed
    ratio = cost.seconds / yardstick.seconds
    held = ratio <= target and (not megabytes or cost.megabytes < megabytes)
    memory = f"; {cost.megabytes:.0f} MB, target {megabytes}" if megabytes else ""
    print(f"{what}: {ratio:.2f} times ({cost.seconds * 1000:.1f} ms, "
          f"{yardstick.seconds * 1000:.1f} ms), target {target}{memory}"
          f"{'' if held else ' MISSED'}", flush=True)
    missed |= not held


def report_growth(what: str, cost: Cost, smaller: Cost, target: float) -> None:
    global missed
    times, memory = cost.seconds / smaller.seconds, cost.megabytes / smaller.megabytes
    held = max(times, memory) <= target
    print(f"{what}: {times:.1f} times the time ({cost.seconds * 1000:.0f} ms) and {memory:.1f} "
          f"times the memory ({cost.megabytes:.0f} MB), target {target}"
          f"{'' if held else ' MISSED'}", flush=True)
    missed |= not held


def finish() -> None:
    sys.exit(missed)
