"""From a skeleton to a creature's parts, and their balance in All Parts and in a sheet."""

import csv
import io
from pathlib import Path
from typing import Any

import esp
import harness
import setups
import window

MAIN = "FalloutNV.esm"


class Case(window.TestCase):
    def save(self, editor: window.Editor, plugin: Path) -> list[Any]:
        editor.wait_for_title(f"• {plugin.name}")
        editor.keys("ctrl+s")
        editor.wait_for_title(plugin.name)
        return list(self.cli_json("list", plugin)[0]["records"])


class Making(Case):
    def setUp(self) -> None:
        super().setUp()
        self.skeleton = self.samples()[1].read_bytes()
        self.write(MAIN, esp.plugin([], esp.creature(0x900, "Bear", 0x1D), esp.bptd(
            esp.part(part_type=1, damage_multiplier=2)), flags=esp.MASTER))

    def write_mod(self, parts: int = 0x1D) -> Path:
        return self.write("Mod.esp", esp.plugin([MAIN], esp.creature(
            0x01000801, "MyTroll", parts, "troll\\skeleton.nif", name="Troll")))

    def test_from_a_bare_skeleton_to_a_saved_assigned_record(self) -> None:
        self.ignore_leaks()
        plugin = self.write_mod()
        skeleton = self.write("elsewhere/Meshes/troll/skeleton.nif", self.skeleton)
        editor = self.start(plugin)
        editor.find("button", "Add a Record").press()
        editor.find("button", "Browse for Skeleton").click()
        editor.choose_file("Choose a Mesh", skeleton)
        editor.find("text box", "Skeleton").wait_for_text("troll\\skeleton.nif")
        editor.find("button", "Open Mesh")
        editor.find("button", "Generate Parts from Skeleton").press()
        editor.find("label", "10 Right Leg 1")
        editor.pick("Assign to", "bear")
        self.assertIn("Copy as override", "".join(editor.dialog("Not Assigned").labels()))
        editor.answer("Not Assigned", "Close")
        editor.pick("Assign to", "troll")
        editor.find("label", "MyTroll")
        record, = self.save(editor, plugin)

        self.assertEqual(len(record["parts"]), 6)
        saved = plugin.read_bytes()
        expected = self.write_mod(int(record["form_id"], 16)).read_bytes()
        self.assertIn(expected[expected.index(b"GRUP"):], saved)
        plugin.write_bytes(saved)
        self.assertEqual(self.cli_json("check", plugin, "--data", "elsewhere")[0]["findings"], [])

    def test_a_masters_record_is_copied_as_new_and_a_skeleton_completed(self) -> None:
        plugin = self.write_mod()
        self.write("meshes/troll/skeleton.nif", self.skeleton)
        editor = self.start(plugin)
        editor.find("tab", "Masters").click()
        editor.find("label", "Parts").click()
        editor.find("button", "Copy as New Record").press()
        editor.find("label", "new")
        editor.find("text box", "Skeleton").type("trol")
        editor.find("label", "troll\\skeleton.nif")
        editor.keys("Down", "Return")
        record, = self.save(editor, plugin)
        self.assertEqual((record["form_id"][:2], record["model"], len(record["parts"])),
                         ("01", "troll\\skeleton.nif", 1))

    def test_an_override_shows_its_masters_value_and_a_users_skeleton(self) -> None:
        self.write("meshes/troll/skeleton.nif", self.skeleton)
        editor = self.start(self.write("Mod.esp", esp.plugin(
            [MAIN], esp.bptd(esp.part(part_type=1, damage_multiplier=2)),
            esp.creature(0x01000801, "MyTroll", 0x1D, "troll\\skeleton.nif", ["gone.nif"]),
            esp.creature(0x01000802, "", 0x1D))))
        editor.find("label", "override")
        editor.fill("Damage multiplier", "3")
        editor.find("label", "was 2")
        editor.find("label", "Mod.esp:000802")
        editor.find("label", "MyTroll").click()
        editor.find("label", "Skeleton of MyTroll · 1 body mesh is missing")
        editor.activate("undo")
        editor.wait(lambda: "was 2" not in editor.window.labels(), "the master's value to go")


