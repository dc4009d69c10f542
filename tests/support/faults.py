"""Runs saves under tests/saving/fault.c, and looks at the versions that they keep.

A fault strikes one step, a file call counted from 0:

    error   it fails with EIO          full   it and every later one that needs space get ENOSPC
    kill    SIGKILL before it          pause  SIGSTOP before it
    lose    a write is dropped, though it reports success

HBX_FAULT_AT chooses the step by a shell pattern for "CALL PATH" instead.
"short" cuts or interrupts every write, and "unprivileged" makes permissions bind root.
HBX_FAULT_FREE, if it is set, is how many bytes every disk claims to have free.
"""

import hashlib
import os
import subprocess
from pathlib import Path
from typing import NamedTuple

import harness


class Step(NamedTuple):
    call: str
    hit: bool
    path: Path


class TestCase(harness.TestCase):
    @property
    def state(self) -> Path:
        return Path(self.environment["XDG_STATE_HOME"], "hitbox")

    @property
    def store(self) -> Path:
        return self.state / "versions/1"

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
            HBX_FAULT_FOLDER=str(self.folder), HBX_FAULT_STATE=str(self.state))

    def start_cli(self, *arguments: harness.Argument) -> "subprocess.Popen[str]":
        process = subprocess.Popen([harness.CLI, *arguments], cwd=self.folder, env=self.environment,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def pause_cli(self, at: str, *arguments: harness.Argument) -> "subprocess.Popen[str]":
        """Starts a command, and returns once it has stopped before its first call like `at`."""
        self.inject("pause")
        self.environment["HBX_FAULT_AT"] = at
        process = self.start_cli(*arguments)
        del self.environment["HBX_FAULT_AT"]
        self.assertTrue(os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1]))
        self.inject()
        return process

    def steps(self) -> list[Step]:
        rows = (line.split("\t") for line in self.log.read_text().splitlines())
        return [Step(call, bool(hit), Path(path)) for call, hit, path in rows]

    def litter(self) -> list[Path]:
        return [*self.folder.rglob(".*"), *self.store.rglob(".*")]
