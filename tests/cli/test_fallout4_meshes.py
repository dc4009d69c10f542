"""Fallout 4's meshes and archives."""

import json
import struct
from pathlib import Path
from typing import Any

import bsa
import esp
import fo4
import harness
import nif
import setups
from fo4 import Body, Box, Capsule, Compound, Sphere, Triangles

Bounds = dict[int, list[tuple[float, float]]]


def differences(before: bytes, after: bytes) -> list[int]:
    assert len(before) == len(after)
    return [at for at, (old, new) in enumerate(zip(before, after)) if old != new]


def layer_record(index: int, name: str) -> bytes:
    return esp.record(b"COLL", 0x800 + index, esp.text(b"EDID", name) + esp.link(b"BNAM", index))


class Case(harness.TestCase):
    def filters(self, path: harness.Argument) -> list[Any]:
        return list(self.cli_json("list", path)[0]["filters"])

    def bounds(self, path: harness.Argument) -> Bounds:
        """Of each body that is drawn, the least and the most along each axis."""
        self.cli("shapes", path, "-o", "out.obj")
        points: dict[int, list[list[float]]] = {}
        for line in (self.folder / "out.obj").read_text().splitlines():
            if line.startswith("o body_"):
                body = int(line[len("o body_"):])
            elif line.startswith("v "):
                points.setdefault(body, []).append([float(word) for word in line.split()[1:]])
        return {body: [(min(axis), max(axis)) for axis in zip(*own)] for body,
                own in points.items()}

    def refusal(self, path: Path, *arguments: harness.Argument) -> str:
        before = path.read_bytes()
        message = self.cli("edit", path, *arguments, "--in-place", status=2).stderr
        self.assertEqual(path.read_bytes(), before)
        return message


class Corpus(Case):
    def expected(self, name: str) -> list[Any]:
        return harness.parse_lines(self.corpus(f"expected/fallout4/{name}.jsonl").read_text())

    def test_filters_are_listed_as_expected(self) -> None:
        for mesh in self.expected("meshes"):
            listed, = self.cli_json("list", self.corpus(mesh["path"]))
            wanted = mesh.get("filters", [])
            self.assertEqual((listed["game"], len(listed["filters"])), ("fallout4", len(wanted)))
            for own, other in zip(listed["filters"], wanted):
                self.assertEqual({key: own[key] for key in other}, other, mesh["path"])

    def test_shapes_lie_within_two_percent_of_their_bounds(self) -> None:
        for mesh in filter(lambda each: each.get("bounds"), self.expected("meshes")):
            drawn = self.bounds(self.corpus(mesh["path"]))
            self.assertEqual(len(drawn), len(mesh["bounds"]))
            for body in mesh["bounds"]:
                for own, low, high in zip(drawn[body["body"]], body["min"], body["max"]):
                    margin = max(0.02 * (high - low), 0.011)  # The answers have two decimals.
                    self.assertAlmostEqual(own[0], low, delta=margin, msg=mesh["path"])
                    self.assertAlmostEqual(own[1], high, delta=margin, msg=mesh["path"])

    def test_a_layer_edit_changes_only_that_bodys_filters(self) -> None:
        for mesh in self.expected("meshes"):
            path, filters = self.corpus(mesh["path"]), mesh.get("filters", [])
            for body in sorted({each["body"] for each in filters})[-3:]:
                self.cli("edit", path, "--where", f"body={body}", "--set", "layer=200", "-o",
                         "a.nif")
                self.assertEqual(
                    differences(path.read_bytes(), (self.folder / "a.nif").read_bytes()),
                    sorted(each["offset"] for each in filters if each["body"] == body))

    def test_every_mesh_saves_byte_for_byte(self) -> None:
        for mesh in self.expected("meshes"):
            path = self.corpus(mesh["path"])
            self.write("a.json", self.cli("list", path, "--json").stdout.encode())
            self.cli("apply", path, "a.json", "-o", "a.nif")
            self.assertEqual((self.folder / "a.nif").read_bytes(), path.read_bytes())

    def test_real_meshes_get_no_warning(self) -> None:
        meshes = [self.corpus(mesh["path"]) for mesh in self.expected("meshes")]
        found = {(Path(line["path"]).name, each["rule"], each["severity"])
                 for line in self.cli_json("check", *meshes,
                                           self.corpus("fallout4/gnrl_v1_meshes.ba2"))
                 for each in line["findings"]}
        self.assertEqual(found, {("Prewar_Ball01_for_Elric.nif", "unconverted-body", "note")})

    def test_limbs_are_numbered_from_their_bones(self) -> None:
        path = self.corpus("fallout4/skeleton-human.nif")
        self.cli("edit", path, "--set", "part=0", "-o", "a.nif")
        self.cli("check", "a.nif", "--fix", "ragdoll-without-parts", "--in-place")
        self.assertEqual((self.folder / "a.nif").read_bytes(), path.read_bytes())

    def test_an_unconverted_body_is_named_and_left_alone(self) -> None:
        path = self.corpus("fallout4/Prewar_Ball01_for_Elric.nif")
        self.assertIn("1 body is stored as in the earlier games", self.cli("list", path).stdout)
        self.assertEqual(self.cli_json("list", path)[0]["shapes"], [])
        self.cli("edit", path, "--set", "layer=1", "-o", "a.nif", status=1)
        self.assertFalse((self.folder / "a.nif").exists())


