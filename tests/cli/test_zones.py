"""zones and generate, and the rules that need a record's users."""

import shutil
import struct
from pathlib import Path
from typing import Any

import esp
import harness
import nif
import setups

MAIN = "FalloutNV.esm"
SKELETON = "actors\\skeleton.nif"
PARTS = 0x01000800
HUMAN = "data-folder/MESHES/characters/_male/skeleton.nif"
FLY = "Project Nevada - Encounters.esm"


class Case(harness.TestCase):
    def zones(self, *arguments: harness.Argument) -> list[Any]:
        return list(self.cli_json("zones", *arguments)[0]["records"])

    def findings(self, path: harness.Argument) -> list[tuple[str, str]]:
        result, = harness.parse_lines(self.cli("check", path, "--json", status=None).stdout)
        return [(found["rule"], found["severity"]) for found in result["findings"]]

    def add_game(self) -> None:
        self.write(MAIN, esp.plugin([], flags=esp.MASTER))
        self.write("meshes/actors/skeleton.nif", self.samples()[1].read_bytes())

    def write_mod(self, parts: list[bytes], *records: bytes) -> Path:
        return self.write("Mod.esp", esp.plugin([MAIN], esp.bptd(*parts, form_id=PARTS), *records))


class Users(Case):
    def test_templates_are_followed_through_lists_and_loops(self) -> None:
        self.add_game()
        self.write_mod([esp.part()],
                       esp.creature(0x01000801, "Wolf", PARTS, SKELETON, name="Grey Wolf"),
                       esp.creature(0x01000802, "Pup", 0x1D, template=0x01000803),
                       esp.leveled(0x01000803, 0x01000803, 0x01000802, 0x01000801),
                       esp.creature(0x01000804, "Copy", PARTS, template=0x01000805),
                       esp.creature(0x01000805, "Bear", 0x1D, flags=esp.COMPRESSED))
        users = self.zones("Mod.esp")[0]["used_by"]
        self.assertEqual([(user["id"], user["editor_id"], user["name"], user["skeleton"])
                          for user in users], [("Mod.esp:000801", "Wolf", "Grey Wolf", SKELETON),
                                               ("Mod.esp:000802", "Pup", None, SKELETON)])
        self.assertIn("Used by Pup, through a template", self.cli("zones", "Mod.esp").stdout)

    def test_the_winning_version_of_a_creature_counts(self) -> None:
        main = esp.plugin([], esp.bptd(esp.part(), form_id=0x900), esp.creature(0x901, "A", 0x900),
                          esp.creature(0x902, "B", 0x900), flags=esp.MASTER)
        setups.instance(self.folder / "mo", "falloutnv", {MAIN: main},
                        {"Mod": {"Mod.esp": esp.plugin([MAIN], esp.creature(0x901, "A", 0x1D))}})
        self.assertEqual([user["editor_id"] for user in self.zones("--setup", "mo")[0]["used_by"]],
                         ["B"])

    def test_bones_are_checked_against_each_users_skeleton(self) -> None:
        self.add_game()
        other = nif.Mesh()
        other.node(b"Root", [other.body(other.box(), b"Shell")])
        self.write("meshes/crab.nif", other.build())
        self.write_mod([esp.part()], esp.creature(0x01000801, "Crab", PARTS, "crab.nif"))
        own, crab = self.zones("Mod.esp")[0]["skeletons"]
        self.assertEqual([body["node"] for body in own["bodies"] if body["part"] == 0],
                         ["Bip01 Head"])
        self.assertEqual([(body["node"], body["part"]) for body in crab["bodies"]],
                         [("Shell", None)])
        self.assertRegex(self.cli("check", "Mod.esp", status=None).stdout,
                         "Crab.*no bone “Bip01 Head”")

    def test_they_agree_with_the_corpus(self) -> None:
        """A patch that overrides each record which the file's actors name lists them all."""
        actors = harness.parse_lines(self.corpus("expected/actors.jsonl").read_text())
        for name in {actor["file"] for actor in actors}:
            own = [actor for actor in actors if actor["file"] == name
                   and actor.get("body_part_data") and not (
                       actor.get("template") and actor["template_flags"] & 0x40)]
            keys = sorted({actor["body_part_data"] for actor in own})
            game = "skyrim" if name.lower().startswith("lull") else "falloutnv"
            masters = list(dict.fromkeys(
                [setups.MAIN[game], *(key.split(":")[0] for key in keys), name]))
            shutil.copy(self.corpus("actors") / name, self.folder)
            self.write("Probe.esp", setups.plugin(game, masters, *(
                esp.bptd(form_id=masters.index(key[:-7]) << 24 | int(key[-6:], 16))
                for key in keys)))
            found = {user["id"]: (record["id"], user["editor_id"], user["name"], user["skeleton"],
                                  {mesh.split("\\")[-1] for mesh in user["meshes"]
                                   if user["type"] == "CREA"})
                     for record in self.zones("Probe.esp") for user in record["used_by"]
                     if not user["through_template"]}
            self.assertEqual(found, {
                actor["id"]: (actor["body_part_data"], actor["editor_id"], actor["name"],
                              actor.get("skeleton") or actor.get("skeleton_male"),
                              set(actor.get("meshes", []))) for actor in own}, name)

    def test_a_races_body_is_the_addons_that_fit_it(self) -> None:
        shutil.copy(self.corpus("actors/lullfish.esp"), self.folder)
        self.write("Probe.esp", setups.plugin("skyrim", ["Skyrim.esm", "lullfish.esp"],
                                              esp.bptd(form_id=0x059060)))
        self.assertEqual(self.zones("Probe.esp")[0]["used_by"][0]["meshes"],
                         ["lull\\enemies\\lull_brass_fishingman.nif"])


