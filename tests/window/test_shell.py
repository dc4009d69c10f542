"""What the window remembers, its style, and the windows that tell about the editor."""

import html
import re
import subprocess
from pathlib import Path

import harness
import window

SOURCE = Path(__file__).parents[2]


def find_divider(editor: window.Editor) -> tuple[int, int]:
    """A point on the handle over a mesh's table."""
    editor.find("text box", "Group")
    pane = editor.wait(lambda: next(
        (node for node in editor.window.walk() if node.name == "Divider"), None), "the pane")
    x, y, width, height = pane.children()[0].extents
    return x + width // 2, y + height


class Shell(window.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.settings = Path(self.environment["XDG_CONFIG_HOME"], "hitbox/settings")
        self.settings.parent.mkdir(parents=True)

    def store(self, *lines: str) -> None:
        self.settings.write_text("\n".join(("[Hitbox]", *lines, "")))

    def test_size_and_pane_come_back(self) -> None:
        scene = self.samples()[0]
        editor = self.start(scene)
        x, y = find_divider(editor)
        top = editor.focus(editor.window)
        frame = 0 if editor.newer_gtk else 5  # GTK 4.8 leaves the window's frame out of AT-SPI.
        window.xdotool("mousemove", "--window", top, x, y + frame + 2, "mousedown", 1,
                       "mousemove_relative", "--", 0, -40)
        editor.wait(lambda: find_divider(editor)[1] <= y - 30, "the pane to move")
        window.xdotool("mouseup", 1, "windowsize", top, 1230, 700)
        editor.wait(lambda: editor.window.extents[3] <= 700, "the window to shrink")
        left = editor.window.extents[2:], find_divider(editor)[1]
        editor.quit()
        editor = self.start(scene)
        divider = find_divider(editor)[1]
        self.assertEqual((editor.window.extents[2:], divider), left)

    def test_a_larger_screens_layout_fits(self) -> None:
        self.store("window-size=(3800, 2100)", "panes={'table_pane': (700, 2100)}")
        editor = self.start(self.samples()[0])
        divider = find_divider(editor)[1] - editor.find("button", "Front").extents[1]
        _, _, width, height = editor.window.extents
        self.assertTrue(width <= 1280 and height <= 800, (width, height))
        self.assertAlmostEqual(divider, height * 700 / 2100, delta=15)

    def test_old_and_senseless_settings_open(self) -> None:
        scene = self.samples()[0]
        self.store(f"recent-files=[b'{scene}']", "window-size=(-5, 0)", "style='sepia'",
                   "panes={'bodies_pane': (490, 1240), 'table_pane': (7, 0)}",
                   "last-folder=12")
        editor = self.start()
        editor.find("list item", scene.name).click()
        self.assertGreater(find_divider(editor)[1], 400)

    def test_chooser_starts_where_the_last_one_ended(self) -> None:
        self.ignore_leaks()
        tables = self.folder / "tables"
        tables.mkdir()
        for name in ("first.json", "second.json"):
            editor = self.start()
            editor.activate("open-sample", 0)
            editor.activate("export-json")
            editor.choose_file("Export", tables / name if name == "first.json" else Path(name))
            editor.wait((tables / name).exists, name)
            editor.quit()

    def test_the_chooser_does_not_make_glib_read_file_types_again(self) -> None:
        """The second reading is what led to a crash: see hbx_desktop_prepare()."""
        self.ignore_leaks()
        mesh, *_, plugin = self.samples()
        editor = self.start(plugin)
        editor.wait_for_title(plugin.name)
        editor.keys("ctrl+o")
        editor.choose_file("Open", mesh)
        editor.wait_for_title(mesh.name)
        maps = Path(f"/proc/{editor.process.pid}/maps").read_text(encoding="utf-8")
        caches = re.findall(r"\S+/mime\.cache$", maps, re.MULTILINE)
        self.assertTrue(caches)
        self.assertCountEqual(caches, set(caches))

    def test_style_is_applied_and_kept(self) -> None:
        def choose(style: str) -> None:
            subprocess.run(["gapplication", "action", "dev.hitbox.Hitbox", "style", repr(style)],
                           check=True)

        editor = self.start()
        editor.wait(lambda: not editor.is_dark(), "a light window")
        choose("dark")
        editor.wait(lambda: editor.is_dark(), "a dark window")
        editor.quit()
        editor = self.start()
        editor.find("button", "Filter Calculator")
        self.assertTrue(editor.is_dark())
        choose("system")
        editor.wait(lambda: not editor.is_dark(), "a light window")

    def test_shortcuts_and_about(self) -> None:
        editor = self.start()
        editor.keys("ctrl+question")
        dialog = editor.dialog("Shortcuts")
        dialog.find("label", "Go to the problems")
        editor.keys("Escape")
        editor.wait_until_gone(dialog)
        editor.activate("about")
        dialog = editor.dialog("About")
        dialog.find("label", self.cli("--version").stdout.split()[-1])
        self.assertIn("Nothing was tried in a game", "".join(dialog.labels()))
        editor.keys("Escape")
        editor.wait_until_gone(dialog)

    def test_help_gives_the_browser_a_local_page(self) -> None:
        self.ignore_leaks()
        entry = Path(self.environment["XDG_DATA_HOME"], "applications/browser.desktop")
        entry.parent.mkdir(parents=True)
        entry.write_text("[Desktop Entry]\nType=Application\nName=Browser\n"
                         f"Exec=ln -s %f {self.folder}/shown\n")
        (self.settings.parents[1] / "mimeapps.list").write_text(
            "[Default Applications]\ntext/html=browser.desktop\n")
        editor = self.start()
        editor.find("button", "Help")
        editor.keys("F1")
        editor.wait((self.folder / "shown").exists, "the browser")
        self.assertIn("<title>Getting started", (self.folder / "shown").read_text("utf-8"))

    def test_every_bound_key_is_listed(self) -> None:
        def read(name: str, pattern: str, expression: str) -> set[str]:
            return {key for path in (SOURCE / name).rglob(pattern)
                    for keys in re.findall(expression, html.unescape(path.read_text()))
                    for key in re.split("[| ]", keys) if "KP_" not in key}

        listed = read("src/view/shell", "hbx-help.c", r'"\), "(.*)" }')
        listed |= {f"{match[1]}{number}" for key in listed
                   if (match := re.fullmatch(r"(.*)(\d)\.\.\.(\d)", key))
                   for number in range(int(match[2]), int(match[3]) + 1)}
        bound = (read("ui", "*.ui", '"trigger">(.*)</')
                 | read("src/view", "*.c", '"(<(?:Control|Alt|Shift)>[^"]+)"'))
        self.assertLessEqual({"F8", "<Control>s"}, bound)
        self.assertEqual(bound - listed, set())


if __name__ == "__main__":
    harness.main()
