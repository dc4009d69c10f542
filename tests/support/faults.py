"""Runs saves under tests/saving/fault.c, and looks at the versions that they keep.

A fault strikes one step, a file call counted from 0:

    error   it fails with EIO          full   it and every later one that needs space get ENOSPC
    kill    SIGKILL before it          pause  SIGSTOP before it
    lose    a write is dropped, though it reports success

"short" cuts or interrupts every write, and "unprivileged" makes permissions bind root.
"""

import hashlib
import os
from pathlib import Path
from typing import NamedTuple

import harness


class Step(NamedTuple):
    call: str
    hit: bool
    path: Path


class TestCase(harness.TestCase):
    @property
    def store(self) -> Path:
        return Path(self.environment["XDG_STATE_HOME"], "hitbox/versions/1")

    @property
    def log(self) -> Path:
        return Path(self.environment["HOME"], "steps.log")

    def shelf(self, path: Path) -> Path:
        return self.store / hashlib.sha256(os.fsencode(path)).hexdigest()[:32]

    def kept(self, path: Path) -> list[bytes]:
        """Oldest first."""
        return [each.read_bytes() for each in sorted(self.shelf(path).glob("*.kept"))]

    def inject(self, fault: str = "", step: int = -1) -> None:
        """For the programs that are started from now on."""
        self.log.write_text("")
        self.environment.update(
            LD_PRELOAD=str(harness.BUILD / "tests/saving/libhbx-fault.so"),
            ASAN_OPTIONS=os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
            HBX_FAULT=fault, HBX_FAULT_STEP=str(step), HBX_FAULT_LOG=str(self.log),
            HBX_FAULT_FOLDER=str(self.folder), HBX_FAULT_STATE=str(self.store))

    def steps(self) -> list[Step]:
        rows = (line.split("\t") for line in self.log.read_text().splitlines())
        return [Step(call, bool(hit), Path(path)) for call, hit, path in rows]

    def litter(self) -> list[Path]:
        return [*self.folder.rglob(".*"), *self.store.rglob(".*")]
