"""What the release d392838 stored still opens.

That release's own programs wrote the files in the folder d392838, which must never be rewritten.
They worked in /mod, where they edited the samples in place and were killed with two tabs modified.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import faults
import harness
import window

STORED = Path(__file__).parent / "d392838"


def read_lines(name: str) -> list[Any]:
    return harness.parse_lines((STORED / name).read_text("utf-8"))


def holds(new: Any, old: Any) -> bool:
    """Whether `new` is `old` but for added keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return bool(new == old)


class Release(window.TestCase, faults.TestCase):
    def setUp(self) -> None:
        super().setUp()
        for path in (*STORED.glob("*.nif"), *STORED.glob("*.esp")):
            shutil.copy(path, self.folder)

    def test_json_has_every_key_and_value(self) -> None:
        listed = self.cli_json("list", "sample-scene.nif", "sample-parts.esp")
        self.assertTrue(holds(listed, read_lines("list.json")))
        self.assertTrue(holds(self.cli_json("decode", "0x8108"), read_lines("decode.json")))
        for old in read_lines("check.json"):
            new, = self.cli_json("check", old["path"], status=1)
            for finding in old["findings"]:
                if finding["rule"] == "missing-skeleton":
                    continue  # The sample's skeleton is built in, and is found now.
                # A message may be reworded, and a rule may gain a fix.
                kept = {key: finding[key] for key in finding.keys() - {"message", "fixable"}}
                self.assertTrue(any(holds(each, kept) and each.keys() >= finding.keys()
                                    for each in new["findings"]), finding)

    def test_json_is_imported(self) -> None:
        """The listings are from before the edits, so they take those back."""
        for listing, name in zip(read_lines("list.json"), ("scene.nif", "parts.esp")):
            self.write("old.json", json.dumps(listing).encode())
            self.cli("apply", f"edited-{name}", "old.json", "-o", name)
            self.assertEqual((self.folder / name).read_bytes(),
                             (STORED / f"sample-{name}").read_bytes())

    def test_settings_open_and_stay(self) -> None:
        settings = Path(self.environment["XDG_CONFIG_HOME"], "hitbox/settings")
        settings.parent.mkdir(parents=True)
        old = (STORED / "settings").read_text("utf-8").replace("/mod", str(self.folder))
        settings.write_text(old, "utf-8")
        editor = self.start()
        editor.find("list item", "sample-scene.nif")
        self.assertAlmostEqual(editor.window.reported_extents[2], 1200, delta=20)
        self.assertTrue(editor.is_dark())
        editor.activate("data-folders")
        folders = editor.dialog("Data Folders")
        self.assertIn(f"{self.folder}/Data", "".join(folders.labels()))
        editor.keys("Escape")
        editor.wait_until_gone(folders)
        editor.quit()
        self.assertLessEqual(set(old.splitlines()), set(settings.read_text("utf-8").splitlines()))

    def test_recovery_files_open(self) -> None:
        shutil.copytree(STORED / "recovery", self.state / "recovery")
        for draft in list(self.state.glob("recovery/*.draft")):
            draft.with_suffix(".draft.lock").touch()  # The killed editor left these, empty.
        editor = self.start()
        editor.answer("Recover unsaved edits", "Recover")
        for name, field, value in (("sample-scene.nif", "Group", "77"),
                                   ("sample-parts.esp", "Damage multiplier", "7.5")):
            editor.find("tab", f"• {name}").click()
            editor.find("text box", field).wait_for_text(value)

    def test_kept_versions_are_restored(self) -> None:
        """A file's versions are kept under a hash of its path, so they move with the files."""
        shutil.copytree(STORED / "versions/1", self.store)
        for note in list(self.store.glob("*/path")):
            name = Path(note.read_text("utf-8")).name
            self.assertEqual(note.parent, self.shelf(Path("/mod", name)))
            note.parent.rename(self.shelf(self.folder / name))
        for name, field in ("scene.nif", "Group"), ("parts.esp", "Damage multiplier"):
            path = (self.folder / f"edited-{name}").replace(self.folder / f"sample-{name}")
            editor = self.start(path)
            editor.find("text box", field)
            editor.activate("restore-version")
            editor.answer("Restore Earlier Version", "Restore")
            editor.wait(lambda: path.read_bytes() == (STORED / path.name).read_bytes(), "the file")
            editor.quit()


if __name__ == "__main__":
    harness.main()
