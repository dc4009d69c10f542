#!/usr/bin/python3
"""Makes docs/images from the built-in samples: make_screenshots.py [BUILD [PICTURE...]].

It needs what the window tests need, and OpenGL. The header bar names a file's folder, so it is cut
off wherever a file is open.
"""

import os
import shutil
import subprocess
import sys
import time
import unittest
from pathlib import Path
from typing import Optional

DOCS = Path(__file__).resolve().parent
SUPPORT = DOCS.parent / "tests/support"

if "HBX_PICTURES" not in os.environ:
    build = Path(sys.argv[1] if sys.argv[1:] else DOCS.parent / "_build").resolve()
    os.execve(SUPPORT / "with-display", ["with-display", sys.executable, __file__, *sys.argv[2:]],
              dict(os.environ, HBX_PICTURES="1", HBX_BUILD=str(build), HBX_CORPUS="", GDK_DEBUG="",
                   GSETTINGS_BACKEND="memory", GSETTINGS_SCHEMA_DIR=str(build / "data"),
                   LANGUAGE="C", PYTHONPATH=str(SUPPORT), PYTHONDONTWRITEBYTECODE="1"))

import esp  # noqa: E402
import window  # noqa: E402
from drift import drift  # noqa: E402

STEADY_FRAMES = 3


class Pictures(window.TestCase):
    def shoot(self, editor: window.Editor, name: str, whole: Optional[window.Node] = None) -> None:
        """Waits until the window has stopped changing. A `whole` window or dialog is not cut."""
        x_window = str(editor.focus(whole or editor.window))
        top = 0 if whole else editor.find("tab list").extents[1] + 5
        window.xdotool("mousemove", 1279, 799)
        frames: list[bytes] = []

        def is_steady() -> bool:
            frames.append(subprocess.check_output(["import", "-window", x_window, "ppm:-"]))
            return frames[-STEADY_FRAMES:].count(frames[-1]) == STEADY_FRAMES

        editor.wait(is_steady, "a steady picture")
        subprocess.run(["convert", "ppm:-", "-chop", f"0x{top}", "+dither", "-colors", "255",
                        "-strip", f"PNG8:{DOCS}/images/{name}.png"], input=frames[-1], check=True)

    def test_mesh(self) -> None:
        editor = self.start()
        editor.activate("open-sample", 0)
        editor.find("label", "Terrace")
        self.shoot(editor, "mesh", editor.window)

    def test_layer(self) -> None:
        editor = self.start(self.samples()[0])
        editor.find("search box").type("rock")
        editor.pick("Layer", "props")
        editor.find("label", "0x000A")
        self.shoot(editor, "layer")

    def test_clutter(self) -> None:
        editor = self.start(self.samples()[0])
        editor.find("search box").type("rock")
        editor.pick("Preset", "clutter")
        editor.find("button", "Cancel")
        self.shoot(editor, "clutter")
        editor.find("button", "Cancel").click()

    def test_stairs(self) -> None:
        editor = self.start(self.samples()[0])
        editor.find("label", "Piece 1").click()
        editor.find("image", "3D view").click(2)
        editor.keys("m")
        editor.find("label", "Cloth")
        self.shoot(editor, "stairs")

    def test_ragdoll(self) -> None:
        skeleton = self.samples()[1]
        self.cli("edit", skeleton, "--set", "part=0", "--in-place")
        editor = self.start(skeleton)
        editor.find("button", "Set Parts from Bone Names")
        self.shoot(editor, "ragdoll")

    def test_parts(self) -> None:
        """The sample has no creature and no master, so it is given them."""
        plugin = self.samples()[2]
        self.write("FalloutNV.esm", esp.plugin([], flags=esp.MASTER))
        plugin.write_bytes(plugin.read_bytes() + esp.group(b"CREA", b"".join(
            esp.creature(0x01000900 + n, f"Sample{name}", 0x01000800 + n, name=name)
            for n, name in enumerate(("Android", "Dummy")))))
        editor = self.start(plugin)
        editor.find("label", "SampleAndroid")
        editor.find("button", "Open Mesh")
        self.shoot(editor, "parts")

    def test_generated(self) -> None:
        self.write("meshes/troll/skeleton.nif", self.samples()[1].read_bytes())
        self.write("FalloutNV.esm", esp.plugin([], flags=esp.MASTER))
        editor = self.start(self.write("Troll.esp", esp.plugin(["FalloutNV.esm"], esp.creature(
            0x01000801, "MyTroll", 0x1D, "troll\\skeleton.nif", name="Troll"))))
        editor.find("button", "Add a Record").press()
        editor.fill("Editor ID", "TrollParts")
        editor.fill("Skeleton", "troll\\skeleton.nif")
        editor.find("button", "Open Mesh")
        editor.find("button", "Generate Parts from Skeleton").press()
        editor.pick("Assign to", "troll")
        editor.find("label", "MyTroll")
        self.shoot(editor, "generated")

    def test_masters(self) -> None:
        self.cli("samples", ".", "--with-setups")
        data = self.folder / "sample-setup/Game/Data"
        editor = self.start(shutil.copy(data / "../../mods/Tough Limbs/Limbs.esp", data))
        editor.find("tab", "Masters").click()
        editor.find("label", "Overridden").click()
        self.shoot(editor, "masters")

    def test_restore(self) -> None:
        scene = self.samples()[0]
        for layer in ("Props", "Trees", "Static"):
            self.cli("edit", scene, "--where", "node=Rock", "--set", f"layer={layer}", "--in-place")
            time.sleep(1)  # Each version shows another time.
        editor = self.start(scene)
        editor.find("label", "Terrace")
        editor.activate("restore-version")
        self.shoot(editor, "restore", editor.dialog("Restore Earlier Version"))
        editor.answer("Restore Earlier Version", "Cancel")

    def test_patch(self) -> None:
        editor = self.start(self.samples()[2])
        editor.find("tab", "All Parts").click()
        editor.pick("Show parts of type", "head 1")
        editor.find("button", "Override in Patch…").click()
        editor.wait_for_title("• Patch.esp")
        editor.find("button", "Select All").click()
        editor.find("button", "Multiply").click()
        editor.find("text box", "Value or factor").type("2")
        editor.find("label", "Will change 2 of 2 selected parts.")
        self.shoot(editor, "patch")

    def test_setup(self) -> None:
        editor = self.start()
        editor.activate("open-sample-setup", 0)
        editor.wait_for_label("2 conflicts")
        self.shoot(editor, "setup")

    def test_audit(self) -> None:
        self.cli("samples", "MyMod")
        drift(self, self.folder / "MyMod/sample-skeleton.nif", 3)
        editor = self.start("MyMod")
        editor.find("label", "2 meshes · 24 bodies")
        editor.pick("Problem", "two copies")
        editor.wait(lambda: "Terrace" not in editor.window.labels(), "the filter")
        editor.find("button", "Select All").click()
        editor.find("tab", "Fix").click()
        editor.find("checkbox", "Keep First").click()
        self.shoot(editor, "audit")


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *(f"Pictures.test_{name}" for name in sys.argv[1:])])
