"""The language of --where and --set, judged by the same selection made here from `list`."""

import operator
from typing import Any

import esp
import harness
from esp import part

SIGNS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
         ">": operator.gt, ">=": operator.ge}
MASTER = "FalloutNV.esm"


def parts_of(listings: list[Any]) -> list[Any]:
    return [each for listing in listings for record in listing["records"]
            for each in record["parts"]]


def bodies_of(listings: list[Any]) -> list[Any]:
    return [each for listing in listings for each in listing["filters"] if each["slot"] == "body"]


class Samples(harness.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.scene, self.skeleton, self.plugin = self.samples()

    def select(self, path: harness.Argument, *conditions: str) -> list[Any]:
        result = self.cli("list", path, "--json", *(f"--where={each}" for each in conditions),
                          status=None)
        self.assertEqual(result.returncode, 0 if result.stdout else 1, result.stderr)
        return harness.parse_lines(result.stdout)


class Conditions(Samples):
    def test_every_sign_on_parts(self) -> None:
        parts = parts_of(self.cli_json("list", self.plugin))
        for key in ("damage_multiplier", "health_percent", "actor_value", "gore_rotate_y"):
            for bound in {each[key] for each in parts}:
                for sign, holds in SIGNS.items():
                    self.assertEqual(parts_of(self.select(self.plugin, f"{key}{sign}{bound}")),
                                     [each for each in parts if holds(each[key], bound)])

    def test_every_sign_on_bodies(self) -> None:
        bodies = bodies_of(self.cli_json("list", self.scene))
        for key, bound in (("layer", 4), ("mass", 4), ("friction", 0.3)):
            for sign, holds in SIGNS.items():
                # A phantom has no mass, and so differs from every one.
                self.assertEqual(bodies_of(self.select(self.scene, f"{key}{sign}{bound}")),
                                 [each for each in bodies
                                  if (holds(each[key], bound) if key in each else sign == "!=")])

    def test_names_patterns_and_bounds(self) -> None:
        for path, one, other in (
                (self.scene, "layer < Biped", "layer<=7"), (self.scene, "layer>7.5", "layer>=8"),
                (self.plugin, "health_percent<300", "name=*"),
                (self.plugin, "severable!=true", "severable=false"),
                (self.plugin, "part_type != Head 1", "part_type!=1")):
            self.assertTrue(self.select(path, one))
            self.assertEqual(self.select(path, one), self.select(path, other))
        names = [each["name"] for each in parts_of(self.select(self.plugin, "name!=*arm"))]
        self.assertEqual(names, [each["name"] for each in parts_of(self.select(self.plugin))
                                 if not each["name"].endswith("Arm")])

    def test_edit_changes_what_list_selects(self) -> None:
        conditions = ("health_percent>=25", "health_percent<100", "name!=Left*")
        wanted = parts_of(self.select(self.plugin, *conditions))
        self.cli("edit", self.plugin, *(f"--where={each}" for each in conditions),
                 "--set", "limb_scale=7", "--in-place")
        self.assertTrue(wanted)
        self.assertEqual(parts_of(self.select(self.plugin, "limb_scale=7")),
                         [{**each, "limb_scale": 7} for each in wanted])

    def test_a_folder_lists_only_the_files_that_match(self) -> None:
        self.assertEqual([each["kind"] for each in self.select(".", "damage_multiplier>1")],
                         ["plugin"])
        text = self.cli("list", ".", "--where", "node=Rock").stdout
        self.assertIn("Rock", text)
        self.assertNotIn("skeleton", text)
        self.assertNotIn("Dummy", text)

    def test_refusals(self) -> None:
        for path, term, cause in (
                (self.plugin, "name<Head", "only = and !="),
                (self.plugin, "severable>0", "only = and !="),
                (self.plugin, "health_percent>much", "much"),
                (self.plugin, "health_percent+=1", "no condition"),
                (self.plugin, "helth_percent>1", "health_percent"),
                (self.scene, "health_percent>1", "belong to plugins")):
            self.assertIn(cause, self.cli("list", path, "--where", term, status=2).stderr)
        self.assertIn("belongs in --where", self.cli("edit", self.scene, "--set", "mass>=1",
                                                     "--dry-run", status=2).stderr)


class Adding(Samples):
    def test_parts(self) -> None:
        before = parts_of(self.select(self.plugin))
        self.cli("edit", self.plugin, "--set", "damage_multiplier+=0.25",
                 "--set", "health_percent += -5", "--set", "health_percent*=2", "--in-place")
        self.assertEqual(parts_of(self.select(self.plugin)),
                         [{**each, "damage_multiplier": round(each["damage_multiplier"] + 0.25, 6),
                           "health_percent": (each["health_percent"] - 5) * 2} for each in before])

    def test_adding_is_setting_the_sum(self) -> None:
        for name, terms in (("sum.nif", ("mass+=1.5", "friction+=0.1")),
                            ("set.nif", ("mass=5.5", "friction=0.4"))):
            self.cli("edit", self.scene, "--where", "node=Dummy Head",
                     *(f"--set={term}" for term in terms), "-o", name)
        self.assertEqual((self.folder / "sum.nif").read_bytes(),
                         (self.folder / "set.nif").read_bytes())

    def test_a_sum_that_does_not_fit_is_refused(self) -> None:
        for path, term, cause in ((self.plugin, "health_percent+=200", "outside 0 to 255"),
                                  (self.plugin, "part_type+=1", "not a quantity"),
                                  (self.scene, "friction+=-1", "0 or above"),
                                  (self.scene, "layer+=1", "cannot be multiplied or added to")):
            before = path.read_bytes()
            self.assertIn(cause, self.cli("edit", path, "--set", term, "--in-place",
                                          status=2).stderr)
            self.assertEqual(path.read_bytes(), before)


class EditorIds(harness.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.write(f"game/{MASTER}", esp.plugin(
            [], esp.form(b"DEBR", 0x900, "Gibs"), esp.form(b"EXPL", 0x901, "Bang")))
        self.write("game/Other.esm", esp.plugin([MASTER]))
        self.write("game/Gore.esm", esp.plugin([MASTER], esp.form(b"DEBR", 0x01000900, "Chunks")))
        self.mod = self.write("mod/Mod.esp", esp.plugin(
            [MASTER, "Other.esm", "Gore.esm"],
            esp.bptd(part(health_percent=10), part(b"Tail\0", health_percent=20))))

    def read(self, path: harness.Argument, key: str) -> list[Any]:
        return [each[key] for each in parts_of(self.cli_json("list", path))]

    def test_set_and_where(self) -> None:
        self.cli("edit", self.mod, "--data", "game", "--where", "name=Tail", "--in-place",
                 "--set", "sever_debris=chunks", "--set", "explode_debris=Gibs")
        self.assertEqual(self.read(self.mod, "sever_debris"), ["00000000", "02000900"])
        self.assertEqual(self.read(self.mod, "explode_debris"), ["00000000", "00000900"])
        listed = self.cli_json("list", self.mod, "--data", "game", "--where", "sever_debris=Chunks")
        self.assertEqual([each["name"] for each in parts_of(listed)], ["Tail"])

    def test_refusals(self) -> None:
        for term, data, cause in (("sever_debris=Gibbs", "game", "did you mean “Gibs”"),
                                  ("sever_debris=Bang", "game", "editor ID of any DEBR record"),
                                  ("sever_debris=Gibs", "mod", f"{MASTER}: not found")):
            self.assertIn(cause, self.cli("edit", self.mod, "--data", data, "--set", term,
                                          "--dry-run", status=2).stderr)

    def test_override_edits_only_the_selected_parts_of_the_copy(self) -> None:
        before = self.mod.read_bytes()
        arguments = ("override", self.mod, "--data", "game", "--where", "name=Tail", "-o", "P.esp",
                     "--set", "health_percent+=5", "--set", "sever_debris=Chunks")
        self.cli(*arguments)
        masters = self.cli_json("list", "P.esp")[0]["masters"]
        self.assertNotIn("Other.esm", masters)
        self.assertEqual(self.read("P.esp", "health_percent"), [10, 25])
        self.assertEqual(self.read("P.esp", "sever_debris"),
                         ["00000000", f"{masters.index('Gore.esm'):02X}000900"])
        self.assertEqual(self.mod.read_bytes(), before)
        # The sum starts from the source each time, so a second run adds nothing.
        self.assertIn("nothing to change", self.cli(*arguments).stdout)

    def test_a_refused_override_writes_nothing(self) -> None:
        self.cli("override", self.mod, "--set", "health_percent*=20", "-o", "P.esp", status=2)
        self.assertFalse((self.folder / "P.esp").exists())


if __name__ == "__main__":
    harness.main()
