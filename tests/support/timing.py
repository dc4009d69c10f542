"""What the benchmarks share: timing commands against each other, and reporting ratios."""

import os
import sys
import time
from typing import NamedTuple, Sequence

from harness import Argument

SKIPPED = 77
missed = False


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(command: Sequence[Argument]) -> Cost:
    """Output goes nowhere. Status 1 is no failure, since `check` ends so on findings."""
    start = time.perf_counter()
    process = os.posix_spawnp(command[0], list(map(str, command)), os.environ, file_actions=[
        (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)])
    _, status, usage = os.wait4(process, 0)
    seconds = time.perf_counter() - start
    assert os.waitstatus_to_exitcode(status) in (0, 1), f"{command[:3]} failed"
    return Cost(seconds, usage.ru_maxrss / 1000)


def race(rounds: int, *commands: Sequence[Argument]) -> list[Cost]:
    """Runs the commands in turn. For each: its best time, and its most memory."""
    table = [[run(command) for command in commands] for _ in range(rounds)]
    return [Cost(min(cost.seconds for cost in column), max(cost.megabytes for cost in column))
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


def finish() -> None:
    sys.exit(missed)
