"""hitbox.exe on a display of its own. GTK has no accessibility on Windows, so these tests read the
title, the pixels and the files, and click at places that a 1280x800 screen gives.

Screenshots are left in the build folder's screenshots/.
"""

import os
import re
import subprocess
import time
from pathlib import Path
from typing import Callable

import harness
import wine

PATIENCE = 60  # seconds; only a failing test waits this long
OPEN, SAVE, CLOSE = (44, 27), (1027, 27), (1212, 27)
NO_COLLISION, DAMAGE = (974, 243), (1180, 162)
VIEW = "680x340+10+140"  # without the legend, which has the same colours
SCENE_EDIT = ("--where", "node=Terrace", "--set", "no_collision=yes")
THEME = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Themes\Personalize"


def wait_for_wine_to_end() -> None:
    subprocess.run(["wineserver", "--wait"], check=True, timeout=PATIENCE)


class Editor(wine.TestCase):
    display_options: tuple[str, ...] = ()

    def prepare(self) -> None:
        wait_for_wine_to_end()
        server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp",
                                   "-screen", "0", "1280x800x24", *self.display_options],
                                  stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        self.addCleanup(wait_for_wine_to_end)
        assert server.stdout
        self.environment["DISPLAY"] = f":{server.stdout.readline().strip()}"
        for kind in ("CONFIG", "STATE"):
            self.environment[f"XDG_{kind}_HOME"] = wine.windows_path(self.folder / "profile")
        self.scene, self.skeleton, self.plugin = self.samples()

    def tool(self, *arguments: object) -> str:
        return subprocess.run([str(argument) for argument in arguments], env=self.environment,
                              capture_output=True, text=True, check=False).stdout

    def wait(self, condition: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertIsNone(self.process.poll(), f"the editor ended during the wait for {what}")
            if time.monotonic() > deadline:
                self.fail(f"waited in vain for {what}; see {self.screenshot('failure')}")
            time.sleep(0.1)

    def wait_for_title(self, title: str) -> None:
        self.wait(lambda: f"{title} – Hitbox" in self.tool(
            "xdotool", "search", "--name", "Hitbox", "getwindowname", "%@").splitlines(), title)

    def colours(self, area: str) -> list[tuple[int, ...]]:
        listing = self.tool("import", "-window", "root", "-crop", area, "-depth", 8, "txt:")
        return [tuple(bytes.fromhex(code)) for code in set(re.findall(r" #(\w{6})", listing))]

    def shows_static_and_biped(self) -> bool:
        pure = {colour.index(max(colour)) for colour in self.colours(VIEW)
                if max(colour) > 150 and sorted(colour)[1] < 30}
        return {0, 1} <= pure

    def screenshot(self, name: str) -> Path:
        path = harness.BUILD / "screenshots" / f"{type(self).__name__}-{name}.png"
        path.parent.mkdir(exist_ok=True)
        self.tool("import", "-window", "root", path)
        return path

    def start(self, path: Path) -> None:
        self.process = subprocess.Popen(
            ["wine", wine.UNZIPPED / "hitbox.exe", wine.windows_path(path)],
            env=self.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        self.wait_for_title(path.name)
        self.wait(lambda: len(self.colours("300x300+930+150")) > 50, "the form to be drawn")

    def click(self, place: tuple[int, int], count: int = 1) -> None:
        self.tool("xdotool", "mousemove", *place, "click", "--repeat", count, "--delay", 50, 1)

    def enter(self, text: str) -> None:
        self.tool("xdotool", "type", text)
        self.tool("xdotool", "key", "Return")

    def close(self) -> None:
        self.click(CLOSE)
        self.assertEqual(self.process.wait(PATIENCE), 0)

    def save_and_close(self, path: Path, picture: str, *edit: str) -> None:
        """The window's edit must give the bytes that the Linux program's does."""
        self.linux_cli("edit", path, *edit, "-o", "expected")
        self.wait_for_title(f"• {path.name}")
        self.screenshot(picture)
        self.click(SAVE)
        self.wait_for_title(path.name)
        self.close()
        self.assertEqual(path.read_bytes(), (self.folder / "expected").read_bytes())

    def edit_scene(self, picture: str) -> None:
        self.click(NO_COLLISION)
        self.save_and_close(self.scene, picture, *SCENE_EDIT)


class WithOpenGL(Editor):
    def test_mesh_is_drawn_and_saved(self) -> None:
        self.start(self.scene)
        self.wait(self.shows_static_and_biped, "the shapes")
        self.edit_scene("mesh")

    def test_chooser_opens_a_file_and_the_registry_is_left_alone(self) -> None:
        before = self.registry()
        chosen = wine.DRIVE_C / "chosen.nif"
        chosen.write_bytes(self.skeleton.read_bytes())
        self.addCleanup(chosen.unlink)
        self.start(self.scene)
        self.click(OPEN)
        self.wait(lambda: self.tool("xdotool", "search", "--onlyvisible", "--name", "Open Files"),
                  "the chooser")
        self.enter(wine.windows_path(chosen))
        self.wait_for_title(chosen.name)
        self.close()
        self.assertIn(chosen.name, (self.folder / "profile/hitbox/settings").read_text())
        self.assertEqual(self.registry(), before)

    def test_help_gives_the_manual_to_the_browser(self) -> None:
        shown = wine.DRIVE_C / "shown.html"
        self.addCleanup(shown.unlink, missing_ok=True)
        for key, value in ((r"HKCR\.html", "TestBrowser"), (r"HKCR\TestBrowser\shell\open\command",
                                                            r'cmd /c copy "%1" C:\shown.html')):
            self.wine("reg", "add", key, "/ve", "/d", value, "/f")
        self.start(self.scene)
        self.tool("xdotool", "mousemove", *DAMAGE, "key", "F1")
        self.wait(lambda: shown.exists() and b"Getting started" in shown.read_bytes(), "the page")

    def registry(self) -> list[str]:
        """The user's keys, but for those that Windows and Wine keep for themselves."""
        keys = self.wine("reg", "query", r"HKCU\Software", "/s").stdout.split("HKEY_CURRENT_USER")
        self.assertGreater(len(keys), 10)
        return [key for key in keys if not re.match(r"\\Software\\(Microsoft|Wine)\b", key)]

    def test_held_file_is_an_error_and_the_edit_stays(self) -> None:
        original = self.scene.read_bytes()
        self.start(self.scene)
        self.click(NO_COLLISION)
        self.wait_for_title(f"• {self.scene.name}")
        with self.held(self.scene, wine.SHARE_READ):
            self.click(SAVE)
            self.wait(lambda: self.count_windows() == 2, "the error")
        self.assertEqual(self.scene.read_bytes(), original)
        self.tool("xdotool", "key", "Escape")
        self.wait(lambda: self.count_windows() == 1, "the error to close")
        self.save_and_close(self.scene, "after-held", *SCENE_EDIT)

    def count_windows(self) -> int:
        """Those that are taller than a tooltip."""
        sizes = self.tool("xdotool", "search", "--onlyvisible", "--class", "hitbox",
                          "getwindowgeometry", "--shell", "%@")
        return sum(int(height) > 100 for height in re.findall(r"HEIGHT=(\d+)", sizes))

    def test_plugin_is_saved_with_its_time_in_the_dark_style(self) -> None:
        value = (THEME, "/v", "AppsUseLightTheme", "/f")
        self.wine("reg", "add", *value, "/t", "REG_DWORD", "/d", "0")
        self.addCleanup(self.wine, "reg", "delete", *value)
        os.utime(self.plugin, (1e9, 1e9))
        self.start(self.plugin)
        self.assertLess(max(self.colours("20x20+300+15"))[0], 100)
        self.click(DAMAGE, 3)
        self.enter("7.5")
        self.save_and_close(self.plugin, "plugin", "--where", "editor_id=SampleBodyPartData",
                            "--where", "name=Head", "--set", "damage_multiplier=7.5")
        self.assertEqual(self.plugin.stat().st_mtime, 1e9)

    def test_view_works_with_the_software_renderer(self) -> None:
        self.environment["GSK_RENDERER"] = "cairo"
        self.start(self.scene)
        self.wait(self.shows_static_and_biped, "the shapes")


class WithOldOpenGL(Editor):
    def test_mesh_is_saved(self) -> None:
        self.environment.update(MESA_GL_VERSION_OVERRIDE="2.1", MESA_GLSL_VERSION_OVERRIDE="120")
        self.start(self.scene)
        self.edit_scene("mesh")


class WithoutOpenGL(Editor):
    display_options = ("-extension", "GLX")

    def test_mesh_is_saved(self) -> None:
        self.start(self.scene)
        self.assertFalse(self.shows_static_and_biped())
        self.edit_scene("mesh")


if __name__ == "__main__":
    harness.main()
