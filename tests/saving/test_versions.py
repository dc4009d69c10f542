"""The versions that saves keep: their layout, their budget, and two processes at once."""

import os
import signal
import subprocess
import time
import zlib
from pathlib import Path

import faults
import harness

MIB = 1 << 20


class Versions(faults.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.mesh, _, self.plugin = self.samples()
        self.old = self.mesh.read_bytes()

    def edit(self, path: Path, group: int, status: int = 0) -> str:
        return self.cli("edit", path, "--set", f"group={group}", "--in-place", status=status).stderr

    def start(self, path: Path, group: int) -> "subprocess.Popen[bytes]":
        process = subprocess.Popen(
            [harness.CLI, "edit", path, "--set", f"group={group}", "--in-place"],
            env=self.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def pause_at(self, call: str) -> "subprocess.Popen[bytes]":
        """A save of the mesh, stopped before its first such call."""
        self.edit(self.mesh, 1)
        self.inject()
        self.edit(self.mesh, 2)
        self.inject("pause", [step.call for step in self.steps()].index(call))
        process = self.start(self.mesh, 3)
        self.assertTrue(os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1]))
        self.inject()
        return process

    def plant(self, name: str, replaced: int, size: int) -> Path:
        """A sparse version of another file, which the count does not know of yet."""
        version = self.shelf(Path(name)) / f"{replaced}-{size}-00000000.kept"
        version.parent.mkdir(parents=True, exist_ok=True)
        version.touch()
        os.truncate(version, size)
        return version

    def test_layout(self) -> None:
        self.edit(self.mesh, 1)
        version, label = sorted(self.shelf(self.mesh).iterdir())
        self.assertRegex(version.name, rf"^\d+-{len(self.old)}-{zlib.crc32(self.old):08x}\.kept$")
        self.assertEqual(version.read_bytes(), self.old)
        self.assertEqual((label.name, label.read_text()), ("path", str(self.mesh)))
        self.assertEqual(self.store.stat().st_mode & 0o077, 0)

    def test_ten_for_each_file(self) -> None:
        history = []
        for group in range(1, 14):
            history.append(self.mesh.read_bytes())
            self.edit(self.mesh, group)
        self.assertEqual(self.kept(self.mesh), history[-10:])
        self.assertEqual(int((self.store / "usage").read_text()), 10 * (len(self.old) + 12288))

    def test_oldest_go_first_when_the_budget_is_passed(self) -> None:
        planted = [self.plant(f"/{n % 3}", n, 250 * MIB) for n in range(1, 5)]
        self.edit(self.mesh, 1)
        self.assertTrue(all(each.exists() for each in planted))
        large = self.folder / "large.nif"
        with large.open("wb") as stream:
            stream.truncate(250 * MIB)
        self.cli("edit", self.mesh, "--set", "group=2", "-o", large)
        self.assertEqual([each.exists() for each in planted], [False, False, True, True])
        self.assertFalse(planted[1].parent.exists())
        self.assertEqual([each.stat().st_size for each in self.shelf(large).glob("*.kept")],
                         [250 * MIB])

    def test_newest_survives_versions_dated_in_the_future(self) -> None:
        planted = self.plant("/other", 1 << 60, 2000 * MIB)
        self.edit(self.mesh, 1)
        self.assertEqual((self.kept(self.mesh), planted.exists()), ([self.old], False))

    def test_nothing_is_kept_when_nothing_is_lost(self) -> None:
        for _ in range(2):
            self.cli("edit", self.mesh, "--set", "group=1", "-o", "copy.nif")
        self.assertEqual(list(self.store.rglob("*.kept")), [])

    def test_write_through_another_name_spares_the_version(self) -> None:
        os.link(self.mesh, self.folder / "deployed.nif")
        self.edit(self.mesh, 1)
        (self.folder / "deployed.nif").write_bytes(b"exported again")
        self.assertEqual(self.kept(self.mesh), [self.old])

    def test_symbolic_link_and_permissions_survive(self) -> None:
        link = self.folder / "link.nif"
        link.symlink_to(self.mesh.name)
        self.mesh.chmod(0o604)
        self.edit(link, 1)
        self.assertEqual(link.readlink(), Path(self.mesh.name))
        self.assertEqual(self.mesh.stat().st_mode & 0o777, 0o604)
        self.assertEqual(self.kept(self.mesh), [self.old])

    def test_path_that_climbs_out_of_a_link_saves_the_file_it_read(self) -> None:
        (self.mesh.parent / "inner").mkdir()
        elsewhere = self.folder / "elsewhere"
        elsewhere.mkdir()
        (elsewhere / "link").symlink_to(self.mesh.parent / "inner")
        self.edit(elsewhere / "link/.." / self.mesh.name, 1)
        self.assertNotEqual(self.mesh.read_bytes(), self.old)
        self.assertEqual([path.name for path in elsewhere.iterdir()], ["link"])

    def test_unusable_state_folder_is_a_warning(self) -> None:
        Path(self.environment["XDG_STATE_HOME"]).write_text("a file")
        self.assertRegex(self.edit(self.mesh, 1), "warning: .*cannot keep the earlier version")
        self.assertNotEqual(self.mesh.read_bytes(), self.old)

    def test_temporary_file_of_a_living_save_is_left_alone(self) -> None:
        first = self.pause_at("mode")
        self.cli("edit", self.plugin, "--set", "damage_multiplier=9", "--in-place")
        self.assertEqual(len(self.litter()), 1)
        first.send_signal(signal.SIGCONT)
        self.assertEqual((first.wait(), self.litter()), (0, []))

    def test_change_during_the_flush_is_not_overwritten(self) -> None:
        first = self.pause_at("fsync")
        self.mesh.write_bytes(self.old)
        first.send_signal(signal.SIGCONT)
        self.assertEqual((first.wait(), self.mesh.read_bytes()), (2, self.old))

    def test_second_of_two_saves_waits_and_is_refused(self) -> None:
        first = self.pause_at("link")
        before = self.mesh.read_bytes()
        second = self.start(self.mesh, 4)
        while second.poll() is None and "usage" not in self.log.read_text():
            time.sleep(0.01)
        first.send_signal(signal.SIGCONT)
        self.assertEqual((first.wait(), second.wait()), (0, 2))
        self.assertEqual(self.kept(self.mesh)[2:], [before])

    def test_batches_side_by_side_keep_everything(self) -> None:
        meshes = [self.folder / f"{n % 3}/{n}.nif" for n in range(60)]
        for mesh in meshes:
            mesh.parent.mkdir(exist_ok=True)
            mesh.write_bytes(self.old)
        batches = [self.start(self.folder / str(n), 1) for n in range(3)]
        self.assertEqual([batch.wait() for batch in batches], [0, 0, 0])
        self.assertTrue(all(self.kept(mesh) == [self.old] for mesh in meshes))
        self.assertEqual(int((self.store / "usage").read_text()), 60 * (len(self.old) + 12288))


if __name__ == "__main__":
    harness.main()
