"""The versions that saves keep: their layout, their budget, and two processes at once."""

import os
import signal
import subprocess
import zlib
from pathlib import Path
from typing import Any

import faults
import harness

MIB = 1 << 20


def first_body(listing: Any) -> Any:
    return next(each for each in listing["filters"] if each["slot"] == "body")


class Versions(faults.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.mesh, _, self.plugin = self.samples()
        self.old = self.mesh.read_bytes()

    def edit(self, path: Path, group: int, status: int = 0) -> str:
        return self.cli("edit", path, "--set", f"group={group}", "--in-place", status=status).stderr

    def start(self, path: Path, group: int) -> "subprocess.Popen[str]":
        return self.start_cli("edit", path, "--set", f"group={group}", "--in-place")

    def pause_at(self, call: str) -> "subprocess.Popen[str]":
        """A third save of the mesh, stopped before its first such call."""
        self.edit(self.mesh, 1)
        self.edit(self.mesh, 2)
        return self.pause_cli(call, "edit", self.mesh, "--set", "group=3", "--in-place")

    def plant(self, name: str, replaced: int, size: int) -> Path:
        """A sparse version of another file, which the count does not know of yet."""
        version = self.shelf(Path(name)) / f"{replaced}-{size}-00000000.kept"
        version.parent.mkdir(parents=True, exist_ok=True)
        version.with_name("path").write_text(name)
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

    def test_a_file_keeps_its_oldest_and_nine_more(self) -> None:
        history = []
        for group in range(1, 14):
            history.append(self.mesh.read_bytes())
            self.edit(self.mesh, group)
        self.assertEqual(self.kept(self.mesh), history[:1] + history[-9:])
        self.assertEqual(int((self.store / "usage").read_text()), 10 * (len(self.old) + 12288))

    def test_order_of_eviction(self) -> None:
        """Versions in between go first, then a file's newest, and last of all its oldest."""
        planted = [self.plant(name, time, 100 * MIB) for time, name in enumerate(
            ["/only", "/a", "/b", "/a", "/b", "/a", "/b", "/a", "/c", "/d"], 1)]
        for size, left in ((20, "yyyyyyyyyy"), (30, "yyy--yyyyy"), (230, "yyy---yyyy"),
                           (150, "yyy-----yy"), (340, "---------y")):
            large = self.write(f"large{size}.nif", b"", size * MIB)
            warning = self.cli("edit", self.mesh, "--set", "group=2", "-o", large).stderr
            self.assertEqual("".join("-y"[each.exists()] for each in planted), left)
            self.assertEqual(len(list(self.shelf(large).glob("*.kept"))), 1)
            self.assertEqual("only earlier version" in warning, size == 340, warning)
        self.assertIn("lost their only earlier version: /only, /a, /b", warning)
        self.assertFalse(planted[0].parent.exists())

    def spread(self, count: int) -> list[Path]:
        return [self.write(f"mod/{n}.nif", self.old) for n in range(count)]

    def test_five_batches_keep_every_original(self) -> None:
        """Cases C1 and C2. There is room for three and a half versions of each file."""
        meshes, cost = self.spread(20), len(self.old) + 12288
        self.inject()
        self.environment["HBX_FAULT_FREE"] = str(70 * cost)
        self.edit(self.mesh, 1)
        for group in range(1, 6):
            self.assertEqual(self.edit(self.folder / "mod", group), "")
        self.assertTrue(all(self.kept(mesh)[0] == self.old for mesh in [self.mesh, *meshes]))
        self.assertTrue(all(len(self.kept(mesh)) > 1 for mesh in meshes))
        self.assertLessEqual(len(list(self.store.rglob("*.kept"))), 70)

    def test_batch_past_the_budget_says_so_and_can_be_undone(self) -> None:
        meshes = self.spread(30)
        self.inject()
        self.environment["HBX_FAULT_FREE"] = str(10 * (len(self.old) + 12288))
        planned = self.cli("edit", "mod", "--set", "group=1", "--dry-run").stderr
        warnings = self.edit(self.folder / "mod", 1)
        self.assertEqual([text.count("does not fit") for text in (planned, warnings)], [1, 1])
        self.assertIn(f"only earlier version: {meshes[0]}", warnings)
        self.cli("undo")
        self.assertTrue(all(mesh.read_bytes() == self.old for mesh in meshes))

    def test_full_disk_names_the_store(self) -> None:
        self.inject("full", 0)
        self.assertNotIn("kept versions", self.edit(self.mesh, 1, status=2))
        self.inject()
        self.edit(self.mesh, 1)
        self.inject("full", 0)
        self.assertRegex(self.edit(self.mesh, 2, status=2),
                         f"No space left.*kept versions take .*KiB.*{self.store}")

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
        first = self.pause_at("mode *")
        self.cli("edit", self.plugin, "--set", "damage_multiplier=9", "--in-place")
        self.assertEqual(len(self.litter()), 1)
        first.send_signal(signal.SIGCONT)
        self.assertEqual((first.wait(), self.litter()), (0, []))

    def test_change_during_the_flush_is_not_overwritten(self) -> None:
        first = self.pause_at("fsync *")
        self.mesh.write_bytes(self.old)
        first.send_signal(signal.SIGCONT)
        self.assertEqual((first.wait(), self.mesh.read_bytes()), (2, self.old))

    def test_second_of_two_saves_waits_and_is_refused(self) -> None:
        """Case C4: the two have nothing in common but the file."""
        first = self.pause_at("link *.kept")
        before, shelf = self.mesh.read_bytes(), self.shelf(self.mesh)
        self.environment["XDG_STATE_HOME"] += "-other"
        second = self.start(self.mesh, 4)
        assert second.stderr is not None
        self.assertIn("Waiting for another Hitbox", second.stderr.readline())
        first.send_signal(signal.SIGCONT)
        self.assertEqual((first.wait(), second.wait()), (0, 2))
        self.assertEqual(max(shelf.glob("*.kept")).read_bytes(), before)
        self.assertEqual(first_body(self.cli_json("list", self.mesh)[0])["group"], 3)

    def test_wait_for_a_suspended_save_ends(self) -> None:
        self.pause_at("link *.kept")
        self.assertRegex(self.edit(self.mesh, 4, status=2), "Waiting.*\n.*let it finish")

    def test_suspended_save_holds_up_no_other_file(self) -> None:
        """Case C5. It is stopped with its file and the store's total both locked."""
        first = self.pause_at("write */usage")
        old = self.plugin.read_bytes()
        result = self.cli("edit", self.plugin, "--set", "damage_multiplier=9", "--in-place")
        self.assertEqual((result.stderr, self.kept(self.plugin)), ("", [old]))
        first.send_signal(signal.SIGCONT)
        self.assertEqual((first.wait(), len(self.kept(self.mesh))), (0, 3))

    def test_two_batches_lose_no_edit_that_they_report(self) -> None:
        """Case C4."""
        self.spread(150)
        state = self.environment["XDG_STATE_HOME"]
        for value in range(1, 4):
            batches = {}
            for key in ("group", "part"):
                self.environment["XDG_STATE_HOME"] = state + key
                batches[key] = self.start_cli("edit", "mod", "--set", f"{key}={value}",
                                              "--in-place")
            logs = {key: batch.communicate() for key, batch in batches.items()}
            for listing in self.cli_json("list", "mod"):
                for key, (out, errors) in logs.items():
                    made = first_body(listing)[key] == value
                    self.assertIn(listing["path"] + ": ", out if made else errors)
                    self.assertEqual(listing["path"] + ": changed" in out, made)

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
