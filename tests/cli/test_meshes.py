"""`list` and `edit` on meshes."""

import json
import os
import shutil
import struct
from pathlib import Path
from typing import Any

import harness


def differences(before: bytes, after: bytes) -> dict[int, int]:
    assert len(before) == len(after)
    return {i: new for i, (old, new) in enumerate(zip(before, after)) if old != new}


class Corpus(harness.TestCase):
    def test_list_agrees_with_other_readers(self) -> None:
        lines = self.corpus("expected/meshes.jsonl").read_text(encoding="utf-8").splitlines()
        expected = [json.loads(line) for line in lines]
        listed = self.cli_json("list", *(self.corpus(entry["path"]) for entry in expected))
        self.assertEqual(len(listed), len(expected))
        for want, have in zip(expected, listed):
            path, filters = want.pop("path"), want.pop("filters")
            self.assertEqual({key: have[key] for key in want}, want, path)
            self.assertEqual(len(have["filters"]), len(filters), path)
            for one, other in zip(filters, have["filters"]):
                self.assertEqual({key: other[key] for key in one}, one, path)

    def test_other_games_are_named(self) -> None:
        for name, game in (("morrowind_mossyrock.nif", "Morrowind"),
                           ("oblivion.esm", "for Oblivion")):
            path = self.corpus("unsupported") / name
            [line] = self.cli_json("list", path, status=2)
            self.assertEqual(line["path"], str(path))
            self.assertIn(game, line["error"])

    def test_edit_touches_one_bit_of_each_filter(self) -> None:
        source = self.corpus("meshes")
        self.cli("edit", source, "--set", "no_collision=yes", "-o", "out")
        for entry in self.cli_json("list", source):
            original = Path(entry["path"])
            output = self.folder / "out" / original.relative_to(source)
            sites = [site for site in entry["filters"] if site["slot"] != "shape"]
            self.assertEqual(output.exists(), bool(sites), original)
            if sites:
                before = original.read_bytes()
                self.assertEqual(differences(before, output.read_bytes()),
                                 {site["offset"] + 1: before[site["offset"] + 1] | 0x40
                                  for site in sites if not site["no_collision"]}, original)


