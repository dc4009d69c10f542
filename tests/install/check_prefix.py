"""Uses the Hitbox that is installed in $HBX_PREFIX. build-aux/check-install runs this."""

import gettext
import os
from pathlib import Path

import harness
import installed

PREFIX = Path(os.environ["HBX_PREFIX"])


class Prefix(installed.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.use(PREFIX / "bin/hitbox-cli", PREFIX / "bin/hitbox")

    def test_has_every_file(self) -> None:
        for pattern in ("applications/dev.hitbox.Hitbox.desktop",
                        "glib-2.0/schemas/dev.hitbox.Hitbox.gschema.xml",
                        "hitbox/manual/images/mesh.png",
                        "hitbox/manual/start.html",
                        "icons/hicolor/scalable/apps/dev.hitbox.Hitbox.svg",
                        "man/man1/hitbox-cli.1*",
                        "man/man1/hitbox.1*",
                        "metainfo/dev.hitbox.Hitbox.metainfo.xml",
                        "mime/packages/dev.hitbox.Hitbox.xml"):
            self.assertTrue(list((PREFIX / "share").glob(pattern)), pattern)

    def test_command_line_edits(self) -> None:
        scene = self.samples()[0]
        self.cli("edit", scene, "--where", "node=Rock", "--set", "layer=Props", "--in-place")
        self.assertEqual({each["layer_name"] for each in self.cli_json("list", scene)[0]["filters"]
                          if each["node"] == "Rock" and each["slot"] == "body"}, {"Props"})

    def test_window_edits(self) -> None:
        self.edit_in_window()

    def test_speaks_german(self) -> None:
        catalogue = gettext.translation("hitbox", PREFIX / "share/locale", ["de"])
        for name, text in installed.SUMMARIES.items():
            self.assertNotEqual(catalogue.gettext(text), text)
            self.assertIn(catalogue.gettext(text), self.german_help(PREFIX / "bin" / name))


if __name__ == "__main__":
    harness.main()
