"""An archive's tab, its members' tabs, and saving a member as a loose file."""

from pathlib import Path

import bsa
import harness
import window

YARD = "meshes/farm/yard.nif"


class Archives(window.TestCase):
    def pack(self, *names: str) -> Path:
        self.scene = self.samples()[0].read_bytes()
        archive = self.folder / "Farm.bsa"
        archive.write_bytes(bsa.build({name: self.scene for name in names}, compressed=True))
        return archive

    def open_found(self, editor: window.Editor, search: str, count: str) -> None:
        editor.find("search box", "Search the meshes").type(search)
        editor.wait_for_label(f"{count} · ")
        editor.keys("Return", "Return")

    def test_member_is_found_and_never_open_twice(self) -> None:
        archive = self.pack("meshes/barn.nif", YARD, "textures/yard.dds")
        editor = self.start("--game", "skyrim", archive)
        editor.wait_for_label("2 meshes · ")
        self.open_found(editor, "FARM\\y", "1 of 2 meshes")
        editor.find("label", f"{YARD} in Farm.bsa")
        editor.find("button", "Game: Skyrim")
        editor.find("tab", "Farm.bsa").click()
        self.open_found(editor, "yard", "1 of 2 meshes")
        editor.wait_for_title("yard.nif")
        self.assertEqual(editor.tabs(), ["Farm.bsa", "yard.nif"])

    def test_member_by_two_paths_is_one_tab_and_its_archive_is_recent(self) -> None:
        archive = self.pack(YARD)
        (self.folder / "link.bsa").symlink_to(archive)
        editor = self.start(archive / YARD, f"link.bsa/{YARD.upper()}")
        editor.wait(lambda: [tab.lower() for tab in editor.tabs()] == ["yard.nif"], "one tab")
        editor.keys("ctrl+w")
        editor.wait(lambda: next((row for row in editor.window.search("list item")
                                  if row.name.endswith(".bsa")), None), "a recent archive").click()
        editor.wait_for_label("1 mesh · ")

    def test_edited_member_becomes_a_loose_file(self) -> None:
        self.ignore_leaks()
        archive = self.pack(YARD)
        packed = archive.read_bytes()
        loose = self.folder / "mod/Meshes/Farm/Yard.nif"
        loose.parent.mkdir(parents=True)
        loose.write_bytes(b"older")
        editor = self.start(archive / YARD)
        editor.find("checkbox", "No collision").click()
        editor.wait_for_title("• yard.nif")
        editor.keys("ctrl+s")
        editor.choose_file("Below a Folder", self.folder / "mod")
        editor.dialog("already exists")
        self.assertEqual(loose.read_bytes(), b"older")
        editor.answer("already exists", "Replace")
        editor.wait_for_title("Yard.nif")
        before, after = self.cli_json("list", archive / YARD, loose)
        self.assertGreater(sum(entry["no_collision"] for entry in after["filters"]),
                           sum(entry["no_collision"] for entry in before["filters"]))
        editor.keys("ctrl+z")
        editor.wait_for_title("• Yard.nif")
        editor.keys("ctrl+s")
        editor.wait_for_title("Yard.nif")
        self.assertEqual(loose.read_bytes(), self.scene)
        self.assertEqual(archive.read_bytes(), packed)

    def test_unsafe_name_is_not_saved(self) -> None:
        self.ignore_leaks()
        archive = self.pack("../yard.nif")
        packed = archive.read_bytes()
        editor = self.start(archive)
        self.open_found(editor, "yard", "1 mesh")
        editor.find("checkbox", "No collision")
        editor.keys("ctrl+s")
        self.assertIn("could lead out", " ".join(editor.dialog("was not saved").labels()))
        editor.answer("was not saved", "Close")
        self.assertEqual(archive.read_bytes(), packed)

    def test_damaged_archive_is_reported(self) -> None:
        archive = self.pack(YARD)
        archive.write_bytes(archive.read_bytes()[:40])
        editor = self.start(archive)
        self.assertIn(str(archive), " ".join(editor.dialog("could not be opened").labels()))
        editor.answer("could not be opened", "Close")
        editor.wait_for_tabs()


if __name__ == "__main__":
    harness.main()
