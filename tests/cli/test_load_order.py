"""Which plugins of a setup load, and in what order."""

import json
import os
import shutil
from pathlib import Path
from typing import Any

import esp
import harness
import setups
from harness import Argument

START = 1_500_000_000  # seconds


def read_list(path: Path) -> list[str]:
    return [line for line in path.read_text("cp1252").splitlines() if line and line[0] != "#"]


class LoadOrderCase(harness.TestCase):
    def read(self, *arguments: Argument) -> Any:
        return harness.parse_lines(
            self.cli("list", "--json", "--setup", *arguments, status=None).stdout)[0]

    def assert_order(self, report: Any, expected: list[str]) -> None:
        self.assertEqual([plugin["name"] for plugin in report["plugins"]], expected)

    def assert_findings(self, report: Any, *expected: tuple[str, str]) -> None:
        self.assertEqual(sorted((found["rule"], found.get("plugin") or "")
                                for found in report["findings"]), sorted(expected))


class Corpus(LoadOrderCase):
    def test_every_expected_order(self) -> None:
        lines = self.corpus("expected/load-order.jsonl").read_text().splitlines()
        self.assertTrue(lines)
        for number, case in enumerate(map(json.loads, lines)):
            with self.subTest(case["case"]):
                for plugin in case["plugins"]:
                    path = self.write(f"{number}/game/Data/{plugin['name']}", setups.plugin(
                        case["game"], plugin["masters"], flags=plugin["flags"]))
                    os.utime(path, (START + 60 * plugin["minute"],) * 2)
                for name, text in case["files"].items():
                    self.write(f"{number}/{name}", text.encode("cp1252"))
                (self.folder / f"{number}/documents").mkdir(exist_ok=True)
                report = self.read(f"{number}/game", "--local", f"{number}/local", "--documents",
                                   f"{number}/documents")
                self.assert_order(report, case["active"])
                self.assertEqual(report["game"], case["game"])

    def install(self, source: Path, game: str, profile: str, ending: bytes) -> Path:
        """Gives a real profile an empty plugin for each name, in a game inside the instance."""
        root = self.folder / "instance"
        shutil.rmtree(root, ignore_errors=True)
        setups.write(root, {os.path.relpath(path, source): path.read_bytes().replace(b"\n", ending)
                            for path in source.rglob("*") if path.is_file()})
        folder = {"oblivion": "Stock Game", "skyrimse": "stock_game"}.get(game, "Game")
        setups.write(root / folder / "Data", {
            name: setups.plugin(game, [], flags=esp.MASTER * (name == setups.MAIN[game]))
            for name in read_list(source / "profiles" / profile / "loadorder.txt")})
        return root

    def test_real_profiles_of_the_older_games(self) -> None:
        for name, game, profile in (("newvegas", "falloutnv", "Default"),
                                    ("skyrim", "skyrim", "Default"),
                                    ("oblivion", "oblivion", "Reborn-OOO"),
                                    ("oblivion", "oblivion", "Reborn-Minimal")):
            source = self.corpus(f"setups/{name}")
            for ending in b"\n", b"\r\n":
                root = self.install(source, game, profile, ending)
                place = [] if game == "oblivion" else ["--game-folder", str(root / "Game")]
                report = self.read(root, "--profile", profile, *place)
                self.assertEqual(report["game"], game)
                listed = read_list(source / "profiles" / profile / "plugins.txt")
                # This ini names one more as a test file.
                self.assert_order(report, listed + ["FalloutNV_lang.esp"] * (name == "newvegas"))
                self.assert_findings(report)
        self.assertEqual(self.read(root)["profile"], "Reborn-OOO")

    def test_real_profile_with_creation_club(self) -> None:
        source = self.corpus("setups/skyrimse-stock")
        listed = read_list(source / "profiles/Default/loadorder.txt")
        for ending in b"\n", b"\r\n":
            root = self.install(source, "skyrimse", "Default", ending)
            # Those that load before the last .esm or .esl have the master flag in the real setup.
            last = max(at for at, name in enumerate(listed) if not name.endswith(".esp"))
            setups.write(root / "stock_game/Data", dict.fromkeys(
                listed[:last], setups.plugin("skyrimse", [], flags=esp.MASTER)))
            (root / "stock_game/Skyrim.ccc").write_bytes(ending.join(map(str.encode, listed[5:80])))
            self.assertEqual(len(listed), 204)
            self.assert_order(self.read(root), listed)

    def test_a_real_club_list(self) -> None:
        club = self.corpus("setups/Skyrim.ccc")
        names = [name.strip() for name in read_list(club) if name.strip()][::2]
        setups.write(self.folder / "Data", dict.fromkeys(["Skyrim.esm", "Off.esp", *names],
                                                         setups.plugin("skyrimse", [])))
        shutil.copy(club, self.folder)
        self.assert_order(self.read(".", "--game", "skyrimse"), ["Skyrim.esm", *names])

    def test_another_game_is_refused_by_name(self) -> None:
        self.assertIn("Morrowind", self.cli("list", "--setup", self.corpus("setups/morrowind"),
                                            status=2).stderr)

    def test_a_relative_game_path(self) -> None:
        setups.write(self.folder, {
            "ModOrganizer.ini": self.corpus("setups/relative-path/ModOrganizer.ini").read_bytes(),
            "profiles/SAD Main/plugins.txt": b"",
            "stock game/data/skyrim.esm": setups.plugin("skyrimse", [])})
        self.assert_order(self.read("."), ["skyrim.esm"])


