"""Whole jobs on Fallout 4's files, in the real window."""

import esp
import fo4
import harness
import setups
import window

MESH = fo4.mesh([fo4.Body("Can", fo4.Box(1), 4, mass=2)])


class Fallout4(window.TestCase):
    def test_a_packed_mesh_changes_its_layer_but_not_its_motion(self) -> None:
        self.ignore_leaks()
        archive = self.write("Mod - Main.ba2", fo4.archive({"Meshes\\can.nif": MESH}))
        self.cli("edit", archive / "Meshes/can.nif", "--set", "layer=5", "-o", "expected.nif")
        (self.folder / "mod").mkdir()
        editor = self.start(archive / "Meshes/can.nif")
        editor.wait_for_label("name inferred")
        editor.wait_for_label("Fallout 4 keeps its physics in a Havok packfile")
        self.assertEqual(list(editor.window.search("button", "Compute Inertia")), [])
        editor.pick("Preset", "static")
        editor.wait(lambda: any("how the body moves" in text for text in editor.window.labels()),
                    "the preset to be refused")
        editor.pick("Layer", "weapon")
        editor.wait_for_title("• can.nif")
        editor.keys("ctrl+s")
        editor.choose_file("Below a Folder", self.folder / "mod")
        editor.wait_for_title("can.nif")
        self.assertEqual((self.folder / "mod/Meshes/can.nif").read_bytes(),
                         (self.folder / "expected.nif").read_bytes())

    def test_the_form_has_the_games_own_fields(self) -> None:
        plugin = self.write("Mod.esp", fo4.plugin([], esp.bptd(fo4.part())))
        editor = self.start(plugin)
        editor.fill("Actor value", "LeftMobilityCondition")
        editor.fill("Cripple debris scale", "2")
        self.assertEqual(list(editor.window.search("checkbox", "IK data")), [])
        editor.find("tab", "All Parts").click()
        editor.find("search box", "Search the parts").type("leftmob")
        editor.find("label", "LeftMobilityCondition")
        editor.keys("ctrl+s")
        editor.wait_for_title(plugin.name)
        self.assertEqual(plugin.read_bytes(), fo4.plugin([], esp.bptd(
            fo4.part(actor_value_form=0x370, cripple_debris_scale=2))))

    def test_a_setup_names_the_layers(self) -> None:
        layer = esp.record(b"COLL", 0x800, esp.text(b"EDID", "L_JUNK") + esp.link(b"BNAM", 4))
        setups.instance(self.folder / "mo", "fallout4",
                        {"Fallout4.esm": setups.plugin("fallout4", [], layer, flags=esp.MASTER),
                         "Fallout4 - Meshes.ba2": fo4.archive({"meshes/can.nif": MESH})}, {})
        editor = self.start(self.folder / "mo")
        editor.find("button", "Open as Setup").press()
        editor.find("tab", "Meshes").click()
        editor.find("search box", "Search the meshes").type("can")
        editor.find("label", "meshes/can.nif")
        editor.keys("Return", "Return")
        editor.wait_for_title("can.nif")
        editor.find("label", "4 L_JUNK")
        self.assertNotIn("inferred", " ".join(editor.window.labels()))


harness.main()
