"""Whole jobs on a game setup, in the real window."""

import shutil

import harness
import setups
import window

PATCH = "mods/Hitbox Patch/Hitbox Patch.esp"
WALL = "meshes/Hitbox/wall.nif"


class Setups(window.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.cli("samples", ".", "--with-setups")
        self.fallout = self.folder / "sample-setup"
        self.skyrim = self.folder / "sample-layers"

    def open(self, folder: harness.Argument) -> window.Editor:
        editor = self.start(folder)
        editor.find("button", "Open as Setup").press()
        editor.find("tab", "Plugins")
        return editor

    def heads(self) -> list[float]:
        return [record["parts"][0]["damage_multiplier"]
                for record in self.cli_json("list", self.fallout / PATCH)[0]["records"]]

    def test_merge_three_mods_and_double_every_head_but_the_players(self) -> None:
        before = setups.snapshot(self.fallout)
        editor = self.open(self.fallout / "profiles/Default")
        editor.wait_for_label("2 conflicts")
        editor.find("button", "Merge All Conflicts").click()
        dialog = editor.dialog("Merge")
        self.assertIn("DefaultBodyPartData › Head › Damage multiplier", dialog.labels())
        next(dialog.search("checkbox")).click()
        editor.answer("Merge", "Add to Patch")
        editor.wait_for_label("No conflicts")

        editor.find("tab", "All Parts").click()
        editor.pick("Show parts of type", "any head")
        editor.find("search box", "Search the parts").type("-player")
        editor.find("label", "2 of 16 parts")
        editor.find("button", "Select All").click()
        editor.keys("alt+m")
        editor.fill("Value or factor", "2")
        editor.keys("ctrl+s")
        editor.answer("Where Should", "Save")
        self.assertIn("tick the mod “Hitbox Patch”", "".join(editor.dialog("Is Saved").labels()))
        editor.answer("Is Saved", "Close")

        after = setups.snapshot(self.fallout)
        del after[PATCH]
        self.assertEqual(after, before)
        patch = self.cli_json("list", self.fallout / PATCH)[0]
        head, _, arm, *_ = patch["records"][0]["parts"]
        self.assertEqual(patch["masters"],
                         ["FalloutNV.esm", "Headshots.esp", "Limbs.esp", "Gore.esp"])
        self.assertEqual((head["to_hit_chance"], arm["health_percent"], head["explode_chance"]),
                         (20, 50, 80))
        self.assertEqual(self.heads(), [6, 5])

    def test_a_saved_patch_is_extended(self) -> None:
        (self.fallout / PATCH).parent.mkdir()
        self.cli("override", "--setup", self.fallout, "--merge", "--conflicts", "-o",
                 self.fallout / PATCH)
        editor = self.open(self.fallout)
        editor.wait_for_label("No conflicts")
        editor.find("button", "Edit").click()
        editor.fill("Damage multiplier", "1.5")
        editor.fill("Damage multiplier", "9")
        editor.activate("undo")
        editor.find("text box", "Damage multiplier").wait_for_text("1.5")
        editor.keys("ctrl+s")
        editor.wait(lambda: self.heads() == [2.5, 2.5, 1.5], "the save")

    def test_a_mesh_is_saved_into_the_patchs_mod(self) -> None:
        before = setups.snapshot(self.skyrim)
        editor = self.open(self.skyrim)
        editor.find("tab", "Layers").click()
        editor.wait_for_label("55 SampleForceField")
        editor.find("tab", "Meshes").click()
        editor.find("label", "Force Fields")
        editor.find("label", "Data").click()
        editor.keys("Return")
        editor.wait_for_title("wall.nif")
        editor.wait_for_label("Debug colour in Skyrim.esm")
        editor.pick("Layer", "force")
        editor.wait_for_label("Debug colour in Fields.esp")
        editor.keys("ctrl+s")
        saved = self.skyrim / "mods/Hitbox Patch" / WALL
        editor.wait(saved.exists, "the save")
        editor.wait_for_title("wall.nif")
        self.assertEqual(self.cli_json("list", saved)[0]["filters"][0]["layer"], 55)
        saved.unlink()
        self.assertEqual(setups.snapshot(self.skyrim), before)

    def test_a_folder_offers_its_plugins_which_use_an_open_setup(self) -> None:
        editor = self.open(self.fallout)
        editor.activate("open-path", self.fallout / "mods/More Gore")
        editor.wait_for_label("This folder holds 1 plugin")
        editor.pick("Open a plugin", "gore")
        editor.wait_for_title("Gore.esp")
        editor.find("button", "Open Mesh").wait_for("sensitive")

    def test_a_game_that_is_not_found_is_asked_for(self) -> None:
        self.ignore_leaks()
        shutil.move(self.fallout / "Game", self.folder / "Elsewhere")
        editor = self.start(self.fallout)
        editor.find("button", "Open as Setup").press()
        editor.answer("Where Is the Game", "Choose the Game’s Folder…")
        editor.choose_file("Folder of the Game", self.folder / "Elsewhere")
        editor.wait_for_label("2 conflicts")


if __name__ == "__main__":
    harness.main()
