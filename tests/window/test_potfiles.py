"""Text in a file that po/POTFILES lacks would never reach a translator."""

import subprocess
from pathlib import Path

import harness

PO = Path(__file__).resolve().parents[2] / "po"


class Potfiles(harness.TestCase):
    def test_lists_every_file_with_translatable_text(self) -> None:
        found = subprocess.check_output([PO / "list-potfiles"], text=True).split()
        self.assertIn("src/view/widgets/hbx-dialogs.c", found)
        self.assertEqual((PO / "POTFILES").read_text().split(), found,
                         "run: po/list-potfiles > po/POTFILES")


if __name__ == "__main__":
    harness.main()
