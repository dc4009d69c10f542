"""Closing never loses work unasked."""

import shutil

import harness
import window

QUESTION = "Save the changes"


class Closing(window.TestCase):
    def test_cancel_keeps_the_tab_and_discard_keeps_the_file(self) -> None:
        *_, plugin = self.samples()
        editor = self.start_modified(plugin)
        editor.keys("ctrl+w")
        editor.answer(QUESTION, "Cancel")
        editor.wait_for_tabs(f"• {plugin.name}")
        editor.find("button", f"Close {plugin.name}").click()
        editor.answer(QUESTION, "Discard")
        editor.wait_for_tabs()
        editor.find("button", "Open File…")
        self.assertEqual(self.head_damage(plugin), 2)

    def test_refused_typing_can_be_corrected_or_dropped(self) -> None:
        *_, plugin = self.samples()
        editor = self.start_modified(plugin)
        editor.fill("Health", "lots")
        editor.find("text box", "Name").click()
        editor.keys("ctrl+w")
        editor.answer("cannot be stored", "Cancel")
        self.assertEqual(editor.find("text box", "Health").text, "lots")
        editor.keys("ctrl+q")
        editor.answer("cannot be stored", "Drop It")
        editor.answer(QUESTION, "Save")
        editor.wait_for_exit()
        self.assertEqual(self.head_damage(plugin), 7.5)

    def test_closing_the_window_saves_when_told_to(self) -> None:
        *_, plugin = self.samples()
        editor = self.start_modified(plugin)
        editor.find("button", "Close").click()
        editor.answer(QUESTION, "Save")
        editor.wait_for_exit()
        self.assertEqual(self.head_damage(plugin), 7.5)

    def test_failed_save_keeps_the_work(self) -> None:
        *_, sample = self.samples()
        folder = self.folder / "mod"
        folder.mkdir()
        plugin = sample.rename(folder / sample.name)
        editor = self.start_modified(plugin)
        shutil.rmtree(folder)
        editor.keys("ctrl+q")
        editor.answer(QUESTION, "Save")
        self.assertIn(str(plugin), "".join(editor.dialog("was not saved").labels()))
        editor.answer("was not saved", "Close")
        editor.wait_for_tabs(f"• {plugin.name}")

        folder.mkdir()
        editor.keys("ctrl+s")
        editor.wait_for_title(plugin.name)
        self.assertEqual(self.head_damage(plugin), 7.5)

    def test_cancelled_quit_keeps_even_what_was_discarded(self) -> None:
        self.ignore_leaks()
        *_, plugin = self.samples()
        editor = self.start_modified(plugin.rename(self.folder / "first.esp"))
        editor.activate("open-sample", 2)
        editor.wait_for_title(plugin.name)
        editor.fill("Damage multiplier", "3")
        editor.wait_for_title(f"• {plugin.name}")
        editor.keys("ctrl+q")
        editor.answer("first.esp", "Discard")
        editor.answer(plugin.name, "Save")
        editor.answer("Save As", "Cancel")
        editor.wait_for_tabs("• first.esp", f"• {plugin.name}")

    def test_quit_straight_after_save_asks_nothing(self) -> None:
        *_, plugin = self.samples()
        editor = self.start_modified(plugin)
        editor.keys("--delay", "0", "ctrl+s", "ctrl+q")
        editor.wait_for_exit()
        self.assertEqual(self.head_damage(plugin), 7.5)


if __name__ == "__main__":
    harness.main()