class Rules(Case):
    def test_each_fault_of_a_part(self) -> None:
        self.add_game()
        user = esp.creature(0x01000801, "Wolf", PARTS, SKELETON)
        self.assertEqual(self.findings(self.write_mod([esp.part()], user)), [])
        self.assertEqual(self.findings(self.write_mod([esp.part()])), [("unused-record", "note")])
        for change, rule in (("node=", "empty-node"), ("damage_multiplier=-1", "negative-damage"),
                             ("limb_model=gone.nif", "missing-limb-model")):
            self.cli("edit", self.write_mod([esp.part()], user), "--set", change, "--in-place")
            self.assertEqual(self.findings("Mod.esp"), [(rule, "warning")])

    def test_a_creature_whose_record_is_gone(self) -> None:
        self.add_game()
        self.write_mod([esp.part()], esp.creature(0x01000801, "Wolf", PARTS + 9))
        self.assertIn(("bad-reference", "error"), self.findings("Mod.esp"))
        self.write("Mod.esp", esp.plugin([MAIN], esp.creature(0x01000801, "Wolf", PARTS)))
        self.assertEqual(self.findings("Mod.esp"), [("bad-reference", "error")])

    def test_a_damaged_creature_hides_no_other_and_may_be_a_user(self) -> None:
        self.add_game()
        damaged = esp.record(b"CREA", 0x01000801, b"\x09\0\0\0rubbish", esp.COMPRESSED)
        self.assertEqual(self.findings(self.write_mod([esp.part()], damaged)), [])
        self.write_mod([esp.part()], damaged, esp.creature(0x01000802, "Wolf", PARTS))
        listing, = self.cli_json("zones", "Mod.esp")
        self.assertIn("01000801", listing["users_incomplete"])
        self.assertEqual(len(listing["records"][0]["used_by"]), 1)

    def test_a_model_may_be_given_by_any_path(self) -> None:
        self.write_mod([esp.part()])
        for typed in ("a\\b.nif", "Meshes\\a\\b.nif", '"C:\\Games\\Data\\meshes\\a\\b.nif"',
                      "/games/Data/Meshes/a/b.nif"):
            self.cli("edit", "Mod.esp", "--set", f"model={typed}", "-o", "out.esp")
            self.assertEqual(self.cli_json("list", "out.esp")[0]["records"][0]["model"],
                             "a\\b.nif")
        self.assertIn("not in a Meshes folder", self.cli(
            "edit", "Mod.esp", "--set", "model=C:\\b.nif", "-o", "out.esp", status=2).stderr)


