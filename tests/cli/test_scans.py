"""Folders and archives as the games ship them, with files that hold nothing for Hitbox."""

import struct
import zlib
from unittest import mock

import bsa
import harness

OBLIVION_PLUGIN = b"TES4" + struct.pack("<I12x", 18) + b"HEDR" + struct.pack("<HfII", 12, 0.8, 0, 0)
OLD_MESHES = {
    "meshes/marker.nif": b"NetImmerse File Format, Version 4.2.2.0\n\0\2\2\4" + bytes(4),
    "meshes/rock.nif": b"NetImmerse File Format, Version 4.0.0.2\n\2\0\0\4" + bytes(4),
}


class Scans(harness.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.mesh = self.samples()[0].read_bytes()

    def test_a_scan_passes_over_what_cannot_hold_collision_or_parts(self) -> None:
        self.write("mod/meshes/scene.nif", self.mesh)
        self.write("mod/Old.bsa", bsa.build(OLD_MESHES, 103))
        passed = [self.write("mod/Mod.esp", OBLIVION_PLUGIN),
                  *(self.write(f"mod/{name}", data) for name, data in OLD_MESHES.items())]
        self.assertEqual(len(self.cli_json("list", "mod", "mod/Old.bsa")), 1)
        for arguments in (("check", "mod"), ("check", "mod/Old.bsa"),
                          ("check", "mod", "--fix", "copies-differ", "--dry-run"),
                          ("edit", "mod", "--set", "group=1", "--dry-run")):
            self.assertEqual(self.cli(*arguments).stderr, "")
        for path, reason in zip(passed, ("Oblivion", "too old", "Morrowind")):
            self.assertIn(reason, self.cli("check", path, status=2).stderr)

    def test_a_damaged_version_is_not_taken_for_an_old_one(self) -> None:
        self.write("mod/a.nif", self.mesh.replace(struct.pack("<I", 0x14000005), bytes(4), 1))
        self.cli("check", "mod", status=2)

    def write_cut_archive(self, missing: int, ending: bytes = b"") -> None:
        packed = zlib.compress(self.mesh)[:-missing] + ending
        with mock.patch("zlib.compress", return_value=packed):
            self.write("A.bsa", bsa.build({"meshes/a.nif": self.mesh}, compressed=True))

    def test_a_stream_may_lack_its_checksum_but_nothing_else(self) -> None:
        for missing in (1, 4):
            self.write_cut_archive(missing)
            self.assertEqual(self.cli_json("list", "A.bsa")[0]["filters"],
                             self.cli_json("list", "sample-scene.nif")[0]["filters"])
        self.write_cut_archive(12)
        self.cli("list", "A.bsa", status=2)
        self.write_cut_archive(4, b"junk")
        self.cli("list", "A.bsa", status=2)


harness.main()
