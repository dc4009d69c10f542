"""The commands on a setup's winning records and meshes."""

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
                         ["conflict", "conflict", "identical-to-master"])
        self.assertEqual(setups.snapshot(self.root), before)

    def test_a_merge_settles_the_conflicts_and_is_not_its_own_source(self) -> None:
        patch = self.root / "mods/Mine/Mine.esp"
        patch.parent.mkdir()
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

    def test_a_plugin_finds_its_masters_and_skeleton_there(self) -> None:
        self.assertTrue(self.cli_json("check", self.root / "mods/More Gore/Gore.esp")[0]["findings"])
        self.assertEqual(self.cli_json("check", *SETUP, "Gore.esp")[0]["findings"], [])

    def test_layers_with_their_sources(self) -> None:
        layers = {layer["layer"]: layer
                  for layer in self.cli_json("list", "--setup", "sample-layers")[0]["layers"]}
        self.assertEqual(layers[4], {"layer": 4, "editor_id": "SampleClutter",
                                     "origin": "Skyrim.esm", "winner": "Fields.esp",
                                     "debug_colour": "#5AA0DC", "collides_with": [1, 4, 8, 55]})
        self.assertEqual(layers[55]["origin"], "Fields.esp")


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

    def test_paths_stay_inside_data(self) -> None:
        root = setups.instance(self.folder / "mo", "skyrim", {}, {"A": {"A.esp": esp.plugin([])}})
        for path in "meshes/none", "../../../sample-scene.nif":
            self.assertEqual(self.cli("list", "--setup", root, path, status=2).stdout, "")


harness.main()
