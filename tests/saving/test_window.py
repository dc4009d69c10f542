"""Failed saves and earlier versions, in the real window."""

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


if __name__ == "__main__":
    harness.main()
