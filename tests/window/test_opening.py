"""The ways to open a file, the tabs that result, and the message for one that cannot be."""

import subprocess
import sys
from pathlib import Path

import harness
import window
from harness import Argument


class Opening(window.TestCase):
    def run_editor(self, *arguments: Argument) -> "subprocess.CompletedProcess[str]":
        return subprocess.run([harness.EDITOR, *arguments], cwd=self.folder, env=self.environment,
                              capture_output=True, text=True, timeout=window.PATIENCE)

    def test_options_need_no_display_or_environment(self) -> None:
        for name in ("DISPLAY", "GSETTINGS_SCHEMA_DIR"):
            self.environment.pop(name, None)
        self.assertRegex(self.run_editor("--version").stdout, r"^hitbox \d+\.\d+")
        refused = self.run_editor("--game", "pong")
        self.assertEqual(refused.returncode, 2)
        self.assertIn("pong", refused.stderr)

    def test_start_page_opens_each_sample_and_one_calculator(self) -> None:
        self.environment.pop("GSETTINGS_SCHEMA_DIR", None)
        editor = self.start()
        for sample in self.samples():
            editor.find("list item", sample.name).click()
            editor.wait_for_tabs(sample.name)
            editor.keys("ctrl+w")
            editor.wait_for_tabs()
        editor.find("button", "Filter Calculator").click()
        editor.find("checkbox", "No collision")
        editor.activate("calculator")
        editor.wait_for_tabs("Filter Calculator")

    def test_tabs_follow_the_command_line_and_the_keyboard(self) -> None:
        scene, skeleton, plugin = (path.name for path in self.samples())
        editor = self.start(scene, skeleton, plugin)
        editor.wait_for_tabs(scene, skeleton, plugin)
        for key, title in (("ctrl+Tab", scene), ("ctrl+Next", skeleton), ("ctrl+Prior", scene),
                           ("ctrl+shift+Tab", plugin)):
            editor.keys(key)
            editor.wait_for_title(title)
        editor.find("tab", skeleton).click(button=2)
        editor.wait_for_tabs(scene, plugin)

    def test_second_start_uses_the_window_and_opens_no_file_twice(self) -> None:
        scene, _, plugin = self.samples()
        (self.folder / "link.nif").symlink_to(scene)
        editor = self.start(scene)
        editor.find("button", "Game: Oblivion")
        self.assertEqual(self.run_editor(plugin.name, "link.nif").returncode, 0)
        editor.wait_for_tabs(scene.name, plugin.name)
        editor.wait_for_title(scene.name)

    def test_game_can_be_overridden(self) -> None:
        scene, *_ = self.samples()
        editor = self.start("--game", "skyrim", scene)
        editor.wait_for_label("This file is for Oblivion, but the names of Skyrim are shown.")
        editor.choose_in_game_menu("Oblivion (detected)")
        editor.find("button", "Game: Oblivion")
        self.assertNotIn("This file is for", "".join(editor.window.labels()))
        editor.wait_for_title(scene.name)

    def test_chosen_file_is_recent_at_the_next_start(self) -> None:
        self.ignore_leaks()
        scene, *_ = self.samples()
        mesh = scene.rename(self.folder / "YARD.NIF")
        editor = self.start()
        editor.keys("ctrl+o")
        editor.choose_file("Open Files", mesh)
        editor.find("button", "Game: Oblivion")
        editor.quit()

        editor = self.start()
        editor.find("list item", mesh.name).click()
        editor.find("button", "Game: Oblivion")
        editor.keys("ctrl+w")
        editor.wait_for_tabs()
        editor.find("list item", mesh.name)
        mesh.unlink()
        editor.activate("open-path", mesh)  # as its row does
        editor.answer("could not be opened", "Close")
        editor.find("label", "Files that you open will be listed here.")

    def test_dropped_files_open(self) -> None:
        self.ignore_leaks()
        scene, _, plugin = self.samples()
        editor = self.start()
        editor.focus_front()
        source = subprocess.Popen(
            [sys.executable, Path(__file__).with_name("drag_source.py"), scene, plugin],
            env=dict(self.environment, GTK_A11Y="none"))
        self.addCleanup(source.wait)
        self.addCleanup(source.kill)
        window.xdotool("search", "--sync", "--onlyvisible", "--name", "Drag source")

        def drag() -> list[str]:
            """Tried until it takes: nothing outside the two programs shows that a drag began."""
            window.xdotool("mousemove", 50, 50, "mousedown", 1)
            for x in range(60, 300, 15):
                window.xdotool("mousemove", x, 60)
            window.xdotool("mouseup", 1)
            return editor.tabs()

        editor.wait(drag, "the drop")
        editor.wait_for_tabs(scene.name, plugin.name)

    def test_failures_are_gathered_in_one_message(self) -> None:
        scene, skeleton, _ = self.samples()
        cut = self.folder / "cut <b>&.nif"
        cut.write_bytes(skeleton.read_bytes()[:-200])
        cause = self.cli_json("list", cut, status=2)[0]["error"]
        editor = self.start(cut, scene, "missing.esp")
        message = "".join(editor.dialog("2 files could not be opened").labels())
        self.assertIn(str(cut), message)
        self.assertIn(cause, message)
        self.assertIn("missing.esp: ", message)
        editor.answer("could not be opened", "Close")
        editor.wait_for_tabs(scene.name)


if __name__ == "__main__":
    harness.main()