class InSetup(Case):
    def test_the_form_names_references_and_sees_every_plugins_creatures(self) -> None:
        setups.instance(self.folder / "mo", "falloutnv", {MAIN: esp.plugin(
            [], esp.form(b"DEBR", 0x1234, "MeatBits"), esp.bptd(esp.part(sever_debris=0x1234)),
            flags=esp.MASTER)}, {"Mod": {"Mod.esp": esp.plugin(
                [MAIN], esp.creature(0x01000801, "MyTroll", 0x1D))}})
        editor = self.start("mo")
        editor.find("button", "Open as Setup").press()
        editor.find("label", "FalloutNV.esm:00001D")
        editor.find("tab", "Records").click()
        editor.find("text box", "Sever debris").wait_for_text("MeatBits [00001234]")
        editor.pick("Assign to", "troll")
        self.assertIn("a tab of its own", "".join(editor.dialog("Not Assigned").labels()))
        editor.answer("Not Assigned", "Close")


class Rebalancing(Case):
    def start_in_all_parts(self) -> window.Editor:
        self.plugin = self.samples()[2]
        editor = self.start(self.plugin)
        editor.find("tab", "All Parts").click()
        return editor

    def test_cells_are_edited_in_place(self) -> None:
        editor = self.start_in_all_parts()
        editor.find("label", "1.5").click(times=2)
        editor.find("text box", "Damage multiplier")
        editor.type("much")
        editor.keys("Return")
        editor.find("label", "“much” is not a number")
        editor.keys("ctrl+a")
        editor.type("4")
        editor.keys("Return")
        editor.find("label", "4")
        editor.keys("Down", "F2")
        editor.find("text box", "Damage multiplier").wait_for_text("0.5")
        editor.type("9")
        editor.keys("Escape")
        editor.find("checkbox", "Severable").click()
        person, dummy = self.save(editor, self.plugin)
        self.assertEqual([part["damage_multiplier"] for part in dummy["parts"]], [4, 0.5])
        self.assertFalse(person["parts"][0]["severable"])

    def test_typing_moves_from_cell_to_cell_and_no_row_moves(self) -> None:
        editor = self.start_in_all_parts()
        editor.find("label", "Damage multiplier").click()
        editor.find("label", "0.5").click()
        editor.keys("9", "Tab", "7", "Down", "8", "Return")
        person, dummy = self.save(editor, self.plugin)
        self.assertEqual([(part["damage_multiplier"], part["health_percent"])
                          for part in (dummy["parts"][1], *person["parts"][4:6])],
                         [(9, 7), (0.75, 8), (0.75, 25)])

    def test_record_and_name_stay_in_sight(self) -> None:
        editor = self.start_in_all_parts()
        editor.find("checkbox", "All columns").click()
        editor.find("label", "Heart").click()
        editor.keys(*["Right"] * 6)
        editor.wait(lambda: "13 Brain" not in editor.window.labels(), "the columns to move")
        self.assertLess(editor.find("label", "Heart").extents[0], 400)
        editor.find("label", "SampleTrainingDummy")

    def test_a_sheet_is_exported_previewed_and_imported_as_one_step(self) -> None:
        self.ignore_leaks()
        editor, sheet = self.start_in_all_parts(), self.folder / "parts.csv"
        editor.pick("Show parts of type", "torso")
        editor.find("label", "2 of 9 parts")
        editor.find("button", "Export CSV…").click()
        editor.choose_file("Export", sheet)
        editor.wait(sheet.exists, "the export")
        rows = list(csv.DictReader(io.StringIO(sheet.read_text(encoding="utf-8-sig"))))
        self.assertEqual([row["name"] for row in rows], ["Torso", "Torso"])
        sheet.write_text("editor_id;part_type;damage_multiplier\n" + "".join(
            f"{row['editor_id']};0;1,25\n" for row in rows))
        for answer in ("Cancel", "Import"):
            editor.wait_for_title(self.plugin.name)
            editor.find("button", "Import CSV…").click()
            editor.choose_file("Import CSV", sheet)
            self.assertIn("damage_multiplier: 0.5 → 1.25",
                          "".join(editor.dialog("Change 2 Values?").labels()))
            editor.answer("Change 2 Values?", answer)
        self.assertEqual([record["parts"][1]["damage_multiplier"]
                          for record in self.save(editor, self.plugin)], [1.25, 1.25])
        editor.activate("undo")
        self.assertEqual([record["parts"][1]["damage_multiplier"]
                          for record in self.save(editor, self.plugin)], [1, 0.5])


if __name__ == "__main__":
    harness.main()
