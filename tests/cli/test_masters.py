"""What masters, their order and the range of a form ID mean for `override` and `check`."""

import struct

import bsa
import esp
import harness
import nif


def skyrim(masters: list[str], *records: bytes, flags: int = 0, version: float = 1.7) -> bytes:
    return esp.plugin(masters, *records, flags=flags, version=version, form_version=43)


def with_damage(damage: int, form_id: int = 0x800) -> bytes:
    return esp.bptd(esp.part(damage_multiplier=damage), form_id=form_id)


class Masters(harness.TestCase):
    def get_damage(self) -> float:
        [record] = self.cli_json("list", "P.esp")[0]["records"]
        return float(record["parts"][0]["damage_multiplier"])

    def get_version(self, name: str) -> float:
        return round(float(struct.unpack_from("<f", (self.folder / name).read_bytes(), 30)[0]), 2)

    def get_rules(self, name: str) -> list[str]:
        [report] = harness.parse_lines(self.cli("check", name, "--json", status=None).stdout)
        return [each["rule"] for each in report["findings"] if each["severity"] != "note"]

    def test_a_master_never_beats_a_plugin_that_depends_on_it(self) -> None:
        self.write("d/FalloutNV.esm", esp.plugin([], with_damage(1), flags=esp.MASTER))
        self.write("d/Zoo.esp", esp.plugin(["FalloutNV.esm"], with_damage(2)))
        self.write("d/Arms.esp", esp.plugin(["FalloutNV.esm", "zoo.ESP"], with_damage(3)))
        for inputs in (["d"], ["d/Arms.esp", "d/Zoo.esp", "d/FalloutNV.esm"]):
            self.cli("override", *inputs, "-o", "P.esp")
            self.assertEqual(self.get_damage(), 3)
            (self.folder / "P.esp").unlink()

    def test_a_low_id_brings_the_header_version_that_it_needs(self) -> None:
        self.write("Low.esl", skyrim(["Skyrim.esm"], with_damage(1, 0x01000123), version=1.71))
        self.write("High.esl", skyrim(["Skyrim.esm"], with_damage(1, 0x01000800), version=1.71))
        self.cli("override", "High.esl", "-o", "P.esp")
        self.assertEqual(self.get_version("P.esp"), 1.7)
        typed = ("edit", "P.esp", "--set", "sever_debris=01000124")
        self.assertIn("version: 1.7 → 1.71", self.cli(*typed, "--dry-run").stdout)
        self.cli(*typed, "-o", "Typed.esp")
        self.cli("override", "Low.esl", "-o", "P.esp")
        self.assertEqual((self.get_version("P.esp"), self.get_version("Typed.esp")), (1.71, 1.71))

    def test_what_only_the_special_edition_has_tells_the_game(self) -> None:
        record = with_damage(1, 0x01000800)
        for name, data in (("Flag.esp", skyrim(["Skyrim.esm"], record, flags=esp.LIGHT)),
                           ("Name.ESL", skyrim(["Skyrim.esm"], record)),
                           ("Version.esp", skyrim(["Skyrim.esm"], record, version=1.71)),
                           ("Master.esp", skyrim(["Skyrim.esm", "Name.esl"], record))):
            self.write(name, data)
            self.assertEqual(self.cli_json("list", name)[0]["game"], "skyrimse", name)
            self.cli("override", name, "-o", f"Patch of {name[:-4]}.esp")

    def test_a_light_plugins_ids_end_at_fff(self) -> None:
        for form_id, rules in ((0x01000FFF, []), (0x00001800, []),
                               (0x01001000, ["form-id-out-of-range"])):
            record = with_damage(1, form_id)
            self.write("A.esl", skyrim(["Skyrim.esm"], record))
            self.write("B.esp", skyrim(["Skyrim.esm"], record, flags=esp.LIGHT))
            self.write("C.esp", skyrim(["Skyrim.esm"], record))
            self.assertEqual([self.get_rules(name) for name in ("A.esl", "B.esp", "C.esp")],
                             [rules, rules, []])

    def test_another_games_master_is_not_added_to_a_patch(self) -> None:
        self.write("Three.esp", esp.plugin(["Fallout3.esm"], with_damage(1), version=0.94))
        self.write("Vegas.esp", esp.plugin(["FalloutNV.esm"], with_damage(2, 0x900)))
        self.cli("override", "Three.esp", "-o", "P.esp")
        before = (self.folder / "P.esp").read_bytes()
        result = self.cli("override", "Vegas.esp", "-o", "P.esp", status=2)
        self.assertIn("belongs to Fallout: New Vegas", result.stderr)
        self.assertEqual((self.folder / "P.esp").read_bytes(), before)

    def test_replaced_edits_are_named(self) -> None:
        self.write("Mod.esp", esp.plugin(["FalloutNV.esm"], with_damage(1)))
        self.cli("override", "Mod.esp", "-o", "P.esp")
        self.assertEqual(self.cli("override", "Mod.esp", "-o", "P.esp").stderr, "")
        self.cli("edit", "P.esp", "--set", "damage_multiplier=7", "--in-place")
        self.assertRegex(self.cli("override", "Mod.esp", "-o", "P.esp").stderr,
                         "replaced: .*Head.*7 → 1")

    def test_a_plugins_archives_come_before_its_masters_from_the_last(self) -> None:
        owners = ["Beasts", "Animals", "Skyrim - Meshes"]
        for owner in owners:
            mesh = nif.Mesh()
            mesh.node(owner.encode(), [])
            self.write(f"{owner}.bsa", bsa.build({"meshes/actors/skeleton.nif": mesh.build()}))
        self.write("Skyrim.esm", skyrim([], flags=esp.MASTER))
        self.write("Animals.esp", skyrim(["Skyrim.esm"]))
        for owner in owners:
            self.write("Beasts.esp", skyrim(["Skyrim.esm", "Animals.esp"],
                                            esp.bptd(esp.part(node=owner))))
            self.assertEqual(self.get_rules("Beasts.esp"), [], owner)
            (self.folder / f"{owner}.bsa").unlink()


harness.main()
