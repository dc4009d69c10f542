"""Unsaved edits after the editor is killed."""

import os
import shutil
import struct
import subprocess
import zlib
from pathlib import Path

from gi.repository import Gio

import bsa
import esp
import harness
import window

STORED = Path(__file__).parent / "drafts"
OFFER = "Recover unsaved edits"


class Recovery(window.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.store = Path(self.environment["XDG_STATE_HOME"], "hitbox/recovery")

    def drafts(self) -> list[Path]:
        return sorted(self.store.glob("*.draft"))

    def wait_for_drafts(self, editor: window.Editor, count: int) -> None:
        editor.wait(lambda: len(self.drafts()) == count, f"{count} drafts")

    def start_doomed(self, *files: Path) -> window.Editor:
        editor = window.Editor(files, self.folder, dict(self.environment, GTK_A11Y="atspi"))
        self.addCleanup(editor.log.close)
        self.addCleanup(editor.process.kill)
        editor.connect()
        return editor

    def kill(self, editor: window.Editor) -> None:
        editor.process.kill()
        editor.process.wait()
        self.assertNotRegex(editor.output(), window.COMPLAINT)

    def crash_after_edit(self, path: Path, field: str, value: str) -> None:
        editor = self.start_doomed(path)
        editor.fill(field, value)
        self.wait_for_drafts(editor, 1)
        self.kill(editor)
        self.assertEqual(self.drafts()[0].stat().st_mode & 0o077, 0, "open to other users")

    def test_edits_wait_and_never_overwrite_a_changed_file(self) -> None:
        *_, plugin = self.samples()
        self.crash_after_edit(plugin, "Damage multiplier", "7.5")
        os.utime(self.drafts()[0], (1_000_000_000, 1_000_000_000))
        editor = self.start()
        self.assertRegex("".join(editor.dialog(OFFER).labels()),
                         rf"{plugin.name}, edited \d+ Sep 2001, .*\n{self.folder}")
        editor.answer(OFFER, "Not Now")
        editor.quit()
        self.cli("edit", plugin, "--set", "damage_multiplier=9", "--in-place")
        editor = self.start(plugin)
        editor.answer(OFFER, "Recover")
        editor.wait_for_tabs(f"• {plugin.name}")
        editor.wait_for_label("The file has changed on disk")
        editor.keys("ctrl+s")
        editor.dialog("Another program changed")
        self.assertEqual(self.head_damage(plugin), 9)
        editor.answer("Another program changed", "Overwrite")
        self.wait_for_drafts(editor, 0)
        self.assertEqual(self.head_damage(plugin), 7.5)

    def test_member_comes_back_and_discard_removes_it(self) -> None:
        archive = self.folder / "Mod.bsa"
        archive.write_bytes(bsa.build({"meshes/a.nif": self.samples()[1].read_bytes()}))
        self.crash_after_edit(archive / "meshes/a.nif", "Group", "9")
        editor = self.start()
        editor.answer(OFFER, "Recover")
        editor.wait_for_tabs("• a.nif")
        editor.find("label", "meshes/a.nif in Mod.bsa")
        editor.find("text box", "Group").wait_for_text("9")
        editor.quit()
        self.assertEqual(self.drafts(), [])

    def test_large_master_is_never_copied_even_after_a_recovery(self) -> None:
        master = self.folder / "Master.esm"
        filling = esp.record(b"STAT", 0x900, bytes(33 << 20))
        master.write_bytes(esp.plugin([], esp.bptd(esp.part(damage_multiplier=1)))
                           + esp.group(b"STAT", filling))
        expected = self.folder / "Expected.esm"
        shutil.copy(master, expected)
        self.cli("edit", expected, "--set", "damage_multiplier=8.5", "--in-place")
        self.crash_after_edit(master, "Damage multiplier", "7.5")
        editor = self.start_doomed()
        editor.answer(OFFER, "Recover")
        editor.fill("Damage multiplier", "8.5")
        editor.wait(lambda: struct.pack("<f", 8.5) in self.drafts()[0].read_bytes(), "the draft")
        self.kill(editor)
        self.assertLess(self.drafts()[0].stat().st_size, 4096)
        editor = self.start()
        editor.answer(OFFER, "Recover")
        editor.wait_for_title("• Master.esm")
        editor.keys("ctrl+s")
        editor.wait_for_title("Master.esm")
        self.assertTrue(master.read_bytes() == expected.read_bytes())

    def test_running_editor_keeps_its_draft_until_the_undo(self) -> None:
        first = self.start_modified(self.samples()[2])
        self.wait_for_drafts(first, 1)
        shutil.copy(STORED / "v1-mesh.draft", self.store)
        # On another session bus, the second does not hand over to the first.
        self.environment["AT_SPI_BUS_ADDRESS"] = window.call(
            Gio.bus_get_sync(Gio.BusType.SESSION), "org.a11y.Bus", "/org/a11y/bus",
            "org.a11y.Bus.GetAddress")
        bus = self.enterContext(subprocess.Popen(
            ["dbus-daemon", "--session", "--print-address"], stdout=subprocess.PIPE, text=True))
        self.addCleanup(bus.terminate)
        assert bus.stdout is not None
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
        second = self.start_doomed()
        second.answer(OFFER, "Discard")
        second.wait(lambda: not (self.store / "v1-mesh.draft").exists(), "the discard")
        self.kill(second)
        self.assertEqual(len(self.drafts()), 1)
        first.activate("undo")
        self.wait_for_drafts(first, 0)

    def test_the_chosen_language_is_recovered(self) -> None:
        plugin = self.write("Mod.esp", esp.plugin([], esp.bptd(esp.part("Рот\0".encode("cp1251")))))
        editor = self.start_doomed(plugin)
        editor.choose_in_game_menu("Language", "Russian")
        editor.find("text box", "Name").wait_for_text("Рот")
        editor.fill("Damage multiplier", "7.5")
        self.wait_for_drafts(editor, 1)
        self.kill(editor)
        editor = self.start()
        editor.answer(OFFER, "Recover")
        editor.find("text box", "Name").wait_for_text("Рот")

    def test_every_version_opens_and_bad_files_are_reported(self) -> None:
        shutil.copytree(STORED, self.store)
        shutil.copy(STORED / "Base.esp", self.folder)
        sound = (STORED / "v1-plugin.draft").read_bytes()
        later = sound[:8] + b"\3" + sound[9:-4]
        (self.store / "cut.draft").write_bytes(sound[:-9])
        (self.store / "empty.draft").touch()
        (self.store / "later.draft").write_bytes(later + struct.pack("<I", zlib.crc32(later)))
        editor = self.start()
        editor.answer(OFFER, "Recover")
        report = "".join(editor.dialog("could not be recovered").labels())
        self.assertEqual((report.count("is damaged"), report.count("later version")), (2, 1))
        editor.answer("could not be recovered", "Close")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["Base.esp"])
        editor.find("tab", "• Russian.esp").click()
        editor.find("label", "Рот")
        for name in ("scene.nif", "Patch.esp", "Base.esp"):
            editor.find("tab", f"• {name}").click()
            editor.wait_for_title(f"• {name}")
            editor.keys("ctrl+s")
            editor.wait_for_title(name)
        self.assertIn((self.folder / "scene.nif").read_bytes(),
                      (STORED / "v1-mesh.draft").read_bytes())
        self.assertEqual(self.head_damage(self.folder / "Patch.esp"), 7.5)
        self.assertEqual(self.head_damage(self.folder / "Base.esp"), 7.5)
        self.wait_for_drafts(editor, 2)
        self.assertEqual(len(list(self.store.glob("*.damaged"))), 2)


if __name__ == "__main__":
    harness.main()