class Packfiles(Case):
    def test_each_class_is_drawn_where_it_belongs(self) -> None:
        shapes: list[fo4.Shape] = [
            Sphere(0.5, (1, 0, 0)), Capsule((0, 0, 0), (0, 0, 2), 0.25), Box(1), Triangles([1, 1]),
            Compound([Box(1), Compound([Box(1), Box(2)])])]
        path = self.write("a.nif", fo4.mesh([Body("N", shape, 1) for shape in shapes]))
        self.assertEqual(
            [[(round(low / fo4.UNIT, 2), round(high / fo4.UNIT, 2)) for low, high in axes]
             for axes in self.bounds(path).values()],
            [[(0.5, 1.5), (-0.5, 0.5), (-0.5, 0.5)], [(-0.25, 0.25), (-0.25, 0.25), (-0.25, 2.25)],
             [(-1, 1)] * 3, [(0, 1), (0, 1), (0, 2)], [(-1, 22), (-2, 2), (-2, 2)]])

    def test_what_is_not_known_is_listed_as_not_drawn(self) -> None:
        path = self.write("a.nif", fo4.mesh([
            Body("A", Compound(["hknpHeightFieldShape", Box(1)]), 1),
            Body("B", Compound([Triangles([3])], scale=2), 1),
            Body("C", Triangles([1], bytes([0, 1, 2, 3, 4, 4, 4, 4])), 1),
            Body("D", Triangles([1], bytes([0, 1, 2, 3, 0, 1, 9, 9])), 1), Body("E", None, 1)]))
        said = self.cli("shapes", path, "-o", "out.obj").stderr
        for reason in ("hknpHeightFieldShape: this kind of shape cannot be drawn", "scales it",
                       "faces are of an unknown kind", "1 triangle uses a vertex", "is missing"):
            self.assertIn(reason, said)
        self.assertEqual(list(self.bounds(path)), [4, 8, 10])
        self.assertEqual([each["layer"] for each in self.filters(path) if each["node"] == "B"],
                         [1, 3])

    def test_physics_are_shown(self) -> None:
        path = self.write("a.nif", fo4.mesh([Body("A", Box(1), 4, 18), Body("B", Box(1), 2, 0),
                                             Body("C", Box(1), 1)]))
        keys = "mass", "motion", "friction", "restitution", "linear_damping", "quality"
        self.assertEqual([[each.get(key) for key in keys] for each in self.filters(path)],
                         [[18, 1, 0.5, 0.25, 0.125, None], [0, 6, 0.5, 0.25, None, None],
                          [0, 7, 0.5, 0.25, None, None]])
        self.assertEqual([each["node"] for each in self.cli_json(
            "list", path, "--where", "motion=animated")[0]["filters"]], ["B"])

    def test_pieces_follow_their_body_unless_they_differ(self) -> None:
        path = self.write("a.nif", fo4.mesh([Body("A", Compound([Triangles([1, 31, 1])]), 1),
                                             Body("B", Triangles([1]), 1)]))
        self.cli("edit", path, "--where", "node=A", "--set", "layer=Transparent", "--in-place")
        self.assertEqual([(each["slot"], each["index"], each["layer"])
                          for each in self.filters(path)],
                         [("body", 0, 3), ("shape", 0, 3), ("shape", 1, 31), ("shape", 2, 3),
                          ("body", 1, 1), ("shape", 0, 1)])
        self.cli("edit", path, "--where", "node=B", "--where", "slot=shape", "--set", "layer=9",
                 "--in-place")
        self.cli("check", path, "--fix", "shape-layer-differs", "--in-place")
        self.assertEqual([each["layer"] for each in self.filters(path)], [3, 3, 3, 3, 1, 1])

    def test_a_shared_triangle_mesh_is_listed_once(self) -> None:
        plate = Triangles([1, 1])
        path = self.write("a.nif", fo4.mesh([Body("A", Compound([plate, plate]), 1),
                                             Body("B", plate, 1)]))
        self.assertEqual([each["node"] for each in self.filters(path)], ["A", "A", "A", "B"])
        self.cli("edit", path, "--where", "node=B", "--set", "layer=3", "--in-place")
        self.assertEqual([each["layer"] for each in self.filters(path)], [1, 3, 3, 3])

    def test_a_fix_tells_a_shared_piece_from_a_bodys_own(self) -> None:
        shared = Triangles([1])
        path = self.write("a.nif", fo4.mesh([Body("A", Compound([Triangles([1]), shared]), 1),
                                             Body("B", Compound([shared, Triangles([9])]), 1)]))
        self.cli("check", path, "--fix", "shape-layer-differs", "--in-place")
        self.assertEqual([each["layer"] for each in self.filters(path)], [1] * 5)

    def test_the_block_that_is_shown_selects_its_body(self) -> None:
        path = self.write("a.nif", fo4.mesh([Body("A", Box(1), 1), Body("B", Box(1), 1)]))
        for terms, nodes in ((["block=6"], ["B"]), (["block!=6"], ["A"]), (["block=2"], ["A", "B"]),
                             (["block=6", "material=Skin"], ["B"])):
            listed, = self.cli_json("list", path, *(f"--where={term}" for term in terms))
            self.assertEqual([each["node"] for each in listed["filters"]], nodes, terms)

    def test_a_count_that_runs_into_other_data_is_refused(self) -> None:
        data = fo4.mesh([Body(name, Triangles([1, 1, 1]), 1) for name in "ABCDE"])
        for count in (3, 5):
            at = data.rindex(struct.pack("<II", count, 1 << 31 | count))
            path = self.write("a.nif", data[:at] + bytes([count + 1]) + data[at + 1:])
            self.assertIn("cut short or damaged", self.refusal(path, "--set", "layer=3"))

    def test_a_body_on_no_node_is_still_listed(self) -> None:
        path = self.write("a.nif", fo4.mesh([Body(None, Triangles([5]), 4), Body("B", Box(1), 1)]))
        self.assertEqual([(each["body"], each["layer"]) for each in self.filters(path)],
                         [(4, 1), (None, 4), (None, 5)])

    def test_a_preset_may_not_change_the_motion(self) -> None:
        path = self.write("a.nif", fo4.mesh([Body("A", Box(1), 4, 2)]))
        before = path.read_bytes()
        for preset in ("static", "animated", "noncollidable", "limb"):
            self.assertIn("would change how the body moves",
                          self.refusal(path, "--set", f"preset={preset}"))
        self.cli("edit", path, "--set", "preset=weapon", "--in-place")
        body, = self.filters(path)
        self.assertEqual((body["layer"], differences(before, path.read_bytes())),
                         (5, [body["offset"]]))

    def test_physics_sizes_and_materials_are_refused_with_the_reason(self) -> None:
        path = self.write("a.nif", fo4.mesh([Body("A", Sphere(1), 4, 2)]))
        for term, reason in (("mass=3", "physics"), ("friction*=2", "physics"),
                             ("motion=7", "physics"),
                             ("inertia=computed", "physics"), ("size*=2", "present size"),
                             ("radius=2", "present size"), ("material=Wood", "materials")):
            self.assertRegex(self.refusal(path, "--set", term),
                             f"Havok packfile.*{reason}|{reason}.*Havok")
        for key, edit in (("filters", {"mass": 5}), ("shapes", {"radius": 2}),
                          ("shapes", {"material": fo4.WOOD})):
            self.write("a.json", json.dumps({key: [edit]}).encode())
            self.assertIn("Havok packfile",
                          self.cli("apply", path, "a.json", "-o", "b.nif", status=2).stderr)

    def test_only_a_filter_is_pasted(self) -> None:
        scene = self.samples()[0]
        path = self.write("a.nif", fo4.mesh([Body("A", Box(1), 1)]))
        block = str(self.filters(scene)[-1]["body"])
        self.assertIn("“Physics” cannot be pasted",
                      self.refusal(path, "--like", scene, "--like-body", block))
        other = self.write("b.nif", fo4.mesh([Body("B", Box(2), 44)]))
        self.assertIn("can give only layer", self.refusal(path, "--like", other))
        self.cli("edit", path, "--like", other, "--like-groups", "layer", "--in-place")
        self.assertEqual(self.filters(path)[0]["layer_name"], "FXCollider")

    def test_the_rules_for_filters_apply(self) -> None:
        path = self.write("a.nif", fo4.mesh([Body("A", Box(1), 1, 2), Body("B", Box(1), 0x4004, 2),
                                             Body("C", Box(1), 57), Body("D", Box(1), 56),
                                             Body("E", Sphere(1, (30, 0, 0)), 1)], visible=True))
        self.assertEqual([(each["body"], each["rule"])
                          for each in self.cli_json("check", path, status=1)[0]["findings"]],
                         [(4, "layer-contradicts-motion"), (6, "moving-without-collision"),
                          (8, "unknown-layer"), (12, "collision-far-from-mesh")])

    def test_an_unknown_header_is_refused(self) -> None:
        data = fo4.mesh([Body("A", Box(1), 1)])
        start = data.index(bytes.fromhex("57E0E057"))
        for offset, part in ((0, "signature"), (0x0C, "version"), (0x2E, "version"),
                             (0x10, "platform"), (0x18, "list of sections"),
                             (0x3E, "list of sections")):
            at = start + offset
            path = self.write("a.nif", data[:at] + bytes([data[at] ^ 4]) + data[at + 1:])
            self.assertIn(f"block 2 (bhkPhysicsSystem): the Havok packfile has an unknown header, "
                          f"whose {part} is", self.refusal(path, "--set", "layer=2"))

    def test_limits(self) -> None:
        loop = Compound()
        loop.shapes.append(loop)
        wide: fo4.Shape = Box(1)
        for _ in range(21):
            wide = Compound([wide, wide])
        crowded = fo4.Packfile()
        crowded.add(0x80, "hknpPhysicsSystemData")
        crowded.tables[0] += bytes(8 * 1000001)
        for data, message in (
                (fo4.mesh([Body("A", loop, 1)]), "deeper than the limit of 32"),
                (fo4.mesh([Body("A", wide, 1)]), "shapes than the limit of 1000000"),
                (fo4.assemble([(b"bhkPhysicsSystem", nif.sized(crowded.finish()))], []),
                 "objects than the limit of 1000000")):
            self.assertIn(message, self.cli("list", self.write("a.nif", data), status=2).stderr)

    def test_later_games_are_refused_by_name(self) -> None:
        for version, message in ((155, "Fallout 76"), (172, "Starfield"), (120, "version 120")):
            path = self.write("a.nif", fo4.mesh([], version=version))
            self.assertIn(message, self.cli("list", path, status=2).stderr)

    def test_a_setups_records_replace_the_inferred_names(self) -> None:
        data = fo4.mesh([Body("A", Box(1), 1), Body("B", Box(1), 50)])
        self.assertIn("names are inferred", self.cli("list", self.write("a.nif", data)).stdout)
        self.assertIn("name is inferred", self.cli("decode", "4", "--game", "fallout4").stdout)
        master = setups.plugin("fallout4", [], layer_record(1, "L_STATIC"),
                               layer_record(49, "L_OTHER"), layer_record(50, "L_CRITTER"),
                               flags=esp.MASTER)
        setups.instance(self.folder / "mo", "fallout4", {"Fallout4.esm": master},
                        {"Mod": {"meshes/a.nif": data}})
        self.assertNotIn("inferred", self.cli("list", "--setup", "mo", "meshes").stdout)
        listed, = self.cli_json("list", "--setup", "mo", "meshes")
        self.assertEqual([each["layer_name"] for each in listed["filters"]],
                         ["L_STATIC", "L_CRITTER"])
        self.assertIn("no layer “NavCut”; its layer 49 is L_OTHER", self.cli(
            "edit", "--setup", "mo", "meshes", "--set", "layer=NavCut", "-o", "out",
            status=2).stderr)
        self.cli("edit", "--setup", "mo", "meshes/a.nif", "--where", "layer=static", "--set",
                 "layer=L_CRITTER", "-o", "out")
        self.assertEqual([each["layer"] for each in self.filters("out/meshes/a.nif")], [50, 50])


