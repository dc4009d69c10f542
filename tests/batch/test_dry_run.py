"""--dry-run lists each change with its old and new value."""

import harness


class DryRun(harness.TestCase):
    def changes(self, *arguments: harness.Argument) -> list[str]:
        summary, *lines = self.cli("edit", *arguments, "--dry-run").stdout.splitlines()
        self.assertTrue(summary.endswith(": would change"), summary)
        return lines

    def test_a_mesh(self) -> None:
        lines = self.changes(self.samples()[1], "--where", "node=Bip01 Head",
                             "--set", "layer=Props", "--set", "group=3")
        self.assertEqual([line.split("): ")[1] for line in lines],
                         ["layer: 8 Biped → 10 Props", "group: 0 → 3"])
        self.assertTrue(lines[0].startswith("  Bip01 Head (block "))

    def test_a_plugin(self) -> None:
        lines = self.changes(self.samples()[2], "--where", "name=Left Leg", "--set", "name=Peg")
        self.assertRegex("\n".join(lines), r"^  SampleBodyPartData, Left Leg \(part \d+\): "
                         "name: “Left Leg” → “Peg”$")

    def test_no_change_lists_nothing(self) -> None:
        result = self.cli("edit", self.samples()[1].name, "--set", "layer=8", "--dry-run")
        self.assertEqual(result.stdout, "sample-skeleton.nif: nothing to change\n")


if __name__ == "__main__":
    harness.main()
