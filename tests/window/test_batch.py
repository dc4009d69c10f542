"""Batch edits in the folder tab of the real window."""

import bsa
import harness
import window


class Batch(window.TestCase):
    def setUp(self) -> None:
        super().setUp()
        skeleton = self.samples()[1]
        self.sound = skeleton.read_bytes()
        drifted = bytearray(self.sound)
        filters = self.cli_json("list", skeleton)[0]["filters"]
        drifted[next(each["offset"] for each in filters if each["slot"] == "copy")] = 4
        self.drifted = bytes(drifted)
        self.mod = self.folder / "mod"
        self.mod.mkdir()
        self.files = [self.mod / "a.nif", self.mod / "b.nif"]
        for path in self.files:
            path.write_bytes(self.drifted)
        (self.mod / "sound.nif").write_bytes(self.sound)

    def preview_fix(self, editor: window.Editor) -> None:
        editor.find("button", "Select All").press()
        editor.wait(lambda: any("bodies selected" in text for text in editor.window.labels()),
                    "the selection")
        editor.find("tab", "Fix").click()
        editor.find("checkbox", "Keep First").click()
        editor.find("button", "Preview Changes…").press()

    def test_drifted_copies_are_fixed_and_the_batch_undone(self) -> None:
        editor = self.start(self.mod)
        editor.find("label", "3 meshes · 48 bodies")
        self.preview_fix(editor)
        labels = editor.dialog("Preview").labels()
        self.assertLessEqual({"a.nif", "b.nif", "4 Clutter", "8 Biped"}, set(labels))
        self.assertNotIn("sound.nif", labels)
        self.assertEqual([path.read_bytes() for path in self.files], [self.drifted] * 2)

        editor.answer("Preview", "Write 2 Files")
        editor.find("label", "2 files written.")
        self.assertEqual([path.read_bytes() for path in self.files], [self.sound] * 2)
        editor.find("button", "Undo Last Batch").press()
        editor.find("label", "2 files restored.")
        self.assertEqual([path.read_bytes() for path in self.files], [self.drifted] * 2)

    def test_a_file_with_unsaved_edits_is_skipped(self) -> None:
        editor = self.start(self.mod, self.files[0])
        editor.wait_for_title("a.nif")
        editor.fill("Group", "9")
        editor.wait_for_title("• a.nif")
        editor.find("tab", "mod").click()
        editor.find("label", "3 meshes · 48 bodies")
        self.preview_fix(editor)
        editor.dialog("Preview").find("tab", "Skipped (1)").click()
        editor.dialog("Preview").find(
            "label", f"{self.files[0]}: the file is open with unsaved edits")
        editor.answer("Preview", "Write 1 File")
        editor.find("label", "1 file written.")
        self.assertEqual([path.read_bytes() for path in self.files], [self.drifted, self.sound])

    def test_members_go_to_a_folder_and_never_outside_it(self) -> None:
        self.ignore_leaks()
        archive = self.folder / "Mod.bsa"
        archive.write_bytes(bsa.build({"meshes/a.nif": self.drifted, "../b.nif": self.drifted}))
        (self.folder / "out/Meshes").mkdir(parents=True)
        editor = self.start(archive)
        editor.find("label", "Bip01 Head")
        self.preview_fix(editor)
        editor.choose_file("Folder for", self.folder / "out")
        editor.answer("Preview", "Write 1 File")
        editor.find("label", "1 file written.")
        self.assertEqual((self.folder / "out/Meshes/a.nif").read_bytes(), self.sound)
        self.assertFalse((self.folder / "b.nif").exists())

    def test_a_typed_group_needs_no_enter(self) -> None:
        editor = self.start(self.mod)
        editor.find("label", "3 meshes · 48 bodies")
        editor.find("button", "Select All").press()
        editor.find("text box", "Group").wait_for("sensitive")
        editor.find("text box", "Group").type("7")
        editor.find("button", "Preview Changes…").click()
        editor.answer("Preview", "Write 3 Files")
        editor.find("label", "3 files written.")
        filters = self.cli_json("list", self.files[0])[0]["filters"]
        self.assertEqual({each["group"] for each in filters}, {7})


if __name__ == "__main__":
    harness.main()
