"""Presets and tools in the real window."""

import harness
import window


class Presets(window.TestCase):
    def test_a_static_becomes_clutter(self) -> None:
        scene, *_ = self.samples()
        self.cli("edit", scene, "--where", "node=Rock", "--preset", "clutter", "--set", "mass=8",
                 "-o", "expected.nif")
        editor = self.start(scene)
        editor.pick("Preset", "clutter")
        editor.wait(lambda: any("triangle mesh" in text for text in editor.window.labels()),
                    "the terrace to be refused")
        editor.find("search box").type("rock")
        editor.find("label", "bhkRigidBody, block 31")
        editor.pick("Preset", "clutter")
        editor.find("button", "Cancel")
        editor.type("8")
        editor.keys("Return")
        editor.find("button", "Motion and Limits").press()
        editor.find("label", "4 Moving (box)")
        editor.find("label", "MO_SYS_BOX_INERTIA")
        editor.keys("ctrl+s")
        editor.wait_for_title(scene.name)
        self.assertEqual(scene.read_bytes(), (self.folder / "expected.nif").read_bytes())
        editor.keys("ctrl+z")
        editor.find("label", "7 Fixed")
        editor.find("text box", "Mass").wait_for_text("0")

    def test_a_ragdoll_is_numbered_by_keyboard(self) -> None:
        _, skeleton, _ = self.samples()
        sound = skeleton.read_bytes()
        self.cli("edit", skeleton, "--set", "part=0", "--in-place")
        editor = self.start(skeleton)
        editor.find("label", "16 limbs of this ragdoll have no part number.")
        editor.keys("alt+t")
        editor.find("menu item", "Set Parts from Bone Names")
        editor.keys("Down", "Down", "Return")
        editor.find("label", "Changed the part of 1 body.")
        editor.keys("alt+b")
        editor.find("label", "Changed the parts of 15 bodies.")
        editor.keys("ctrl+s")
        editor.wait_for_title(skeleton.name)
        self.assertEqual(skeleton.read_bytes(), sound)


harness.main()
