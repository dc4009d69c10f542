"""Files past the limits in docs/contributing/formats.md, under a cap on memory and time."""

import math
import os
import struct
import zlib

import bsa
import capped
import esp
import harness
import nif
from capped import MIB

PRESET = ("--preset", "clutter", "--set", "mass=2", "-o", "out.nif")


class Meshes(capped.TestCase):
    def test_size_blocks_and_links(self) -> None:
        self.write("a.nif", nif.header(1, [b"NiNode"]), 512 * MIB + 1)
        self.assert_refused("limit of 512 MiB", "list", "a.nif")
        self.write("a.nif", nif.header(1000001, [b"NiNode"]), 3 * MIB)
        self.assert_refused("limit of 1000000", "list", "a.nif")
        mesh = nif.Mesh()
        shape = mesh.shapes([mesh.box()] * 1000)
        for _ in range(501):
            mesh.body(shape)
        self.assert_refused("limit of 1000000", "check", self.write("a.nif", mesh.build()))

    def test_what_can_be_listed_but_not_edited(self) -> None:
        for reason, count, name in (("128 MiB", 1, b"x" * (128 * MIB)), ("100000", 100001, b"")):
            mesh = nif.Mesh()
            box = mesh.box()
            mesh.node(name, [mesh.body(box) for _ in range(count)])
            self.cli("check", self.write("a.nif", mesh.build()))
            self.assert_refused(reason, "edit", "a.nif", "--set", "group=1", "--in-place")

    def assert_left_out(self, mesh: nif.Mesh, reason: str) -> None:
        """The bodies move and lack an inertia, so that `check` measures their shapes too."""
        self.write("a.nif", mesh.build())
        self.assertIn("Clutter", self.cli("list", "a.nif").stdout)
        self.assertIn("moving-without-inertia", self.cli("check", "a.nif", status=1).stdout)
        self.assertIn(reason, self.cli("shapes", "a.nif", "-o", "a.obj").stderr)
        self.assertNotRegex((self.folder / "a.obj").read_bytes()[:MIB], rb"\nv .*(nan|inf)")
        self.assert_refused(reason, "edit", "a.nif", *PRESET)
        self.assertFalse((self.folder / "out.nif").exists())

    def test_shapes_in_a_cycle(self) -> None:
        mesh = nif.Mesh()
        mesh.shapes([1, 1])
        mesh.body(mesh.shapes([0, 1]), moving=True)
        self.assert_left_out(mesh, "holds itself")

    def test_shapes_nested_deeply(self) -> None:
        mesh = nif.Mesh()
        shape = mesh.box()
        for _ in range(50000):
            shape = mesh.shapes([shape])
        mesh.body(shape, moving=True)
        self.assert_left_out(mesh, "nested too deeply")

    def test_many_bodies_on_heavily_shared_shapes(self) -> None:
        mesh = nif.Mesh()
        shape = mesh.box()
        for _ in range(30):
            shape = mesh.shapes([shape] * 3)
        for _ in range(1000):
            mesh.body(shape, moving=True)
        self.assert_left_out(mesh, "more geometry")

    def test_coordinates_that_are_no_numbers(self) -> None:
        for value in (math.nan, math.inf, 3e38):
            for hull in (False, True):
                mesh = nif.Mesh()
                points = [(0., 0., 0.), (1., 0., 0.), (0., 1., 0.), (0., 0., value)]
                mesh.body(mesh.hull(points) if hull else mesh.box(value), moving=True)
                self.assert_left_out(mesh, "not numbers")

    def test_nodes_that_are_deep_shared_and_in_a_cycle(self) -> None:
        mesh = nif.Mesh()
        node = mesh.body(mesh.box())
        root = node + 50000
        while node < root:
            node = mesh.node(b"", [node, node, node + 1, root])
        self.write("a.nif", mesh.build())
        self.assertIn("Static", self.cli("list", "a.nif").stdout)
        self.cli("check", "a.nif", status=None)
        self.cli("shapes", "a.nif", "-o", "a.obj")
        self.assertEqual((self.folder / "a.obj").read_text().count("\nf "), 12)
        self.cli("edit", "a.nif", *PRESET)

    def test_a_long_name_is_cut_and_pads_no_other_row(self) -> None:
        mesh = nif.Mesh()
        mesh.body(mesh.shapes([mesh.box()]), b"x" * 5000)
        *_, body, shape = self.cli("list", self.write("a.nif", mesh.build())).stdout.splitlines()
        self.assertIn(" " + "x" * 1024 + " ", body)
        self.assertLess(len(shape), 200)


def packed(signature: bytes, data: bytes, claimed: int = 0) -> bytes:
    return esp.record(signature, 0x800, struct.pack("<I", claimed or len(data))
                      + zlib.compress(data), 0x40000)


def filler(size: int) -> bytes:
    """A subrecord that takes `size` bytes."""
    return esp.subrecord(b"XXXX", struct.pack("<I", size - 16)) + b"NAM5\0\0" + bytes(size - 16)


