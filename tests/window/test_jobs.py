"""Jobs of the manual, by keyboard alone. AT-SPI only looks. test_tuning.py has the others."""

from pathlib import Path

import harness
import window
from drift import drift


class Jobs(window.TestCase):
    editor: window.Editor

    def focused(self, role: str, name: str) -> window.Node:
        node = self.editor.find(role, name)
        self.editor.wait(lambda: any(each.has("focused") for each in node.walk()),
                         f"the focus in {name!r}")
        return node

    def fill(self, key: str, name: str, text: str) -> None:
        self.editor.keys(key)
        field = self.focused("text box", name)
        self.editor.keys("ctrl+a")
        self.editor.type(text)
        field.wait_for_text(text)
        self.editor.keys("Return")

    def search(self, text: str) -> None:
        self.editor.keys("ctrl+f")
        self.editor.type(text)
        self.editor.keys("Return")

    def pick(self, key: str, search: str) -> None:
        self.editor.keys(key)
        box = self.editor.find("search box", "Search the choices")
        self.editor.type(search)
        box.wait_for_text(search)
        self.editor.keys("Return")

    def answer(self, heading: str, key: str) -> None:
        dialog = self.editor.dialog(heading)
        self.editor.keys(key)
        self.editor.wait_until_gone(dialog)

    def save(self, path: Path) -> None:
        self.editor.wait_for_title(f"• {path.name}")
        self.editor.keys("ctrl+s")
        self.editor.wait_for_title(path.name)

    def save_as(self, path: Path) -> None:
        self.editor.keys("ctrl+s")
        self.editor.choose_file("Save As", path)
        self.editor.wait_for_title(path.name)

    def test_1_a_static_becomes_clutter(self) -> None:
        scene, *_ = self.samples()
        self.cli("edit", scene, "--where", "node=Rock", "--preset", "clutter", "--set", "mass=8",
                 "-o", "expected.nif")
        self.editor = editor = self.start(scene)
        editor.wait_for_label("8 bodies")
        self.search("rock")
        editor.find("label", "bhkRigidBody, block 31")
        self.pick("alt+e", "clutter")
        self.focused("text box", "Mass")
        editor.type("8")
        editor.keys("Return")
        self.save(scene)
        self.assertEqual(scene.read_bytes(), (self.folder / "expected.nif").read_bytes())

    def test_2_a_piece_becomes_stairs(self) -> None:
        scene, *_ = self.samples()
        sound = scene.read_bytes()
        self.cli("edit", scene, "--set", "stairs=false", "--in-place")
        self.editor = editor = self.start(scene)
        editor.wait_for_label("8 bodies")
        self.search("terrace")
        editor.keys("Right")
        editor.find("label", "Piece 1")
        editor.keys("Down", "Down")
        editor.find("label", "bhkPackedNiTriStripsShape, block 3")
        editor.keys("alt+s")
        editor.find("label", "Stone Stairs")
        self.save(scene)
        self.assertEqual(scene.read_bytes(), sound)

    def test_3_a_ragdoll_is_numbered(self) -> None:
        _, skeleton, _ = self.samples()
        sound = skeleton.read_bytes()
        self.cli("edit", skeleton, "--set", "part=0", "--in-place")
        self.editor = editor = self.start(skeleton)
        editor.find("label", "16 limbs of this ragdoll have no part number.")
        editor.keys("alt+b")
        self.save(skeleton)
        self.assertEqual(skeleton.read_bytes(), sound)

    def test_4_body_part_data_is_written_from_nothing(self) -> None:
        _, skeleton, _ = self.samples()
        (self.folder / "meshes").mkdir()
        skeleton.rename(self.folder / "meshes/skeleton.nif")
        plugin = self.folder / "Mine.esp"
        self.ignore_leaks()
        self.editor = editor = self.start()
        editor.keys("ctrl+n")
        self.answer("New Plugin", "alt+r")
        editor.find("button", "Add a Record")
        self.save_as(plugin)
        editor.keys("alt+a")
        self.focused("text box", "Editor ID")
        self.fill("ctrl+a", "Editor ID", "MyParts")
        self.fill("alt+s", "Skeleton", "skeleton.nif")
        editor.find("button", "Open Mesh")
        editor.keys("alt+a")
        self.focused("text box", "Name")
        self.fill("ctrl+a", "Name", "Torso")
        self.fill("alt+d", "Node", "Bip01 Pelvis")
        editor.keys("alt+p", "Insert")
        editor.wait(lambda: editor.find("text box", "Name").text != "Torso", "the second part")
        self.fill("alt+n", "Name", "Head")
        self.fill("alt+d", "Node", "Bip01 Neck")
        self.pick("alt+t", "head 1")
        self.fill("alt+m", "Damage multiplier", "2")
        self.save(plugin)
        record, = self.cli_json("list", plugin)[0]["records"]
        self.assertEqual((record["editor_id"], record["model"]), ("MyParts", "skeleton.nif"))
        self.assertEqual([(part["name"], part["node"], part["part_type"], part["damage_multiplier"])
                          for part in record["parts"]],
                         [("Torso", "Bip01 Pelvis", 0, 1), ("Head", "Bip01 Neck", 1, 2)])

    def test_5_every_head_is_changed_in_a_patch(self) -> None:
        *_, plugin = self.samples()
        original, patch = plugin.read_bytes(), self.folder / "Heads.esp"
        self.cli("override", plugin, "--where", "part_type=1", "-o", "expected.esp")
        self.cli("edit", "expected.esp", "--where", "part_type=1", "--set", "damage_multiplier*=2",
                 "--in-place")
        self.ignore_leaks()
        self.editor = editor = self.start(plugin)
        editor.find("button", "Override in Patch…")
        editor.keys("alt+2")
        editor.find("label", "9 of 9 parts")
        self.pick("alt+t", "any head")
        editor.find("label", "2 of 9 parts")
        editor.keys("alt+o")
        editor.wait_for_title("• Patch.esp")
        editor.find("label", "2 of 9 parts")
        editor.keys("alt+a")
        editor.find("label", "Type a value.")
        self.fill("alt+m", "Value or factor", "2")
        editor.find("label", "Changed 2 parts.")
        self.save_as(patch)
        self.assertEqual(patch.read_bytes(), (self.folder / "expected.esp").read_bytes())
        self.assertEqual(plugin.read_bytes(), original)

    def test_6_a_folder_is_audited_and_fixed(self) -> None:
        _, skeleton, _ = self.samples()
        sound = skeleton.read_bytes()
        drift(self, skeleton, 3)
        self.editor = editor = self.start(self.folder)
        editor.find("label", "2 meshes · 24 bodies")
        self.pick("alt+p", "two copies")
        editor.wait(lambda: "Terrace" not in editor.window.labels(), "the filter")
        editor.keys("alt+s")
        editor.wait_for_label("3 bodies")
        editor.keys("alt+x")
        self.focused("checkbox", "Keep First")
        editor.keys("space")
        editor.find("button", "Preview Changes…").wait_for("sensitive")
        editor.keys("alt+v")
        self.answer("Preview", "alt+w")
        editor.find("label", "1 file written.")
        self.assertEqual(skeleton.read_bytes(), sound)
        self.cli("check", skeleton)


if __name__ == "__main__":
    harness.main()
