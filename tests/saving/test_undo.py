"""The journal of a batch, and `undo` after a restart, a kill or Ctrl+C."""

import os
import random
import shutil
import signal
import zlib
from pathlib import Path
from typing import Optional

import esp
import faults
import harness

TIME = 1_200_000_000_123_456_789
EDIT = ("edit", "mod", "--set", "group=7")
Tree = dict[Path, Optional[tuple[bytes, int]]]


class Undo(faults.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.scene, _, plugin = (path.read_bytes() for path in self.samples())
        for n in range(40):
            self.write(f"mod/{n % 4}/{n}.nif", self.scene)
        for n in range(6):
            self.write(f"mod/{n}.esp", plugin)
        self.write("out/1/1.nif", b"another mesh")
        for n, path in enumerate(sorted(self.folder.rglob("*.*"))):
            os.utime(path, ns=(TIME, TIME + n))
        self.before = self.tree()

    def tree(self) -> Tree:
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) if path.is_file() else None
                for path in self.folder.rglob("*")}

    def changed(self) -> list[str]:
        now = self.tree()
        return sorted(str(path.relative_to(self.folder)) for path in {*now, *self.before}
                      if now.get(path, 0) != self.before.get(path, 0))

    def count_written(self) -> int:
        return sum(name.endswith(".nif") for name in self.changed())

    def test_every_command_that_writes(self) -> None:
        edits = self.write("edits.json", b'{"records": [{"editor_id": "Other"}, {}]}')
        self.before = self.tree()
        for command in ((*EDIT, "--in-place"), (*EDIT, "-o", "out"), (*EDIT, "-o", "new/deep"),
                        ("edit", "mod", "--set", "name=Longer name", "--in-place"),
                        ("edit", "mod", "--set", "damage_multiplier*=2", "--in-place"),
                        ("apply", "mod/0.esp", str(edits), "--in-place"),
                        ("override", "mod/0.esp", "-o", "Patch.esp"),
                        ("override", "mod/0.esp", "-o", "mod/1.esp")):
            self.cli(*command)
            written = self.changed()
            self.assertTrue(written, command)
            self.assertIn("would be", self.cli("undo", "--dry-run").stdout)
            self.assertEqual(self.changed(), written)
            self.cli("undo")
            self.assertEqual(self.changed(), [], command)
            self.assertIn("no batch to undo", self.cli("undo", status=1).stderr)

    def test_only_the_last_batch_that_wrote(self) -> None:
        self.cli("edit", "mod", "--set", "group=6", "--in-place")
        self.before = self.tree()
        for _ in range(2):
            self.cli(*EDIT, "--in-place")
        self.cli("edit", "mod", "--set", "group=8", "--dry-run")
        self.cli("undo")
        self.cli("undo", status=1)
        self.assertEqual(self.changed(), [])

    def test_changed_file_is_left_alone(self) -> None:
        self.cli(*EDIT, "-o", "out")
        for name in ("out/1/1.nif", "out/2/2.nif"):
            self.write(name, b"exported again")
        self.assertEqual(self.cli("undo", status=2).stderr.count("has changed since"), 2)
        self.assertEqual(self.changed(), ["out/1/1.nif", "out/2", "out/2/2.nif"])
        self.assertEqual((self.folder / "out/1/1.nif").read_bytes(), b"exported again")

    def test_plugin_that_was_sorted_since_keeps_its_place(self) -> None:
        self.cli("edit", "mod", "--set", "damage_multiplier*=2", "--in-place")
        moved = self.folder / "mod/3.esp"
        os.utime(moved, (1, 1))
        self.cli("undo")
        self.assertEqual(self.changed(), ["mod/3.esp"])
        self.assertEqual((moved.read_bytes(), moved.stat().st_mtime),
                         (moved.with_stem("2").read_bytes(), 1))

    def test_large_plugin_without_its_kept_version(self) -> None:
        self.write("Large.esm", esp.plugin([], esp.bptd(esp.part()),
                                           esp.record(b"LAND", 0x800, bytes(33 << 20))))
        self.before = self.tree()
        self.cli("edit", "Large.esm", "--set", "damage_multiplier=9", "--in-place")
        shutil.rmtree(self.store)
        self.cli("undo")
        self.assertEqual(self.changed(), [])

    def test_kills_at_random_points(self) -> None:
        """The undo is killed as well, and then run again."""
        generator = random.Random(13)
        for command in ((*EDIT, "--in-place"), (*EDIT, "-o", "out"),
                        ("edit", "mod", "--set", "name=Longer name", "--in-place")):
            self.inject()
            self.cli(*command)
            steps = len(self.steps())
            self.cli("undo")
            partial = 0
            for _ in range(15):
                step = generator.randrange(steps * 9 // 10)
                self.inject("kill", step)
                self.cli(*command, status=None)
                partial += bool(self.changed())
                self.inject("kill", generator.randrange(100))
                self.cli("undo", status=None)
                self.inject()
                self.assertIn(self.cli("undo", status=None).returncode, (0, 1))
                self.assertEqual(self.changed(), [], (command, step))
            self.assertGreater(partial, 5)

    def kill_batch(self, *command: str) -> str:
        """Kills it before it replaces mod/2/2.nif, and returns what it printed."""
        batch = self.pause_cli("rename */2/2.nif", *command)
        batch.kill()
        return batch.communicate()[0]

    def test_next_start_says_how_far_it_got(self) -> None:
        """Case C3."""
        log = self.kill_batch(*EDIT, "--in-place")
        self.assertEqual((log.count(": changed\n"), self.count_written()), (23, 23))
        self.assertRegex(self.cli("decode", "1").stderr,
                         f"interrupted after writing 23 of 46 files, in {self.folder}/mod.*undo")
        self.assertEqual((self.cli("decode", "1").stderr, self.litter()), ("", []))
        self.assertEqual(self.cli("undo").stdout.count(": restored"), 23)
        self.assertEqual(self.changed(), [])

    def test_interrupted_batch_that_is_run_again(self) -> None:
        command = ("edit", "mod", "--set", "friction+=1", "--in-place")
        self.kill_batch(*command)
        self.cli(*command)
        self.assertIn("Another “hitbox-cli undo”", self.cli("undo").stderr)
        self.assertEqual(self.count_written(), 23)
        self.cli("undo")
        self.assertEqual(self.changed(), [])

    def test_interrupt_stops_between_two_files(self) -> None:
        """Case C3."""
        for number in (signal.SIGINT, signal.SIGTERM):
            batch = self.pause_cli("rename */2/2.nif", *EDIT, "--in-place")
            self.assertIn("still at work", self.cli("undo", status=2).stderr)
            batch.send_signal(number)
            batch.send_signal(signal.SIGCONT)
            log, errors = batch.communicate()
            self.assertEqual(batch.returncode, -number)
            self.assertIn(self.count_written(), (23, 24))
            self.assertEqual((log.count(": changed\n"), self.litter()), (self.count_written(), []))
            self.assertRegex(errors, "stopped after .. of 46 files")
            self.cli("undo")
            self.assertEqual(self.changed(), [])

    def plant(self, old: bytes, new: bytes, patch: str, tail: str = "") -> Path:
        """A journal of version 1, as docs/contributing/formats.md gives it."""
        path = self.write("with space.nif", new)
        journal = self.state / "batches/1/1700000000000000/journal"
        journal.parent.mkdir(parents=True)
        journal.write_text(
            f"\nbatch 2 ;\nfolder 0 {self.folder} ;\nfile 0 {len(old)} {zlib.crc32(old)} "
            f"{len(new)} {zlib.crc32(new)} {TIME} {patch} {self.folder}/with%20space.nif ;{tail}")
        return path

    def test_stored_format_with_a_torn_end(self) -> None:
        path = self.plant(b"abc", b"aXc", "bytes,1=98", "\ndone 0 5 ;\nundone 0")
        self.cli("undo")
        self.assertEqual((path.read_bytes(), path.stat().st_mtime_ns), (b"abc", TIME))

    def test_damaged_journal_harms_no_file(self) -> None:
        path = self.plant(b"abc", b"aXc", "bytes,1=99,999999=1,,=", "\n\0\0 ;\nfile ;\ndone 9 9 ;")
        self.assertIn("damaged", self.cli("undo", status=2).stderr)
        self.assertEqual(path.read_bytes(), b"aXc")


if __name__ == "__main__":
    harness.main()
