"""Export JSON and Import JSON."""

import json

import harness
import window


class JsonFiles(window.TestCase):
    def test_export_edit_import_and_undo(self) -> None:
        self.ignore_leaks()
        *_, plugin = self.samples()
        exported = self.folder / "parts.json"
        editor = self.start_modified(plugin)
        editor.activate("export-json")
        editor.choose_file("Export", exported)
        editor.wait(exported.exists, "the export")
        listing = json.loads(exported.read_bytes())
        head = listing["records"][0]["parts"][0]
        self.assertEqual(head["damage_multiplier"], 7.5)

        head.update(damage_multiplier=3.5, health_percent=999)
        exported.write_text(json.dumps(listing))
        editor.activate("import-json")
        editor.choose_file("Import JSON", exported)
        self.assertIn("records[0].parts[0].health_percent",
                      "".join(editor.dialog("Nothing was imported").labels()))
        editor.answer("Nothing was imported", "Close")
        damage = editor.find("text box", "Damage multiplier")
        self.assertEqual(damage.text, "7.5")

        head.update(health_percent=99)
        exported.write_text(json.dumps(listing))
        editor.activate("import-json")
        editor.choose_file("Import JSON", exported)
        damage.wait_for_text("3.5")
        editor.activate("undo")
        damage.wait_for_text("7.5")
        editor.activate("undo")
        editor.wait_for_title(plugin.name)


if __name__ == "__main__":
    harness.main()