class Faults(LoadOrderCase):
    def test_missing_inactive_and_late_masters(self) -> None:
        needs: dict[str, list[str]] = {"A.esp": ["Gone.esm"], "B.esp": ["Off.esp"],
                                       "C.esp": ["D.esp"], "D.esp": []}
        setups.instance(self.folder, "falloutnv", {}, {
            "Mod": {name: esp.plugin(masters) for name, masters in needs.items()}})
        self.write("mods/Mod/Off.esp", esp.plugin([]))
        report = self.cli_json("check", "--setup", ".", status=1)[0]
        self.assert_order(report, ["FalloutNV.esm", *needs])
        self.assert_findings(report, ("missing-master", "A.esp"), ("inactive-master", "B.esp"),
                             ("late-master", "C.esp"))

    def test_a_damaged_plugin_is_one_finding(self) -> None:
        good = esp.plugin(["FalloutNV.esm"], esp.bptd(esp.part()))
        setups.instance(self.folder, "falloutnv", {}, {
            "Mod": {"Empty.esp": b"", "Good.esp": good, "Cut.esp": good[:-9]}})
        report = self.read(".")
        self.assert_findings(report, ("unreadable-plugin", "Empty.esp"),
                             ("unreadable-plugin", "Cut.esp"))
        self.assertEqual(report["records"][0]["versions"], ["Good.esp"])

    def test_a_damaged_list_is_one_finding(self) -> None:
        setups.instance(self.folder, "falloutnv", {"A.esp": esp.plugin([])}, {})
        self.write("profiles/Default/modlist.txt", bytes(range(256)))
        report = self.read(".")
        self.assert_findings(report, ("unreadable-list", ""))
        self.assert_order(report, ["FalloutNV.esm", "A.esp"])

    def test_lists_as_people_save_them(self) -> None:
        names = ["Fix #2.esp", "Sébastien.esp"]
        setups.instance(self.folder, "skyrim", dict.fromkeys(
            [*names, "Gone.esp.ghost"], setups.plugin("skyrim", [])), {})
        (self.folder / "profiles/Default/loadorder.txt").unlink()
        text = "# Mine\n\n  FIX #2.ESP \r\nGone.esp\nSébastien.esp"
        for encoding in "cp1252", "utf-8", "utf-8-sig":
            self.write("profiles/Default/plugins.txt", text.encode(encoding))
            report = self.read(".")
            self.assert_order(report, ["Skyrim.esm", *names])
            self.assert_findings(report, ("missing-plugin", "Gone.esp"))
        self.write("profiles/Default/plugins.txt", text.encode("utf-16"))
        self.assertIn("UTF-16", self.read(".")["findings"][0]["message"])

    def test_a_doubt_is_told_when_it_decides_a_winner(self) -> None:
        self.write("Data/FalloutNV.esm", esp.plugin([], flags=esp.MASTER))
        self.write("local/plugins.txt", b"A.esp\nB.esp\n")
        for count in 0, 1:
            data = esp.plugin(["FalloutNV.esm"], *[esp.bptd(esp.part())] * count)
            for name in "A.esp", "B.esp":
                os.utime(self.write(f"Data/{name}", data), (START, START))
            self.assert_findings(self.read(".", "--local", "local"),
                                 *[("uncertain-order", "A.esp")] * count)

    def test_too_many_plugins(self) -> None:
        empty = setups.plugin("skyrimse", [])
        full = {f"{number}.esp": empty for number in range(254)}
        self.assert_findings(self.read(setups.instance(self.folder / "a", "skyrimse", full, {})))
        self.assert_findings(
            self.read(setups.instance(self.folder / "b", "skyrimse", {**full, "L.esl": empty}, {})),
            ("too-many-plugins", ""))


class Places(LoadOrderCase):
    def test_the_list_of_a_game_under_proton(self) -> None:
        setups.write(self.folder / "steamapps", {
            "common/Fallout New Vegas/Data/FalloutNV.esm": esp.plugin([], flags=esp.MASTER),
            "common/Fallout New Vegas/Data/A.esp": esp.plugin([]),
            "compatdata/22380/pfx/drive_c/users/steamuser/AppData/Local/FalloutNV/plugins.txt":
                b"A.esp"})
        for path in "Fallout New Vegas", "Fallout New Vegas/Data":
            self.assert_order(self.read(f"steamapps/common/{path}"), ["FalloutNV.esm", "A.esp"])

    def test_an_instance_under_wine(self) -> None:
        root = setups.instance(self.folder / "prefix/drive_c/MO2", "falloutnv", {},
                               {"Mod": {"A.esp": esp.plugin([])}})
        (root / "Game").rename(root.parent / "NV")
        (root / "mods").rename(self.folder / "my mods")
        (root / "ModOrganizer.ini").write_text(
            "[General]\ngameName=New Vegas\ngamePath=@ByteArray(C:\\\\nv)\n"
            f"[Settings]\nmod_directory=Z:{self.folder}/my mods\n")
        self.assert_order(self.read(root / "profiles/Default"), ["FalloutNV.esm", "A.esp"])

    def test_what_is_not_found_is_named(self) -> None:
        root = setups.instance(self.folder / "mo", "falloutnv", {}, {})
        for arguments, words in ((["."], "neither Data nor"), (["none"], "not found"),
                                 (["mo", "--profile", "Other"], "it has Default"),
                                 (["mo/Game", "--profile", "Default"], "only Mod Organizer")):
            self.assertIn(words, self.cli("list", "--setup", *arguments, status=2).stderr)
        shutil.rmtree(root / "Game")
        self.assertIn("--game-folder", self.cli("list", "--setup", "mo", status=2).stderr)


harness.main()
