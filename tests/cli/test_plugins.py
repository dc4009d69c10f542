"""`list` and `edit` on plugins, checked against the bytes by a reader of its own."""

import json
import os
import struct
import zlib
from typing import Any, Iterator

import harness
from esp import group, subrecord

COMPRESSED = 0x40000
# The HEDR version, form version and master of each game.
GAMES = {
    "fallout3": (0.94, 15, b"Fallout3.esm"),
    "falloutnv": (1.34, 15, b"FalloutNV.esm"),
    "skyrim": (1.7, 43, b"Skyrim.esm"),
    "skyrimse": (1.71, 44, b"Skyrim.esm"),
}


def record(signature: bytes, data: bytes, version: int, flags: int = 0) -> bytes:
    if flags & COMPRESSED:
        data = struct.pack("<I", len(data)) + zlib.compress(data, 0)
    return signature + struct.pack("<4I2H", len(data), flags, 0x1D, 7, version, 9) + data


def parts(name: bytes = b"Head", damage: float = 1.0) -> bytes:
    """A named part, and an unnamed one whose floats are all NaN."""
    head = subrecord(b"BPTN", name + b"\0") + subrecord(b"BPNN", b"Neck\0")
    head += subrecord(b"BPND", struct.pack("<f", damage) + bytes(range(80)))
    return head + subrecord(b"BPNN", b"Tail\0") + subrecord(b"BPND", b"\xff" * 84)


def plugin(game: str, body: bytes, flags: int = 0) -> bytes:
    version, form_version, master = GAMES[game]
    header = subrecord(b"HEDR", struct.pack("<fII", version, 99, 0x800))
    header += subrecord(b"MAST", master + b"\0") + subrecord(b"DATA", bytes(8))
    gun = record(b"WEAP", subrecord(b"EDID", b"Gun\0"), form_version, COMPRESSED)
    other = group(b"WEAP", gun, stamp=5)
    bptd = group(b"BPTD", record(b"BPTD", body, form_version, flags), stamp=5)
    return record(b"TES4", header, form_version) + other + bptd + other


def bpnd_offsets(data: bytes) -> Iterator[int]:
    """Where each BPND's data starts, in a file whose Body Part Data is not compressed."""
    offset = -1
    while (offset := data.find(b"BPND\x54\0", offset + 1)) >= 0:
        yield offset + 6


