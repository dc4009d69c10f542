"""The editor under a German locale: it fits the screen, and numbers keep their meaning."""

import csv

import german
import harness
import window

SCREEN = 1280
FRAME = 10  # what the window's extents leave out


class GermanWindow(window.TestCase):
    def assert_fits(self, editor: window.Editor, role: str, name: str) -> None:
        """Once the control is shown. With no window manager, a window grows to its minimum."""
        editor.find(role, name)
        self.assertLessEqual(editor.window.extents[2] + FRAME, SCREEN, name)

    def test_every_page_fits_the_screen(self) -> None:
        scene, _, plugin = self.samples()
        german.switch(self)
        editor = self.start()
        self.assert_fits(editor, "label", "Beispiele")
        editor.activate("open-path", scene)
        self.assert_fits(editor, "checkbox", "Keine Kollision")
        editor.activate("open-path", self.folder)
        self.assert_fits(editor, "button", "Neu einlesen")
        editor.activate("open-path", plugin)
        self.assert_fits(editor, "label", "Knochen für")
        _, top, _, height = list(editor.window.search("text box"))[-1].extents
        self.assertLessEqual(top + height, editor.find("button", "Probleme: 2 Hinweise").extents[1])
        self.cli("override", plugin, "-o", "patch.esp")
        editor.activate("open-path", self.folder / "patch.esp")
        editor.wait_for_title("patch.esp")
        for view, role, name in (("Alle Teile", "search box", "Teile durchsuchen"),
                                 ("Master", "search box", "Master durchsuchen"),
                                 ("Vergleich", "checkbox", "Nur Unterschiede")):
            editor.find("tab", view).click()
            self.assert_fits(editor, role, name)

    def test_comma_and_point_are_both_read(self) -> None:
        plugin = self.samples()[2]
        german.switch(self)
        editor = self.start(plugin)
        for typed, number in (("1,5", 1.5), ("2.5", 2.5)):
            editor.fill("Schadensfaktor", typed)
            editor.wait_for_title(f"• {plugin.name}")
            editor.keys("ctrl+s")
            editor.wait_for_title(plugin.name)
            self.assertEqual(self.head_damage(plugin), number)

    def export(self, button: str, title: str) -> list[list[str]]:
        table = self.folder / f"{title}.csv"
        editor = self.start(self.folder)
        editor.wait_for_label("2 ")
        editor.find("button", button).click()
        editor.choose_file(title, table)
        editor.wait(table.exists, "the table")
        editor.quit()
        with table.open(encoding="utf-8-sig", newline="") as text:
            return list(csv.reader(text))

    def test_csv_differs_only_in_its_words(self) -> None:
        def numbers(rows: list[list[str]]) -> list[list[str]]:
            return [[cell.split()[0] for cell in row if cell[:1].isdigit()] for row in rows]

        self.ignore_leaks()
        self.samples()
        english = self.export("Export CSV…", "Export")
        german.switch(self)
        translated = self.export("CSV exportieren …", "Exportieren")
        self.assertEqual(translated[0][0], "Datei")
        self.assertIn("0x0108", sum(numbers(translated), []))
        self.assertEqual(numbers(translated), numbers(english))


if __name__ == "__main__":
    harness.main()