class Partitions(Case):
    def wear(self, mesh: bytes, severable: bool = True) -> list[tuple[str, str]]:
        """The findings on a creature with the human skeleton and this body."""
        self.write("meshes/actors/body.nif", mesh)
        self.write("meshes/actors/skeleton.nif", self.corpus(HUMAN).read_bytes())
        self.write_mod([esp.part(node=node, part_type=kind, flags=severable and kind > 0)
                        for kind, node in ((0, "Bip01"), (1, "Bip01 Neck1"),
                                           (3, "Bip01 L UpperArm"), (5, "Bip01 R UpperArm"),
                                           (7, "Bip01 L Thigh"), (10, "Bip01 R Thigh"))],
                       esp.creature(0x01000801, "Man", PARTS, SKELETON, ["body.nif"]))
        return self.findings("Mod.esp")

    def mesh(self, name: str) -> bytes:
        return self.corpus(f"actors/meshes/{name}.nif").read_bytes()

    def test_they_agree_with_the_corpus(self) -> None:
        for expected in harness.parse_lines(self.corpus("expected/partitions.jsonl").read_text()):
            self.wear(self.corpus(expected["file"]).read_bytes())
            found, = self.zones("Mod.esp")[0]["meshes"]
            self.assertCountEqual(found["partitions"], [
                {"shape": shape["shape"], **partition}
                for shape in expected["shapes"] for partition in shape["partitions"]])

    def test_the_left_glove_is_reported_alone_and_on_a_creature(self) -> None:
        fault = ("partition-without-weight", "warning")
        self.assertEqual(self.wear(self.mesh("left-glove-in-right-arm"), False), [fault])
        self.assertEqual(self.findings("meshes/actors/body.nif").count(fault), 1)

    def test_the_corpse_fly_gets_no_warning(self) -> None:
        self.assertEqual({severity for _, severity in self.findings(self.corpus("actors") / FLY)},
                         {"note"})
        bodies = self.zones(self.corpus("actors") / FLY)[0]["skeletons"][0]["bodies"]
        self.assertEqual({body["part"] for body in bodies if not body["bumper"]}, set(range(6)))

    def test_caps_are_notes(self) -> None:
        self.assertEqual(set(self.wear(self.mesh("helmet-one-cap"))),
                         {("unpaired-cap", "note"), ("severable-without-caps", "note")})
        self.assertEqual(set(self.wear(self.mesh("outfit-all-caps"), False)) - {
            ("unpaired-cap", "note")}, {("cap-without-severable", "note")})

    def test_wrong_flags_and_numbers_are_warnings(self) -> None:
        helmet = self.mesh("helmet-one-cap")
        cap = struct.pack("<IHH", 1, 0x100, 101)
        self.assertEqual(helmet.count(cap), 1)
        for flags, number, rule in ((0x101, 101, "partition-visibility"),
                                    (0x100, 1, "partition-visibility"),
                                    (0, 101, "partition-start-flag"),
                                    (0x100, 99, "unknown-partition")):
            path = self.write("a.nif", helmet.replace(cap, struct.pack("<IHH", 1, flags, number)))
            self.assertEqual([found for found in self.findings(path) if found[1] != "note"],
                             [(rule, "warning")])