class Plugins(capped.TestCase):
    def test_header_and_records(self) -> None:
        start = esp.plugin([])
        for reason, data, size in (
                ("64 MiB", b"TES4" + struct.pack("<I", 65 * MIB) + start[8:], 66 * MIB),
                ("64 MiB", start + esp.group_header(b"BPTD", 65 * MIB), 66 * MIB),
                ("64 MiB", esp.plugin([], *[packed(b"BPTD", filler(4 * MIB))] * 500), 0),
                ("4 MiB", esp.plugin([], packed(b"BPTD", filler(4 * MIB + 1))), 0),
                ("damaged", esp.plugin([], packed(b"BPTD", bytes(20 * MIB), claimed=100)), 0),
                ("16384", esp.plugin([], esp.bptd(esp.subrecord(b"NAM5", b"") * 16385)), 0)):
            self.assert_refused(reason, "list", self.write("a.esp", data, size))

    def test_counts(self) -> None:
        for reason, record, count in (
                ("limit of 160000", esp.bptd(esp.subrecord(b"BPTN", b"") * 15999), 11),
                ("limit of 160000", esp.record(b"BPTD", 1, b""), 160001),
                ("limit of 1300000", esp.bptd(esp.subrecord(b"XYZW", b"") * 16000), 82)):
            self.write("a.esp", esp.plugin([]) + esp.group(b"BPTD", record * count))
            self.assert_refused(reason, "edit", "a.esp", "--set", "name=x", "--in-place")

    def test_the_most_that_may_be_edited(self) -> None:
        """Case C8."""
        for records, parts in ((1, 2300), (10000, 15)):
            self.write("a.esp", esp.many(records, parts))
            self.cli("edit", "a.esp", "--set", "damage_multiplier=2", "-o", "b.esp")
            self.assertEqual((self.folder / "b.esp").read_bytes().count(b"BPND\x54\0\0\0\0\x40"),
                             records * parts)
        self.assert_refused("limit of 64 MiB", "edit", "a.esp", "--set", "name=" + "x" * 60000,
                            "--dry-run")
        self.assert_refused("together with", "override", "a.esp", "b.esp", "-o", "c.esp")

    def test_a_long_name_is_not_repeated_whole(self) -> None:
        self.write("a.esp", esp.plugin([], esp.record(
            b"BPTD", 0x800, esp.text(b"EDID", "é" * 60000) + esp.part() * 100)))
        for command in (("check", "a.esp"), ("edit", "a.esp", "--set", "node=x", "--dry-run")):
            output = self.cli(*command, status=None).stdout
            self.assertIn(" " + "é" * 100 + ", Head", output)
            self.assertNotIn("é" * 101, output)

    def check_against(self, masters: list[str], index: int = 0) -> str:
        part = esp.part(explode_debris=index << 24 | 0x800)
        self.write("a.esp", esp.plugin(masters, esp.bptd(part)))
        return self.cli("check", "a.esp", status=None).stdout

    def test_the_forms_of_a_master(self) -> None:
        self.write("M.esm", esp.plugin([]) + esp.group_header(b"DEBR", 65 * MIB),
                   len(esp.plugin([])) + 24 + 65 * MIB)
        self.assertIn("64 MiB", self.check_against(["M.esm"]))
        self.write("M.esm", esp.plugin([], *[packed(b"DEBR", filler(4 * MIB))] * 5000))
        self.assertIn("64 MiB", self.check_against(["M.esm"]))

    def test_one_master_many_times(self) -> None:
        self.write("M.esm", esp.plugin(["M.esm", "a.esp"], *[packed(b"BPTD", filler(4 * MIB))] * 8))
        self.assertIn("twice", self.check_against(["./" * i + "M.esm" for i in range(300)], 1))

    def test_string_tables(self) -> None:
        parts = [esp.part(struct.pack("<I", 7))] * 2000
        self.write("a.esp", esp.plugin(["Skyrim.esm"], *[esp.bptd(*parts)] * 5,
                                       flags=esp.LOCALIZED))
        for count, size, name in ((1000000, 0, "x" * 4096), (1000001, 0, None),
                                  (1, 64 * MIB + 1, None)):
            self.write("strings/a_english.strings", struct.pack("<II", count, 5000)
                       + bytes(8 * (count - 1)) + struct.pack("<II", 7, 0) + b"x" * 5000, size)
            [listing] = self.cli_json("list", "a.esp")
            self.assertEqual(listing["records"][-1]["parts"][-1]["name"], name)

    def test_json(self) -> None:
        self.write("a.esp", esp.plugin([], esp.bptd()))
        for reason, data, size in (("32 M", b"{", 4096 * MIB), ("16 deep", b"[" * MIB, 0),
                                   ("2000000 values", b"[" + b"0," * 2000001 + b"0]", 0)):
            self.assert_refused(reason, "apply", "a.esp", self.write("a.json", data, size),
                                "--dry-run")


