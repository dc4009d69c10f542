"""What the tests of programs in other places than the build share."""

import subprocess
from pathlib import Path
from unittest import mock

import harness
import window

SUMMARIES = {
    "hitbox": "Edit the collision filters in meshes and the Body Part Data in plugins.",
    "hitbox-cli": "Reads and edits collision filters in meshes, and Body Part Data in plugins.",
}


class TestCase(window.TestCase):
    def use(self, cli: Path, editor: Path) -> None:
        """Runs these programs from now on, with no hint of where their files are."""
        self.environment.pop("GSETTINGS_SCHEMA_DIR", None)
        patch = mock.patch.multiple(harness, CLI=cli, EDITOR=editor)
        patch.start()
        self.addCleanup(patch.stop)

    def german_help(self, program: harness.Argument) -> str:
        """The locale is C.UTF-8 under another name, so that none need be installed."""
        locales = self.folder / "locales"
        if not locales.exists():
            locales.mkdir()
            (locales / "de_DE.UTF-8").symlink_to("/usr/lib/locale/C.utf8")
        environment = dict(self.environment, LOCPATH=str(locales), LC_ALL="de_DE.UTF-8",
                           LANGUAGE="de")
        return subprocess.check_output([program, "--help"], env=environment, encoding="utf-8")

    def edit_in_window(self) -> None:
        plugin = self.samples()[2]
        editor = self.start_modified(plugin)
        editor.keys("ctrl+s")
        editor.wait_for_title(plugin.name)
        self.assertEqual(self.head_damage(plugin), 7.5)
