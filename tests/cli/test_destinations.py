"""Which files an edit reads and writes, when inputs overlap each other or the output."""

import os

import esp
import harness
from harness import Argument

DOUBLE = ("--set", "damage_multiplier*=2")


class Destinations(harness.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.mesh = self.samples()[0].read_bytes()
        self.plugin = self.write("m/sub/A.esp", esp.plugin(
            ["FalloutNV.esm"], esp.bptd(esp.part(damage_multiplier=2))))

    def get_damage(self, path: Argument) -> float:
        return float(self.cli_json("list", path)[0]["records"][0]["parts"][0]["damage_multiplier"])

    def test_a_file_is_edited_once_however_it_is_reached(self) -> None:
        os.symlink("m/sub", self.folder / "linked")
        os.symlink(self.plugin, self.folder / "Link.esp")
        for second in ("m", "m/sub", "./m/../m/sub/A.esp", "linked", "Link.esp"):
            before = self.get_damage(self.plugin)
            plan = self.cli("edit", "m", second, *DOUBLE, "--dry-run").stdout
            self.assertEqual(plan.count("damage_multiplier"), 1, second)
            self.cli("edit", "m", second, *DOUBLE, "--in-place")
            self.assertEqual(self.get_damage(self.plugin), 2 * before, second)

    def test_the_output_folder_is_no_input(self) -> None:
        for _ in range(2):
            self.cli("edit", "m", *DOUBLE, "-o", "m/out")
        self.assertEqual(sorted((self.folder / "m").rglob("*.esp")),
                         [self.folder / "m/out/sub/A.esp", self.plugin])
        self.assertEqual(self.get_damage("m/out/sub/A.esp"), 4)

    def test_names_that_differ_only_in_case_do_not_share_an_output(self) -> None:
        for number, names in enumerate((("Ära.nif", "ära.nif"), ("Щит.nif", "щит.nif"))):
            inputs = [self.write(f"in{number}/{name}", self.mesh) for name in names]
            result = self.cli("edit", *inputs, "--set", "group=1", "-o", f"out{number}", status=2)
            self.assertIn("already", result.stderr)
            self.assertEqual(os.listdir(self.folder / f"out{number}"), [names[0]])

    def test_one_kind_of_file_never_replaces_the_other(self) -> None:
        plugin = self.plugin.read_bytes()
        mesh = self.write("a.nif", self.mesh)
        for target in (self.plugin, self.write("A.esp.bak", plugin), self.folder / "New.ESM"):
            result = self.cli("edit", mesh, "--set", "group=1", "-o", target, status=2)
            self.assertIn("a mesh cannot", result.stderr)
        self.cli("edit", self.plugin, *DOUBLE, "-o", mesh, status=2)
        self.assertEqual((self.plugin.read_bytes(), mesh.read_bytes()), (plugin, self.mesh))
        self.assertFalse((self.folder / "New.ESM").exists())


harness.main()