class Plugins(harness.TestCase):
    def assert_contains(self, actual: Any, expected: Any, place: str) -> None:
        """Equal, but for further keys, and for floats, which have 32 bits."""
        if isinstance(expected, dict):
            for key, value in expected.items():
                self.assertIn(key, actual, place)
                self.assert_contains(actual[key], value, f"{place}.{key}")
        elif isinstance(expected, list):
            self.assertEqual(len(actual), len(expected), place)
            for index, value in enumerate(expected):
                self.assert_contains(actual[index], value, f"{place}[{index}]")
        elif isinstance(expected, float):
            self.assertAlmostEqual(actual, expected, delta=abs(expected) * 1e-6, msg=place)
        else:
            self.assertEqual((type(actual), actual), (type(expected), expected), place)

    def edit(self, original: bytes, *arguments: str) -> bytes:
        (self.folder / "in.esp").write_bytes(original)
        self.cli("edit", "in.esp", *arguments, "-o", "out.esp")
        self.assertEqual((self.folder / "in.esp").read_bytes(), original)
        return (self.folder / "out.esp").read_bytes()

    def test_corpus_is_listed_as_expected(self) -> None:
        lines = self.corpus("expected/plugins.jsonl").read_text(encoding="utf-8").splitlines()
        self.assertTrue(lines)
        for expected in map(json.loads, lines):
            path = self.corpus(expected["path"])
            expected["path"] = str(path)
            self.assert_contains(self.cli_json("list", path), [expected], path.name)

    def test_other_games_are_named(self) -> None:
        [line] = self.cli_json("list", self.corpus("unsupported/oblivion.esm"), status=2)
        self.assertIn("a plugin for Oblivion", line["error"])

    def test_corpus_edit_changes_one_byte_a_part(self) -> None:
        for name in ("Project Nevada - Rebalance.esp", "xedit-skyrim.esp", "Blank.esm"):
            original = (self.corpus("plugins") / name).read_bytes()
            expected = bytearray(original)
            for offset in bpnd_offsets(original):
                expected[offset + 4] |= 0x40
            self.assertNotEqual(expected, original)
            self.assertEqual(self.edit(original, "--set", "absolute_chance=true"), expected, name)

    def test_name_from_another_game_matches_nothing(self) -> None:
        (self.folder / "a.esp").write_bytes(plugin("skyrim", parts()))
        for name, status in (("Head", 0), ("Head 1", 1), ("Hed", 2)):
            self.cli("edit", "a.esp", "--where", f"part_type={name}", "--set", "limb_scale=2",
                     "--dry-run", status=status)

    def test_list_in_each_game(self) -> None:
        for game, (_, _, master) in GAMES.items():
            (self.folder / "a.esp").write_bytes(plugin(game, parts()))
            [line] = self.cli_json("list", "a.esp")
            self.assert_contains(line, {"game": game, "masters": [master.decode()], "records": [
                {"form_id": "0000001D", "editor_id": None, "parts": [
                    {"name": "Head", "damage_multiplier": 1.0,
                     "part_type_name": "Head" if "skyrim" in game else "Head 1"},
                    {"name": None, "damage_multiplier": None, "actor_value_name": "None"}]}]}, game)

    def test_edit_in_each_game(self) -> None:
        for game in GAMES:
            name = "Große Tête".encode("utf-8" if game == "skyrimse" else "cp1252")
            edited = self.edit(plugin(game, parts()), "--where", "name=head",
                               "--set", "damage_multiplier=2,5", "--set", "name=Große Tête")
            self.assertEqual(edited, plugin(game, parts(name, 2.5)), game)

    def test_compressed_record(self) -> None:
        original = plugin("falloutnv", parts(), COMPRESSED)
        self.assertEqual(self.edit(original, "--where", "part=0", "--set", "name=Head"), original)

        edited = self.edit(original, "--where", "part=0", "--set", "name=Skull")
        start = edited.rindex(b"BPTD", 0, original.index(b"BPTN"))
        size, flags = struct.unpack_from("<II", edited, start + 4)
        self.assertEqual(flags, COMPRESSED)
        self.assertEqual(zlib.decompress(edited[start + 28:start + 24 + size]), parts(b"Skull"))
        self.assertEqual(edited[start + 24 + size:], original[original.rindex(b"GRUP"):])

    def test_in_place_keeps_the_time(self) -> None:
        path = self.folder / "a.esp"
        path.write_bytes(plugin("fallout3", parts()))
        os.utime(path, (1_300_000_000, 1_300_000_000))
        self.cli("edit", path, "--where", "node=Neck", "--set", "name=Skull", "--in-place")
        self.assertEqual(path.read_bytes(), plugin("fallout3", parts(b"Skull")))
        self.assertEqual(path.stat().st_mtime, 1_300_000_000)

    def test_editor_id_of_another_record_is_refused(self) -> None:
        *_, path = self.samples()
        before = path.read_bytes()
        dummy = ("--where", "editor_id=*Dummy")
        for terms in ((*dummy, "--set", "editor_id=samplebodypartdata"), ("--set", "editor_id=A")):
            result = self.cli("edit", path, *terms, "--in-place", status=2)
            self.assertIn("record 01000800 already has", result.stderr)
            self.assertEqual(path.read_bytes(), before)
        self.assertEqual(self.edit(before, *dummy, "--set", "editor_id=SAMPLETRAININGDUMMY"),
                         before.replace(b"SampleTrainingDummy", b"SAMPLETRAININGDUMMY"))

    def test_records_that_already_share_an_editor_id_can_be_edited(self) -> None:
        *_, path = self.samples()
        twins = self.edit(path.read_bytes(), "--where", "editor_id=*Dummy",
                          "--set", "editor_id=SampleBodyPartDatX").replace(b"DatX", b"Data")
        self.assertNotEqual(self.edit(twins, "--set", "model=a.nif"), twins)

    def test_nothing_is_written_when_refused_or_unmatched(self) -> None:
        (self.folder / "a.esp").write_bytes(plugin("falloutnv", parts()))
        for status, term in ((2, "health_percent=256"), (2, "name=Голова"), (1, "name=Leg")):
            self.cli("edit", "a.esp", "--where", "name=Arm", "--set", term, "-o", "b.esp",
                     status=status)
            self.assertFalse((self.folder / "b.esp").exists())


if __name__ == "__main__":
    harness.main()
