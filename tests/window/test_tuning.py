"""Materials, sizes and copied settings in the real window."""

import harness
import window


class Tuning(window.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.scene, self.skeleton, _ = self.samples()

    def save(self, editor: window.Editor, name: str) -> None:
        editor.wait_for_title(f"• {name}")
        editor.keys("ctrl+s")
        editor.wait_for_title(name)
        self.assertEqual((self.folder / name).read_bytes(),
                         (self.folder / "expected.nif").read_bytes())

    def test_one_material_is_replaced_and_a_refusal_is_said(self) -> None:
        self.cli("edit", self.scene, "--where", "node=Terrace", "--where", "material=Stone",
                 "--set", "material=Rubber", "-o", "expected.nif")
        editor = self.start(self.scene)
        editor.pick("Replace Stone", "rubber")
        editor.find("combo box", "Replace Rubber")
        editor.find("checkbox", "Stairs").click()
        editor.wait(lambda: any("no stairs" in text for text in editor.window.labels()), "why")
        self.save(editor, self.scene.name)

    def test_a_creature_gets_heavier_and_its_head_larger(self) -> None:
        self.cli("edit", self.skeleton, "--set", "mass*=1.5", "-o", "expected.nif")
        self.cli("edit", "expected.nif", "--where", "node=Bip01 Head", "--set", "size*=1.3",
                 "--in-place")
        editor = self.start(self.skeleton)
        editor.wait_for_label("16 bodies · total mass 75.3")
        editor.find("label", "Bip01 L Hand").click()
        editor.keys("ctrl+a")
        editor.find("label", "16 selected")
        editor.fill("Mass", "*1.5")
        editor.wait_for_label("16 bodies · total mass 112.95")
        editor.find("search box", "Search the bodies").type("head")
        editor.find("label", "bhkRigidBody, block 1")
        editor.keys("alt+y")
        editor.type("1.3")
        editor.keys("Return")
        editor.find("text box", "Scale by").wait_for_text("1")
        self.save(editor, self.skeleton.name)

    def test_settings_are_pasted_from_a_rows_menu(self) -> None:
        self.cli("edit", self.scene, "--where", "node=Dummy Head", "--preset", "clutter",
                 "--set", "mass=12", "--set", "material=Wood", "--set", "object_flags=1",
                 "-o", "expected.nif")
        editor = self.start(self.scene)
        editor.find("label", "Crate").click(3)
        editor.find("menu item", "Copy Settings").press()
        editor.find("label", "Copied the settings of Crate.")
        editor.find("label", "Dummy Head").click()
        editor.keys("ctrl+v")
        editor.find("checkbox", "Material").click()
        editor.find("button", "Paste").click()
        self.save(editor, self.scene.name)

    def test_a_folder_copies_and_pastes_and_opens_a_finding(self) -> None:
        (self.folder / "mod").mkdir()
        self.cli("edit", self.scene, "--where", "node=Crate", "--set", "no_collision=true",
                 "-o", "mod/a.nif")
        self.cli("edit", "mod/a.nif", "--where", "node=Rock", "--preset", "weapon",
                 "--set", "mass=3", "-o", "expected.nif")
        editor = self.start("mod")
        editor.find("label", "1 mesh · 8 bodies")
        self.select(editor, "staff")
        editor.keys("ctrl+c")
        self.select(editor, "rock")
        editor.keys("ctrl+v")
        editor.find("label", "The settings of Staff in a.nif:")
        editor.find("button", "Preview Changes…").press()
        editor.answer("Preview of the Batch", "Write 1 File")
        editor.wait(lambda: (self.folder / "mod/a.nif").read_bytes()
                    == (self.folder / "expected.nif").read_bytes(), "the batch")
        self.select(editor, "moves crate")
        editor.keys("Return")
        editor.find("button", "Clear No Collision").click()
        editor.find("button", "Problems: none found")

    def select(self, editor: window.Editor, words: str) -> None:
        editor.find("search box").type("nothing")
        editor.find("label", "No rows match")
        editor.find("search box").type(words)
        editor.find("label", "1 mesh · 1 of 8 bodies")
        editor.find("label", "a.nif").click()
        editor.find("label", "1 body selected")


if __name__ == "__main__":
    harness.main()
