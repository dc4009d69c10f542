"""A failure, a full disk and a kill at each file call of a save."""

import os
import shutil
import signal
import subprocess
from pathlib import Path
from typing import Iterator, Optional

import esp
import faults
import harness

TIME = 1_200_000_000
MODE = 0o640


class Sweep(faults.TestCase):
    """The sample mesh. Subclasses run the same cases on other files."""

    change = "group=7"
    calls = {"create", "write", "open", "read", "fsync", "close", "mode", "link", "rename"}
    deployed = False

    def make(self) -> bytes:
        return self.samples()[0].read_bytes()

    def setUp(self) -> None:
        super().setUp()
        self.old = self.make()
        self.path = self.folder / "mod/file"
        self.reset()
        self.inject()
        self.save(0)
        self.new = self.path.read_bytes()
        self.plan = self.steps()
        self.commit = self.plan.index(faults.Step("rename", False, self.path))
        self.assertTrue(self.new != self.old and self.kept(self.path) == [self.old])
        self.assertLessEqual(self.calls, {step.call for step in self.plan})

    def reset(self) -> None:
        shutil.rmtree(self.path.parent, ignore_errors=True)
        shutil.rmtree(self.state, ignore_errors=True)
        self.store.mkdir(parents=True)
        self.path.parent.mkdir()
        self.path.write_bytes(self.old)
        self.path.chmod(MODE)
        os.utime(self.path, (TIME, TIME))
        if self.deployed:
            os.link(self.path, self.path.with_name("deployed"))

    def save(self, status: Optional[int] = None) -> "subprocess.CompletedProcess[str]":
        return self.cli("edit", self.path, "--set", self.change, "--in-place", status=status)

    def chosen(self, calls: set[str]) -> list[int]:
        """Every such step; but of many alike on one file, the first, the middle and the last."""
        alike: dict[tuple[str, Path], list[int]] = {}
        for number, step in enumerate(self.plan):
            if step.call in calls:
                alike.setdefault((step.call, step.path), []).append(number)
        return sorted(number for run in alike.values() for number in (
            run if len(run) < 12 else (run[0], run[len(run) // 2], run[-1])))

    def sweep(self, fault: str, numbers: list[int]) -> Iterator[
            tuple[int, "subprocess.CompletedProcess[str]"]]:
        self.assertTrue(numbers)
        for number in numbers:
            self.reset()
            self.inject(fault, number)
            result = self.save()
            struck = self.steps()[number]
            self.assertEqual((struck.call, struck.hit), (self.plan[number].call, True))
            yield number, result

    def check_outcome(self, number: int, result: "subprocess.CompletedProcess[str]") -> None:
        step = self.plan[number]
        where = f"step {number}, {step}: {result.stderr}"
        self.assertEqual(self.litter(), [step.path] if step.call == "remove" else [], where)
        self.assertIn(result.returncode, (0, 2), where)
        saved = result.returncode == 0
        self.assertTrue(self.path.read_bytes() == (self.new if saved else self.old), where)
        warned = "cannot keep the earlier version" in result.stderr
        if saved:
            self.assertTrue(self.kept(self.path) == ([] if warned else [self.old]), where)
        else:
            self.assertIn(str(self.path), result.stderr)
            self.assertTrue(self.kept(self.path) == [], where)
            self.assertEqual(self.path.stat().st_nlink, 1 + self.deployed, where)
        if step.call in ("create", "write", "read", "fsync", "times", "rename"):
            vital = number <= self.commit and step.path.parent == self.path.parent
            # The journal and the store can do without a reading.
            spared = step.call == "read" and (warned or any(
                self.state.joinpath("batches") in later.path.parents
                for later in self.plan[number:number + 7]))
            self.assertFalse(saved and vital and not spared, where)
        if step.call != "mode":
            self.assertEqual(self.path.stat().st_mode & 0o777, MODE, where)
        if "times" in self.calls:
            self.assertEqual(self.path.stat().st_mtime, TIME, where)
        if saved and "undo will not" not in result.stderr:
            self.inject()
            self.cli("undo")
            self.assertTrue(self.path.read_bytes() == self.old, where)

    def test_error_at_each_step(self) -> None:
        for number, result in self.sweep("error", self.chosen({step.call for step in self.plan})):
            self.check_outcome(number, result)
            flushing = self.plan[number - 1].call == "fsync"
            if flushing and self.plan[number].path == self.plan[0].path:
                self.assertEqual((self.plan[number].call, result.returncode), ("close", 2))

    def test_disk_fills_at_each_step(self) -> None:
        for number, result in self.sweep("full", self.chosen({"create", "write", "link", "fsync"})):
            self.check_outcome(number, result)
            if result.returncode != 0:
                self.assertIn("No space left", result.stderr)

    def test_kill_at_each_step(self) -> None:
        for number, result in self.sweep("kill", self.chosen({step.call for step in self.plan})):
            where = f"step {number}, {self.plan[number]}"
            self.assertEqual(result.returncode, -signal.SIGKILL, where)
            replaced = number > self.commit
            self.assertTrue(self.path.read_bytes() == (self.new if replaced else self.old), where)
            if not replaced:
                self.inject()
                self.save(0)
            self.assertTrue(set(self.kept(self.path)) == {self.old}, where)
            self.inject()
            self.cli("undo")
            self.assertTrue(self.path.read_bytes() == self.old, where)
            self.assertEqual(self.litter(), [], where)

    def test_short_and_interrupted_writes_are_finished(self) -> None:
        self.reset()
        self.inject("short")
        self.assertEqual(self.save(0).stderr, "")
        self.assertGreater(sum(step.hit for step in self.steps()), 10)
        self.assertTrue(self.path.read_bytes() == self.new and self.kept(self.path) == [self.old])

    def test_lost_write_is_found_by_reading_back(self) -> None:
        ours = [n for n in self.chosen({"write"}) if self.plan[n].path == self.plan[0].path]
        for number, result in self.sweep("lose", ours):
            self.assertIn("did not read back", result.stderr)
            self.check_outcome(number, result)

    def test_read_only_folder(self) -> None:
        self.reset()
        self.inject("unprivileged")
        self.path.parent.chmod(0o555)
        self.assertIn("cannot write in that folder: Permission denied", self.save(2).stderr)
        self.path.parent.chmod(0o755)
        self.assertTrue(self.path.read_bytes() == self.old)
        self.assertEqual(self.litter(), [])


class HeldPlugin(Sweep):
    change = "damage_multiplier=9"
    calls = Sweep.calls | {"times"}

    def make(self) -> bytes:
        return self.samples()[2].read_bytes()


class DeployedPlugin(HeldPlugin):
    """It has a second name, so its version is a copy."""

    deployed = True


class StreamedPlugin(HeldPlugin):
    def make(self) -> bytes:
        return esp.plugin([], esp.bptd(esp.part()), esp.record(b"LAND", 0x800, bytes(32 << 20)))


if __name__ == "__main__":
    harness.main()