class Archives(Case):
    MESH = fo4.mesh([Body("A", Box(1), 1)])

    def test_every_version_is_read_packed_or_not(self) -> None:
        for version in (1, 7, 8):
            for packed in (False, True):
                self.write("a.ba2", fo4.archive({"Meshes\\B.nif": self.MESH, "x.txt": b"x",
                                                 "meshes/a.NIF": self.MESH}, version, packed))
                self.assertEqual([line["path"] for line in self.cli_json("list", "a.ba2")],
                                 ["a.ba2/meshes/a.NIF", "a.ba2/Meshes/B.nif"])
        self.cli("edit", "a.ba2/meshes/b.nif", "--set", "layer=3", "-o", "b.nif")
        self.assertEqual(len(differences(self.MESH, (self.folder / "b.nif").read_bytes())), 1)

    def test_a_texture_archive_is_passed_over(self) -> None:
        self.write("a.ba2", fo4.archive({"a.nif": b"not even read"}, kind=b"DX10"))
        result = self.cli("list", "a.ba2", self.write("b.nif", self.MESH), "--json")
        self.assertEqual((len(result.stdout.splitlines()), result.stderr), (1, ""))

    def test_refusals_name_their_cause(self) -> None:
        good = fo4.archive({"a.nif": self.MESH})
        for at, layout, value, message in (
                (4, "I", 2, "Starfield"), (4, "I", 3, "Starfield"), (4, "I", 9, "version 9"),
                (8, "I", 0, "neither a general"), (16, "Q", 0, "names"),
                (12, "I", 1000001, "limit of 1000000"), (40, "Q", 2 ** 64 - 2, "a.ba2/a.nif"),
                (52, "I", 2 ** 30, "limit of 512 MiB"), (52, "I", 5, "compressed data is damaged")):
            data = bytearray(good)
            struct.pack_into("<" + layout, data, at, value)
            self.assertIn(message, self.cli("list", self.write("a.ba2", data), status=2).stderr)
        data = bytearray(good)
        struct.pack_into("<I", data, 12, 3000)
        self.assertIn("limit of 128 MiB",
                      self.cli("list", self.write("a.ba2", data, 2 ** 28), status=2).stderr)

    def test_a_setup_loads_its_plugins_archives_and_no_bsa(self) -> None:
        def holding(*names: str) -> bytes:
            return fo4.archive({f"meshes/{name}.nif": self.MESH for name in names})

        setups.instance(self.folder / "mo", "fallout4",
                        {"Fallout4 - Meshes.ba2": holding("a", "b", "c")},
                        {"Mod": {"Mod.esp": fo4.plugin([]), "Mod - Main.ba2": holding("b"),
                                 "Mod - Textures.ba2": fo4.archive({}, kind=b"DX10"),
                                 "Mod2 - Main.ba2": holding("d"), "meshes/c.nif": self.MESH,
                                 "Mod - Old.bsa": bsa.build({"meshes/e.nif": self.MESH})}})

        def winners() -> list[tuple[str, str, bool]]:
            return [(line["data_path"], Path(line["path"]).parts[-3], line["probable"])
                    for line in self.cli_json("list", "--setup", "mo", "meshes")]

        self.assertEqual(winners(), [("meshes/a.nif", "Fallout4 - Meshes.ba2", False),
                                     ("meshes/b.nif", "Mod - Main.ba2", True),
                                     ("meshes/c.nif", "Mod", True)])
        self.write("mo/profiles/Default/settings.ini", b"[General]\r\nLocalSettings=true\r\n")
        self.write("mo/profiles/Default/Fallout4.ini",
                   b"[Archive]\r\nsResourceDataDirsFinal=STRINGS\\\r\n")
        self.assertIn("[loose-files-off]", self.cli("check", "--setup", "mo", status=1).stdout)
        self.write("mo/profiles/Default/Fallout4Custom.ini",
                   b"[Archive]\r\nbInvalidateOlderFiles=1\r\nsResourceDataDirsFinal=\r\n")
        self.assertEqual([probable for _, _, probable in winners()], [False] * 3)
        self.cli("check", "--setup", "mo")


if __name__ == "__main__":
    harness.main()
