"""Failed saves and earlier versions, in the real window."""

import os
import signal
import zlib
from pathlib import Path

import bsa
import esp
import faults
import harness
import window


class Saving(window.TestCase, faults.TestCase):
    def test_failed_save_leaves_the_document_open_and_modified(self) -> None:
        *_, plugin = self.samples()
        old = plugin.read_bytes()
        self.inject("error", 1)
        editor = self.start_modified(plugin)
        editor.keys("ctrl+s")
        self.assertIn("Input/output error", "".join(editor.dialog("was not saved").labels()))
        editor.answer("was not saved", "Close")
        self.assertEqual([step.call for step in self.steps() if step.hit], ["write"])
        self.assertEqual((plugin.read_bytes(), self.litter()), (old, []))
        editor.wait_for_title(f"• {plugin.name}")
        editor.keys("ctrl+s")
        editor.wait_for_title(plugin.name)
        self.assertEqual((self.head_damage(plugin), self.kept(plugin)), (7.5, [old]))

    def test_asks_when_the_version_cannot_be_kept(self) -> None:
        *_, plugin = self.samples()
        old = plugin.read_bytes()
        self.store.parent.mkdir(parents=True)
        self.store.write_text("a file")
        editor = self.start_modified(plugin)
        editor.keys("ctrl+s")
        editor.answer("cannot be kept", "Cancel")
        self.assertEqual(plugin.read_bytes(), old)
        editor.keys("ctrl+s")
        editor.answer("cannot be kept", "Save Anyway")
        editor.wait_for_title(plugin.name)
        self.assertEqual(self.head_damage(plugin), 7.5)

    def test_restore(self) -> None:
        *_, plugin = self.samples()
        history = []
        for damage in (3, 4, 5):
            history.append(plugin.read_bytes())
            self.cli("edit", plugin, "--set", f"damage_multiplier={damage}", "--in-place")
        history.append(plugin.read_bytes())
        editor = self.start_modified(plugin)
        for answer in ("Cancel", "Discard and Restore"):
            self.assertEqual(plugin.read_bytes(), history[3])
            editor.activate("restore-version")
            dialog = editor.dialog("Restore Earlier Version")
            dialog.find("checkbox")
            options = list(dialog.search("checkbox"))
            self.assertEqual(len(options), 3)
            options[1].click()
            options[1].wait_for("checked")
            editor.answer("Restore Earlier Version", "Restore")
            editor.answer("unsaved", answer)
        editor.wait_for_title(plugin.name)
        editor.wait(lambda: float(editor.find("text box", "Damage multiplier").text) == 3, "3")
        self.assertEqual((plugin.read_bytes(), self.kept(plugin)), (history[1], history))

    def test_nothing_to_restore(self) -> None:
        editor = self.start_modified(self.samples()[2])
        editor.activate("restore-version")
        editor.answer("No earlier version", "Close")

    def test_a_restore_keeps_what_it_replaces_and_the_store_empties(self) -> None:
        *_, plugin = self.samples()
        old = plugin.read_bytes()
        plugin.write_bytes(esp.many(1, 1))
        self.shelf(plugin).mkdir(parents=True)
        (self.shelf(plugin) / "path").write_text(str(plugin))
        (self.shelf(plugin) / f"1700000000000000-{len(old)}-{zlib.crc32(old):08x}.kept"
         ).write_bytes(old)
        (self.store / "usage").write_text(f"{len(old) + 12288:020}")
        editor = self.start(plugin)
        editor.wait_for_title(plugin.name)
        editor.find("text box", "Damage multiplier")
        editor.activate("restore-version")
        self.assertEqual(list(editor.dialog("Restore Earlier Version").search("checkbox")), [])
        editor.answer("Restore Earlier Version", "Restore")
        editor.wait(lambda: plugin.read_bytes() == old and len(self.kept(plugin)) == 2, "the file")
        editor.activate("kept-versions")
        self.assertIn("2 earlier versions of 1 file take 2",
                      "".join(editor.dialog("Kept Versions").labels()))
        editor.answer("Kept Versions", "Remove All")
        self.assertIn("No earlier version", "".join(editor.dialog("Kept Versions").labels()))
        editor.answer("Kept Versions", "Close")
        self.assertEqual(self.kept(plugin), [])

    def test_save_that_costs_a_file_its_only_version(self) -> None:
        mesh, _, plugin = self.samples()
        self.cli("edit", mesh, "--set", "group=1", "--in-place")
        self.inject()
        self.environment["HBX_FAULT_FREE"] = "16384"
        editor = self.start_modified(plugin)
        editor.keys("ctrl+s")
        self.assertIn(f"only earlier version: {mesh}",
                      "".join(editor.dialog("were removed").labels()))
        editor.answer("were removed", "Close")

    def test_wait_for_another_process_is_shown(self) -> None:
        *_, plugin = self.samples()
        editor = self.start_modified(plugin)
        other = self.pause_cli("rename *", "edit", plugin, "--set", "name=X", "--in-place")
        editor.keys("ctrl+s")
        editor.wait_for_label("Waiting for another Hitbox")
        editor.answer("was not saved", "Close")
        other.send_signal(signal.SIGCONT)
        self.assertEqual(other.wait(), 0)

    def test_interrupted_batch_is_offered_at_the_next_start(self) -> None:
        """Case C3."""
        scene = self.samples()[0].read_bytes()
        meshes = [self.write(f"mod/{n}.nif", scene) for n in range(5)]
        for answer in ("Undo the Batch", "Keep It"):
            batch = self.pause_cli("rename */3.nif", "edit", "mod", "--set", "group=7",
                                   "--in-place")
            batch.kill()
            batch.wait()
            editor = self.start()
            editor.wait_for_label("The batch of")
            self.assertIn("interrupted after writing 3 of 5", "".join(editor.window.labels()))
            editor.find("button", answer).click()
            if answer == "Keep It":
                editor.wait(lambda: list(self.state.rglob("settled")), "the choice to be kept")
                self.assertNotEqual(meshes[0].read_bytes(), scene)
                editor.activate("undo-batch")
                editor.find("button", "Undo the Batch").click()
            editor.wait_for_label("3 files restored")
            self.assertEqual(([mesh.read_bytes() for mesh in meshes], self.litter()),
                             ([scene] * 5, []))
            editor.quit()

    def start_stranded(self) -> tuple[window.Editor, Path]:
        """Case C6: a large plugin is edited, and another program then changes another field."""
        plugin = self.write("Large.esm", esp.many(2, 1)
                            + esp.group(b"LAND", esp.record(b"LAND", 0x900, bytes(33 << 20))))
        editor = self.start_modified(plugin)
        self.cli("edit", plugin, "--set", "name=Theirs", "--in-place")
        return editor, plugin

    def first_parts(self, plugin: Path) -> list[tuple[str, float]]:
        return [(record["parts"][0]["name"], record["parts"][0]["damage_multiplier"])
                for record in self.cli_json("list", plugin)[0]["records"]]

    def test_edits_go_into_a_large_plugin_that_changed(self) -> None:
        editor, plugin = self.start_stranded()
        editor.keys("ctrl+s")
        dialog = editor.dialog("Another program changed")
        dialog.find("button", "Cancel")
        self.assertEqual([button.name.replace("_", "") for button in dialog.search("button")],
                         ["Cancel", "Save Edits as a Patch…", "Apply Edits to the New File"])
        editor.answer("Another program changed", "Apply Edits to the New File")
        editor.wait(lambda: editor.find("text box", "Name").text == "Theirs", "the new file")
        editor.keys("ctrl+s")
        editor.wait_for_title(plugin.name)
        self.assertEqual(self.first_parts(plugin), [("Theirs", 7.5), ("Theirs", 1)])

    def test_edits_of_a_large_plugin_that_changed_go_into_a_patch(self) -> None:
        self.ignore_leaks()
        editor, plugin = self.start_stranded()
        editor.find("button", "Keep My Edits…").click()
        editor.answer("Another program changed", "Save Edits as a Patch…")
        editor.choose_file("Save As", self.folder / "Mine.esp")
        editor.wait_for_title("Mine.esp")
        self.assertEqual(self.first_parts(self.folder / "Mine.esp"), [("Head", 7.5)])
        self.assertEqual(self.first_parts(plugin), [("Theirs", 1)] * 2)

    def test_tabs_hold_no_archive_open(self) -> None:
        """Case C7. The skeleton is in the archive searched last, and lacks the bone."""
        self.ignore_leaks()
        skeleton = self.samples()[1].read_bytes()
        for n in range(300):
            self.write(f"data/{n:03}.bsa", bsa.build(
                {"meshes/actors/skeleton.nif" if n == 0 else "meshes/other.nif": skeleton}))
        plugins = [self.write(f"data/Mod{n}.esp", esp.plugin([], esp.bptd(esp.part(node="No"))))
                   for n in range(4)]
        editor = self.start()
        for plugin in plugins:
            editor.activate("open-path", plugin)
            editor.wait_for_title(plugin.name)
            editor.find("button", "Problems: 1 error")
        self.assertLess(len(os.listdir(f"/proc/{editor.process.pid}/fd")), 100)


if __name__ == "__main__":
    harness.main()
