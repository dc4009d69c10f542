"""hitbox-cli.exe against the Linux program, on every file of the corpus."""

import shutil
from pathlib import Path

import bsa
import harness
import wine
from harness import Argument

MESH_EDITS = (("--set", "layer=2", "--set", "no_collision=yes"),
              ("--preset", "clutter", "--set", "mass=3.3"))
PLUGIN_EDITS = (("--set", "damage_multiplier*=0.37", "--set", "name=Tête"),
                ("--set", "health_percent=7"))


def contents(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes()
            for path in folder.rglob("*") if path.is_file()}


class Corpus(wine.TestCase):
    def files(self, *suffixes: str) -> list[Path]:
        return sorted(path.relative_to(self.corpus()) for path in self.corpus().rglob("*")
                      if path.suffix.lower() in suffixes)

    def assert_same_edit(self, files: list[Path], edit: tuple[str, ...]) -> int:
        """Edits a copy of each file in place with both programs. Returns how many changed."""
        for side in ("linux", "windows"):
            shutil.rmtree(self.folder / side, ignore_errors=True)
            for path in files:
                (self.folder / side / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self.corpus() / path, self.folder / side / path)
        linux = self.linux_cli("edit", "linux", *edit, "--in-place")
        windows = self.cli("edit", "windows", *edit, "--in-place", status=linux.returncode)
        self.assertEqual(windows.stderr.count("\n"), linux.stderr.count("\n"), windows.stderr)
        expected, actual = contents(self.folder / "linux"), contents(self.folder / "windows")
        self.assertEqual(sorted(actual), files)
        self.assertEqual([path for path in files if actual[path] != expected[path]], [])
        changed = sum(actual[path] != (self.corpus() / path).read_bytes() for path in files)
        print(f"# {' '.join(edit)}: {len(files)} files, {changed} changed")
        return changed

    def test_meshes(self) -> None:
        for edit in MESH_EDITS:
            self.assertGreater(self.assert_same_edit(self.files(".nif"), edit), 10)

    def test_plugins(self) -> None:
        for edit in PLUGIN_EDITS:
            self.assertGreater(self.assert_same_edit(self.files(".esp", ".esm", ".esl"), edit), 1)

    def test_archives(self) -> None:
        archives = [self.corpus() / path for path in self.files(".bsa")]
        scene = self.samples()[0].read_bytes()
        for version in (103, 104, 105):  # The corpus's own hold no collision.
            archives.append(self.folder / f"{version}.bsa")
            members = {f"meshes/é/{version}.nif": scene}
            archives[-1].write_bytes(bsa.build(members, version, compressed=True))
        for archive in archives:
            arguments: list[Argument] = ["edit", archive, *MESH_EDITS[0], "-o"]
            status = self.linux_cli(*arguments, "linux/").returncode
            self.cli(*arguments, "windows\\", status=status)
        self.assertGreaterEqual(len(contents(self.folder / "linux")), 3)
        self.assertEqual(contents(self.folder / "windows"), contents(self.folder / "linux"))

    def test_sheets(self) -> None:
        plugin = self.corpus("plugins/Project Nevada - Rebalance.esp")
        sheet = self.cli("list", "--csv", plugin).stdout
        self.assertEqual(sheet.split("\r\n"),
                         self.linux_cli("list", "--csv", plugin).stdout.split("\n"))
        self.write("é.csv", sheet.replace(",", ";").replace("0.75", "0,5").encode("utf-16"))
        self.linux_cli("apply", plugin, "é.csv", "-o", "linux.esp")
        self.cli("apply", plugin, "é.csv", "-o", "windows.esp")
        written = (self.folder / "windows.esp").read_bytes()
        self.assertEqual(written, (self.folder / "linux.esp").read_bytes())
        self.assertNotEqual(written, plugin.read_bytes())

    def test_listings_and_findings(self) -> None:
        for command in ("list", "check"):
            linux = self.linux_cli(command, self.corpus(), "--json")
            expected = harness.parse_lines(linux.stdout)
            actual = self.cli_json(command, self.corpus(), status=linux.returncode)
            self.assertGreater(len(expected), 100)
            for line in expected:
                line["path"] = wine.windows_path(Path(line["path"]))
            self.assertEqual(actual, expected)


if __name__ == "__main__":
    harness.main()
