"""Edits made in the real window reach the disk, and nothing else changes."""

import os
import struct

import harness
import window

CLUTTER = 4
NO_COLLISION = 0x40


def with_head_damage(plugin: bytes, value: float) -> bytes:
    """The multiplier opens the first BPND, after that subrecord's six bytes of header."""
    expected = bytearray(plugin)
    struct.pack_into("<f", expected, plugin.index(b"BPND") + 6, value)
    return bytes(expected)


class Editing(window.TestCase):
    def test_undo_shows_what_it_undid(self) -> None:
        *_, plugin = self.samples()
        editor = self.start_modified(plugin)
        editor.find("label", "SampleTrainingDummy").click()
        editor.find("text box", "Damage multiplier").wait_for_text("1.5")
        editor.keys("ctrl+z")
        editor.find("text box", "Damage multiplier").wait_for_text("2")

    def test_refused_typing_left_behind_stops_a_save(self) -> None:
        *_, plugin = self.samples()
        editor = self.start_modified(plugin)
        editor.fill("Health", "lots")
        editor.find("text box", "Name").click()
        editor.keys("ctrl+s")
        editor.type("40")
        editor.find("text box", "Health").wait_for_text("40")
        self.assertEqual(self.head_damage(plugin), 2)

    def test_layer_and_checkbox_reach_both_filters_of_a_body(self) -> None:
        _, skeleton, _ = self.samples()
        expected = bytearray(skeleton.read_bytes())
        filters = self.cli_json("list", skeleton)[0]["filters"]
        offsets = [each["offset"] for each in filters if each["body"] == filters[0]["body"]]
        self.assertEqual(len(offsets), 2)
        for offset in offsets:
            expected[offset] = CLUTTER
            expected[offset + 1] |= NO_COLLISION

        editor = self.start(skeleton)
        editor.pick("Layer", "clutter")
        editor.wait_for_title(f"• {skeleton.name}")
        box = editor.find("checkbox", "No collision")
        box.click()
        box.wait_for("checked")
        editor.find("button", "Save").click()
        editor.wait_for_title(skeleton.name)
        self.assertEqual(skeleton.read_bytes(), expected)

    def test_bpnd_field_is_all_that_changes_in_a_plugin(self) -> None:
        *_, plugin = self.samples()
        before = plugin.read_bytes()
        os.utime(plugin, (1_000_000_000, 1_000_000_000))
        editor = self.start_modified(plugin)
        editor.keys("ctrl+s")
        editor.wait_for_title(plugin.name)
        self.assertEqual(plugin.read_bytes(), with_head_damage(before, 7.5))
        self.assertEqual(plugin.stat().st_mtime, 1_000_000_000)

    def test_typing_is_saved_without_return(self) -> None:
        *_, plugin = self.samples()
        expected = with_head_damage(plugin.read_bytes(), 1.25)
        editor = self.start(plugin)
        editor.find("text box", "Damage multiplier").type("1,25")
        editor.keys("ctrl+s")
        editor.wait(lambda: plugin.read_bytes() == expected, "the save")
        editor.wait_for_title(plugin.name)

    def test_refused_typing_stops_a_save_and_is_undone_first(self) -> None:
        *_, plugin = self.samples()
        before = plugin.read_bytes()
        editor = self.start_modified(plugin)
        field = editor.find("text box", "Damage multiplier")
        field.type("lots")
        editor.keys("ctrl+s", "ctrl+z")
        field.wait_for_text("7.5")
        editor.find("button", "Save").wait_for("sensitive")
        editor.wait_for_title(f"• {plugin.name}")
        self.assertEqual(plugin.read_bytes(), before)

    def test_undo_keys_in_a_search_box_leave_the_document(self) -> None:
        *_, plugin = self.samples()
        editor = self.start_modified(plugin)
        editor.keys("ctrl+f")
        editor.type("sample")
        box = editor.find("search box")
        box.wait_for_text("sample")
        for redo in ("ctrl+shift+z", "ctrl+y"):
            editor.keys("ctrl+z")
            box.wait_for_text("")
            editor.wait_for_title(f"• {plugin.name}")
            editor.keys(redo)
            box.wait_for_text("sample")
        editor.find("button", "Undo").click()
        editor.wait_for_title(plugin.name)
        self.assertEqual(box.text, "sample")

    def test_editor_id_of_another_record_is_refused(self) -> None:
        *_, plugin = self.samples()
        editor = self.start(plugin)
        editor.fill("Editor ID", "sampletrainingdummy")
        editor.wait(lambda: "01000801 already has" in "".join(editor.window.labels()), "the reason")
        editor.keys("Escape")
        editor.find("text box", "Editor ID").wait_for_text("SampleBodyPartData")
        editor.wait_for_title(plugin.name)

    def test_undo_and_redo(self) -> None:
        *_, plugin = self.samples()
        before = plugin.read_bytes()
        editor = self.start_modified(plugin)
        field = editor.find("text box", "Damage multiplier")
        for redo in ("ctrl+shift+z", "ctrl+y"):
            editor.keys("ctrl+z")
            editor.wait_for_title(plugin.name)
            editor.find("button", "Undo").wait_for("sensitive", False)
            editor.keys(redo)
            field.wait_for_text("7.5")

        editor.keys("ctrl+s")
        editor.wait_for_title(plugin.name)
        editor.find("button", "Undo").click()
        editor.wait_for_title(f"• {plugin.name}")
        editor.keys("ctrl+s")
        editor.wait_for_title(plugin.name)
        self.assertEqual(plugin.read_bytes(), before)


if __name__ == "__main__":
    harness.main()
