"""Every control that takes the focus has a name for a screen reader."""

import re
from typing import Iterator

import harness
import window

TYPE_NAME = re.compile(r"(Gtk|Hbx)[A-Z]\w*")


def passes_on(node: window.Node) -> bool:
    """A scrolled area takes the focus only if nothing in it does."""
    return node.role == "group" and any(
        inner.has("focusable") for inner in node.walk() if inner is not node)


def find_unnamed(node: window.Node, trail: str = "") -> Iterator[str]:
    name = node.name.strip()
    trail = f"{trail} > {name or node.role}"
    if node.has("focusable") and (not name or TYPE_NAME.fullmatch(name)) and not passes_on(node):
        yield f"{node.role}: …{trail[-110:]}"
    for child in node.children():
        if child.shown:
            yield from find_unnamed(child, trail)


class Names(window.TestCase):
    def check(self, top: window.Node) -> None:
        """Rows are named when the editor is idle, so this waits."""
        try:
            top.editor.wait(lambda: not any(find_unnamed(top)), "names")
        except AssertionError:
            raise AssertionError("\n".join(["unnamed:", *find_unnamed(top)])) from None

    def test_start_page_calculator_and_data_folders(self) -> None:
        editor = self.start()
        self.assertTrue(editor.find("button", "Filter Calculator").has("focusable"))
        self.check(editor.window)
        editor.activate("calculator")
        editor.find("text box", "Group")
        self.check(editor.window)
        editor.activate("data-folders")
        dialog = editor.dialog("Data Folders")
        dialog.find("button", "Add Folder…")
        self.check(dialog)
        editor.keys("Escape")
        editor.wait_until_gone(dialog)

    def test_mesh_and_folder(self) -> None:
        editor = self.start(self.samples()[0])
        editor.find("text box", "Group")
        self.check(editor.window)
        editor.find("search box", "Search the bodies").type("clutter")
        rows = editor.find("list", "Bodies")
        editor.wait(lambda: (names := [row.name for row in rows.search("row")])
                    and all("Clutter" in name for name in names), "the rows' new names")
        editor.activate("open-path", self.folder)
        editor.wait_for_label("2 meshes")
        self.check(editor.window)

    def test_plugin_views(self) -> None:
        editor = self.start(self.samples()[2])
        editor.find("button", "Open Mesh")
        for view in ("Records", "All Parts", "Masters", "Compare"):
            tab = editor.wait(lambda: next(
                (tab for tab in editor.window.search("tab") if view in tab.labels()), None), view)
            tab.click()
            tab.wait_for("selected")
            self.check(editor.window)


if __name__ == "__main__":
    harness.main()
