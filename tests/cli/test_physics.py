"""A body's physics, materials, flags and size on the command line, chiefly in real meshes."""

import json
import struct
from pathlib import Path
from typing import Any, Callable

import harness

# From the start of a rigid body: where a field lies before Skyrim, and in it.
FLOATS = {"linear_damping": (184, 184), "angular_damping": (188, 188), "friction": (192, 200),
          "restitution": (196, 208), "max_linear_velocity": (200, 212),
          "max_angular_velocity": (204, 216), "penetration_depth": (208, 220),
          "time_factor": (0, 192), "gravity_factor": (0, 196), "rolling_friction": (0, 204)}
BYTES = {"motion": ([212], [224]), "deactivator": ([213], [225]), "solver": ([214], [226]),
         "quality": ([215], [227]), "response": ([28, 44], [28, 48])}
INERTIA, CENTRE = 116, 164
LOOSE = ("oblivion/peridot.nif", "fallout3/helmetgo.nif", "skyrim/_Frost_SurvivorsGuide.nif",
         "skyrimse/TEST_COLLISION_PROPERTIES.nif")
RAGDOLLS = ("oblivion/deer-Skeleton.NIF", "fallout3/male-skeleton.nif",
            "skyrim/skyrim-skeleton.nif")


def narrow(value: Any) -> Any:
    if isinstance(value, list):
        return [narrow(each) for each in value]
    return struct.pack("<f", value) if isinstance(value, float) else value


def bodies(listing: Any) -> list[Any]:
    return [site for site in listing["filters"] if site["slot"] == "body"]


def patched(data: bytes, offset: int, form: str, *values: float) -> bytes:
    changed = bytearray(data)
    struct.pack_into(form, changed, offset, *values)
    return bytes(changed)


class Case(harness.TestCase):
    def listing(self, path: harness.Argument) -> Any:
        return self.cli_json("list", path)[0]

    def edited(self, path: Path, *arguments: harness.Argument) -> bytes:
        self.cli("edit", path, *arguments, "-o", "out.nif")
        return (self.folder / "out.nif").read_bytes()

    def rules(self, path: harness.Argument) -> list[str]:
        report = harness.parse_lines(self.cli("check", path, "--json", status=None).stdout)[0]
        return [finding["rule"] for finding in report["findings"]]


class Samples(Case):
    def setUp(self) -> None:
        super().setUp()
        self.scene, self.skeleton, self.plugin = self.samples()

    def materials(self, *arguments: str) -> list[str]:
        self.edited(self.scene, *arguments)
        return [shape["material_name"] for shape in self.listing("out.nif")["shapes"]]

    def test_one_material_is_replaced_and_the_others_stay(self) -> None:
        before = [shape["material_name"] for shape in self.listing(self.scene)["shapes"]]
        self.assertEqual(self.materials("--where", "material=Stone", "--set", "material=Dirt"),
                         [name if name != "Stone" else "Dirt" for name in before])
        self.assertEqual(self.materials("--where", "node=Terrace", "--set", "material=Dirt"),
                         ["Dirt", "Dirt", *before[2:]])

    def test_a_shape_is_named_by_its_own_block_or_by_its_bodys(self) -> None:
        steps = self.listing(self.scene)["shapes"][1]
        for block in steps["block"], steps["body"]:
            self.assertEqual(self.materials("--where", f"block={block}", "--where", "index=1",
                                            "--set", "material=Dirt")[:3],
                             ["Stone", "Dirt", "Wood"])

    def test_a_listing_holds_the_shapes_that_were_selected(self) -> None:
        listing = self.cli_json("list", self.scene, "--where", "type=bhkSphereShape")[0]
        self.assertEqual([site["node"] for site in listing["filters"]], ["Tree", "Dummy Head"])
        self.assertEqual([shape["type"] for shape in listing["shapes"]], ["bhkSphereShape"] * 2)

    def test_apply_sets_shapes_and_flags_as_set_does(self) -> None:
        listing = self.listing(self.scene)
        crate = next(shape for shape in listing["shapes"] if "half_extents" in shape)
        crate.update(material=5, half_extents=[1, 2, 3.5])
        listing["bsx"] = 11
        self.write("edits.json", json.dumps(listing).encode())
        self.cli("apply", self.scene, "edits.json", "-o", "applied.nif")
        self.assertEqual((self.folder / "applied.nif").read_bytes(),
                         self.edited(self.scene, "--where", "node=Crate", "--set", "material=Metal",
                                     "--set", "half_extents=1 2 3,5", "--set", "bsx=11"))
        for key, value, reason in (("half_extents", [1, 2], "the file has 3"),
                                   ("half_extents", [1, 0, 2], "above 0"),
                                   ("type", "bhkSphereShape", "cannot change"),
                                   ("material_name", "Glass", "only spells out")):
            shapes = [{key: value} if shape is crate else {} for shape in listing["shapes"]]
            self.write("edits.json", json.dumps({"shapes": shapes}).encode())
            self.assertRegex(
                self.cli("apply", self.scene, "edits.json", "--dry-run", status=2).stderr,
                rf"shapes\[{listing['shapes'].index(crate)}\].*{reason}")

    def test_a_dry_run_names_sizes_and_flags(self) -> None:
        lines = self.cli("edit", self.scene, "--where", "node=Staff", "--set", "size*=2",
                         "--set", "bsx_animated=true", "--dry-run").stdout
        for key in "radius", "length", "inertia", "bsx":
            self.assertIn(key, lines)
        self.assertNotIn("offset", lines)

    def test_like(self) -> None:
        crate = next(body for body in bodies(self.listing(self.scene)) if body["node"] == "Crate")
        like = ("--where", "node=Rock", "--like", self.scene, "--like-body", str(crate["body"]))
        self.assertEqual(self.edited(self.scene, *like),
                         self.edited(self.scene, "--where", "node=Rock", "--preset", "clutter",
                                     "--set", "mass=12"))
        self.assertEqual(self.edited(self.scene, *like, "--like-groups", "Material, layer"),
                         self.edited(self.scene, "--where", "node=Rock", "--set", "layer=4",
                                     "--set", "material=Wood"))
        refused: list[tuple[tuple[harness.Argument, ...], str]] = [
            (("--like", self.scene), "--like-body: 4, "),
            (("--like", self.plugin), "takes a mesh"),
            (("--like", "absent.nif"), "absent.nif"),
            (("--like-body", "4"), "need --like"),
            (("--like", self.scene, "--like-body", "4", "--like-groups", "material"), "single"),
            ((*like, "--like-groups", "shape"), "not a known name")]
        for arguments, reason in refused:
            self.assertIn(reason, self.cli("edit", self.scene, *arguments, "--dry-run",
                                           status=2).stderr)
        self.assertIn("belong to meshes", self.cli("edit", self.plugin, *like[2:], "--dry-run",
                                                   status=2).stderr)


