"""Opening a folder, going from a row to its mesh and back, and exporting the table."""

import csv
from pathlib import Path

import harness
import window


class Folders(window.TestCase):
    def make_mod(self) -> Path:
        mod = self.folder / "mod"
        (mod / "meshes").mkdir(parents=True)
        self.samples()[1].rename(mod / "meshes/skeleton.nif")
        return mod

    def search(self, editor: window.Editor, text: str, count: str) -> None:
        editor.find("search box", "Search the meshes").type(text)
        editor.wait_for_label(count)

    def test_row_opens_at_its_body_and_a_save_is_read_again(self) -> None:
        mod = self.make_mod()
        editor = self.start()
        editor.activate("open-path", mod)
        self.search(editor, "head 0x0108", "1 mesh · 1 of")
        editor.keys("Return", "Return")
        editor.wait_for_title("skeleton.nif")
        editor.find("checkbox", "No collision").click()
        editor.wait_for_title("• skeleton.nif")
        editor.keys("ctrl+s")
        editor.wait_for_title("skeleton.nif")
        filters = self.cli_json("list", mod)[0]["filters"]
        self.assertEqual({f["node"] for f in filters if f["no_collision"]}, {"Bip01 Head"})
        editor.keys("ctrl+w")
        editor.wait_for_label("0 of 1 mesh")
        (mod / "meshes/skeleton.nif").unlink()
        editor.keys("F5")
        editor.find("label", "No meshes were found")

    def test_chosen_folder_is_exported(self) -> None:
        self.ignore_leaks()
        mod = self.make_mod()
        table = self.folder / "bodies.csv"
        editor = self.start()
        editor.keys("ctrl+shift+o")
        editor.choose_file("Open Folder", mod)
        self.search(editor, "head", "1 mesh · 1 of")
        editor.find("button", "Export CSV…").click()
        editor.choose_file("Export", table)
        editor.wait(table.exists, "the table")
        with table.open(encoding="utf-8-sig", newline="") as text:
            rows = [(row["File"], row["Node"], row["Layer"]) for row in csv.DictReader(text)]
        self.assertEqual(rows, [("meshes/skeleton.nif", "Bip01 Head", "8 Biped")])


if __name__ == "__main__":
    harness.main()
