"""`edit --preset`, masses, and the physics in `list --json`."""

import math
import struct
from typing import Any

import harness
import nif


class Presets(harness.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.scene = self.samples()[0]

    def edit(self, node: str, *arguments: str) -> tuple[Any, ...]:
        """The body's layer, motion, quality and mass afterwards."""
        self.cli("edit", self.scene, "--where", f"node={node}", *arguments, "--in-place")
        body, copy = [each for each in self.cli_json("list", self.scene)[0]["filters"]
                      if each["node"] == node and each["slot"] != "shape"]
        self.assertNotIn("mass", copy)
        return tuple(body[key] for key in ("layer", "motion", "quality", "mass"))

    def test_static_to_clutter_and_back(self) -> None:
        self.assertEqual(self.edit("Rock", "--preset", "clutter", "--set", "mass=8"), (4, 4, 3, 8))
        self.assertEqual(self.edit("Rock", "--preset", "Weapon", "--set", "layer=Props"),
                         (10, 4, 3, 8))
        self.assertEqual(self.edit("Rock", "--preset", "non-collidable"), (15, 7, 1, 0))

    def test_masses_are_listed_as_typed(self) -> None:
        for mass in (0.001, 0.05, 0.1, 2.5, 10.01, 999.999, 1000, 0.0005, 1.2345678, 1e20):
            self.assertEqual(self.edit("Crate", "--set", f"mass={mass}")[3], mass)

    def test_select_by_physics_and_multiply(self) -> None:
        self.assertEqual(self.edit("Crate", "--where", "motion=4", "--where", "mass=12",
                                   "--set", "mass*=0.5")[3], 6)
        self.cli("edit", self.scene, "--where", "mass=12", "--set", "mass=1", "--dry-run", status=1)

    def test_refusals_write_nothing(self) -> None:
        before = self.scene.read_bytes()
        for arguments, reason in [
            ("--preset cluter", "clutter"),
            ("--preset clutter --set mass=1", "triangle mesh"),
            ("--where node=Rock --preset clutter", "no mass"),
            ("--where node=Crate --set layer=1 --set mass=0", "Crate"),
            ("--set mass=-1", "0 or above"),
            ("--set layer*=2", "only mass"),
            ("--set motion=flying", "not a known name"),
            ("--where slot=shape --preset static", "pieces of their shapes"),
        ]:
            result = self.cli("edit", self.scene, *arguments.split(), "--in-place", status=2)
            self.assertIn(reason, result.stderr)
            self.assertEqual(self.scene.read_bytes(), before)
        self.cli("encode", "--set", "mass=1", status=2)

    def find_filter(self, node: str, slot: str = "body") -> int:
        return int(next(each["offset"] for each in self.cli_json("list", self.scene)[0]["filters"]
                        if each["node"] == node and each["slot"] == slot))

    def test_a_body_that_starts_to_move_gets_usable_limits(self) -> None:
        data = bytearray(self.scene.read_bytes())
        friction = self.find_filter("Rock", "copy") + 156
        struct.pack_into("<5f", data, friction, 0.9, math.nan, -1.3e25, 0, 0.2)
        self.scene.write_bytes(data)
        self.edit("Rock", "--preset", "noncollidable")
        self.assertEqual(self.scene.read_bytes()[friction:][:20], data[friction:][:20])
        self.assertIn("max_linear_velocity: -1.3e+25 → 250", self.cli(
            "edit", self.scene, "--where", "node=Rock", "--preset", "clutter", "--set", "mass=1",
            "--dry-run").stdout)
        self.edit("Rock", "--preset", "clutter", "--set", "mass=1")
        self.assertEqual(self.scene.read_bytes()[friction:][:20],
                         struct.pack("<5f", 0.9, 0.3, 250, 31.4159, 0.2))

    def test_a_massless_limb_gets_an_inertia_with_its_mass(self) -> None:
        data = bytearray(self.scene.read_bytes())
        copy = self.find_filter("Crate", "copy")
        data[copy + 80:copy + 148] = bytes(68)
        data[copy + 176] = 6
        self.scene.write_bytes(data)
        self.assertEqual(self.edit("Crate", "--set", "mass=4")[1::2], (6, 4))
        tensor = struct.unpack_from("<12f", self.scene.read_bytes(), copy + 80)
        self.assertGreater(min(tensor[0], tensor[5], tensor[10]), 0)

    def test_only_a_limb_or_a_loose_body_needs_a_solid_shape(self) -> None:
        mesh = nif.Mesh()
        mesh.body(mesh.box(0), b"Flat")
        self.scene.write_bytes(mesh.build())
        self.assertEqual(self.edit("Flat", "--preset", "animated", "--set", "mass=2")[3], 2)
        self.edit("Flat", "--set", "layer=Biped")
        self.cli("edit", self.scene, "--set", "mass=3", "--in-place", status=2)

    def test_physics_go_by_the_file_whichever_game_is_chosen(self) -> None:
        self.assertEqual(self.edit("Crate", "--game", "skyrim", "--preset", "static"), (1, 7, 1, 0))

    def test_no_piece_of_a_non_collidable_body_goes_on_colliding(self) -> None:
        pieces = ["edit", str(self.scene), "--where", "node=Tree", "--where", "slot=shape"]
        self.cli(*pieces, "--set", "layer=Static", "--in-place")
        self.edit("Tree", "--preset", "animated")
        self.cli(*pieces, "--where", "layer=2", "--set", "group=1", "--dry-run", status=1)
        self.edit("Tree", "--preset", "noncollidable")
        self.assertEqual({each["layer"] for each in self.cli_json("list", self.scene)[0]["filters"]
                          if each["node"] == "Tree"}, {15})


harness.main()
