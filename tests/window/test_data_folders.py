"""The Data Folders window: its list, what is kept between runs, and Steam's offers."""

import shutil
from pathlib import Path

import harness
import window


def open_list(editor: window.Editor) -> window.Node:
    editor.activate("data-folders")
    return editor.dialog("Data Folders")


def wait_for_list(dialog: window.Node, *labels: object) -> None:
    def shown() -> list[str]:
        rows = dialog.find("list", "Data folders").search("list item")
        return [label.text for row in rows for label in row.search("label")]

    dialog.editor.wait(lambda: shown() == list(map(str, labels)), f"the folders {labels}")


def close(dialog: window.Node) -> None:
    dialog.editor.keys("Escape")
    dialog.editor.wait_until_gone(dialog)


class DataFolders(window.TestCase):
    def install(self, root: str, game: str) -> Path:
        data = Path(self.environment["HOME"], root, "steamapps/common", game, "Data")
        (data / "Meshes").mkdir(parents=True)
        return data.resolve()

    def test_list_is_edited_and_kept(self) -> None:
        self.ignore_leaks()
        data = self.install(".steam/steam", "Fallout New Vegas")
        mod = self.folder / "mod"
        mod.mkdir()
        editor = self.start()
        dialog = open_list(editor)
        dialog.find("button", "Add Folder…").press()
        editor.choose_file("Add a Data Folder", mod)
        wait_for_list(dialog, mod, "No plugins, archives or meshes")
        (mod / "A.esp").touch()
        dialog.find("button", "Add").press()
        wait_for_list(dialog, data, mod)
        editor.wait(lambda: "Found in Steam" not in dialog.labels(), "the offer to go")
        dialog.find("button", "Move Up").wait_for("sensitive", False)
        for button, order in (("Down", (mod, data)), ("Up", (data, mod)), ("Down", (mod, data))):
            dialog.find("button", f"Move {button}").press()
            wait_for_list(dialog, *order)
        close(dialog)
        editor.quit()

        shutil.rmtree(mod)
        dialog = open_list(self.start())
        wait_for_list(dialog, mod, "Not found", data)
        dialog.find("list item", str(mod)).click()
        for left in ([data], list[Path]()):
            dialog.find("button", "Remove").press()
            wait_for_list(dialog, *left)
        dialog.find("button", "Add")
        close(dialog)

    def test_each_game_has_its_list_and_the_document_picks_it(self) -> None:
        flatpak = self.install(".var/app/com.valvesoftware.Steam/.local/share/Steam", "Oblivion")
        snap = self.install("snap/steam/common/.local/share/Steam", "Fallout New Vegas")
        scene, _, plugin = self.samples()
        editor = self.start(plugin, scene)
        editor.find("button", "Game: Oblivion")
        dialog = open_list(editor)
        dialog.find("button", "Add").press()
        wait_for_list(dialog, flatpak)
        editor.activate("step-tab", 1)
        editor.find("button", "Game: Fallout: New Vegas")
        editor.activate("data-folders")
        wait_for_list(dialog)
        dialog.find("button", "Add").press()
        wait_for_list(dialog, snap)
        self.assertEqual(len(editor.dialogs()), 1)
        dialog.find("combo box", "Game").click()
        editor.keys("Home", "Return")
        wait_for_list(dialog, flatpak)
        close(dialog)


if __name__ == "__main__":
    harness.main()
