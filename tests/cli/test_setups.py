"""The commands on a setup's winning records and meshes."""

import json
import os
from pathlib import Path
from typing import Any

import bsa
import esp
import harness
import setups

SETUP = ("--setup", "sample-setup")
PEOPLE = "FalloutNV.esm:00001D"
MESH = "meshes/a.nif"


class Records(harness.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.cli("samples", ".", "--with-setups")
        self.root = self.folder / "sample-setup"

    def records(self, *options: str) -> dict[str, Any]:
        return {record["id"]: record
                for record in self.cli_json("list", *SETUP, *options)[0]["records"]}

    def enable(self, mod: str, plugin: str) -> None:
        for name, line in ("modlist", "+" + mod), ("plugins", plugin), ("loadorder", plugin):
            with open(self.root / f"profiles/Default/{name}.txt", "a", encoding="utf-8") as file:
                print(line, file=file)

    def test_winners_conflicts_and_identical_overrides(self) -> None:
        before = setups.snapshot(self.root)
        records = self.records()
        self.assertEqual(
            [(each["versions"], each["conflict"], each["dropped"], each["identical"])
             for each in records.values()],
            [(["FalloutNV.esm"], False, [], []),
             (["FalloutNV.esm", "Headshots.esp", "Limbs.esp", "Gore.esp"], True,
              ["Headshots.esp", "Limbs.esp"], []),
             (["FalloutNV.esm", "Headshots.esp", "Limbs.esp"], True, ["Headshots.esp"],
              ["Limbs.esp"])])
        self.assertEqual(records[PEOPLE]["parts"][0]["explode_chance"], 80)
        self.assertEqual(len(self.records("--conflicts")), 2)
        self.assertEqual(list(self.records("--where", "explode_chance=80")), [PEOPLE])
        self.assertIn("Winner: Gore.esp", self.cli("list", *SETUP).stdout)
        self.assertEqual([found["rule"] for found in self.cli_json("check", *SETUP)[0]["findings"]],
                         ["conflict", "conflict", "identical-to-master", "unused-record"])
        self.assertEqual(setups.snapshot(self.root), before)

    def test_a_merge_settles_the_conflicts_and_is_not_its_own_source(self) -> None:
        patch = self.root / "mods/Mine/Mine.esp"
        command = ("override", *SETUP, "--merge", "--where", "name=Head", "--set",
                   "damage_multiplier*=2", "-o", str(patch))
        self.assertIn("2.5 of Gore.esp wins over 3 of Headshots.esp", self.cli(*command).stderr)
        first = patch.read_bytes()
        self.enable("Mine", "Mine.esp")
        people = self.records()[PEOPLE]
        head, _, arm, *_ = people["parts"]
        self.assertEqual((people["versions"][-1], head["damage_multiplier"], head["to_hit_chance"],
                          head["explode_chance"], arm["health_percent"]),
                         ("Mine.esp", 5, 20, 80, 50))
        self.cli(*command)
        self.assertEqual(patch.read_bytes(), first)

    def test_edit_copies_only_the_winners_that_it_changes(self) -> None:
        before = setups.snapshot(self.root)
        terms = ("--where", "explode_chance=80", "--set", "health_percent=9")
        self.cli("edit", *SETUP, *terms, "--dry-run")
        self.cli("edit", *SETUP, *terms, "--in-place", status=2)
        self.cli("edit", *SETUP, *terms, "-o", "P.esp")
        patch = self.cli_json("list", "P.esp")[0]
        self.assertEqual(patch["masters"], ["FalloutNV.esm", "Gore.esp"])
        self.assertEqual([[part["health_percent"] for part in record["parts"][:3]]
                          for record in patch["records"]], [[9, 60, 25]])
        self.assertEqual(setups.snapshot(self.root), before)

    def test_edit_builds_on_what_the_patch_has(self) -> None:
        patch = self.root / "mods/Mine/Mine.esp"
        self.cli("override", *SETUP, "--merge", "--conflicts", "-o", patch)
        self.enable("Mine", "Mine.esp")
        self.cli("edit", *SETUP, "--where", "name=Head", "--set", "damage_multiplier*=2",
                 "-o", patch)
        self.assertEqual([(each["parts"][0]["damage_multiplier"], each["parts"][0]["to_hit_chance"])
                          for each in self.records().values()], [(4, 30), (5, 20), (5, 50)])

    def test_what_a_merge_leaves_behind_or_leaves_out_is_named(self) -> None:
        merge = ("override", *SETUP, "--merge", "--conflicts", "-o")
        self.cli(*merge, "Mine.esp")
        self.cli("edit", self.root / "mods/Tough Limbs/Limbs.esp", "--where", "editor_id=*Dummy",
                 "--where", "name=Head", "--set", "damage_multiplier=2.5", "--set",
                 "health_percent=1", "--in-place")
        self.assertIn("its SampleTrainingDummy is kept, and drops changes of Limbs.esp",
                      self.cli(*merge, "Mine.esp").stderr)
        self.assertIn("Gore.esp has the patch’s name", self.cli(*merge, "gore.esp").stderr)

    def rivals(self, original: list[bytes], *versions: bytes) -> list[list[str]]:
        """Makes a mod of each version. Returns the two ways to give them to a command."""
        mods = {f"{name}.esp": esp.plugin(["FalloutNV.esm"], version)
                for name, version in zip("AB", versions)}
        master = {"FalloutNV.esm": esp.plugin([], *original, flags=esp.MASTER)}
        setups.instance(self.folder / "mo", "falloutnv", {**master, **mods}, {})
        return [["--setup", "mo"], [f"mo/Game/Data/{name}" for name in mods]]

    def test_a_merge_keeps_a_deletion_that_the_winner_drops(self) -> None:
        original = esp.bptd(esp.part())
        deleted = esp.record(b"BPTD", 0x1D, b"", esp.DELETED)
        for i, source in enumerate(self.rivals([original], deleted, original)):
            self.cli("override", *source, "--merge", "--where", "name=Head", "-o", "N.esp",
                     status=1)
            self.cli("override", *source, "--merge", "-o", f"{i}.esp")
            patch = self.cli_json("list", f"{i}.esp")[0]
            self.assertEqual(patch["masters"], ["FalloutNV.esm", "A.esp", "B.esp"])
            self.assertEqual([each["deleted"] for each in patch["records"]], [True])

    def test_versions_without_an_original_are_not_replaced_in_silence(self) -> None:
        sources = self.rivals([], esp.bptd(esp.part(damage_multiplier=3), esp.part(b"Arm\0")),
                              esp.bptd(esp.part(damage_multiplier=4)))
        self.assertIn("No original: may drop changes of A.esp",
                      self.cli("list", *sources[0]).stdout)
        for i, source in enumerate(sources):
            self.assertIn("4 of B.esp wins over 3 of A.esp",
                          self.cli("override", *source, "--merge", "-o", f"{i}.esp").stderr)
            patch = self.cli_json("list", f"{i}.esp")[0]
            self.assertEqual(patch["masters"], ["FalloutNV.esm", "A.esp", "B.esp"])
            self.assertEqual([part["damage_multiplier"] for part in patch["records"][0]["parts"]],
                             [4])
        self.root = self.folder / "mo"
        setups.write(self.root, {"mods/Mine/0.esp": (self.folder / "0.esp").read_bytes()})
        self.enable("Mine", "0.esp")
        self.assertNotIn("No original", self.cli("list", *sources[0]).stdout)

    def test_a_master_of_all_the_mods_stands_in_for_a_missing_original(self) -> None:
        for name, damage, health in ("Base.esp", 2, 25), ("A.esp", 2, 33), ("B.esp", 5, 25):
            masters = ["FalloutNV.esm"] + ["Base.esp"] * (name != "Base.esp")
            self.write(name, esp.plugin(masters, esp.bptd(
                esp.part(damage_multiplier=damage, health_percent=health), form_id=0x900)))
        merged = self.cli("override", "Base.esp", "A.esp", "B.esp", "--merge", "-o", "Patch.esp")
        part, = self.cli_json("list", "Patch.esp")[0]["records"][0]["parts"]
        self.assertEqual((part["damage_multiplier"], part["health_percent"]), (5, 33))
        self.assertNotIn("wins over", merged.stderr)

    def test_no_patch_is_made_without_a_damaged_plugin(self) -> None:
        os.truncate(self.root / "mods/More Gore/Gore.esp", 200)
        self.cli("override", *SETUP, "--merge", "-o", "P.esp", status=2)
        self.assertFalse((self.folder / "P.esp").exists())

    def test_a_form_id_means_what_the_listing_shows(self) -> None:
        def mod(number: int) -> bytes:
            return esp.plugin(["FalloutNV.esm"], esp.form(b"DEBR", 0x01000800, f"Bits{number}"),
                              esp.bptd(esp.part(sever_debris=0x01000800),
                                       form_id=0x01000800 + number))

        setups.instance(self.folder / "mo", "falloutnv", {"X.esp": mod(1), "Y.esp": mod(2)}, {})
        edit = ("edit", "--setup", "mo", "--where", "form_id=01000802", "-o", "P.esp", "--set")
        self.assertIn("both X.esp:000800 and Y.esp:000800",
                      self.cli(*edit, "explode_debris=01000800", status=2).stderr)
        for unknown in "05000800", "Z.esp:000800":
            self.cli(*edit, f"explode_debris={unknown}", status=2)
        self.cli(*edit, "explode_debris=x.esp:800", "--set", "sever_debris=Bits1")
        patch = self.cli_json("list", "P.esp")[0]
        record, = patch["records"]
        x, y = patch["masters"].index("X.esp"), patch["masters"].index("Y.esp")
        self.assertEqual((record["form_id"], record["parts"][0]["explode_debris"],
                          record["parts"][0]["sever_debris"]),
                         (f"{y:02X}000802", f"{x:02X}000800", f"{x:02X}000800"))
        found = self.cli_json("list", "--setup", "mo", "--where", "form_id=X.esp:000801")[0]
        self.assertEqual([each["id"] for each in found["records"]], ["X.esp:000801"])

    def test_a_plugin_finds_its_masters_and_skeleton_there(self) -> None:
        setups.instance(self.folder / "mo", "falloutnv", {
            "FalloutNV.esm": esp.plugin([], esp.form(b"DEBR", 0x900, "Bits"), flags=esp.MASTER),
            "meshes/actors/skeleton.nif": (self.folder / "sample-skeleton.nif").read_bytes()
        }, {"Gore": {"Gore.esp": esp.plugin(["FalloutNV.esm"],
                                            esp.bptd(esp.part(sever_debris=0x900)))}})
        alone, = self.cli_json("check", "mo/mods/Gore/Gore.esp")
        self.assertTrue(alone["findings"] and alone["not_checked"])
        within, = self.cli_json("check", "--setup", "mo", "Gore.esp")
        self.assertEqual((within["findings"], within["not_checked"]), ([], []))

    def test_layers_with_their_sources(self) -> None:
        layers = {layer["layer"]: layer
                  for layer in self.cli_json("list", "--setup", "sample-layers")[0]["layers"]}
        self.assertEqual(layers[4], {"layer": 4, "editor_id": "SampleClutter",
                                     "origin": "Skyrim.esm", "winner": "Fields.esp",
                                     "debug_colour": "#5AA0DC", "collides_with": [1, 4, 8, 55]})
        self.assertEqual(layers[55]["origin"], "Fields.esp")

    def test_a_piece_on_an_added_layer_is_fixed(self) -> None:
        self.cli("edit", "sample-scene.nif", "--where", "slot=shape", "--where", "stairs=true",
                 "--set", "layer=55", "-o", "sample-layers/Game/Data/meshes/steps.nif")
        self.cli("check", "--setup", "sample-layers", "meshes/steps.nif",
                 "--fix", "shape-layer-differs", "-o", "Fixed", status=None)
        self.assertEqual((self.folder / "Fixed/meshes/steps.nif").read_bytes(),
                         (self.folder / "sample-scene.nif").read_bytes())

    def test_a_winning_files_listing_can_be_applied(self) -> None:
        wall = "meshes/Hitbox/wall.nif"
        listing, = self.cli_json("list", "--setup", "sample-layers", wall)
        listing["filters"][0]["layer"] = 2
        listing["filters"][0]["layer_name"] = "AnimStatic"
        self.write("edits.json", json.dumps(listing).encode())
        self.cli("apply", f"sample-layers/Game/Data/{wall}", "edits.json", "-o", "wall.nif")
        self.assertEqual(self.cli_json("list", "wall.nif")[0]["filters"][0]["layer"], 2)

    def test_override_names_a_misspelt_key_when_nothing_matches(self) -> None:
        refused = self.cli("override", "sample-parts.esp", "--where", "name=None", "--set", "nam=1",
                           "-o", "Patch.esp", status=2)
        self.assertIn("“nam”", refused.stderr)


class Meshes(harness.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.mesh = self.samples()[0].read_bytes()
        self.archive = bsa.build({MESH: self.mesh})

    def winner(self, root: Path) -> tuple[str, list[str], bool]:
        file, = self.cli_json("list", "--setup", root, "MESHES")
        return file["provider"], file["hides"], file["probable"]

    def test_priority_hidden_files_and_overwrite(self) -> None:
        root = setups.instance(self.folder / "mo", "skyrim", {MESH: self.mesh}, {
            "Low": {"Meshes/A.NIF": self.mesh}, "High": {MESH: self.mesh},
            "Hidden": {MESH + ".mohidden": self.mesh, "meshes/x.mohidden/b.nif": self.mesh},
            "Heading_separator": {MESH: self.mesh}, "High_backup2": {MESH: self.mesh}})
        self.write("mo/mods/Unlisted/" + MESH, self.mesh)
        self.assertEqual(self.winner(root), ("High", ["Low", "Data"], False))
        self.write("mo/profiles/Default/modlist.txt", b"-High\n*DLC: X\nLow \n+High\n")
        self.assertEqual(self.winner(root), ("Low", ["Data"], False))
        self.write("mo/overwrite/" + MESH, self.mesh)
        self.assertEqual(self.winner(root)[1], ["Low", "Data"])

    def with_archives(self, game: str) -> Path:
        empty = setups.plugin(game, [])
        return setups.instance(self.folder / game, game, {"Unused.bsa": self.archive}, {
            name: {f"{name}.esp": empty, f"{name}.bsa": self.archive} for name in "AB"})

    def test_the_last_archive_wins_in_skyrim(self) -> None:
        root = self.with_archives("skyrim")
        self.assertEqual(self.winner(root), ("B.bsa", ["A.bsa"], False))
        setups.write(root / "Game/Data", {MESH: self.mesh})
        self.assertEqual(self.winner(root), ("Data", ["B.bsa", "A.bsa"], False))

    def test_the_first_archive_probably_wins_in_fallout(self) -> None:
        root = self.with_archives("falloutnv")
        self.assertEqual(self.winner(root), ("A.bsa", ["B.bsa"], True))
        setups.write(root, {"profiles/Default/fallout.ini": b"[archive]\nSArchiveList= unused.bsa"})
        self.assertEqual(self.winner(root), ("Unused.bsa", ["A.bsa", "B.bsa"], True))
        setups.write(root, {"mods/B/B.override": b""})
        self.assertEqual(self.winner(root)[0], "B.bsa")

    def test_only_a_newer_loose_file_wins_in_oblivion(self) -> None:
        root = self.with_archives("oblivion")
        loose = self.write("oblivion/mods/B/" + MESH, self.mesh)
        for change, provider in (60, "B"), (-600, "A.bsa"):
            os.utime(loose, (loose.stat().st_mtime + change,) * 2)
            self.assertEqual(self.winner(root)[::2], (provider, True))

    def test_edits_are_written_as_loose_files_elsewhere(self) -> None:
        root = self.with_archives("falloutnv")
        setups.write(root, {"mods/B/meshes/deep/b.nif": self.mesh})
        before = setups.snapshot(root)
        edit = ("edit", "--setup", str(root), "meshes", "--set", "scaled=true")
        self.cli(*edit, "--in-place", status=2)
        self.cli(*edit, "-o", "out")
        self.assertEqual(sorted(setups.snapshot(self.folder / "out")), [MESH, "meshes/deep/b.nif"])
        self.cli("list", "out/" + MESH, "--where", "scaled=false", status=1)
        self.assertEqual(setups.snapshot(root), before)

    def test_a_hidden_copy_is_not_written_over(self) -> None:
        root = setups.instance(self.folder / "mo", "skyrim", {}, {
            "Low": {MESH: self.mesh}, "High": {MESH: self.mesh}})
        before = setups.snapshot(root)
        self.assertIn("higher priority", self.cli("edit", "--setup", root, ".", "--set", "group=1",
                                                  "-o", root / "mods/Low", status=2).stderr)
        self.assertEqual(setups.snapshot(root), before)
        self.assertEqual(len(self.cli_json("list", "--setup", root, ".")), 2)

    def test_paths_stay_inside_data(self) -> None:
        root = setups.instance(self.folder / "mo", "skyrim", {}, {"A": {"A.esp": esp.plugin([])}})
        for path in "meshes/none", "../../../sample-scene.nif":
            self.assertEqual(self.cli("list", "--setup", root, path, status=2).stdout, "")


harness.main()
