"""Open files that other programs change, and files with several names."""

import os
import subprocess

import esp
import harness
import window

CHANGED = "The file has changed on disk."


class Watching(window.TestCase):
    def test_change_of_equal_size_and_time_is_seen_and_not_overwritten(self) -> None:
        *_, plugin = self.samples()
        editor = self.start_modified(plugin)
        before = plugin.stat()
        self.cli("edit", plugin, "--set", "damage_multiplier=9", "--in-place")
        os.utime(plugin, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assertEqual(plugin.stat().st_size, before.st_size)
        editor.wait_for_label(f"{CHANGED} Reloading it drops")
        editor.keys("ctrl+s")
        editor.answer("Another program changed", "Cancel")
        self.assertEqual(self.head_damage(plugin), 9)
        editor.find("button", "Drop Edits and Reload").click()
        editor.wait_for_title(plugin.name)
        editor.find("text box", "Damage multiplier").wait_for_text("9")
        self.assertNotIn(CHANGED, editor.window.labels())

    def test_failed_reload_keeps_the_tab_and_only_content_counts(self) -> None:
        *_, plugin = self.samples()
        editor = self.start_modified(plugin)
        editor.keys("ctrl+s")
        editor.wait_for_title(plugin.name)
        saved = plugin.read_bytes()
        plugin.unlink()
        editor.wait_for_label("The file was removed")
        plugin.write_bytes(b"rubbish")
        editor.find("button", "Reload").press()
        editor.answer("was not reloaded", "Close")
        editor.find("text box", "Damage multiplier").wait_for_text("7.5")
        plugin.write_bytes(saved)
        editor.wait(lambda: CHANGED not in editor.window.labels(), "the bar to go")

    def test_every_name_of_a_file_leads_to_one_tab(self) -> None:
        scene, _, plugin = self.samples()
        (self.folder / "soft.esp").symlink_to(plugin)
        os.link(plugin, self.folder / "hard.esp")
        editor = self.start(plugin, "soft.esp", "hard.esp", f"./{plugin.name}")
        subprocess.run([harness.EDITOR, "hard.esp", scene], cwd=self.folder, env=self.environment,
                       check=True, timeout=window.PATIENCE)
        editor.wait_for_tabs(plugin.name, scene.name)

    def test_closing_waits_for_a_batch(self) -> None:
        skeleton = self.samples()[1]
        sound = skeleton.read_bytes()
        drifted = bytearray(sound)
        filters = self.cli_json("list", skeleton)[0]["filters"]
        drifted[next(each["offset"] for each in filters if each["slot"] == "copy")] = 4
        files = [self.folder / f"mod/{number}.nif" for number in range(300)]
        files[0].parent.mkdir()
        for path in files:
            path.write_bytes(drifted)
        editor = self.start(files[0].parent)
        editor.wait_for_label("300 meshes")
        editor.find("button", "Select All").press()
        editor.find("tab", "Fix").click()
        editor.find("checkbox", "Keep First").click()
        editor.find("button", "Preview Changes…").press()
        editor.dialog("Preview").find("button", "Write 300 Files").press()
        editor.wait(lambda: files[0].read_bytes() == sound, "the first file")
        editor.activate("close-tab")
        editor.wait_for_tabs()
        self.assertEqual([path for path in files if path.read_bytes() != sound], [])

    def test_reload_keeps_the_chosen_encoding(self) -> None:
        def write(name: str) -> None:
            self.write("Mod.esp", esp.plugin([], esp.bptd(esp.part(name.encode("cp1251") + b"\0"))))

        write("Рот")
        editor = self.start("Mod.esp")
        editor.choose_in_game_menu("Cyrillic (Windows-1251)")
        editor.find("text box", "Name").wait_for_text("Рот")
        write("Голова")
        editor.find("button", "Reload").press()
        editor.find("label", "Голова")


if __name__ == "__main__":
    harness.main()
