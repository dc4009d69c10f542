"""Fallout 4's Body Part Data."""

import csv
import io
import struct
from pathlib import Path
from typing import Any

import esp
import fo4
import harness
import setups

ID_KEYS = ("explode_debris explode_explosion sever_debris sever_explosion sever_impact_dataset "
           "explode_impact_dataset actor_value_form cripple_art_object cripple_debris "
           "cripple_explosion cripple_impact_dataset dismember_blood_art blood_material "
           "cripple_blood_material meat_cap_texture_set collar_texture_set").split()


def record(*parts: bytes, form_id: int = 0x1000800) -> bytes:
    return esp.bptd(*parts, form_id=form_id)


class Case(harness.TestCase):
    def parts(self, path: harness.Argument, *arguments: harness.Argument) -> list[Any]:
        return [part for each in self.cli_json("list", path, *arguments)[0]["records"]
                for part in each["parts"]]

    def meanings(self, path: Path) -> list[Any]:
        """Every form ID as its owner's name and its object ID."""
        listed, = self.cli_json("list", path)
        owners = [*listed["masters"], path.name]
        ids = [value for each in listed["records"]
               for value in (each["form_id"], each["material_swap"],
                             *(part[key] for part in each["parts"] for key in ID_KEYS))]
        return [value and (owners[int(value[:2], 16)] if int(value, 16) >= 0x800 else "", value[2:])
                for value in ids]

    def findings(self, *arguments: harness.Argument) -> list[tuple[str, str, str]]:
        line, = harness.parse_lines(self.cli("check", *arguments, "--json", status=None).stdout)
        return [(each["rule"], each["severity"], each.get("field")) for each in line["findings"]
                if each["rule"] not in ("missing-skeleton", "unused-record")]


class Corpus(Case):
    def expected(self, name: str) -> list[Any]:
        return harness.parse_lines(self.corpus(f"expected/fallout4/{name}.jsonl").read_text())

    def test_records_are_listed_as_expected(self) -> None:
        for plugin in self.expected("plugins"):
            listed, = self.cli_json("list", self.corpus(plugin["path"]))
            self.assertEqual((listed["game"], listed["masters"], len(listed["records"])),
                             ("fallout4", plugin["masters"], len(plugin["records"])))
            for own, other in zip(listed["records"], plugin["records"]):
                self.assertEqual(own.keys(), {*other, "material_swap"})
                self.assertEqual([own[key] for key in ("form_id", "editor_id", "model")],
                                 [other[key] for key in ("form_id", "editor_id", "model")])
                self.assertEqual(len(own["parts"]), len(other["parts"]))
                for part, wanted in zip(own["parts"], other["parts"]):
                    self.assertEqual(part.keys(),
                                     {*wanted, "part_type_name", "actor_value_form_name"})
                    for key, value in wanted.items():
                        if isinstance(value, float):
                            self.assertAlmostEqual(part[key], value, 3, key)
                        else:
                            self.assertEqual(part[key], value, key)

    def test_every_plugin_saves_byte_for_byte_through_json_and_a_sheet(self) -> None:
        for plugin in self.expected("plugins"):
            path = self.corpus(plugin["path"])
            for kind in ("json", "csv"):
                self.write(f"a.{kind}", self.cli("list", path, f"--{kind}").stdout.encode())
                self.cli("apply", path, f"a.{kind}", "-o", "a.esp")
                self.assertEqual((self.folder / "a.esp").read_bytes(), path.read_bytes())

    def test_an_override_behind_other_masters_keeps_every_meaning(self) -> None:
        source = self.corpus("fallout4/every-field.esp")
        for masters in (["Fallout4.esm", "A.esm", "B.esp"], ["A.esm", "Fallout4.esm"]):
            for version in (0.95, 1):
                patch = self.write("Patch.esp",
                                   esp.plugin(masters, version=version, form_version=131))
                self.cli("override", source, "-o", patch)
                self.assertEqual(self.cli_json("list", patch)[0]["masters"],
                                 [*masters, source.name])
                self.assertEqual(self.meanings(patch), self.meanings(source))

    def test_string_tables_name_the_parts(self) -> None:
        for table in self.expected("strings"):
            code = table["path"][-len("de.STRINGS"):][:2]
            parts = [fo4.part(struct.pack("<I", int(key, 16))) for key in table["sample"]]
            self.write("Mod.esp", fo4.plugin([], record(*parts), flags=esp.LOCALIZED))
            self.write(f"Strings/Mod_{code}.STRINGS", self.corpus(table["path"]).read_bytes())
            self.assertEqual([part["name"] for part in self.parts("Mod.esp", "--language", code)],
                             list(table["sample"].values()))

    def test_radfalls_hit_zones(self) -> None:
        for folder, name in (("Character", "human"), ("Supermutant", "supermutant")):
            self.write(f"Meshes/Actors/{folder}/CharacterAssets/skeleton.nif",
                       self.corpus(f"fallout4/skeleton-{name}.nif").read_bytes())
        path = self.corpus("fallout4/Radfall.esp")
        self.assertNotIn("node-not-in-skeleton",
                         [rule for rule, _, _ in self.findings(path, "--data", ".")])
        text = self.cli("zones", path, "--data", ".").stdout
        human = text[text.index("HumanBodyPartData"):text.index("BrahminBodyPartData")]
        mutant = text[text.index("SuperMutantBodyPartData"):text.index("MrHandyBodyPartData")]
        self.assertNotRegex(text, "RArm_Hand +Weapon")
        for zones, rows in ((human, ["HEAD +Head +2", "Neck +Head", "RArm_Hand +Right Arm",
                                     "COM +Torso", "LLeg_Foot +RaiderLeftFoot", "Bumper +Bumper"]),
                            (mutant, ["HEAD +Head +2", "Neck +Torso", "COM +Root"])):
            for row in rows:
                self.assertRegex(zones, row)


