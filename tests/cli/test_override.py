"""`override`, with references resolved here from what `list` prints."""

import os
import struct
from typing import Any

import harness
from esp import group, subrecord
from harness import Argument
from test_plugins import record

REFERENCES = {"form_id", "ragdoll"} | {
    f"{event}_{kind}" for event in ("sever", "explode")
    for kind in ("debris", "explosion", "impact_dataset")}


def resolve(value: Any, files: list[str], key: str = "") -> Any:
    """Replaces each form ID with its file and object."""
    if isinstance(value, dict):
        return {name: resolve(item, files, name) for name, item in value.items()}
    if isinstance(value, list):
        return [resolve(item, files) for item in value]
    if key in REFERENCES and value not in (None, "00000000"):
        return files[min(int(value[:2], 16), len(files) - 1)].lower(), value[2:]
    return value


class Override(harness.TestCase):
    def read(self, path: Argument) -> tuple[list[str], list[Any]]:
        listing = self.cli_json("list", path)[0]
        files = listing["masters"] + [os.path.basename(path)]
        return listing["masters"], resolve(listing["records"], files)

    def test_every_reference_keeps_its_meaning(self) -> None:
        source = self.corpus("plugins/Project Nevada - Rebalance.esp")
        self.cli("override", source, "-o", "Patch.esp")
        masters, records = self.read("Patch.esp")
        self.assertEqual(len(records), 7)
        self.assertEqual(records, self.read(source)[1])
        self.assertEqual((masters[0], masters[-1]), ("FalloutNV.esm", source.name))

    def test_the_later_version_wins_and_an_existing_patch_is_extended(self) -> None:
        *_, base = self.samples()
        first, second = self.read(base)[1]
        only_first = f"editor_id={first['editor_id']}"
        self.cli("override", base, "--where", only_first, "-o", "Mod.esp")
        self.assertEqual(self.read("Mod.esp"), (["FalloutNV.esm", base.name], [first]))
        self.cli("edit", "Mod.esp", "--set", "damage_multiplier=9", "--in-place")
        edited = self.read("Mod.esp")[1][0]

        self.cli("override", base, "-o", "Patch.esp")
        self.cli("override", base, "Mod.esp", "-o", "Patch.esp")
        self.assertEqual(self.read("Patch.esp"),
                         (["FalloutNV.esm", base.name, "Mod.esp"], [edited, second]))
        self.cli("override", base, "Mod.esp", "--where", only_first, "--where",
                 "damage_multiplier=2", "-o", "No.esp", status=1)
        self.cli("override", base, "Absent.esp", "-o", "No.esp", status=2)
        self.cli("override", base, status=2)
        self.assertFalse((self.folder / "No.esp").exists())

        before = base.read_bytes()
        self.assertIn("new patch", self.cli("override", "Mod.esp", "-o", base, status=2).stderr)
        self.assertEqual(base.read_bytes(), before)

    def test_a_patch_is_newer_than_its_masters(self) -> None:
        *_, base = self.samples()
        for folder in ("data", "out"):
            (self.folder / folder).mkdir()
        main = self.folder / "data/falloutnv.ESM"
        main.touch()
        future = base.stat().st_mtime + 86400
        os.utime(base, (future, future))
        os.utime(main, (future + 5000, future + 5000))
        patch = self.folder / "out/Patch.esp"
        self.cli("override", base, "-o", patch)
        self.assertGreater(patch.stat().st_mtime, future)
        patch.unlink()
        self.cli("override", base, "--data", "data", "-o", patch)
        self.assertGreater(patch.stat().st_mtime, future + 5000)

        os.utime(patch, (1e9, 1e9))
        self.cli("edit", patch, "--set", "damage_multiplier=9", "--in-place")
        self.cli("override", base, "-o", patch)
        self.assertEqual(patch.stat().st_mtime, 1e9)

    def test_a_localized_name_becomes_text_or_is_refused(self) -> None:
        header = subrecord(b"HEDR", struct.pack("<fII", 1.71, 2, 0x800))
        part = subrecord(b"BPTN", struct.pack("<I", 7)) + subrecord(b"BPND", bytes(84))
        (self.folder / "Skyrim.esm").write_bytes(
            record(b"TES4", header, 44, 0x81) + group(b"BPTD", record(b"BPTD", part, 44)))
        self.cli("override", "Skyrim.esm", "-o", "Patch.esp", status=2)
        self.assertFalse((self.folder / "Patch.esp").exists())

        text = "Tête\0".encode()
        (self.folder / "data/Strings").mkdir(parents=True)
        (self.folder / "data/Strings/Skyrim_English.STRINGS").write_bytes(
            struct.pack("<4I", 1, len(text), 7, 0) + text)
        self.cli("override", "Skyrim.esm", "--data", "data", "-o", "Patch.esp")
        masters, (only,) = self.read("Patch.esp")
        self.assertEqual((masters, only["parts"][0]["name"]), (["Skyrim.esm"], "Tête"))
        no_version_control = struct.pack("<2I2H", 0x1D, 0, 44, 0)
        self.assertIn(no_version_control, (self.folder / "Patch.esp").read_bytes())


if __name__ == "__main__":
    harness.main()
