"""The 3D view in the real window: the mouse, the keys, a saved picture, and no OpenGL."""

import subprocess
from pathlib import Path
from typing import Optional

import harness
import window
from window import Editor, xdotool

Point = tuple[int, int]


def find_green(picture: Path, area: tuple[int, int, int, int]) -> list[Point]:
    """The pixels of the area that have the Biped layer's colour, from its corner."""
    x, y, width, height = area
    data = subprocess.run(["convert", picture, "-crop", f"{width}x{height}+{x}+{y}", "-depth", "8",
                           "rgb:-"], capture_output=True, check=True).stdout
    return [(i // 3 % width, i // 3 // width) for i in range(0, len(data), 3)
            if data[i + 1] > 120 and data[i] == data[i + 2] == 0]


class Viewing(window.TestCase):
    def start_with_gl(self) -> Editor:
        self.environment.update(GDK_DEBUG="", GDK_DISABLE="")
        self.ignore_leaks()
        return self.start(self.samples()[0])

    def green(self, editor: Editor) -> list[Point]:
        editor.screenshot(self.folder / "screen.png")
        return find_green(self.folder / "screen.png", editor.find("image", "3D view").extents)

    def point_at(self, editor: Editor, point: Point) -> None:
        x, y, _, _ = editor.find("image", "3D view").extents
        xdotool("mousemove", x + point[0], y + point[1])

    def wait_for_dummy(self, editor: Editor, other_than: Optional[Point] = None) -> Point:
        """The middle of the green, once that is somewhere new."""
        def locate() -> Optional[Point]:
            green = self.green(editor)
            if not green:
                return None
            middle = (sum(x for x, _ in green) // len(green), green[len(green) // 2][1])
            moved = other_than is None or max(abs(a - b) for a, b in zip(middle, other_than)) > 8
            return middle if moved else None

        return editor.wait(locate, "the dummy to be drawn")

    def test_a_click_selects_the_body_under_the_pointer(self) -> None:
        editor = self.start_with_gl()
        self.point_at(editor, self.wait_for_dummy(editor))
        editor.wait(lambda: "Dummy Body · 8 Biped · 2 Body · Cloth" in editor.window.labels(),
                    "its name")
        xdotool("click", 1)
        editor.find("text box", "Value").wait_for_text("0x0208")

    def test_the_mouse_and_the_keys_move_the_camera(self) -> None:
        editor = self.start_with_gl()
        at = self.wait_for_dummy(editor)
        for button in (1, 2):
            self.point_at(editor, (200, 40))
            xdotool("mousedown", button, "mousemove_relative", 20, 0, "mousemove_relative", 30, 0,
                    "mouseup", button)
            at = self.wait_for_dummy(editor, at)
        xdotool("click", 5)
        at = self.wait_for_dummy(editor, at)
        for keys in ("Right Right", "shift+Down", "7", "minus minus minus", "Home"):
            editor.keys(*keys.split())
            at = self.wait_for_dummy(editor, at)
        editor.find("text box", "Value").wait_for_text("0x0001")

    def test_the_view_is_saved_as_a_png(self) -> None:
        editor = self.start_with_gl()
        self.wait_for_dummy(editor)
        _, _, width, height = editor.find("image", "3D view").extents
        editor.find("button", "View").click()
        editor.find("menu item", "Save as PNG…").press()
        picture = self.folder / "view.png"
        editor.choose_file("Export", picture)
        editor.wait(picture.exists, "the picture")
        self.assertEqual(picture.read_bytes()[16:24],
                         width.to_bytes(4, "big") + height.to_bytes(4, "big"))
        self.assertGreater(len(find_green(picture, (0, 0, width, height))), 200)

    def test_a_picture_never_replaces_a_games_file(self) -> None:
        editor = self.start_with_gl()
        self.wait_for_dummy(editor)
        editor.find("button", "View").click()
        editor.find("menu item", "Save as PNG…").press()
        mesh = self.folder / "sample-skeleton.nif"
        before = mesh.read_bytes()
        editor.dialog("Export")
        editor.keys("ctrl+a")
        editor.type(str(mesh))
        editor.keys("Return")
        editor.wait(lambda: next((button for dialog in editor.dialogs()
                                  for button in dialog.search("button", "Replace")), None),
                    "the chooser's question").press()
        editor.answer("The Picture Was Not Saved", "Close")
        self.assertEqual(mesh.read_bytes(), before)

    def test_without_opengl_it_says_why_and_edits(self) -> None:
        scene = self.samples()[0]
        editor = self.start(scene)
        editor.wait(lambda: any("It needs OpenGL" in text for text in editor.window.labels()),
                    "the reason")
        editor.pick("Layer", "Trees")
        editor.wait_for_title(f"• {scene.name}")


if __name__ == "__main__":
    harness.main()
