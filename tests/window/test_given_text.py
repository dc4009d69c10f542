"""Values and paths as people give them, and names as strangers do."""

import harness
import nif
import window


class Input(window.TestCase):
    def test_a_ghost_in_the_c_locale(self) -> None:
        self.ignore_leaks()
        self.environment["LC_ALL"] = "C"
        plugin = self.samples()[2].rename(self.folder / "Тело é.esp.ghost")
        copy = self.folder / "Copy.esp.ghost"
        editor = self.start(plugin)
        editor.fill("Damage multiplier", "1,25")
        editor.wait_for_title(f"• {plugin.name}")
        editor.keys("ctrl+s")
        editor.wait_for_title(plugin.name)
        self.assertEqual(self.head_damage(plugin), 1.25)
        editor.keys("ctrl+shift+s")
        editor.choose_file("Save As", copy)
        editor.wait_for_tabs(copy.name)
        self.assertEqual(copy.read_bytes(), plugin.read_bytes())

    def test_markup_is_shown_and_a_layer_is_found_by_its_constant(self) -> None:
        name = "<b>a_b</b> &amp; <"
        mesh = nif.Mesh()
        mesh.body(mesh.box(), name.replace(" ", "\u202e").encode())
        path = self.folder / "<i>a_b\u202e&amp;.nif"
        title = "<i>a_b &amp;.nif"
        path.write_bytes(mesh.build())
        editor = self.start(path)
        editor.wait_for_tabs(title)
        editor.wait_for_label(name)
        editor.pick("Layer", "OL_ANIM_STATIC")
        editor.wait_for_title(f"• {title}")
        editor.keys("ctrl+s")
        editor.wait_for_title(title)
        self.assertEqual(self.cli_json("list", path)[0]["filters"][0]["layer"], 2)


if __name__ == "__main__":
    harness.main()
