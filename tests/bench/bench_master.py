"""Listing and saving a master of 250 MB and 500,000 records."""

import os
import random
from pathlib import Path

import esp
import timing
from harness import CLI

GROUPS = 100
RECORDS_IN_A_GROUP = 5000
FILLING = 470


def write_master(path: Path, *parts: bytes) -> None:
    generator = random.Random(1)
    with path.open("wb") as master:
        master.write(esp.plugin([]))
        for group in range(GROUPS):
            label = b"T%03d" % group
            records = b"".join(
                esp.record(label, 0x800 + group * RECORDS_IN_A_GROUP + i,
                           esp.subrecord(b"DATA", generator.randbytes(FILLING)))
                for i in range(RECORDS_IN_A_GROUP))
            master.write(esp.group(label, records))
            if group == GROUPS // 2:
                master.write(esp.group(b"BPTD", b"".join(parts)))


def remove_copy() -> None:
    Path("Copy.esm").unlink(missing_ok=True)
    os.sync()


def main() -> None:
    parts = esp.bptd(esp.part(damage_multiplier=1))
    with timing.scratch():
        write_master(Path("Master.esm"), parts)
        Path("Small.esp").write_bytes(esp.plugin([], parts))
        os.sync()
        large, small = timing.race(50, [CLI, "list", "Master.esm"], [CLI, "list", "Small.esp"])
        save, copy = timing.race(
            7, [CLI, "edit", "Master.esm", "--set", "damage_multiplier*=2", "--in-place"],
            ["dd", "if=Master.esm", "of=Copy.esm", "bs=1M", "conv=fsync", "status=none"],
            prepare=lambda index: remove_copy())
    timing.report("list on the master, against a one-record plugin", large, small, 2, megabytes=64)
    timing.report("opening it and saving one edit, against a synced copy", save, copy, 2)
    timing.finish()


if __name__ == "__main__":
    main()
