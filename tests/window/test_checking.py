"""The Problems pane and a plugin's text, in the real window."""

import struct

import esp
import harness
import window


class Checking(window.TestCase):
    def test_a_finding_leads_to_its_field_and_goes_when_mended(self) -> None:
        plugin = self.samples()[2]
        self.cli("edit", plugin, "--where", "name=Left Leg", "--set", "to_hit_chance=145",
                 "--in-place")
        editor = self.start(plugin)
        editor.find("button", "Problems: 1 warning").click()
        editor.find("label", "SampleBodyPartData, Left Leg: To-hit chance is 145, "
                    "which is over 100").click()
        field = editor.find("text box", "To-hit chance")
        field.wait_for_text("145")
        editor.keys("ctrl+a")
        editor.type("45")
        editor.keys("Return")
        editor.find("button", "Problems: none found")

    def test_a_localized_name_is_read_in_the_chosen_encoding(self) -> None:
        plugin = self.folder / "Mod.esp"
        plugin.write_bytes(esp.plugin(["Skyrim.esm"], esp.bptd(esp.part(struct.pack("<I", 7))),
                                      flags=esp.LOCALIZED))
        (self.folder / "Strings").mkdir()
        (self.folder / "Strings/Mod_Russian.strings").write_bytes(
            esp.strings({7: "Рот".encode("cp1251")}))
        editor = self.start(plugin)
        editor.find("text box", "Name").wait_for_text("Ðîò")
        editor.find("button", "Game: Skyrim").click()
        editor.find("menu item", "Cyrillic (Windows-1251)").press()
        editor.find("text box", "Name").wait_for_text("Рот")
        editor.wait_for_title("Mod.esp")


if __name__ == "__main__":
    harness.main()
