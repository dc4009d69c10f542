"""Comparing and merging real files: a master, and two mods that each have a master of their own."""

import os
import struct
from typing import Any

import esp
import harness
import window

MAIN = "FalloutNV.esm"
HEAD = esp.part(part_type=1)
ARM = esp.part(b"Arm\0", "Arm", part_type=3)
LEG = esp.part(b"Leg\0", "Leg", part_type=7)


def head(**numbers: int) -> bytes:
    return esp.part(b"Head\0", "Bip01 Head", "", part_type=1, **numbers)


def arm(**numbers: int) -> bytes:
    return esp.part(b"Arm\0", "Arm", "", part_type=3, **numbers)


def second(*parts: bytes) -> bytes:
    return esp.record(b"BPTD", 0x1E, esp.text(b"EDID", "Second") + b"".join(parts))


def expect(node: window.Node, text: str) -> None:
    node.editor.wait(lambda: text in "|".join(node.labels()), text)


class Comparing(window.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.build(MAIN, [], esp.bptd(HEAD, ARM), second(HEAD), esp.form(b"DEBR", 0x50, "Gibs"))
        self.build("X.esm", [MAIN], esp.form(b"DEBR", 0x01000800, "Bolts"))
        self.build("Y.esm", [MAIN], esp.form(b"EXPL", 0x01000800, "Bang"))

    def build(self, name: str, masters: list[str], *records: bytes) -> None:
        self.write(name, esp.plugin(masters, *records))

    def compare(self, other: str = "") -> window.Editor:
        """Compares A.esp with the plugin that is opened before it, or else with its master."""
        editor = self.start(*filter(None, [other, "A.esp"]))
        editor.wait_for_title("A.esp")
        editor.find("tab", "Compare").click()
        expect(editor.window, "difference")
        if other:
            editor.find("combo box", "Compare with").click()
            editor.find("search box", "Search the choices")
            editor.keys("Page_Down", "Return")  # Open plugins are listed last.
            expect(editor.window, f"|{other}|open|Its record")
        return editor

    def merge(self, editor: window.Editor, button: str = "Merge into Patch…") -> window.Node:
        editor.find("button", button).press()
        return editor.dialog("Merge")

    def finish(self, dialog: window.Node) -> Any:
        """Makes and saves the patch, and lists it."""
        editor = dialog.editor
        self.assertIn("Nothing is left to decide", dialog.labels())
        dialog.find("button", "Create Patch").press()
        editor.wait_for_title("• Patch.esp")
        editor.keys("ctrl+s")
        (self.folder / "out").mkdir()
        editor.choose_file("Save As", self.folder / "out/Out.esp")
        editor.wait_for_title("Out.esp")
        return self.cli_json("list", "out/Out.esp")[0]

    def test_parts_are_taken_from_a_master(self) -> None:
        self.build("A.esp", [MAIN, "X.esm"], esp.bptd(head(explode_debris=0x01000800), LEG))
        editor = self.compare()
        expect(editor.window, "None|Take →|Bolts (X.esm 000800)")
        for left, button in enumerate(["Take Part →: Part 1", "Delete Part", "Add Part →"]):
            expect(editor.window, f"{3 - left} difference")
            editor.wait(lambda: next((each for each in editor.window.search("button")
                                      if each.name.startswith(button)), None), button).press()
        expect(editor.window, "The two records are the same")
        editor.keys("ctrl+z")
        expect(editor.window, "1 difference")

    def test_mods_with_different_masters_merge(self) -> None:
        self.ignore_leaks()
        self.build("A.esp", [MAIN, "X.esm"], esp.bptd(head(explode_debris=0x01000800), ARM),
                   second(head(explode_debris=0x02000900, to_hit_chance=1)))
        self.build("B.esp", [MAIN, "Y.esm"], esp.bptd(head(explode_explosion=0x01000800), LEG),
                   second(head(explode_explosion=0x02000900, to_hit_chance=2)))
        future = (self.folder / "B.esp").stat().st_mtime + 86400
        os.utime(self.folder / "B.esp", (future, future))
        editor = self.compare("B.esp")
        expect(editor.window, "Bang (Y.esm 000800)|Take →|None")
        dialog = self.merge(editor, "Merge All (2 Shared Records)…")
        expect(dialog, "|0|1|2|")
        expect(dialog, "1 conflict to decide")
        list(dialog.search("checkbox"))[1].click()
        expect(dialog, "Nothing is left")
        patch = self.finish(dialog)
        self.assertEqual(patch["masters"], [MAIN, "X.esm", "Y.esm", "A.esp", "B.esp"])
        self.assertEqual(
            [[(part["name"], part["explode_debris"], part["explode_explosion"],
               part["to_hit_chance"]) for part in record["parts"]] for record in patch["records"]],
            [[("Head", "01000800", "02000800", 0), ("Leg", "00000000", "00000000", 0)],
             [("Head", "03000900", "04000900", 2)]])
        self.assertGreater((self.folder / "out/Out.esp").stat().st_mtime, future)

    def test_the_patch_lists_masters_in_an_order_that_loads(self) -> None:
        self.ignore_leaks()
        self.build("Shared.esp", [MAIN], esp.form(b"DEBR", 0x01000800, "Nuts"))
        self.build("A.esp", [MAIN, "Shared.esp"], esp.bptd(HEAD, arm(explode_debris=0x02000900)))
        self.build("B.esp", [MAIN, "Shared.esp"], esp.bptd(head(explode_debris=0x01000800), ARM))
        patch = self.finish(self.merge(self.compare("B.esp")))
        self.assertEqual(patch["masters"], [MAIN, "Shared.esp", "A.esp", "B.esp"])

    def test_a_mod_stays_after_the_one_that_it_builds_on(self) -> None:
        self.ignore_leaks()
        self.build("A.esp", [MAIN, "B.esp"], esp.bptd(head(to_hit_chance=2), ARM))
        self.build("B.esp", [MAIN], esp.bptd(head(to_hit_chance=1), ARM))
        patch = self.finish(self.merge(self.compare("B.esp")))
        self.assertEqual(patch["masters"], [MAIN, "B.esp", "A.esp"])
        self.assertEqual(patch["records"][0]["parts"][0]["to_hit_chance"], 2)

    def test_of_a_record_held_twice_the_later_is_merged(self) -> None:
        self.build("A.esp", [MAIN], second(head(to_hit_chance=1)), second(HEAD), esp.bptd(HEAD))
        self.build("B.esp", [MAIN], second(head(to_hit_chance=2)), esp.bptd(HEAD, ARM))
        dialog = self.merge(self.compare("B.esp"), "Merge All (2 Shared Records)…")
        expect(dialog, "2 records of")
        expect(dialog, "Nothing is left")
        dialog.editor.answer("Merge", "Cancel")

    def test_parts_and_deleted_records_are_asked_about(self) -> None:
        self.ignore_leaks()
        self.build("A.esp", [MAIN], esp.bptd(HEAD, LEG), second(head(to_hit_chance=3)))
        self.build("B.esp", [MAIN],
                   esp.bptd(HEAD, arm(to_hit_chance=9), esp.part(b"Fin\0", "Leg", part_type=7)),
                   esp.record(b"BPTD", 0x1E, b"", esp.DELETED))
        dialog = self.merge(self.compare("B.esp"), "Merge All (2 Shared Records)…")
        for text in ("3 conflicts", ": 0|Deleted|", "(no such part)|Name: Leg|Name: Fin",
                     "Second › Whole record|Head|Head|Deleted"):
            expect(dialog, text)
        for button in list(dialog.search("checkbox"))[1::2]:
            button.click()
        expect(dialog, "Nothing is left")
        self.assertEqual([[part["name"] for part in record["parts"]]
                          for record in self.finish(dialog)["records"]],
                         [["Head", "Fin", "Arm"], []])

    def test_a_refused_take_is_offered_a_patch(self) -> None:
        self.build("A.esp", [MAIN], esp.bptd(HEAD, ARM), esp.form(b"DEBR", 0x01000800, "Own"))
        self.build("B.esp", [MAIN, "X.esm"], esp.bptd(head(explode_debris=0x01000800), ARM))
        editor = self.compare("B.esp")
        editor.wait(lambda: next((each for each in editor.window.search("button")
                                  if each.name.startswith("Take →:")), None), "Take").press()
        expect(editor.dialog("New Patch?"), "A.esp would need X.esm as a master")
        editor.answer("New Patch?", "Use a New Patch")
        editor.wait_for_tabs("B.esp", "A.esp", "• Patch.esp")
        editor.find("tab", "Compare").click()
        expect(editor.window, "None|Take →|Bolts (X.esm 000800)")

    def test_textures_are_compared_by_meaning(self) -> None:
        def textured(*ids: int) -> bytes:
            entries = b"".join(struct.pack("<I2sII", 2, b"ab", each, 0) for each in ids)
            return second(esp.subrecord(b"MODS", struct.pack("<I", len(ids)) + entries), HEAD)

        self.build("A.esp", [MAIN, "X.esm", "Y.esm"], textured(0, 0x50, 0x02000800))
        for master, verdict in (("Y.esm", "are the same"), ("X.esm", "Subrecord MODS")):
            self.build("B.esp", [MAIN, master], textured(0, 0x50, 0x01000800))
            editor = self.compare("B.esp")
            expect(editor.window, verdict)
            editor.quit()

    def test_repeated_types_pair_by_likeness_and_odd_data_is_not_merged(self) -> None:
        twin = esp.part(b"Twin\0", "Twin", part_type=1)
        odd = esp.text(b"BPTN", "Odd") + esp.text(b"BPNN", "Odd") + esp.subrecord(b"BPND", b"\1\2")
        self.build("A.esp", [MAIN], esp.bptd(HEAD, twin, odd))
        self.build("B.esp", [MAIN], esp.bptd(twin, HEAD, odd.replace(b"\1\2", b"\1\3")))
        editor = self.compare("B.esp")
        expect(editor.window, "Subrecord BPND||2 bytes: 01 03|2 bytes: 01 02")
        expect(editor.window, "1 difference")
        editor.find("button", "Merge into Patch…").press()
        expect(editor.dialog("Cannot Be Merged"), "BPND has an unknown layout")
        editor.keys("Escape")
        editor.wait(lambda: not editor.dialogs(), "it to close")


if __name__ == "__main__":
    harness.main()
