"""From a master's record to a saved patch."""

import os
from pathlib import Path

import harness
import window


class Patching(window.TestCase):
    def make_mod(self) -> tuple[Path, list[str]]:
        """Writes Mod.esp, which overrides the first of the sample's two records."""
        *_, base = self.samples()
        names = [record["editor_id"] for record in self.cli_json("list", base)[0]["records"]]
        self.cli("override", base, "--where", f"editor_id={names[0]}", "-o", "Mod.esp")
        return base, names

    def override(self, editor: window.Editor, search: str, parts: str) -> window.Node:
        editor.find("tab", "Masters").click()
        editor.find("label", "Overridden in this plugin")
        self.assertIn("1 master was not found: FalloutNV.esm", "".join(editor.window.labels()))
        editor.keys("ctrl+f")
        editor.type(search)
        editor.wait(lambda: parts in editor.window.labels(), parts)
        editor.find("button", "Override in Patch…").click()
        return editor.dialog("Override Go")

    def test_a_masters_record_reaches_a_saved_patch(self) -> None:
        self.ignore_leaks()
        base, names = self.make_mod()
        future = base.stat().st_mtime + 86400
        os.utime(base, (future, future))
        editor = self.start("Mod.esp")
        self.override(editor, names[1], f"Parts of {names[1]} in {base.name}")
        editor.answer("Override Go", "Override")
        editor.wait_for_tabs("Mod.esp", "• Patch.esp")
        editor.fill("Damage multiplier", "7.5")
        patch = self.folder / "Mine.esp"
        editor.keys("ctrl+s")
        editor.choose_file("Save As", patch)
        editor.wait_for_tabs("Mod.esp", patch.name)

        expected = self.cli_json("list", base)[0]["records"][1]
        expected["parts"][0]["damage_multiplier"] = 7.5
        saved = self.cli_json("list", patch)[0]
        self.assertEqual(saved["masters"], ["FalloutNV.esm", base.name])
        self.assertEqual(saved["records"], [expected])
        self.assertGreater(patch.stat().st_mtime, future)

    def test_a_plugin_that_cannot_take_the_master_is_offered_a_patch(self) -> None:
        base, names = self.make_mod()
        editor = self.start(base, "Mod.esp")
        editor.wait_for_title("Mod.esp")
        dialog = self.override(editor, "overrides", f"Parts of {names[0]} in Mod.esp")
        editor.wait(lambda: next((node for node in dialog.walk() if node.name == base.name), None),
                    "the other plugin").click()
        editor.answer("Override Go", "Override")
        self.assertIn("must load before", "".join(editor.dialog("New Patch?").labels()))
        editor.answer("New Patch?", "Use a New Patch")
        editor.wait_for_tabs(base.name, "Mod.esp", "• Patch.esp")


if __name__ == "__main__":
    harness.main()
