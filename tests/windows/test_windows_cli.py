"""What hitbox-cli.exe must do as Windows does it: paths, arguments, saving and the console."""

import os
import pty
import select
import shutil
import subprocess
import threading
from contextlib import ExitStack

import german
import harness
import setups
import wine

IN_USE = "another program has it open"
TIME_NS = 1_300_000_000_123_456_700


class Samples(wine.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.scene, self.skeleton, self.plugin = self.samples()
        self.before = sorted(self.folder.iterdir())


class Setups(wine.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.cli("samples", ".", "--with-setups")

    def test_an_instance_gives_the_same_patch_and_meshes(self) -> None:
        root = self.folder / "sample-setup"
        merge = ("override", "--setup", "sample-setup", "--merge", "-o")
        edit = ("edit", "--setup", "sample-setup", "Meshes\\hitbox", "--set", "group=3", "-o")
        self.linux_cli(*merge, "linux/Patch.esp")
        self.linux_cli(*edit, "linux")
        (root / "Game").rename(self.folder / "Jeu é")
        game = wine.windows_path(self.folder / "Jeu é").replace("\\", "\\\\")
        (root / "ModOrganizer.ini").write_text(f"gameName=New Vegas\ngamePath={game}\n", "utf-8")
        self.cli(*merge, "windows\\Patch.esp")
        self.cli(*edit, "windows")
        linux, windows = ({name: data for name, (data, _)
                           in setups.snapshot(self.folder / side).items()}
                          for side in ("linux", "windows"))
        self.assertEqual(len(linux), 2)
        self.assertEqual(windows, linux)

    def test_a_games_list_is_in_the_users_folder(self) -> None:
        local = next(wine.DRIVE_C.glob("users/*/AppData/Local")) / "FalloutNV"
        self.addCleanup(shutil.rmtree, local)
        setups.write(local, {"plugins.txt": b"Gore.esp\r\n"})
        shutil.copy(self.folder / "sample-setup/mods/More Gore/Gore.esp",
                    self.folder / "sample-setup/Game/Data")
        listed, = self.cli_json("list", "--setup", "sample-setup\\Game")
        self.assertEqual([plugin["name"] for plugin in listed["plugins"]],
                         ["FalloutNV.esm", "Gore.esp"])


class Paths(Samples):
    def test_every_spelling_is_the_same_file(self) -> None:
        whole = wine.windows_path(self.scene)
        spellings = [whole, whole.replace("\\", "/"), whole.upper(), whole[2:], f"\\\\?\\{whole}",
                     f"C:{self.scene.name}", f"..\\{self.folder.name}\\.\\{self.scene.name}"]
        for group, spelling in enumerate(spellings, 100):
            self.cli("edit", spelling, "--set", f"group={group}", "--in-place")
            [listed] = self.cli_json("list", self.scene)
            self.assertIn(group, [site["group"] for site in listed["filters"]], spelling)
            self.assertEqual(sorted(self.folder.iterdir()), self.before, spelling)

    def test_arguments_and_output_are_unicode(self) -> None:
        result = self.cli("edit", self.plugin, "--encoding", "1251", "--set", "name=Голова",
                          "-o", "骨 💀.esp")
        self.assertTrue(result.stdout.endswith(": written to 骨 💀.esp\n"), result.stdout)
        self.assertIn("Голова".encode("cp1251"), (self.folder / "骨 💀.esp").read_bytes())

    def test_wildcards_name_files(self) -> None:
        shutil.copy(self.scene, self.folder / "backup.nif_old")  # Its short name ends in .NIF.
        for start in ("", f"..\\{self.folder.name}\\"):
            self.assertEqual([line["path"] for line in self.cli_json("list", f"{start}*.N?F")],
                             [start + self.scene.name, start + self.skeleton.name])
        self.assertIn("No such file", self.cli("list", "*.esm", status=2).stderr)

    def test_bare_drive_is_its_current_folder(self) -> None:
        (self.folder / "in").mkdir()
        shutil.copy(self.scene, self.folder / "in/a.nif")
        for output in (["-o", "C:"], ["--output=C:"]):
            (self.folder / "a.nif").unlink(missing_ok=True)
            self.cli("edit", "in", "--set", "group=9", *output)
            self.assertTrue((self.folder / "a.nif").is_file(), output)
        self.assertIn("C:.\\a.nif", [line["path"] for line in self.cli_json("list", "C:")])

    def test_folders_are_made_below_the_output(self) -> None:
        (self.folder / "Meshes/Été").mkdir(parents=True)
        shutil.copy(self.scene, self.folder / "Meshes/Été/a.nif")
        self.cli("edit", "meshes\\", "--set", "group=9", "-o", self.folder / "new/out")
        self.assertTrue((self.folder / "new/out/Été/a.nif").is_file())

    def test_bad_names_are_explained(self) -> None:
        for output, cause in (("a|b.nif", "does not allow that name"), ("Q:\\a.nif", "No such"),
                              ("NUL", "hitbox-cli: NUL: ")):
            result = self.cli("edit", self.scene, "--set", "group=9", "-o", output, status=2)
            self.assertIn(cause, result.stderr)
        self.assertEqual(sorted(self.folder.iterdir()), self.before)


class Saving(Samples):
    def edit(self, status: int | None) -> str:
        return self.cli("edit", self.plugin, "--set", "health_percent=7", "--in-place",
                        status=status).stderr

    def test_held_file_is_left_whole(self) -> None:
        original = self.plugin.read_bytes()
        for share in (wine.SHARE_NOTHING, wine.SHARE_READ, wine.SHARE_ALL):
            with self.held(self.plugin, share):
                message = self.edit(2)
            self.assertIn(IN_USE, message)
            self.assertIn(self.plugin.name, message)
            self.assertEqual(self.plugin.read_bytes(), original)
            self.assertEqual(self.plugin.stat().st_nlink, 1)
            self.assertEqual(sorted(self.folder.iterdir()), self.before)
        self.edit(0)
        self.assertNotEqual(self.plugin.read_bytes(), original)

    def test_save_waits_for_a_brief_reader(self) -> None:
        with ExitStack() as holding:
            holding.enter_context(self.held(self.plugin, wine.SHARE_READ))
            saving = threading.Thread(target=self.edit, args=(None,))
            saving.start()
            # The new file has the plugin's time just before it is to take its name.
            while saving.is_alive() and not self.is_ready_to_replace():
                saving.join(0.01)
            saving.join(0.2)
            self.assertTrue(saving.is_alive())
        saving.join()
        [listed] = self.cli_json("list", self.plugin)
        self.assertEqual(listed["records"][0]["parts"][0]["health_percent"], 7)

    def is_ready_to_replace(self) -> bool:
        return any(path.stat().st_mtime_ns // 100 == self.plugin.stat().st_mtime_ns // 100
                   for path in self.folder.glob(".hitbox-*.tmp"))

    def test_plugin_keeps_its_time(self) -> None:
        os.utime(self.plugin, ns=(TIME_NS, TIME_NS))
        inode = self.plugin.stat().st_ino
        self.edit(0)
        self.assertNotEqual(self.plugin.stat().st_ino, inode)
        self.assertEqual(self.plugin.stat().st_mtime_ns, TIME_NS)

    def test_read_only_file_is_refused(self) -> None:
        self.plugin.chmod(0o444)
        self.assertIn("read-only", self.edit(2))

    def test_earlier_version_is_kept_in_the_profile(self) -> None:
        original = self.plugin.read_bytes()
        self.edit(0)
        [shelf] = [label.parent for label
                   in wine.DRIVE_C.glob("users/*/AppData/Local/hitbox/versions/1/*/path")
                   if label.read_text(encoding="utf-8") == wine.windows_path(self.plugin)]
        self.assertEqual([kept.read_bytes() for kept in shelf.glob("*.kept")], [original])

    def test_undo_gives_back_bytes_and_time(self) -> None:
        before = self.plugin.read_bytes(), int(self.plugin.stat().st_mtime)
        (self.folder / "edits.json").write_text('{"records": [{"editor_id": "Other"}, {}]}')
        self.cli("apply", self.plugin, "edits.json", "--in-place")
        self.assertIn(b"Other", self.plugin.read_bytes())
        self.cli("undo")
        self.assertEqual((self.plugin.read_bytes(), int(self.plugin.stat().st_mtime)), before)
        self.cli("edit", self.scene, "--set", "group=9", "-o", "new/deep/")
        self.cli("undo")
        self.assertFalse((self.folder / "new").exists())


class Messages(Samples):
    def test_errors_stand_in_order_among_redirected_output(self) -> None:
        (self.folder / "bad.nif").write_bytes(b"")
        self.wine("cmd", "/c", wine.windows_path(wine.UNZIPPED / "hitbox-cli.exe"), "edit",
                  "bad.nif", self.scene.name, "--set", "group=9", "--in-place", ">log", "2>&1",
                  status=2)
        lines = (self.folder / "log").read_text(encoding="utf-8").splitlines()
        self.assertEqual([line.split(":")[0] for line in lines], ["hitbox-cli", self.scene.name])

    def test_german_is_found_beside_the_program(self) -> None:
        german.switch(self)
        self.assertIn("kann nicht geöffnet werden", self.cli("list", "absent.nif", status=2).stderr)

    def test_console_shows_any_script(self) -> None:
        shutil.copy(self.scene, self.folder / "Тест.nif")
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        shown = b""
        with subprocess.Popen(["wine", wine.UNZIPPED / "hitbox-cli.exe", "list", "Тест.nif"],
                              cwd=self.folder, env=self.environment, start_new_session=True,
                              stdin=terminal, stdout=terminal, stderr=terminal) as program:
            while select.select([screen], [], [], 0.5)[0] or program.poll() is None:
                shown += os.read(screen, 4096) if select.select([screen], [], [], 0)[0] else b""
        self.assertIn("Тест.nif", shown.decode())


if __name__ == "__main__":
    harness.main()
