"""From a master's record to a saved patch."""

import os
from pathlib import Path

import esp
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
        editor.find("label", "Identical to master in Mod.esp")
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
        self.override(editor, names[1], f"{names[1]} in 1 plugin")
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
        dialog = self.override(editor, "identical", f"{names[0]} in 2 plugins")
        editor.wait(lambda: next((node for node in dialog.walk() if node.name == base.name), None),
                    "the other plugin").click()
        editor.answer("Override Go", "Override")
        self.assertIn("must load before", "".join(editor.dialog("New Patch?").labels()))
        editor.answer("New Patch?", "Use a New Patch")
        editor.wait_for_tabs(base.name, "Mod.esp", "• Patch.esp")

    def test_edits_in_the_patch_are_replaced_only_after_asking(self) -> None:
        *_, base = self.samples()
        self.cli("override", base, "--where", "editor_id=SampleBodyPartData", "-o", "P.esp")
        self.cli("edit", "P.esp", "--where", "name=Head", "--set", "damage_multiplier=7.5",
                 "--in-place")
        editor = self.start(base, "P.esp")
        editor.wait_for_title("P.esp")
        editor.find("label", "All Parts").click()
        editor.pick("Show parts of type", "any head")
        editor.find("label", "1 of 7 parts")
        editor.find("tab", base.name).click()
        editor.wait_for_title(base.name)
        editor.find("label", "All Parts").click()
        editor.find("label", "9 of 9 parts")
        editor.find("button", "Override in Patch…").click()
        dialog = editor.dialog("Overrides Go")
        editor.wait(lambda: next((node for node in dialog.walk() if node.name == "P.esp"), None),
                    "the patch").click()
        editor.answer("Overrides Go", "Override")
        self.assertIn("SampleBodyPartData, Head: Damage multiplier: 7.5 → 2",
                      "".join(editor.dialog("Replace the Values").labels()))
        editor.answer("Replace the Values", "Keep Them, Add the Rest")
        editor.find("label", "2 of 9 parts")
        editor.keys("ctrl+s")
        editor.wait_for_title("P.esp")
        self.assertEqual(self.head_damage(self.folder / "P.esp"), 7.5)

    def test_another_games_master_is_asked_about_and_can_be_removed(self) -> None:
        self.write("Vegas.esp",
                   esp.plugin(["FalloutNV.esm"], esp.bptd(esp.part(explode_debris=0x900))))
        three = self.write("Three.esp", esp.plugin(["Fallout3.esm"], esp.bptd(), version=0.94))
        before = three.read_bytes()
        editor = self.start("Three.esp", "Vegas.esp")
        editor.wait_for_title("Vegas.esp")
        editor.find("label", "Head").click()
        editor.keys("ctrl+c")
        editor.find("tab", "Three.esp").click()
        editor.wait_for_title("Three.esp")
        editor.find("label", "Parts").click()
        for button, title in (("Cancel", "Three.esp"), ("Add Master", "• Three.esp")):
            editor.keys("ctrl+v")
            editor.answer("Another Game’s Master", button)
            editor.wait_for_title(title)

        editor.find("label", "Head").click()
        editor.keys("Delete")
        editor.find("tab", "Masters").click()
        editor.find("button", "Remove Unused Master…").click()
        editor.answer("Remove Which Master", "Remove")
        editor.keys("ctrl+s")
        editor.wait_for_title("Three.esp")
        self.assertEqual(three.read_bytes(), before)

    def test_a_masters_name_may_hold_a_line_break(self) -> None:
        """The fault was a flood of criticals, on which the editor's end is checked."""
        self.write("A\nB.esm",
                   esp.plugin([], esp.bptd(esp.part()), esp.form(b"DEBR", 0x900, "X\nY")))
        self.write("Mod.esp", esp.plugin(["A\nB.esm", "Lost\r\nC.esm"], esp.bptd(
            esp.part(explode_debris=0x900, explode_explosion=0x01000900))))
        editor = self.start("Mod.esp")
        editor.wait_for_label("1 master was not found")
        for view, text in (("Masters", "Overridden"), ("Compare", "2 differences")):
            editor.find("tab", view).click()
            editor.wait_for_label(text)
        editor.find("button", "Problems: 1 warning, 1 not checked").click()


if __name__ == "__main__":
    harness.main()
