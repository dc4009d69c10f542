"""`--set FIELD*=FACTOR`."""

from typing import Any

import harness


class Multiply(harness.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.scene, _, self.plugin = self.samples()

    def head(self) -> Any:
        return self.cli_json("list", self.plugin)[0]["records"][0]["parts"][0]

    def test_terms_apply_in_order(self) -> None:
        self.cli("edit", self.plugin, "--set", "health_percent=25", "--set", "health_percent*=0.5",
                 "--set", "damage_multiplier=0.7", "--set", "Damage multiplier *= 10", "--in-place")
        self.assertEqual((self.head()["health_percent"], self.head()["damage_multiplier"]), (13, 7))

    def test_refusals(self) -> None:
        before = self.plugin.read_bytes()
        for term, cause in (("name*=2", "not a quantity"), ("part_type*=2", "not a quantity"),
                            ("health_percent*=1000", "outside 0 to 255"),
                            ("health_percent*=much", "much")):
            result = self.cli("edit", self.plugin, "--set", term, "--in-place", status=2)
            self.assertIn(cause, result.stderr)
        self.assertIn("no condition", self.cli("edit", self.plugin, "--where", "health_percent*=2",
                                               "--set", "name=A", "--in-place", status=2).stderr)
        self.assertIn("no value", self.cli("encode", "--set", "layer*=2", status=2).stderr)
        self.assertIn("cannot be multiplied", self.cli("edit", self.scene, "--set", "layer*=2",
                                                       "--dry-run", status=2).stderr)
        self.assertEqual(self.plugin.read_bytes(), before)


if __name__ == "__main__":
    harness.main()
