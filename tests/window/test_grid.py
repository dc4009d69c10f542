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


if __name__ == "__main__":
    harness.main()
