"""The desktop file, the metainfo, the MIME types and the man pages."""

import configparser
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import bsa
import harness
from harness import Argument

SOURCE = Path(__file__).resolve().parents[2] / "data"
DESKTOP = harness.BUILD / "data/dev.hitbox.Hitbox.desktop"
METAINFO = harness.BUILD / "data/dev.hitbox.Hitbox.metainfo.xml"
MIME = harness.BUILD / "data/dev.hitbox.Hitbox.xml"
MESH = "application/x-gamebryo-nif"
PLUGIN = "application/x-bethesda-plugin"
ARCHIVE = "application/x-bethesda-archive"
RIVAL = """<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-rival">
    <glob pattern="*.esp"/><glob pattern="*.nif"/><glob pattern="*.bsa"/>
  </mime-type>
</mime-info>"""
# In a process of its own, since GIO reads the database once.
GUESS = """import sys
from gi.repository import Gio
for name in sys.argv[1:]:
    print(Gio.File.new_for_path(name).query_info("standard::content-type", 0).get_content_type())
"""
OPTION = re.compile(r"(?<![\w-])--?[a-z][a-z-]*")


class Case(harness.TestCase):
    def tool(self, *command: Argument) -> str:
        """The output of a command that must succeed without a complaint."""
        result = subprocess.run(command, cwd=self.folder, env=self.environment,
                                capture_output=True, encoding="utf-8", check=False)
        self.assertEqual((result.returncode, result.stderr), (0, ""), result.stdout)
        return result.stdout


class Files(Case):
    def test_desktop_file_is_valid(self) -> None:
        self.assertEqual(self.tool("desktop-file-validate", DESKTOP), "")

    def test_metainfo_is_valid(self) -> None:
        result = subprocess.run(["appstreamcli", "validate", "--no-net", METAINFO], check=False,
                                env=self.environment, capture_output=True, encoding="utf-8")
        faults = set(re.findall(r"^[EW]: \S+ (\S+)", result.stdout, re.MULTILINE))
        # Later versions of AppStream want a homepage, and the project has none.
        if faults != {"url-homepage-missing"}:
            self.assertEqual((result.returncode, faults), (0, set()), result.stdout)

    def test_all_name_the_same_types(self) -> None:
        entry = configparser.ConfigParser(interpolation=None)
        entry.read(DESKTOP, encoding="utf-8")
        for types in (entry["Desktop Entry"]["MimeType"].split(";")[:-1],
                      [each.text for each in ElementTree.parse(METAINFO).iter("mediatype")],
                      [each.get("type") for each in ElementTree.parse(MIME).getroot()]):
            self.assertEqual(types, [MESH, PLUGIN, ARCHIVE])


class Types(Case):
    def assert_types(self, files: list[tuple[str, bytes, str]], rival: bool = False) -> None:
        """Each file is a name, its content and the type that a file manager must give it."""
        database = Path(self.environment["XDG_DATA_HOME"], "mime")
        (database / "packages").mkdir(parents=True)
        shutil.copy(MIME, database / "packages")
        if rival:
            (database / "packages/rival.xml").write_text(RIVAL)
        self.environment["XDG_DATA_DIRS"] = str(self.folder)
        self.tool("update-mime-database", database)
        for name, content, _ in files:
            (self.folder / name).write_bytes(content)
        names = [name for name, _, _ in files]
        found = self.tool(sys.executable, "-c", GUESS, *names).split()
        self.assertEqual(list(zip(names, found)), [(name, kind) for name, _, kind in files])

    def ours(self) -> list[tuple[str, bytes, str]]:
        scene, skeleton, plugin = (path.read_bytes() for path in self.samples())
        oblivion = plugin[:20] + plugin[24:]  # Its record headers are shorter.
        return [("scene.nif", scene, MESH), ("skeleton.nif", skeleton, MESH),
                ("parts.esp", plugin, PLUGIN), ("oblivion.esp", oblivion, PLUGIN),
                *((f"{version}.bsa", bsa.build({"meshes/a.nif": scene}, version), ARCHIVE)
                  for version in (103, 104, 105))]

    def test_by_content(self) -> None:
        self.assert_types([(Path(name).stem, data, kind) for name, data, kind in self.ours()])

    def test_by_name(self) -> None:
        self.assert_types([(name, bytes(64), kind) for name, kind in (
            ("a.nif", MESH), ("B.NIF", MESH), ("a.esp", PLUGIN), ("a.esm", PLUGIN),
            ("a.esl", PLUGIN), ("a.esp.ghost", PLUGIN), ("a.bsa", ARCHIVE))])

    def test_another_format_keeps_its_files(self) -> None:
        self.assert_types(self.ours() + [
            (name, content, "application/x-rival") for name, content in (
                ("text.esp", b"print 1\n"), ("binary.nif", bytes(64)), ("other.bsa", bytes(64)))
        ], rival=True)

    def test_a_signature_alone_is_not_enough(self) -> None:
        self.assert_types([("notes", b"TES4 is short for Oblivion, the fourth\n", "text/plain"),
                           ("other", b"BSA\0" + bytes(60), "application/octet-stream")])


class Manuals(Case):
    def section(self, page: str, heading: str) -> str:
        self.environment.update(LC_ALL="C.UTF-8", MANWIDTH="1000")
        text = self.tool("man", "--warnings", "--local-file", SOURCE / page)
        return re.split(r"\n(?=\S)", text.split(f"\n{heading}\n")[1])[0]

    def commands(self) -> list[str]:
        return re.findall(r"^  ([a-z-]+) ", self.cli("--help").stdout, re.MULTILINE)

    def test_every_command(self) -> None:
        self.assertIn("edit", self.commands())
        text = self.section("hitbox-cli.1", "COMMANDS")
        self.assertCountEqual(re.findall(r"^ {7}([a-z-]+)", text, re.MULTILINE), self.commands())

    def test_every_option_of_the_command_line(self) -> None:
        helps = [self.cli(command, "--help").stdout for command in self.commands()]
        self.assertEqual(set(OPTION.findall(self.section("hitbox-cli.1", "OPTIONS"))),
                         {"--version", *OPTION.findall(self.cli("--help").stdout + "".join(helps))})

    def test_every_option_of_the_editor(self) -> None:
        self.assertEqual(set(OPTION.findall(self.section("hitbox.1", "OPTIONS"))),
                         set(OPTION.findall(self.tool(harness.EDITOR, "--help"))))

    def test_examples_run(self) -> None:
        script = self.section("hitbox-cli.1", "EXAMPLES").split("\n\n", 1)[1]
        self.environment["PATH"] = f"{harness.CLI.parent}:{self.environment['PATH']}"
        subprocess.run(["sh", "-ec", script], cwd=self.folder, env=self.environment,
                       capture_output=True, check=True)
        self.assertTrue((self.folder / "loose.nif").exists())


if __name__ == "__main__":
    harness.main()
