"""The skeleton beside a plugin's parts."""

import bsa
import esp
import harness
import window


class Skeleton(window.TestCase):
    def test_the_samples_skeleton_opens(self) -> None:
        *_, plugin = self.samples()
        editor = self.start(plugin)
        editor.find("button", "Open Mesh").click()
        editor.wait_for_tabs(plugin.name, "sample-skeleton.nif")
        editor.find("button", "Game: Fallout: New Vegas")

    def test_one_in_an_archive_fits_above_the_problems_and_opens(self) -> None:
        _, skeleton, _ = self.samples()
        (self.folder / "Mod.bsa").write_bytes(
            bsa.build({"meshes/actors/skeleton.nif": skeleton.read_bytes()}))
        parts = [esp.part(node="Nowhere", part_type=number) for number in range(10)]
        (self.folder / "Mod.esp").write_bytes(esp.plugin([], esp.bptd(*parts)))
        editor = self.start("Mod.esp")
        problems = editor.find("button", "Problems: 10 errors")
        closed = problems.extents[1]
        button = editor.find("button", "Open Mesh")
        problems.click()
        editor.wait(lambda: sum(button.extents[1::2]) <= problems.extents[1] < closed,
                    "the skeleton to make room")
        button.click()
        editor.wait_for_tabs("Mod.esp", "skeleton.nif")
        editor.find("button", "Game: Fallout: New Vegas")


if __name__ == "__main__":
    harness.main()