class Plugins(Case):
    def test_an_edit_changes_only_its_own_bytes(self) -> None:
        path = self.write("a.esp", fo4.plugin([], record(fo4.part(), fo4.part(part_type=6))))
        self.cli("edit", path, "--where", "part_type=Left Arm 1", "--set",
                 "actor_value_form=left attack condition", "--set", "cripple_debris_scale*=3",
                 "--set", "blood_material=00000900", "--in-place")
        self.assertEqual(path.read_bytes(), fo4.plugin([], record(fo4.part(), fo4.part(
            part_type=6, actor_value_form=0x36E, cripple_debris_scale=3, blood_material=0x900))))
        self.assertEqual([part["actor_value_form_name"] for part in self.parts(path)],
                         ["None", "LeftAttackCondition"])
        self.assertEqual(len(self.parts(path, "--where", "actor_value_form=*attack*")), 1)

    def test_none_leaves_a_form_ids_subrecord_out(self) -> None:
        path = self.write("a.esp", fo4.plugin([], record(fo4.part(blood_material=0x900))))
        self.cli("edit", path, "--set", "blood_material=0", "--in-place")
        self.assertEqual(path.read_bytes(), fo4.plugin([], record(fo4.part())))

    def test_a_new_limb_model_leaves_four_zeros_of_hashes(self) -> None:
        part = fo4.part().replace(esp.subrecord(b"NAM5", bytes(4)),
                                  esp.subrecord(b"NAM5", b"x" * 20))
        path = self.write("a.esp", fo4.plugin([], record(part)))
        self.cli("edit", path, "--set", "limb_model=a.nif", "--in-place")
        self.assertIn(esp.subrecord(b"NAM5", bytes(4)) + b"ENAM", path.read_bytes())

    def test_other_games_fields_and_wide_numbers_are_refused(self) -> None:
        new = self.write("a.esp", fo4.plugin([], record(fo4.part())))
        old = self.write("b.esp", esp.plugin(["FalloutNV.esm"], record(esp.part())))
        for path, term in ((new, "ik_data=true"), (new, "actor_value=3"), (new, "ragdoll=00000900"),
                           (new, "ik_start_node=x"), (new, "sever_debris_count=256"),
                           (old, "cut_min=1"), (old, "hit_reaction_end=x")):
            self.assertIn(term.split("=")[0],
                          self.cli("edit", path, "--set", term, "-o", "c.esp", status=2).stderr)
        self.assertIn("does not fit", self.cli("override", old, "-o", new, status=2).stderr)

    def test_a_sheet_has_the_columns_of_its_plugins_games(self) -> None:
        new = self.write("a.esp", fo4.plugin([], record(fo4.part())))
        self.write("b.esp", esp.plugin(["FalloutNV.esm"], record(esp.part())))

        def sheet(path: str) -> list[dict[str, str]]:
            return list(csv.DictReader(io.StringIO(self.cli("list", path, "--csv").stdout[1:])))

        self.assertEqual([("ik_data" in sheet(path)[0], "cut_min" in sheet(path)[0])
                          for path in ("a.esp", "b.esp", ".")],
                         [(False, True), (True, False), (True, True)])
        both = self.cli("list", ".", "--csv").stdout.replace("0x00000000,None,", "0x372,,", 1)
        for name in ("a.esp", "b.esp"):
            self.cli("apply", name, self.write("both.csv", both.encode()), "--in-place")
        self.assertEqual(new.read_bytes(), fo4.plugin([], record(fo4.part(actor_value_form=0x372))))
        self.write("name.csv",
                   b"editor_id,part_type,actor_value_form_name\nParts,0,AttackConditionAlt2")
        self.cli("apply", new, "name.csv", "--in-place")
        self.assertEqual(self.parts(new)[0]["actor_value_form"], "000002CB")

    def test_the_material_swap_is_one_form_id(self) -> None:
        source = self.write("Mod.esp", fo4.plugin([], esp.record(
            b"BPTD", 0x1000800, esp.link(b"MODS", 0x1000801) + fo4.part(blood_material=0x1000802))))
        patch = self.write("Patch.esp", fo4.plugin(["A.esm"]))
        self.cli("override", source, "-o", patch)
        self.assertEqual(self.meanings(patch)[1], ("Mod.esp", "000801"))
        self.assertEqual(self.meanings(patch), self.meanings(source))

    def test_a_merge_keeps_an_added_and_a_removed_form_id(self) -> None:
        self.write("Base.esm", fo4.plugin([], record(fo4.part(blood_material=0x900),
                                                     fo4.part(part_type=1)), flags=esp.MASTER))
        self.write("A.esp", fo4.plugin(["Base.esm"], record(
            fo4.part(), fo4.part(part_type=1, cripple_debris_scale=2))))
        self.write("B.esp", fo4.plugin(["Base.esm"], record(
            fo4.part(blood_material=0x900), fo4.part(part_type=1, blood_material=0x2000805))))
        self.cli("override", "Base.esm", "A.esp", "B.esp", "--merge", "-o", "Patch.esp")
        masters = self.cli_json("list", "Patch.esp")[0]["masters"]
        self.assertEqual([(part["blood_material"], part["cripple_debris_scale"])
                          for part in self.parts("Patch.esp")],
                         [(None, 1), (f"{masters.index('B.esp'):02X}000805", 2)])

    def test_a_new_group_goes_where_the_games_editor_puts_it(self) -> None:
        skeleton = self.write("meshes/a.nif", fo4.mesh(
            [fo4.Body(name, fo4.Sphere(1), part << 8 | 8, 1)
             for name, part in (("COM", 2), ("Chest", 4), ("HEAD", 1))], ragdoll=True))
        path = self.write("a.esp", fo4.plugin([], esp.form(b"PERK", 0x1000FFE, "Perk"),
                                              esp.form(b"COBJ", 0x1000FFF, "Recipe"),
                                              flags=esp.LIGHT))
        self.cli("generate", skeleton, "--game", "fallout4", "-o", path)
        data = path.read_bytes()
        self.assertTrue(data.index(b"PERK") < data.index(b"BPTD") < data.index(b"COBJ"))
        self.assertIn(esp.subrecord(b"NAM5", bytes(4)) + esp.text(b"ENAM", ""), data)
        made, = self.cli_json("list", path)[0]["records"]
        self.assertEqual((made["form_id"],
                          [(part["node"], part["part_type"], part["actor_value_form"])
                           for part in made["parts"]]),
                         ("01000800", [("COM", 0, "0000036D"), ("HEAD", 1, "0000036C")]))
        self.assertEqual(self.findings(path), [])

    def test_light_plugins_and_low_ids(self) -> None:
        out_of_range = ("form-id-out-of-range", "error", "form_id")
        high = record(fo4.part(), form_id=0x1001000)
        self.assertEqual(self.findings(self.write("a.esp", fo4.plugin([], high))), [])
        self.assertEqual(self.findings(self.write("a.esl", fo4.plugin([], high))), [out_of_range])
        self.assertEqual(self.findings(self.write("a.esp", fo4.plugin([], high, flags=esp.LIGHT))),
                         [out_of_range])
        low = self.write("Low.esl",
                         fo4.plugin([], record(fo4.part(), form_id=0x1000005), version=1))
        self.assertEqual(self.findings(low), [])
        self.cli("override", low, "-o", "Patch.esp")
        self.assertEqual(struct.unpack_from("<f", (self.folder / "Patch.esp").read_bytes(), 30),
                         (1,))
        self.assertEqual(self.cli_json("list", "Patch.esp")[0]["records"][0]["form_id"], "01000005")

    def test_names_come_from_an_archive_in_each_languages_encoding(self) -> None:
        master = setups.plugin("fallout4", [],
                               record(fo4.part(struct.pack("<I", 7)), form_id=0x900),
                               flags=esp.MASTER | esp.LOCALIZED)
        names = {"en": "Tête", "de": "Schädel", "ru": "Голова", "ptbr": "Cabeça"}
        self.write("Fallout4.esm", master)
        self.write("Fallout4 - Interface.ba2", fo4.archive({
            f"Strings/Fallout4_{code}.STRINGS": esp.strings(
                {7: name.encode("cp1252" if code == "en" else "utf-8")}) for code,
            name in names.items()}))
        self.assertEqual(self.parts("Fallout4.esm")[0]["name"], "Tête")
        for language, code in (("german", "de"), ("ru", "ru"), ("portuguese", "ptbr")):
            self.cli("override", "Fallout4.esm", "--language", language, "-o", f"{code}.esp")
            self.assertIn(names[code].encode() + b"\0BPNN",
                          (self.folder / f"{code}.esp").read_bytes())

    def test_a_sheet_may_call_the_actor_value_by_its_label(self) -> None:
        path = self.write("a.esp", fo4.plugin([], record(fo4.part(), form_id=0x900)))
        self.write("a.csv", b"Form ID,Part type,Actor value\n0x00000900,0,BrainCondition\n")
        self.cli("apply", path, "a.csv", "--in-place")
        self.assertEqual(self.parts(path)[0]["actor_value_form"], "00000372")
        self.assertIn("has no actor_value; use actor_value_form", self.cli(
            "edit", path, "--set", "actor_value=25", "--dry-run", status=2).stderr)

    def test_rules(self) -> None:
        self.write("Fallout4.esm", setups.plugin("fallout4", [], esp.form(b"MATT", 0x900, "Blood"),
                                                 esp.form(b"DEBR", 0x901, "Bits")))
        self.write("meshes/actors/skeleton.nif", fo4.mesh([fo4.Body("HEAD", fo4.Box(1), 8)]))
        path = self.write("a.esp", fo4.plugin([], record(
            fo4.part(blood_material=0x900, actor_value_form=0x36C, part_type=25),
            fo4.part(blood_material=0x901, part_type=26, nonlethal_dismember_chance=101),
            fo4.part(node="Arm1|0", cripple_debris=0x901, cripple_debris_scale=0))))
        self.assertEqual(self.findings(path), [
            ("bad-reference", "error", "blood_material"),
            ("unknown-part-type", "warning", "part_type"),
            ("chance-over-100", "warning", "nonlethal_dismember_chance"),
            ("node-not-in-skeleton", "note", "node"),
            ("node-not-in-skeleton", "note", "vats_target"),
            ("zero-scale", "warning", "cripple_debris_scale")])

    def test_a_setup_has_winners_and_users(self) -> None:
        master = setups.plugin("fallout4", [], record(fo4.part(), form_id=0x900),
                               esp.race(0x901, "HumanRace", 0x900, "a.nif", "a.nif"),
                               flags=esp.MASTER)
        changed = record(fo4.part(damage_multiplier=3), form_id=0x900)
        setups.instance(self.folder / "mo", "fallout4", {"Fallout4.esm": master},
                        {"Mod": {"Mod.esl": fo4.plugin([], changed)}})
        listed, = self.cli_json("list", "--setup", "mo")
        self.assertEqual((listed["game"], listed["not_checked"],
                          listed["records"][0]["parts"][0]["damage_multiplier"]),
                         ("fallout4", [], 3))
        self.assertIn("HumanRace", self.cli("zones", "--setup", "mo").stdout)
        self.cli("override", "--setup", "mo", "--set", "damage_multiplier*=2", "-o", "Patch.esp")
        self.assertEqual(self.parts("Patch.esp")[0]["damage_multiplier"], 6)

    def test_later_games_are_refused_by_name(self) -> None:
        for master, game in (("SeventySix.esm", "Fallout 76"), ("Starfield.esm", "Starfield")):
            path = self.write("a.esm", esp.plugin([master], version=0.95, form_version=131))
            self.assertIn(game, self.cli("list", path, status=2).stderr)


if __name__ == "__main__":
    harness.main()
