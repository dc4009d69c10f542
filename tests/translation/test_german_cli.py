"""Under a German locale hitbox-cli speaks German, and what programs read stays the same."""

import german
import harness


class GermanCli(harness.TestCase):
    def test_speaks_german(self) -> None:
        scene = self.samples()[0]
        german.switch(self)
        self.assertIn("Aufruf: hitbox-cli BEFEHL", self.cli("--help").stdout)
        self.assertRegex(self.cli("list", scene).stdout, r"Knoten +Form +Layer(.|\n)*4 Clutter")
        self.assertIn("»viel« ist keine Zahl", self.cli(
            "edit", scene, "--set", "mass=viel", "--dry-run", status=2).stderr)

    def test_json_is_the_same(self) -> None:
        samples = self.samples()
        english = self.cli("list", *samples, "--json").stdout
        self.assertRegex(english, r'"damage_multiplier": ?0\.75')
        german.switch(self)
        self.assertEqual(self.cli("list", *samples, "--json").stdout, english)

    def test_findings_keep_all_but_their_words(self) -> None:
        scene = self.samples()[0]
        self.cli("edit", scene, "--where", "slot=shape", "--where", "stairs=true",
                 "--set", "layer=Stairs", "--in-place")
        english = self.cli_json("check", scene)[0]["findings"][0]
        german.switch(self)
        translated = self.cli_json("check", scene)[0]["findings"][0]
        self.assertIn("ein Stück der Form", translated["message"])
        self.assertEqual(dict(translated, message=""), dict(english, message=""))

    def test_obj_is_the_same(self) -> None:
        scene = self.samples()[0]
        self.cli("shapes", scene, "-o", "english.obj")
        german.switch(self)
        self.cli("shapes", scene, "-o", "german.obj")
        written = (self.folder / "german.obj").read_bytes()
        self.assertRegex(written, rb"\nv -?\d+\.\d")
        self.assertEqual(written, (self.folder / "english.obj").read_bytes())

    def test_comma_and_point_are_both_read(self) -> None:
        scene, _, plugin = self.samples()
        german.switch(self)
        for number in ("1,5", "1.5"):
            with self.subTest(number):
                self.cli("edit", plugin, "--set", f"damage_multiplier={number}", "-o", "out.esp")
                part = self.cli_json("list", "out.esp")[0]["records"][0]["parts"][0]
                self.assertEqual(part["damage_multiplier"], 1.5)
                self.cli("edit", scene, "--where", "node=Crate", "--set", f"mass={number}",
                         "-o", "out.nif")
                self.assertEqual({f["mass"] for f in self.cli_json("list", "out.nif")[0]["filters"]
                                  if f["node"] == "Crate" and f["slot"] == "body"}, {1.5})

    def test_json_is_read_with_points(self) -> None:
        plugin = self.samples()[2]
        german.switch(self)
        edited = self.cli("list", plugin, "--json").stdout.replace("0.75", "0.625")
        (self.folder / "edits.json").write_text(edited, encoding="utf-8")
        self.cli("apply", plugin, "edits.json", "--in-place")
        self.assertEqual(self.cli("list", plugin, "--json").stdout, edited)


if __name__ == "__main__":
    harness.main()
