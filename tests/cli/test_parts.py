"""Edits of parts that would leave a plugin which other tools misread."""

import json
from typing import Any, Optional

import esp
import harness

PARTS = [esp.part(name + b"\0", part_type=number)
         for number, name in enumerate((b"Torso", b"Head", b"Arm"))]


class Parts(harness.TestCase):
    def write_plugin(self, master: str, *parts: bytes) -> None:
        self.write("Mod.esp", esp.plugin([master], esp.bptd(*parts)))

    def apply(self, record: Any, status: int = 0) -> str:
        self.write("edits.json", json.dumps({"records": [record]}).encode())
        return self.cli("apply", "Mod.esp", "edits.json", "--in-place", status=status).stderr

    def get(self, key: str) -> list[Optional[str]]:
        return [part[key] for part in self.cli_json("list", "Mod.esp")[0]["records"][0]["parts"]]

    def test_a_key_that_meshes_have_too_is_judged_for_each_file(self) -> None:
        self.write_plugin("FalloutNV.esm", *PARTS)
        self.samples()[2].unlink()
        for inputs, old, new in (("Mod.esp", "Bip01 Head", "Neck"), (".", "Neck", "Tail")):
            self.cli("edit", inputs, "--where", f"node={old}", "--set", f"node={new}", "--in-place")
            self.assertEqual(self.get("node"), [new] * 3)

    def test_fallout_has_no_pose_matching(self) -> None:
        self.write_plugin("FalloutNV.esm", PARTS[0])
        for game in ("falloutnv", "skyrim"):
            self.assertIn("PNAM", self.cli("edit", "Mod.esp", "--game", game, "--set",
                                           "pose_matching=a.psa", "--in-place", status=2).stderr)
        self.assertIn("PNAM", self.apply({"parts": [{"pose_matching": "a.psa"}]}, 2))
        self.write_plugin("Skyrim.esm", PARTS[0])
        self.apply({"parts": [{"pose_matching": "a.psa"}]})
        self.assertEqual(self.get("pose_matching"), ["a.psa"])

    def test_pose_matching_that_is_there_is_kept_and_reported(self) -> None:
        posed = PARTS[0].replace(b"BPNN", esp.text(b"PNAM", "a.psa") + b"BPNN")
        self.write_plugin("FalloutNV.esm", posed)
        self.cli("edit", "Mod.esp", "--set", "name=Body", "--in-place")
        self.assertEqual(self.get("pose_matching"), ["a.psa"])
        self.assertIn("[foreign-subrecord]", self.cli("check", "Mod.esp", status=1).stdout)
        self.cli("edit", "Mod.esp", "--set", "pose_matching=", "--in-place")
        self.assertEqual(self.get("pose_matching"), [None])

    def test_no_unnamed_part_precedes_a_named_one(self) -> None:
        gone = {"name": None}
        for master, edits, names in (("FalloutNV.esm", [gone, {}, {}], ["", "Head", "Arm"]),
                                     ("FalloutNV.esm", [{}, gone, gone], ["Torso", None, None]),
                                     ("Fallout3.esm", [{}, {}, gone], ["Torso", "Head", ""])):
            self.write_plugin(master, *PARTS)
            self.apply({"parts": edits})
            self.assertEqual(self.get("name"), names)
        self.write_plugin("FalloutNV.esm", *PARTS)
        self.apply({"parts": [{}, gone, gone]})
        self.cli("edit", "Mod.esp", "--where", "part=2", "--set", "name=Leg", "--in-place")
        self.assertEqual(self.get("name"), ["Torso", "", "Leg"])

    def test_a_path_or_a_bone_holds_no_control_character(self) -> None:
        self.write_plugin("FalloutNV.esm", PARTS[0])
        before = (self.folder / "Mod.esp").read_bytes()
        path = "creatures\radroach\body.nif"
        self.assertIn("each backslash", self.apply({"model": path}, 2))
        for key in ("node", "vats_target", "ik_start_node", "limb_model", "gore_bone"):
            self.assertIn("U+000D", self.apply({"parts": [{key: path}]}, 2))
            self.cli("edit", "Mod.esp", "--set", f"{key}=a\tb", "--in-place", status=2)
        self.assertEqual((self.folder / "Mod.esp").read_bytes(), before)


harness.main()