def shared_archive(count: int, data: bytes, size: int, version: int = 104, flags: int = 0,
                   folder: bytes = b"m") -> bytes:
    """`count` members, each of which is the `size` bytes that start with `data`."""
    names = b"".join(b"%x.nif\0" % i for i in range(count))
    out = (b"BSA\0" + struct.pack("<8I", version, 36, bsa.NAMES_PRESENT | flags, 1, count,
                                  len(folder) + 1, len(names), 0)
           + struct.pack("<QI", 0, count) + bytes(12 if version == 105 else 4)
           + bytes([len(folder) + 1]) + folder + b"\0")
    offset = len(out) + 16 * count + len(names)
    return out + struct.pack("<QII", 0, size, offset) * count + names + data


def lz4_zeros(blocks: int) -> bytes:
    """Each block is a zero, a match of 65,304 bytes and the five literals that must end it."""
    block = b"\x1f\0\1\0" + b"\xff" * 256 + b"\x05\x50" + bytes(5)
    return bsa.lz4_frame(b"")[:-4] + (struct.pack("<I", len(block)) + block) * blocks + bytes(4)


class Archives(capped.TestCase):
    def test_the_directory(self) -> None:
        for reason, files, names in (("limit of 1000000", 1000001, 0), ("128 MiB", 1, 129 * MIB)):
            start = b"BSA\0" + struct.pack("<8I", 104, 36, 3, 1, files, 1, names, 0)
            self.assert_refused(reason, "list", self.write("a.bsa", start, 200 * MIB))
        self.write("a.bsa", shared_archive(300000, b"", 0, folder=b"\x80" * 254))
        self.assert_refused("128 MiB", "list", "a.bsa")

    def test_a_huge_member(self) -> None:
        self.write("a.bsa", shared_archive(1, b"", 512 * MIB + 1), 513 * MIB)
        self.assert_refused("512 MiB", "list", "a.bsa")

    def test_compression_bombs(self) -> None:
        for version, stream, size in ((104, zlib.compress(bytes(20 * MIB)), 20 * MIB),
                                      (105, lz4_zeros(300), 300 * 65310)):
            for reason, claimed in (("512 MiB", 0xFFFFFFFF), ("damaged", 512 * MIB),
                                    ("damaged", 100), ("not a mesh", size)):
                data = struct.pack("<I", claimed) + stream
                self.write("a.bsa", shared_archive(1, data, len(data), version, bsa.COMPRESSED))
                self.assert_refused(reason, "list", "a.bsa")

    def test_members_that_share_one_range(self) -> None:
        self.write("a.bsa", shared_archive(50000, b"", 400 * MIB), 410 * MIB)
        self.assert_refused("share their data", "list", "a.bsa")
        scene = self.samples()[0].read_bytes()
        self.write("a.bsa", shared_archive(100, scene, len(scene)))
        self.assertEqual(len(self.cli_json("list", "a.bsa")), 100)

    def test_names_that_lead_out_of_the_folder(self) -> None:
        scene = self.samples()[0].read_bytes()
        bad = ["../a.nif", "m/../../b.nif", f"{self.folder}/c.nif", "C:/d.nif", "C:e.nif",
               ".. /f.nif", "m/NUL.nif", "con/g.nif", "m/Com1 .x.nif", "lpt²/h.nif",
               "m/" * 64 + "i.nif"]
        good = ["m/console.nif", "m/com10.nif"]
        self.write("a.bsa", bsa.build(dict.fromkeys(bad + good, scene)))
        before = set(self.folder.rglob("*.nif"))
        result = self.cli("edit", "a.bsa", "--set", "layer=3", "-o", "x/y/out", status=2)
        self.assertEqual(result.stderr.count("could lead out"), len(bad), result.stderr)
        self.assertEqual(set(self.folder.rglob("*.nif")) - before,
                         {self.folder / "x/y/out" / name for name in good})


class Folders(capped.TestCase):
    def test_depth(self) -> None:
        scene = self.samples()[0].read_bytes()
        deepest = self.write("mod/" + "d/" * 63 + "a.nif", scene)
        self.write("mod/" + "d/" * 64 + "a.nif", scene)
        found, refused = self.cli_json("list", "mod", status=2)
        self.assertEqual((self.folder / found["path"], found["kind"]), (deepest, "mesh"))
        self.assertIn("limit of 63", refused["error"])

    def test_loops_pipes_and_devices(self) -> None:
        self.write("mod/z.nif", self.samples()[0].read_bytes())
        os.mkfifo(self.folder / "mod/pipe.nif")
        for name, target in (("again", "."), ("self.nif", "self.nif"), ("null.esp", os.devnull)):
            (self.folder / "mod" / name).symlink_to(target)
        device, pipe, loop, mesh = self.cli_json("list", "mod", status=2)
        for each in (device, pipe):
            self.assertIn("a pipe or a device", each["error"])
        self.assertIn("cannot open", loop["error"])
        self.assertEqual(mesh["kind"], "mesh")

    def test_a_skeleton_is_sought_through_loops_in_either_case(self) -> None:
        for name in "aA":
            (self.folder / name).symlink_to(".")
        self.write("x.esp", esp.plugin([], esp.bptd(esp.part(), model="a\\" * 35 + "s.nif")))
        self.assertIn("s.nif", self.cli("check", "x.esp", status=None).stdout)


if __name__ == "__main__":
    harness.main()