class Generate(Case):
    def generate(self, skeleton: harness.Argument, game: str = "falloutnv") -> dict[str, Any]:
        """The parts by their names."""
        (self.folder / "New.esp").unlink(missing_ok=True)
        self.said = self.cli("generate", skeleton, "--game", game, "-o", "New.esp").stdout
        return {part["name"]: part
                for part in self.cli_json("list", "New.esp")[0]["records"][0]["parts"]}

    def test_the_human_gets_six_parts_and_every_body_its_own(self) -> None:
        skeleton = self.write("meshes/actors/skeleton.nif", self.corpus(HUMAN).read_bytes())
        parts = self.generate(skeleton)
        self.assertEqual({name: (part["part_type"], part["actor_value"], part["node"])
                          for name, part in parts.items()},
                         {"Torso": (0, 26, "Bip01"), "Head": (1, 25, "Bip01 Neck1"),
                          "Left Arm": (3, 27, "Bip01 L UpperArm"),
                          "Right Arm": (5, 28, "Bip01 R UpperArm"),
                          "Left Leg": (7, 29, "Bip01 L Thigh"),
                          "Right Leg": (10, 30, "Bip01 R Thigh")})
        self.cli("check", "New.esp")
        self.assertEqual(self.findings("New.esp"), [("unused-record", "note")])
        expected = {"Bip01 Head": "Head", "Bip01 Neck1": "Head"}
        for side in ("Left", "Right"):
            for limb, bones in (("Arm", "UpperArm Forearm Hand"), ("Leg", "Thigh Calf Foot")):
                expected |= {f"Bip01 {side[0]} {bone}": f"{side} {limb}" for bone in bones.split()}
        bodies = self.zones("New.esp")[0]["skeletons"][0]["bodies"]
        self.assertEqual(len(bodies), 18)
        for body in bodies:
            self.assertEqual(list(parts)[body["part"]], expected.get(body["node"], "Torso"))

    def test_four_legs_in_every_games_names(self) -> None:
        for name in ("oblivion/deer-Skeleton.NIF", "skyrimse/deer_skeleton.nif",
                     "skyrimse/skeever_skeleton.nif",
                     "skyrimse/character-assets-wolf-skeleton.nif"):
            self.assertCountEqual(self.generate(self.corpus("meshes") / name), [
                "Torso", "Head", "Left Foreleg", "Right Foreleg", "Left Hindleg", "Right Hindleg"])
        self.assertIn("“Canine_Tail1” is no head or limb", self.said)

    def test_wings_take_the_arms_types(self) -> None:
        bird = nif.Mesh()
        bird.node(b"Root", [bird.node(b"Pelvis", [bird.body(bird.box(), name) for name in (
            b"Spine", b"Head", b"LWing1", b"RWing1", b"LeftThigh", b"RightThigh")])])
        parts = self.generate(self.write("bird.nif", bird.build()))
        self.assertEqual({name: part["part_type"] for name, part in parts.items()},
                         {"Torso": 0, "Head": 1, "Left Wing": 3, "Right Wing": 5, "Left Leg": 7,
                          "Right Leg": 10})

    def test_skyrim_has_no_types_for_limbs_and_says_so(self) -> None:
        self.assertCountEqual(self.generate(self.samples()[1], "skyrimse"), ["Torso", "Head"])
        self.assertEqual(self.said.count("has no part type for it"), 4)

    def test_a_plugin_that_exists_keeps_its_records(self) -> None:
        _, skeleton, plugin = self.samples()
        before = self.cli_json("list", plugin)[0]["records"]
        self.cli("generate", skeleton, "--game", "falloutnv", "--set", "editor_id=Mine", "--set",
                 "model=meshes\\a\\b.nif", "-o", plugin)
        *kept, new = self.cli_json("list", plugin)[0]["records"]
        self.assertEqual(kept, before)
        self.assertEqual((new["editor_id"], new["model"]), ("Mine", "a\\b.nif"))

    def test_refusals_write_nothing(self) -> None:
        _, skeleton, plugin = self.samples()
        box = nif.Mesh()
        box.node(b"Root", [box.node(b"Lid", [])])
        chest = self.write("chest.nif", box.build())
        for source, game, reason in ((chest, "falloutnv", "no ragdoll"),
                                     (plugin, "falloutnv", "a skeleton is needed"),
                                     (skeleton, "oblivion", "has no Body Part Data")):
            self.assertIn(reason, self.cli("generate", source, "--game", game, "-o", "New.esp",
                                           status=2).stderr)
            self.assertFalse((self.folder / "New.esp").exists())


if __name__ == "__main__":
    harness.main()
