"""The All Parts view and the clipboard, in the real window."""

import re
import struct

import harness
import window

HEAD = 1


class Grid(window.TestCase):
    def test_halve_every_head(self) -> None:
        *_, plugin = self.samples()
        expected = bytearray(plugin.read_bytes())
        for found in re.finditer(b"BPND", plugin.read_bytes()):
            at = found.start() + 6
            damage, _, part_type = struct.unpack_from("<fBB", expected, at)
            if part_type == HEAD:
                struct.pack_into("<f", expected, at, damage / 2)

        editor = self.start(plugin)
        editor.find("label", "All Parts").click()
        editor.pick("Show parts of type", "any head")
        editor.find("label", "2 of 9 parts")
        editor.find("button", "Select All").click()
        editor.keys("alt+m")
        editor.fill("Value or factor", "0.5")
        editor.wait_for_title(f"• {plugin.name}")
        editor.keys("ctrl+s")
        editor.wait_for_title(plugin.name)
        self.assertEqual(plugin.read_bytes(), expected)

    def test_paste_into_another_record(self) -> None:
        *_, plugin = self.samples()
        editor = self.start(plugin)
        editor.find("label", "7 Left Leg 1").click()
        editor.keys("ctrl+c")
        editor.find("label", "SampleTrainingDummy").click()
        editor.keys("ctrl+v")
        editor.wait_for_title(f"• {plugin.name}")
        editor.keys("ctrl+s")
        editor.wait_for_title(plugin.name)
        person, dummy = self.cli_json("list", plugin)[0]["records"]
        self.assertEqual(dummy["parts"][2:], [person["parts"][4]])

    def test_paste_several_into_another_file(self) -> None:
        *_, plugin = self.samples()
        other = plugin.with_name("Other.esp")
        other.write_bytes(plugin.read_bytes())
        editor = self.start(plugin, other)
        editor.wait_for_tabs(plugin.name, other.name)
        editor.find("tab", plugin.name).click()
        editor.wait_for_title(plugin.name)
        editor.find("label", "All Parts").click()
        editor.pick("Show parts of type", "torso")
        editor.find("label", "2 of 9 parts")
        editor.keys("ctrl+a", "ctrl+c")
        editor.find("tab", other.name).click()
        editor.wait_for_title(other.name)
        editor.find("label", "All Parts").click()
        editor.find("label", "SampleTrainingDummy").click()
        editor.keys("ctrl+v")
        editor.find("label", "11 of 11 parts")
        editor.keys("ctrl+s")
        editor.wait_for_title(other.name)
        person, dummy = self.cli_json("list", other)[0]["records"]
        self.assertEqual(dummy["parts"][2:], [person["parts"][1], dummy["parts"][1]])


if __name__ == "__main__":
    harness.main()
