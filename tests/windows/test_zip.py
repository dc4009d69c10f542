"""What the zip holds."""

import os
import re
import subprocess
import zipfile
from pathlib import Path

import harness
import wine

TABLE = Path(__file__).resolve().parents[2] / "build-aux/windows/libraries"


def describe(name: str) -> str:
    return subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", wine.UNZIPPED / name],
                                   encoding="utf-8")


class Zip(wine.TestCase):
    def setUp(self) -> None:
        super().setUp()
        with zipfile.ZipFile(os.environ["HBX_ZIP"]) as archive:
            self.names = {name.partition("/")[2] for name in archive.namelist()}

    def test_holds_two_programs_and_what_they_import(self) -> None:
        needed, waiting = set(), ["hitbox.exe", "hitbox-cli.exe"]
        while waiting:
            name = waiting.pop()
            if name in self.names and name not in needed:
                needed.add(name)
                waiting += re.findall(r"DLL Name: (\S+)", describe(name))
            elif name not in self.names:
                self.assertTrue((wine.DRIVE_C / "windows/system32" / name.lower()).exists(), name)
        self.assertEqual({name for name in self.names if name.endswith((".exe", ".dll"))}, needed)
        self.assertIn("zlib1.dll", needed)  # Wine has one, but Windows does not.

    def test_only_the_command_line_has_a_console(self) -> None:
        self.assertIn("(Windows GUI)", describe("hitbox.exe"))
        self.assertIn("(Windows CUI)", describe("hitbox-cli.exe"))

    def test_programs_have_icon_version_and_manifest(self) -> None:
        version = self.cli("--version").stdout.split()[-1]
        for name in ("hitbox.exe", "hitbox-cli.exe"):
            kinds = re.findall(r"^\w+   Entry: ID: 0x(\w+)", describe(name), re.MULTILINE)
            self.assertEqual({int(kind, 16) for kind in kinds}, {3, 14, 16, 24})
            self.assertIn(f"ProductVersion\0{version}\0".encode("utf-16-le"),
                          (wine.UNZIPPED / name).read_bytes())

    def test_holds_the_manual(self) -> None:
        self.assertLess({"share/hitbox/manual/start.html", "share/hitbox/manual/images/mesh.png"},
                        self.names)

    def test_each_library_has_its_licence_and_source(self) -> None:
        built = re.findall(r"^\w\S*", TABLE.read_text(encoding="utf-8"), re.MULTILINE)
        self.assertIn("gtk4", built)
        for library in built + ["libz-mingw-w64", "gcc-mingw-w64-base", "adwaita-icon-theme"]:
            files = {path.name for path in (wine.UNZIPPED / "licences" / library).iterdir()}
            self.assertGreater(files, {"source.txt"}, library)


if __name__ == "__main__":
    harness.main()
