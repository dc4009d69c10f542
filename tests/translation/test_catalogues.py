"""The template follows the sources, and each catalogue follows the template."""

import gettext
import io
import itertools
import subprocess
from pathlib import Path
from typing import Iterable, Iterator
from xml.etree import ElementTree

import harness
from harness import Argument

ROOT = Path(__file__).resolve().parents[2]
TEMPLATE = ROOT / "po/hitbox.pot"
CATALOGUES = sorted(ROOT.glob("po/*.po"))
# Templates whose controls are on the screen together. Any other is a form of its own.
SCREENS = [
    ["filter-inspector", "physics-panel", "shape-panel", "drift-notice", "tools-notice",
     "problems-pane"],
    ["filter-inspector", "calculator-page"],
    ["batch-form", "batch-panel", "folder-page", "folder-filters"],
    ["plugin-page", "record-list", "record-editor", "part-table", "part-form", "skeleton-pane",
     "user-list", "missing-notice", "problems-pane"],
    ["plugin-page", "part-grid", "batch-bar", "problems-pane"],
    ["plugin-page", "master-browser", "record-browser", "missing-notice", "problems-pane"],
    ["plugin-page", "comparer", "problems-pane"],
    ["setup-page", "record-browser", "problems-pane"],
]


def mnemonic(label: str) -> str:
    return label.partition("_")[2][:1].lower()


def find_labels(scope: Iterable[ElementTree.Element]) -> Iterator[str]:
    """The messages with a mnemonic, short of those in a menu below."""
    for child in scope:
        if child.get("translatable") and mnemonic(child.text or ""):
            context = child.get("context")
            yield f"{context}\x04{child.text}" if context else str(child.text)
        elif child.tag == "submenu":
            yield from (str(title.text) for title in child.findall("attribute[@name='label']"))
        elif child.tag != "menu":
            yield from find_labels(child)


def find_scopes() -> Iterator[set[str]]:
    """The labels of each form, screen and menu."""
    forms = {path.stem.removeprefix("hbx-"): ElementTree.parse(path).getroot()
             for path in ROOT.glob("ui/**/*.ui")}
    for names in SCREENS + [[name] for name in forms]:
        yield {label for name in names for label in find_labels(forms[name])}
    for form in forms.values():
        for menu in [*form.iter("menu"), *form.iter("submenu")]:
            yield set(find_labels(item for item in menu if item.tag != "attribute"))


class Catalogues(harness.TestCase):
    def run_tool(self, *command: Argument) -> bytes:
        result = subprocess.run(command, capture_output=True, check=False)
        self.assertEqual(result.returncode, 0,
                         f"{result.stderr.decode(errors='replace')}\nsee po/README.md")
        return result.stdout

    def test_template_is_current(self) -> None:
        """By its messages, since versions of xgettext lay them out differently."""
        fresh = self.folder / "fresh.pot"
        fresh.write_bytes(self.run_tool(ROOT / "po/update", "--print"))
        self.run_tool("msgcmp", "--use-untranslated", TEMPLATE, fresh)
        self.run_tool("msgcmp", "--use-untranslated", fresh, TEMPLATE)

    def test_german_is_complete_with_nothing_fuzzy(self) -> None:
        self.run_tool("msgcmp", ROOT / "po/de.po", TEMPLATE)

    def test_each_is_built_and_well_formed(self) -> None:
        listed = [line for line in (ROOT / "po/LINGUAS").read_text().splitlines()
                  if not line.startswith("#")]
        self.assertEqual([path.stem for path in CATALOGUES], sorted(listed))
        for path in CATALOGUES:
            self.run_tool("msgfmt", "--check", "-o", "-", path)

    def test_mnemonics_are_kept_and_gain_no_clash(self) -> None:
        scopes = list(find_scopes())
        self.assertTrue(any({"_Layer", "_Mass"} <= scope for scope in scopes))
        for path in CATALOGUES:
            compiled = io.BytesIO(self.run_tool("msgfmt", "-o", "-", path))
            translate = gettext.GNUTranslations(compiled).gettext
            lost = {label for scope in scopes for label in scope
                    if mnemonic(label) and not mnemonic(translate(label))}
            self.assertEqual(lost, set(), path.name)
            clashes = {(translate(one), translate(other)) for scope in scopes
                       for one, other in itertools.combinations(sorted(scope), 2)
                       if mnemonic(one) != mnemonic(other)
                       and mnemonic(translate(one)) == mnemonic(translate(other)) != ""}
            self.assertEqual(clashes, set(), path.name)


if __name__ == "__main__":
    harness.main()
