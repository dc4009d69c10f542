"""Values and paths as people give them, and names as strangers do."""

import os
import shutil

import esp
import harness
import nif

HOSTILE = "<b>&_\x1b[2J\n\x9b\u202e\u2066\u2028\\"


class Typed(harness.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.scene, _, self.plugin = self.samples()

    def outputs(self, path: harness.Argument, *terms: str) -> set[bytes]:
        found = set()
        for term in terms:
            self.cli("edit", path, "--set", term, "-o", "out")
            found.add((self.folder / "out").read_bytes())
        return found

    def test_spellings_of_one_value(self) -> None:
        for path, *terms in (
                (self.scene, "layer=2", "layer=0x02", " LAYER = AnimStatic ", "layer=anim static",
                 "Layer=OL_ANIM_STATIC"),
                (self.plugin, "damage_multiplier=1.25", " Damage Multiplier = 1,25"),
                (self.plugin, "explode_debris=0001B2BF", "explode_debris=1b2bf",
                 "explode_debris=Name [DEBR:0001B2BF]")):
            [result] = self.outputs(str(path), *map(str, terms))
            self.assertNotEqual(result, (self.folder / str(path)).read_bytes())

    def test_refused_input_writes_nothing(self) -> None:
        for path, term, reason in (
                (self.scene, "layer=256", "out of range"), (self.scene, "mass=NaN", "not a number"),
                (self.scene, "layer=Cluter", "“Clutter”?"), (self.scene, "layr=1", "“layer”?"),
                (self.plugin, "damage_multiplier=1e39", "out of range"),
                (self.plugin, "explode_debris=123456789", "not a form ID"),
                (self.plugin, "name=Голова", "Windows-1252")):
            before = {each: each.read_bytes() for each in self.folder.iterdir()}
            for target in ("--in-place", "--output=new/"):
                result = self.cli("edit", path, "--set", term, target, status=2)
                self.assertIn(reason, result.stderr)
            self.assertEqual({each: each.read_bytes() for each in self.folder.iterdir()}, before)

    def test_paths_in_the_c_locale(self) -> None:
        self.environment["LC_ALL"] = "C"
        folder = self.folder / "Мои моды é"
        folder.mkdir()
        plugin = shutil.move(self.plugin, folder / "Тело é.esp")
        self.cli("edit", plugin, "--set", "name=Tête", "--data", folder, "--in-place")
        self.assertIn("Tête", self.cli("list", plugin).stdout)
        self.cli("shapes", self.scene, "-o", folder / "я.obj")
        self.cli("override", shutil.copy(plugin, folder / "Tête.esp"), "-o", folder / "Патч.esp")
        self.assertEqual(self.cli_json("list", folder / "Патч.esp")[0]["masters"][-1], "Tête.esp")
        self.assertIn("нет é.nif", self.cli("list", "нет é.nif", status=2).stderr)

    def test_ghosts(self) -> None:
        (self.folder / "M.esm.GHOST").write_bytes(esp.plugin([], esp.form(b"EXPL", 0x800, "Bang")))
        (self.folder / "A.esp.ghost").write_bytes(
            esp.plugin(["M.esm"], esp.record(b"BPTD", 0x1000801, esp.part(explode_debris=0x800))))
        self.assertIn("Bang", self.cli("check", "A.esp.ghost", status=1).stdout)
        self.cli("edit", "A.esp.ghost", "--set", "name=Skull", "--in-place")
        self.cli("override", "A.esp.ghost", "-o", "P.esp.ghost")
        [patch] = self.cli_json("list", "P.esp.ghost")
        self.assertEqual(patch["masters"][-2:], ["M.esm", "A.esp"])
        self.assertEqual(patch["records"][0]["parts"][0]["name"], "Skull")


class Names(harness.TestCase):
    def assert_inert(self, text: str) -> None:
        self.assertIn("<b>&_", text)
        self.assertNotRegex(text, "[\x1b\x9b\u202e\u2066\u2028]|J\n")

    def test_names_stay_text(self) -> None:
        mesh = nif.Mesh()
        mesh.body(mesh.box(), HOSTILE.encode(), moving=True)
        path = self.folder / os.fsdecode(HOSTILE.encode() + b"\xff.nif")
        path.write_bytes(mesh.build())
        for command in (["list"], ["list", "--json"], ["check"], ["check", "--json"],
                        ["edit", "--set", "layer=3", "--dry-run"]):
            self.assert_inert(self.cli(*command, path, status=None).stdout)
        self.assert_inert(self.cli("list", f"{path}.gone", status=2).stderr)
        self.assertEqual(self.cli_json("list", path)[0]["filters"][0]["node"], HOSTILE)
        self.cli("shapes", path, "-o", "a.obj")
        self.assert_inert((self.folder / "a.obj").read_text(encoding="utf-8"))

    def test_a_name_that_is_not_utf8(self) -> None:
        mesh = nif.Mesh()
        mesh.body(mesh.box(), b"caf\xe9\x9d")
        (self.folder / "a.nif").write_bytes(mesh.build())
        self.assertIn("café\\x9D", self.cli("list", "a.nif").stdout)


if __name__ == "__main__":
    harness.main()
