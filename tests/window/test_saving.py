"""Save As, new plugins, and files that another program changed."""

import harness
import window


class Saving(window.TestCase):
    def test_save_as_leaves_the_original(self) -> None:
        self.ignore_leaks()
        *_, plugin = self.samples()
        before = plugin.read_bytes()
        copy = self.folder / "My <Patch> & more.ESP"
        editor = self.start_modified(plugin)
        editor.keys("ctrl+shift+s")
        editor.choose_file("Save As", copy)
        editor.wait_for_tabs(copy.name)
        self.assertEqual(self.head_damage(copy), 7.5)
        self.assertEqual(plugin.read_bytes(), before)

    def test_save_as_adds_an_extension_and_asks_before_replacing(self) -> None:
        self.ignore_leaks()
        *_, plugin = self.samples()
        taken = self.folder / "Taken.esp"
        taken.write_bytes(b"precious")
        editor = self.start_modified(plugin)
        editor.keys("ctrl+shift+s")
        editor.choose_file("Save As", self.folder / "Taken")
        editor.answer("already exists", "Cancel")
        editor.choose_file("Save As", self.folder / "Patch v1.2")
        editor.wait_for_tabs("Patch v1.2.esp")
        self.assertEqual(self.head_damage(self.folder / "Patch v1.2.esp"), 7.5)
        self.assertEqual(taken.read_bytes(), b"precious")

        editor.keys("ctrl+shift+s")
        editor.choose_file("Save As", self.folder / "Taken")
        editor.answer("already exists", "Replace")
        editor.wait_for_tabs(taken.name)
        self.assertEqual(self.head_damage(taken), 7.5)

    def test_save_as_refuses_a_file_that_another_tab_has(self) -> None:
        self.ignore_leaks()
        *_, plugin = self.samples()
        editor = self.start(plugin)
        editor.find("text box", "Damage multiplier")
        plugin.unlink()
        editor.activate("open-sample", 2)
        editor.wait_for_tabs(plugin.name, plugin.name)
        editor.keys("ctrl+s")
        editor.choose_file("Save As", plugin)
        self.assertIn("another tab", "".join(editor.dialog("was not saved").labels()))
        editor.answer("was not saved", "Close")
        self.assertFalse(plugin.exists())

    def test_new_plugin_is_for_the_chosen_game(self) -> None:
        self.ignore_leaks()
        plugin = self.folder / "New.esp"
        editor = self.start()
        editor.keys("ctrl+n")
        option = editor.dialog("New Plugin").find("checkbox", "Skyrim")
        option.click()
        option.wait_for("checked")
        editor.answer("New Plugin", "Create")
        editor.find("button", "Game: Skyrim")
        editor.keys("ctrl+s")
        editor.choose_file("Save As", plugin)
        editor.wait_for_tabs(plugin.name)
        self.assertEqual(self.cli_json("list", plugin)[0]["masters"], ["Skyrim.esm"])

    def test_changed_file_is_overwritten_only_when_told_to(self) -> None:
        *_, plugin = self.samples()
        editor = self.start_modified(plugin)
        self.cli("edit", plugin, "--set", "damage_multiplier=9", "--in-place")
        editor.keys("ctrl+s")
        editor.answer("Another program changed", "Cancel")
        self.assertEqual(self.head_damage(plugin), 9)
        editor.keys("ctrl+s")
        editor.answer("Another program changed", "Overwrite")
        editor.wait_for_title(plugin.name)
        self.assertEqual(self.head_damage(plugin), 7.5)


if __name__ == "__main__":
    harness.main()
