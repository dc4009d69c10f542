"""The Problems pane and a plugin's text, in the real window."""

import struct

import esp
import harness
import window
from drift import drift


class Checking(window.TestCase):
    def test_a_finding_leads_to_its_field_and_goes_when_mended(self) -> None:
        plugin = self.samples()[2]
        self.cli("edit", plugin, "--where", "name=Left Leg", "--set", "to_hit_chance=145",
                 "--in-place")
        editor = self.start(plugin)
        editor.find("button", "Problems: 1 warning, 2 notes")
        editor.keys("F8")
        editor.find("label", "SampleBodyPartData, Left Leg: To-hit chance is 145, "
                    "which is over 100").click()
        field = editor.find("text box", "To-hit chance")
        field.wait_for_text("145")
        editor.keys("ctrl+a")
        editor.type("45")
        editor.keys("Return")
        editor.find("button", "Problems: 2 notes")

    def test_a_mesh_is_mended_by_keyboard_one_body_and_then_all(self) -> None:
        mesh = self.samples()[1]
        drift(self, mesh, 3)
        editor = self.start(mesh)
        editor.find("button", "Problems: 3 warnings")
        editor.keys("F8")
        editor.find("list", "Problems")
        editor.find("button", "Use 10 Props")
        editor.keys("Down", "Tab", "Tab", "space")
        editor.find("label", "limb-on-other-layer")
        editor.keys("alt+x")
        editor.find("menu item", "Keep First")
        editor.keys("Return")
        editor.find("button", "Problems: 1 warning")
        editor.keys("ctrl+z")
        editor.find("button", "Problems: 3 warnings")
        editor.keys("ctrl+y", "ctrl+s")
        editor.wait_for_title(mesh.name)
        self.assertEqual([each["layer"] for each in self.cli_json("list", mesh)[0]["filters"][:6]],
                         [8, 8, 10, 10, 8, 8])

    def test_a_finding_selects_its_piece(self) -> None:
        scene = self.samples()[0]
        self.cli("edit", scene, "--where", "slot=shape", "--where", "stairs=true",
                 "--set", "layer=Stairs", "--in-place")
        editor = self.start(scene)
        editor.find("button", "Problems: 1 note").click()
        editor.find("label", "Terrace (block 4): a piece of the shape is on layer 19 Stairs, "
                    "and its body on 1 Static").click()
        editor.find("text box", "Value").wait_for_text("0x0013")

    def test_a_localized_name_is_read_in_the_chosen_language_and_encoding(self) -> None:
        plugin = self.folder / "Mod.esp"
        plugin.write_bytes(esp.plugin(["Skyrim.esm"], esp.bptd(esp.part(struct.pack("<I", 7))),
                                      flags=esp.LOCALIZED))
        (self.folder / "Strings").mkdir()
        (self.folder / "Strings/Mod_Russian.strings").write_bytes(
            esp.strings({7: "Рот".encode("cp1251")}))
        self.write("Strings/Mod_English.strings", esp.strings({7: b"Mouth"}))
        editor = self.start(plugin)
        editor.find("text box", "Name").wait_for_text("Mouth")
        editor.choose_in_game_menu("Language", "Russian")
        editor.find("text box", "Name").wait_for_text("Рот")
        editor.choose_in_game_menu("Western (Windows-1252)")
        editor.find("text box", "Name").wait_for_text("Ðîò")
        editor.choose_in_game_menu("Language", "Russian")
        editor.find("text box", "Name").wait_for_text("Рот")
        editor.keys("alt+2")  # The closed submenu must not keep the focus.
        editor.find("label", "1 of 1 part")
        editor.wait_for_title("Mod.esp")


if __name__ == "__main__":
    harness.main()
