"""check on meshes, and --fix."""

import re
from collections import Counter
from pathlib import Path

import harness
from drift import drift

FIX = ("--fix", "copies-differ")
TOOLS = re.compile("niftools|nifly", re.IGNORECASE)


class MeshChecks(harness.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.scene, self.mesh, self.plugin = self.samples()[:3]
        self.sound = self.mesh.read_bytes()
        drift(self, self.mesh, 2)
        self.drifted = self.mesh.read_bytes()

    def test_a_finding_names_its_body(self) -> None:
        first = self.cli_json("list", self.mesh)[0]["filters"][0]
        result = self.cli("check", self.mesh, "--json", status=1)
        finding = harness.parse_lines(result.stdout)[0]["findings"][0]
        self.assertEqual([finding[key] for key in ("rule", "severity", "body", "fixable")],
                         ["copies-differ", "warning", first["body"], True])
        self.assertIn(f"warning: {first['node']} (block {first['body']}): the first filter is "
                      "8 Biped, and the second is 10 Props [copies-differ]",
                      self.cli("check", self.mesh, status=1).stdout)

    def test_the_samples_are_sound(self) -> None:
        self.write("skeleton.nif", self.sound)
        self.assertEqual(self.cli("check", self.scene, "skeleton.nif").stdout, "")

    def test_a_note_passes(self) -> None:
        self.cli("edit", self.scene, "--where", "slot=shape", "--where", "stairs=true",
                 "--set", "layer=Stairs", "--in-place")
        self.assertIn("[shape-layer-differs]", self.cli("check", self.scene).stdout)

    def test_the_game_decides_which_layers_exist(self) -> None:
        self.cli("edit", self.scene, "--where", "node=Rock", "--set", "layer=50", "--in-place")
        self.cli("check", self.scene)
        self.assertIn("[unknown-layer]",
                      self.cli("check", self.scene, "--game", "fallout3", status=1).stdout)

    def test_each_target(self) -> None:
        self.assertIn("would change", self.cli("check", self.mesh, *FIX, "--dry-run").stdout)
        self.cli("check", self.mesh, *FIX, "-o", "out.nif")
        self.assertEqual((self.folder / "out.nif").read_bytes(), self.sound)
        self.assertEqual(self.mesh.read_bytes(), self.drifted)
        self.cli("check", self.mesh, *FIX, "--in-place")
        self.assertEqual(self.mesh.read_bytes(), self.sound)

    def test_a_fix_with_json_prints_only_json(self) -> None:
        for target in ("--dry-run", "--in-place"):
            self.assertEqual(self.cli_json("check", self.mesh, *FIX, target)[0]["findings"], [])
        self.assertEqual(self.mesh.read_bytes(), self.sound)

    def test_what_is_left_is_reported(self) -> None:
        self.cli("edit", self.mesh, "--where", "node=Bip01 Pelvis", "--set", "link=1", "--in-place")
        left = self.cli("check", self.mesh, *FIX, "--dry-run", status=1).stdout
        self.assertIn("[link-on-biped]", left)
        self.assertNotIn("[copies-differ]", left)
        self.cli("check", self.mesh, "--fix", "link-on-biped", *FIX, "--in-place")
        self.assertEqual(self.mesh.read_bytes(), self.sound)

    def test_a_folder_gives_only_what_changed_and_a_bad_file_stops_nothing(self) -> None:
        (self.folder / "mod").mkdir()
        for name, data in ("a", b"junk"), ("b", self.drifted), ("c", self.sound):
            (self.folder / f"mod/{name}.nif").write_bytes(data)
        self.cli("check", "mod", *FIX, "-o", "out", status=2)
        self.assertEqual([(path.name, path.read_bytes()) for path in self.folder.glob("out/*")],
                         [("b.nif", self.sound)])

    def test_a_failed_write_reports_the_file_as_it_is(self) -> None:
        result = self.cli("check", self.mesh, *FIX, "-o", self.scene / "out.nif", status=2)
        self.assertIn("[copies-differ]", result.stdout)

    def test_refusals(self) -> None:
        for arguments, reason in (
                (("--fix", "moving-without-mass", "--in-place"), "what the object weighs"),
                (("--fix", "zero-scale", "--in-place"), "no safe fix"),
                (("--fix", "copies-difer", "--in-place"), "copies-differ"),
                (FIX, "say where to write"),
                (("--in-place",), "give --fix")):
            self.assertIn(reason, self.cli("check", self.mesh, *arguments, status=2).stderr)
        self.assertEqual(self.mesh.read_bytes(), self.drifted)

    def test_real_meshes_raise_only_the_findings_that_were_read(self) -> None:
        result = self.cli("check", self.corpus("meshes"), "--json", status=1)
        self.assertEqual(
            Counter(finding["rule"] for report in harness.parse_lines(result.stdout)
                    for finding in report["findings"]),
            {"copies-differ": 10, "bsx-lacks-collision": 8, "shape-layer-differs": 6,
             "moving-without-inertia": 2, "layer-contradicts-motion": 1,
             "collision-far-from-mesh": 9, "ragdoll-without-parts": 4, "bsx-lacks-dynamic": 3,
             "loose-but-animated": 2, "moving-triangle-mesh": 2, "quality-contradicts-motion": 2})

    def test_few_meshes_of_real_mods_get_a_warning(self) -> None:
        rows = [line.split("\t") for line in self.corpus("SOURCES.tsv").read_text().splitlines()]
        tests = {Path(row[0]).name for row in rows if row[1:] and TOOLS.search(row[1])}
        reports = self.cli_json("check", self.corpus("meshes"), status=1)
        warned = [{finding["rule"] for finding in report["findings"]
                   if finding["severity"] == "warning"}
                  for report in reports if Path(report["path"]).name not in tests]
        self.assertEqual(set().union(*warned), {"copies-differ"})
        self.assertLess(sum(map(bool, warned)), 0.06 * len(reports))

    def test_no_inertia_is_offered_from_damaged_shapes(self) -> None:
        report = self.cli_json("check", self.corpus("meshes/skyrim/TEST_COLLISION_LIST.nif"),
                               status=1)[0]
        self.assertEqual([each["fixable"] for each in report["findings"]
                          if each["rule"] == "moving-without-inertia"], [False])


if __name__ == "__main__":
    harness.main()
