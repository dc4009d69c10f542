"""The rules for plugins, and what is found in the data folders for them."""

import struct
from typing import Any

import bsa
import esp
import harness
from esp import part

MASTER = "FalloutNV.esm"
SEVERABLE = 1


class DataFolders(harness.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.scene, self.skeleton = (path.read_bytes() for path in self.samples()[:2])
        self.write("game/MESHES/actors/skeleton.nif", self.skeleton)
        self.write("game/falloutnv.ESM", esp.plugin(
            [], esp.form(b"DEBR", 0x900, "Gibs"), esp.form(b"EXPL", 0x901, "Bang")))

    def check(self, *parts: bytes, data: tuple[str, ...] = ("game",), **options: Any) -> Any:
        self.write("mod/Mod.esp", esp.plugin([MASTER], esp.bptd(*parts, **options)))
        return self.check_file("mod/Mod.esp", data)

    def check_file(self, path: harness.Argument, data: tuple[harness.Argument, ...]) -> Any:
        arguments = [word for folder in data for word in ("--data", folder)]
        result = self.cli("check", path, *arguments, "--json", status=None)
        report = harness.parse_lines(result.stdout)[0]
        self.assertEqual(result.returncode,
                         any(each["severity"] != "note" for each in report["findings"]))
        return report

    def assert_finds(self, report: Any, *expected: tuple[str, str]) -> None:
        self.assertEqual([(each["rule"], each["severity"]) for each in report["findings"]],
                         list(expected))


class Rules(DataFolders):
    def test_a_sound_record_is_quiet(self) -> None:
        report = self.check(
            part(node="bip01 HEAD", gore_bone="BASE Meshes\\a.nif", to_hit_chance=100),
            part(part_type=1, explode_debris=0x900, explode_explosion=0x901, flags=SEVERABLE))
        self.assertEqual((report["findings"], report["not_checked"]), ([], []))

    def test_a_misspelt_bone_names_the_nearest(self) -> None:
        report = self.check(part(), part(node="Bip01 Haed", part_type=1))
        self.assert_finds(report, ("node-not-in-skeleton", "error"))
        finding = report["findings"][0]
        self.assertIn("“Bip01 Head”", finding["message"])
        self.assertEqual((finding["form_id"], finding["part"], finding["field"]),
                         ("0000001D", 1, "node"))

    def test_a_missing_skeleton_is_a_warning_only_where_the_game_is(self) -> None:
        self.assert_finds(self.check(part(), model="other.nif"), ("missing-skeleton", "warning"))
        self.assert_finds(self.check(part(), data=()), ("missing-skeleton", "note"))

    def test_bad_references(self) -> None:
        for form_id, word in ((0x901, "Bang"), (0x902, MASTER), (0x01000900, "Mod.esp")):
            report = self.check(part(explode_debris=form_id))
            self.assert_finds(report, ("bad-reference", "error"))
            self.assertIn(word, report["findings"][0]["message"])

    def test_a_reference_follows_the_last_master_that_has_it(self) -> None:
        self.write("game/Gore.esm", esp.plugin(
            [MASTER], esp.form(b"DEBR", 0x900, "Gibs", esp.DELETED),
            esp.form(b"DEBR", 0x01000900, "More")))
        self.write("game/Between.esm", esp.plugin([MASTER]))
        self.write("mod/Mod.esp", esp.plugin(
            [MASTER, "Between.esm", "Gore.esm"],
            esp.bptd(part(explode_debris=0x02000900), part(explode_debris=0x900, part_type=1))))
        findings = self.check_file("mod/Mod.esp", ("game",))["findings"]
        self.assertEqual([(each["rule"], each["part"]) for each in findings],
                         [("bad-reference", 1)])

    def test_a_missing_master_is_not_checked(self) -> None:
        (self.folder / "game/falloutnv.ESM").unlink()
        report = self.check(part(explode_debris=0x902))
        self.assert_finds(report)
        self.assertEqual([each["rule"] for each in report["not_checked"]], ["bad-reference"])

    def test_part_types(self) -> None:
        self.assert_finds(self.check(part(), part()), ("duplicate-part-type", "warning"))
        self.assert_finds(self.check(part(part_type=40)), ("unknown-part-type", "warning"))

    def test_missing_subrecords(self) -> None:
        self.assert_finds(self.check(part(gore_bone=None)), ("missing-subrecord", "warning"))
        self.assert_finds(self.check(part().replace(b"BPND", b"XNAM")),
                          ("missing-subrecord", "error"))

    def test_a_zero_scale_is_a_warning_only_in_use(self) -> None:
        self.assert_finds(self.check(part(sever_debris_scale=0)), ("zero-scale", "note"))
        self.assert_finds(self.check(part(sever_debris_scale=0, flags=SEVERABLE)),
                          ("zero-scale", "warning"))

    def test_chances(self) -> None:
        self.assert_finds(self.check(part(to_hit_chance=101, explode_chance=255)),
                          *[("chance-over-100", "warning")] * 2)

    def test_the_real_record_fits_the_real_skeleton(self) -> None:
        plugin = next(self.corpus("plugins").rglob("Project Nevada - Rebalance.esp"))
        self.cli("edit", plugin, "--where", "editor_id=DefaultBodyPartData", "--where", "name=Head",
                 "--set", "node=Bip01 Nek1", "-o", "Misspelt.esp")
        found = [[each["message"] for each in
                  self.check_file(path, (self.corpus("data-folder"),))["findings"]
                  if each["form_id"] == "0000001D" and "skeleton" in each["rule"]]
                 for path in (plugin, self.folder / "Misspelt.esp")]
        self.assertEqual([len(messages) for messages in found], [0, 1])
        self.assertIn("“Bip01 Neck1”", found[1][0])


class Order(DataFolders):
    """The scene has no Bip01 Head, so a finding tells that it won over the skeleton."""

    def scene_wins(self, *data: str) -> bool:
        rules = [each["rule"] for each in self.check(part(), data=data)["findings"]]
        self.assertNotIn("missing-skeleton", rules)
        return bool(rules)

    def test_later_folders_win_and_the_plugins_own_over_all(self) -> None:
        self.write("other/Meshes/ACTORS/Skeleton.nif", self.scene)
        self.assertTrue(self.scene_wins("game", "other"))
        self.assertFalse(self.scene_wins("other", "game"))
        self.write("mod/meshes/actors/skeleton.nif", self.scene)
        self.assertTrue(self.scene_wins("other", "game"))

    def test_loose_files_win_over_archives(self) -> None:
        self.write("mod/Mod.BSA", bsa.build({"meshes/actors/skeleton.nif": self.scene}))
        self.assertFalse(self.scene_wins("game"))
        self.assertTrue(self.scene_wins())

    def test_folders_that_differ_in_case_are_one(self) -> None:
        self.write("game/meshes/Actors/unrelated.nif", self.scene)
        self.write("game/Meshes/unrelated.nif", self.scene)
        self.assertFalse(self.scene_wins("game"))


class Text(DataFolders):
    def names(self, *arguments: str) -> list[Any]:
        listing = self.cli_json("list", "mod/Mod.esp", *arguments)[0]
        return [each["name"] for each in listing["records"][0]["parts"]]

    def test_localized_names_come_from_their_table(self) -> None:
        self.write("mod/Mod.esp", esp.plugin(["Skyrim.esm"], esp.bptd(
            *(part(struct.pack("<I", number)) for number in (7, 9, 8))), flags=esp.LOCALIZED))
        table = esp.strings({9: b"Tail", 7: "Tête".encode("cp1252")})
        self.assertEqual(self.names(), [None] * 3)
        self.write("game/Interface.bsa", bsa.build({"strings/mod_french.strings": table}))
        self.assertEqual(self.names("--data", "game"), ["Tête", "Tail", None])
        self.write("mod/Strings/Mod_English.STRINGS", esp.strings({7: b"Head"}))
        self.assertEqual(self.names("--data", "game"), ["Head", None, None])

        self.cli("edit", "mod/Mod.esp", "--where", "name=Head", "--set", "health_percent=9",
                 "--dry-run")
        self.cli("edit", "mod/Mod.esp", "--set", "name=Other", "--dry-run", status=2)

    def test_the_encoding_can_be_chosen(self) -> None:
        for name, codec, word in (("1250", "cp1250", "Głowa"), ("cp1251", "cp1251", "Голова"),
                                  ("utf-8", "utf-8", "頭"), ("Windows-1252", "cp1252", "Tête")):
            self.write("mod/Mod.esp", esp.plugin([MASTER], esp.bptd(part())))
            self.cli("edit", "mod/Mod.esp", "--set", f"name={word}", "--encoding", name,
                     "--in-place")
            self.assertEqual((self.folder / "mod/Mod.esp").read_bytes(),
                             esp.plugin([MASTER], esp.bptd(part(word.encode(codec) + b"\0"))))
            self.assertEqual(self.names("--encoding", name), [word])
        self.cli("list", "mod", "--encoding", "1253", status=2)


if __name__ == "__main__":
    harness.main()