class Samples(harness.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.scene, self.skeleton, self.plugin = self.samples()

    def filters(self, path: harness.Argument, **where: Any) -> list[Any]:
        return [site for site in self.cli_json("list", path)[0]["filters"]
                if where.items() <= site.items()]

    def put_steps_on_their_own_layer(self) -> None:
        self.cli("edit", self.scene, "--where", "slot=shape", "--where", "material=Stone Stairs",
                 "--set", "layer=Stairs", "--in-place")

    def test_layer_change_takes_shapes_on_the_old_layer_along(self) -> None:
        self.put_steps_on_their_own_layer()
        self.cli("edit", self.scene, "--where", "node=terr*", "--set", "layer=Props", "-o", "b.nif")
        self.assertEqual([(site["slot"], site["layer"])
                          for site in self.filters("b.nif", node="Terrace")],
                         [("shape", 10), ("shape", 19), ("body", 10), ("copy", 10)])
        self.assertEqual(len(differences(self.scene.read_bytes(),
                                         (self.folder / "b.nif").read_bytes())), 3)

    def test_single_shape_filter(self) -> None:
        self.put_steps_on_their_own_layer()
        [stairs] = self.filters(self.scene, layer=19)
        before = self.scene.read_bytes()
        self.cli("edit", self.scene, "--where", "slot=shape", "--where", " Layer =stairs",
                 "--set", "layer=200", "--in-place")
        self.assertEqual(differences(before, self.scene.read_bytes()), {stairs["offset"]: 200})

    def test_no_match_writes_nothing(self) -> None:
        self.cli("edit", self.scene, "--where", "node=Nobody", "--set", "layer=1", "-o", "b.nif",
                 status=1)
        self.assertFalse((self.folder / "b.nif").exists())

    def test_no_change_gives_identical_bytes(self) -> None:
        self.cli("edit", self.skeleton, "--set", "layer=8", "-o", "b.nif")
        self.assertEqual((self.folder / "b.nif").read_bytes(), self.skeleton.read_bytes())

    def test_dry_run_writes_nothing(self) -> None:
        before = self.scene.read_bytes()
        result = self.cli("edit", self.scene, "--set", "layer=4", "--dry-run")
        self.assertIn("would change", result.stdout)
        self.assertEqual(self.scene.read_bytes(), before)

    def test_refusals(self) -> None:
        before = self.scene.read_bytes()
        for value, message in [("layer=256", "out of range"), ("part=32", "out of range"),
                               ("layer=Clutr", "“Clutter”"), ("layr=1", "“layer”"),
                               ("link=maybe", "neither"), ("node=x", "cannot be set"),
                               ("layer", "FIELD=VALUE"), ("limb_scale=1", "belong to plugins")]:
            result = self.cli("edit", self.scene, "--set", "group=5" if "limb" not in value
                              else value, "--set", value, "--in-place", status=2)
            self.assertIn(message, result.stderr)
        self.cli("edit", self.scene, "--set", "layer=1", status=2)
        self.cli("edit", self.scene, "--set", "layer=1", "--in-place", "--dry-run", status=2)
        self.assertEqual(self.scene.read_bytes(), before)

    def test_game_chooses_the_names(self) -> None:
        self.cli("edit", self.skeleton, "--set", "layer=Stairs", "--in-place", status=2)
        self.cli("edit", self.skeleton, "--set", "layer=Stairs", "--game", "oblivion", "--in-place")
        self.assertEqual({site["layer_name"] for site in self.filters(self.skeleton)},
                         {"DebrisSmall"})

    def test_folder_in_any_case_depth_and_locale(self) -> None:
        deep = self.folder / "mod" / "Меши" / "a é"
        deep.mkdir(parents=True)
        shutil.copy(self.scene, deep / "B.NIF")
        shutil.copy(self.plugin, deep / "c.ESP.ghost")
        (deep / "a.nif").write_bytes(self.scene.read_bytes()[:900])
        (deep / "notes.txt").write_text("not a mesh")
        os.symlink(self.folder / "mod", deep / "loop")
        self.environment["LC_ALL"] = "C"

        lines = self.cli_json("list", "mod", status=2)
        self.assertEqual([(line["path"], line.get("kind")) for line in lines],
                         [("mod/Меши/a é/B.NIF", "mesh"), ("mod/Меши/a é/a.nif", None),
                          ("mod/Меши/a é/c.ESP.ghost", "plugin")])
        self.assertRegex(lines[1]["error"], r"block \d+ \(\w+\), offset \d+: cut short")

        self.cli("edit", "mod", "--set", "group=7", "-o", "out", status=2)
        self.assertEqual([path.name for path in (self.folder / "out/Меши/a é").iterdir()],
                         ["B.NIF"])

    def test_a_file_is_told_by_its_content(self) -> None:
        self.write("mod/a.esp", self.scene.read_bytes())
        self.write("mod/b.nif", self.plugin.read_bytes())
        self.write("mod/c.nif", b"")
        self.write("mod/d.nif", b"text", size=1 << 31)
        mesh, plugin, empty, large = self.cli_json("list", "mod//", status=2)
        self.assertEqual(mesh["path"], "mod/a.esp")
        self.assertEqual(mesh["filters"], self.filters(self.scene))
        self.assertEqual(plugin["records"], self.cli_json("list", self.plugin)[0]["records"])
        self.assertIn("the file is empty", empty["error"])
        self.assertIn("not a mesh, plugin or archive", large["error"])

    def test_two_inputs_never_share_an_output(self) -> None:
        (self.folder / "other").mkdir()
        shutil.copy(self.skeleton, self.folder / "other" / self.scene.name)
        result = self.cli("edit", self.scene, "other", "--set", "group=1", "-o", "out", status=2)
        self.assertIn("already", result.stderr)
        self.assertEqual(self.cli_json("list", "out")[0]["game"], "oblivion")

    def test_output_never_replaces_another_input(self) -> None:
        inner = self.folder / "mod/sub/a.nif"
        inner.parent.mkdir(parents=True)
        (self.folder / "sample-scene.nif").rename(self.folder / "mod/a.nif")
        before = (self.folder / "sample-skeleton.nif").rename(inner).read_bytes()
        result = self.cli("edit", "mod", inner, "--set", "link=true", "-o", inner.parent, status=2)
        self.assertIn("is itself an input", result.stderr)
        self.assertEqual(len(inner.read_bytes()), len(before))
        before = inner.read_bytes()
        self.cli("edit", "mod", "--set", "scaled=true", "-o", "mod")
        self.assertNotEqual(inner.read_bytes(), before)

    def test_a_piece_that_inherits_starts_from_its_body(self) -> None:
        def get_pieces() -> list[int]:
            return [struct.unpack_from("<I", self.scene.read_bytes(), each["offset"])[0]
                    for each in self.cli_json("list", self.scene)[0]["filters"]
                    if each["node"] == "Tree" and each["slot"] == "shape"]

        piece = ["--where", "node=Tree", "--where", "slot=shape", "--where", "index=0"]
        self.cli("edit", self.scene, *piece, "--set", "layer=Trees", "--in-place")
        self.assertEqual(get_pieces(), [0, 0])
        self.cli("edit", self.scene, *piece, "--set", "no_collision=true", "--in-place")
        self.assertEqual(get_pieces(), [0x4009, 0])

    def test_oblivions_last_layers_are_null_and_unknown(self) -> None:
        for layer in (57, 58, 255):
            self.assertEqual(self.cli_json("decode", str(layer))[0]["layer_name"], "Null")
        self.assertIsNone(self.cli_json("decode", "58", "--game", "skyrim")[0]["layer_name"])
        self.cli("edit", self.scene, "--where", "node=Rock", "--set", "layer=58", "--in-place")
        self.assertIn("[unknown-layer]", self.cli("check", self.scene, status=1).stdout)

    def test_text_listing(self) -> None:
        self.assertRegex(self.cli("list", self.scene).stdout,
                         r"Dummy Head +Sphere +8 Biped +1 Head +0x0108 +Cloth\n")


class Calculator(harness.TestCase):
    def test_decode(self) -> None:
        [fields] = self.cli_json("decode", "0x0005830A")
        self.assertEqual(fields, {"layer": 10, "link": True, "no_collision": False, "scaled": False,
                                  "part": 3, "group": 5, "layer_name": "Props", "part_name": None})
        self.assertRegex(self.cli("decode", "264").stdout, r"(?s)8 Biped +green.*1 Head")
        self.assertIn("StairHelper", self.cli("decode", "31", "--game", "skyrim").stdout)
        for bad in ("0x100000000", "Biped", ""):
            self.cli("decode", bad, status=2)

    def test_encode(self) -> None:
        self.assertEqual(self.cli("encode", "--set", "layer=biped", "--set", "part=head").stdout,
                         "0x0108\n")
        self.assertEqual(self.cli("encode", "--set", "group=2", "--set", "scaled=1").stdout,
                         "0x00022000\n")
        self.cli("encode", "--set", "layer=1", "--game", "morrowind", status=2)

    def test_usage(self) -> None:
        self.assertIn("“list”", self.cli("lsit", status=2).stderr)
        self.cli(status=2)
        self.cli("list", status=2)
        self.cli("list", "--nonsense", ".", status=2)
        self.assertIn("missing.nif", self.cli("list", "missing.nif", status=2).stderr)


harness.main()
