"""Both programs find their own files from wherever they are."""

import json
import shutil
import subprocess
from pathlib import Path

import harness
import installed

SCHEMAS = harness.BUILD / "data/gschemas.compiled"
PLACES = json.loads((harness.BUILD / "meson-info/intro-installed.json").read_text())
OPTIONS = json.loads((harness.BUILD / "meson-info/intro-buildoptions.json").read_text())


def option(name: str) -> str:
    return str(next(each["value"] for each in OPTIONS if each["name"] == name))


def copy(source: Path, target: Path) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(source, target))


def write_catalogue(locales: Path) -> None:
    entries = "".join(f'msgid "{text}"\nmsgstr "Probe für {name}"\n'
                      for name, text in installed.SUMMARIES.items())
    (locales / "de/LC_MESSAGES").mkdir(parents=True)
    subprocess.run(["msgfmt", "-o", locales / "de/LC_MESSAGES/hitbox.mo", "-"], check=True,
                   input='msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n'
                   + entries, encoding="utf-8")


class Places(installed.TestCase):
    def stage(self, destination: Path) -> list[Path]:
        """Lays out what DESTDIR would get, and returns the two programs."""
        write_catalogue(destination / Path(option("prefix"), option("localedir")).relative_to("/"))
        return [copy(built, destination / Path(PLACES[str(built)]).relative_to("/"))
                for built in (harness.CLI, harness.EDITOR, SCHEMAS)][:2]

    def imitate_build(self) -> list[Path]:
        build = self.folder / "build"
        (build / "meson-info").mkdir(parents=True)
        write_catalogue(build / "po")
        return [copy(built, build / built.relative_to(harness.BUILD))
                for built in (harness.CLI, harness.EDITOR, SCHEMAS)][:2]

    def assert_translated(self, programs: list[Path]) -> None:
        for program in programs:
            self.assertIn(f"Probe für {program.name}\n", self.german_help(program))

    def test_translations_in_a_build(self) -> None:
        self.assert_translated(self.imitate_build())

    def test_translations_under_destdir(self) -> None:
        self.assert_translated(self.stage(self.folder / "a stage"))

    def test_translations_through_links_in_path(self) -> None:
        programs = self.stage(self.folder / "stage")
        for program in programs:
            (self.folder / program.name).symlink_to(program)
        self.environment["PATH"] = str(self.folder)
        self.assert_translated([Path(program.name) for program in programs])

    def test_schema_under_destdir(self) -> None:
        self.use(*self.stage(self.folder / "a stage"))
        self.edit_in_window()


if __name__ == "__main__":
    harness.main()