class Corpus(Case):
    def test_the_listing_agrees_with_other_readers(self) -> None:
        listed = {line["path"]: line for line in self.cli_json("list", self.corpus("meshes"))}
        lines = harness.parse_lines(self.corpus("expected/physics.jsonl").read_text())
        self.assertGreater(len(lines), 100)
        for expected in lines:
            path = self.corpus(expected["path"])
            listing = listed.get(str(path)) or self.listing(path)
            own = {body["body"]: body for body in bodies(listing)}
            for body in expected["bodies"]:
                self.assertEqual({key: narrow(own[body["body"]][key]) for key in body},
                                 {key: narrow(value) for key, value in body.items()}, path)
            self.assertEqual(len(listing["shapes"]), len(expected["shapes"]), path)
            for shape, wanted in zip(listing["shapes"], expected["shapes"]):
                for key, value in wanted.items():
                    self.assertEqual(narrow(shape[key]), narrow(value), (path, key))
            self.assertEqual(listing["bsx"], expected.get("bsx"), path)

    def test_each_field_changes_only_its_own_bytes(self) -> None:
        for name in LOOSE:
            path = self.corpus("meshes") / name
            data, listing = path.read_bytes(), self.listing(path)
            body = bodies(listing)[0]
            start, skyrim = body["offset"] - 4, name.startswith("skyrim")
            where = ("--where", f"body={body['body']}")
            for key, offsets in FLOATS.items():
                if offsets[skyrim]:
                    self.assertEqual(self.edited(path, *where, "--set", f"{key}=0.625"),
                                     patched(data, start + offsets[skyrim], "<f", 0.625), key)
            for key, places in BYTES.items():
                expected = data
                for offset in places[skyrim]:
                    expected = patched(expected, start + offset, "B", 77)
                self.assertEqual(self.edited(path, *where, "--set", f"{key}=77"), expected, key)
            self.check_flags_and_materials(path, where)

    def check_flags_and_materials(self, path: Path, where: tuple[str, str]) -> None:
        data, listing = path.read_bytes(), self.listing(path)
        for key, form, old, count in (
                ("object_flags", "<H", bodies(listing)[0]["object_flags"], 1),
                ("bsx", "<I", listing["bsx"], 1),
                ("material", "<I", listing["shapes"][0]["material"], 0)):
            new = struct.pack(form, 0xEDCBA987 >> 8 * (4 - struct.calcsize(form)))
            only = ("--where", f"{key}={old}")
            result = self.edited(path, *where, *only, "--set",
                                 f"{key}={int.from_bytes(new, 'little')}")
            places = [at for at in range(len(data)) if result.startswith(new, at)
                      and not data.startswith(new, at)]
            self.assertEqual(len(places), count or sum(
                shape["material"] == old and where[1] == f"body={shape['body']}"
                for shape in listing["shapes"]))
            for at in places:
                result = patched(result, at, form, old)
            self.assertEqual(result, data, key)

    def test_resizing_a_limb_changes_its_three_radii_and_its_inertia(self) -> None:
        for name in RAGDOLLS:
            path = self.corpus("meshes") / name
            data, listing = path.read_bytes(), self.listing(path)
            shape = next(each for each in listing["shapes"] if each["type"] == "bhkCapsuleShape")
            start = next(body["offset"] - 4 for body in bodies(listing)
                         if body["body"] == shape["body"])
            result = self.edited(path, "--where", f"body={shape['body']}", "--set", "radius=7.3")
            at = result.index(struct.pack("<f", 7.3))
            for offset in 0, 24, 40:
                data = patched(data, at + offset, "<f", 7.3)
            tensor = slice(start + INERTIA, start + INERTIA + 48)
            self.assertNotEqual(result[tensor], data[tensor])
            self.assertEqual(result, data[:tensor.start] + result[tensor] + data[tensor.stop:])

    def assert_found(self, path: Path, faults: dict[str, Any]) -> None:
        """Each fault is terms for --set, or a function that changes the bytes."""
        self.assertEqual(self.rules(path), [], path)
        body = bodies(self.listing(path))[0]
        for rule, changes in faults.items():
            for change in changes:
                self.write("broken.nif", change(path.read_bytes(), body["offset"] - 4)
                           if callable(change) else
                           self.edited(path, "--where", f"body={body['body']}", "--set", change))
                self.assertIn(rule, self.rules("broken.nif"), (path, change))

    def test_a_broken_loose_object_is_found(self) -> None:
        def put(offset: int, form: str, value: float) -> Callable[[bytes, int], bytes]:
            return lambda data, start: patched(data, start + offset, form, value)

        for name in LOOSE:
            skyrim = name.startswith("skyrim")
            self.assert_found(self.corpus("meshes") / name, {
                "missing-shape": [put(0, "<i", -1)],
                "quality-contradicts-motion": ["quality=Fixed"],
                "loose-but-animated": ["motion=Animated"],
                "moving-on-passive-layer": ["layer=NonCollidable", "layer=Trigger", "layer=0"],
                "moving-without-collision": ["no_collision=true"],
                "unusable-setting": [
                    "max_linear_velocity=0", "max_angular_velocity=0",
                    put(FLOATS["max_linear_velocity"][skyrim], "<f", float("nan")),
                    *(["time_factor=0", "gravity_factor=0"] if skyrim else [])],
                "no-contact-response": [put(at, "B", value) for at in BYTES["response"][skyrim]
                                        for value in (0, 3)],
                "centre-outside-shape": [put(CENTRE, "<f", 50)],
                "bsx-lacks-dynamic": ["bsx_dynamic=false"]})

    def test_a_broken_ragdoll_is_found(self) -> None:
        for name in RAGDOLLS:
            path = self.corpus("meshes") / name
            self.assert_found(path, {
                "fixed-limb": ["motion=Fixed"],
                "limb-without-mass": ["mass=0"],
                "limb-without-inertia": [lambda data, at: patched(data, at + INERTIA, "48x")],
                "limb-on-other-layer": ["layer=Static", "layer=Clutter"]})
            self.edited(path, "--set", "part=0")
            self.assertEqual(self.rules("out.nif"), ["ragdoll-without-parts"])

    def test_a_door_without_its_flags_and_collision_out_of_place_are_found(self) -> None:
        door = self.corpus("meshes/oblivion/LeyawiinUpperDoorInt01.NIF")
        self.edited(door, "--where", "layer=AnimStatic", "--set", "object_flags=1")
        self.assertEqual(set(self.rules("out.nif")) - set(self.rules(door)),
                         {"animated-without-flags"})
        cloth = self.corpus("meshes/oblivion/StaticCloth01Red.nif")
        at = bodies(self.listing(cloth))[0]["offset"] + 48
        self.write("far.nif", patched(cloth.read_bytes(), at, "<f", 30))
        self.assertIn("collision-far-from-mesh", self.rules("far.nif"))

    def test_no_preset_adds_a_finding(self) -> None:
        def findings(folder: Path) -> set[tuple[str, int, str]]:
            reports = harness.parse_lines(self.cli("check", folder, "--json", status=None).stdout)
            return {(Path(report["path"]).name, finding["body"], finding["rule"])
                    for report in reports for finding in report["findings"]}

        before = findings(self.corpus("meshes"))
        for preset in "static", "animated", "noncollidable", "clutter", "weapon", "props", "limb":
            mass = () if preset in ("static", "animated", "noncollidable") else ("--set", "mass=2")
            self.cli("edit", self.corpus("meshes"), "--preset", preset, *mass, "-o", preset,
                     status=None)
            self.assertGreater(len(list(self.folder.glob(f"{preset}/*/*"))), 70)
            self.assertEqual(findings(self.folder / preset) - before, set(), preset)


if __name__ == "__main__":
    harness.main()
