"""Archives: their members read as loose files do, and they are never written."""

import itertools
from typing import Any

import bsa
import harness


def without_path(listing: Any) -> Any:
    return {key: value for key, value in listing.items() if key != "path"}


class Archives(harness.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.scene, self.skeleton, _ = self.samples()

    def test_members_read_as_they_do_loose(self) -> None:
        loose = [without_path(each) for each in self.cli_json("list", self.skeleton, self.scene)]
        members = {"meshes/b/Scène.NIF": self.scene.read_bytes(), "readme.txt": b"text",
                   "meshes/a/skeleton.nif": self.skeleton.read_bytes()}
        for version, compressed, names in itertools.product((103, 104, 105), *[(False, True)] * 2):
            with self.subTest(version=version, compressed=compressed, names=names):
                (self.folder / "A.bsa").write_bytes(
                    bsa.build(members, version, compressed, names, ("meshes/a/skeleton.nif",)))
                listed = self.cli_json("list", "A.bsa")
                self.assertEqual([each["path"] for each in listed],
                                 ["A.bsa/meshes/a/skeleton.nif", "A.bsa/meshes/b/Scène.NIF"])
                self.assertEqual([without_path(each) for each in listed], loose)

    def test_a_member_is_named_in_any_case(self) -> None:
        (self.folder / "A.bsa").write_bytes(bsa.build({"meshes/x.nif": self.scene.read_bytes()}))
        self.assertEqual(self.cli_json("list", "A.bsa/MESHES\\X.nif")[0]["game"], "oblivion")
        self.assertIn("y.nif", self.cli("list", "A.bsa/meshes/y.nif", status=2).stderr)

    def test_a_folder_search_does_not_enter_archives(self) -> None:
        (self.folder / "mod").mkdir()
        (self.folder / "mod/A.bsa").write_bytes(bsa.build({"x.nif": self.scene.read_bytes()}))
        self.assertEqual(self.cli_json("list", "mod"), [])

    def test_an_edit_goes_to_a_loose_file_in_the_existing_folder(self) -> None:
        archive = bsa.build({"meshes/x/a.nif": self.scene.read_bytes()}, 105, compressed=True)
        (self.folder / "A.bsa").write_bytes(archive)
        (self.folder / "out/MESHES").mkdir(parents=True)
        self.cli("edit", "A.bsa", "--set", "layer=Props", "-o", "out")
        self.cli("edit", self.scene, "--set", "layer=Props", "--in-place")
        self.assertEqual([path.name for path in (self.folder / "out").iterdir()], ["MESHES"])
        self.assertEqual((self.folder / "out/MESHES/x/a.nif").read_bytes(), self.scene.read_bytes())

        self.cli("edit", "A.bsa", "--set", "layer=Props", "--in-place", status=2)
        self.cli("edit", self.scene, "--set", "layer=Props", "-o", "A.bsa", status=2)
        self.assertEqual((self.folder / "A.bsa").read_bytes(), archive)

    def test_one_damaged_member_does_not_stop_the_others(self) -> None:
        data = self.scene.read_bytes()
        for version in (104, 105):
            archive = bsa.build({"a.nif": data, "b.nif": data}, version, compressed=True)
            (self.folder / "A.bsa").write_bytes(archive[:-20])
            first, second = self.cli_json("list", "A.bsa", status=2)
            self.assertEqual((first["kind"], "error" in second), ("mesh", True))

    def test_other_archives_are_named(self) -> None:
        for start, name in ((b"\0\1\0\0", "Morrowind"), (b"BTDX", "BA2")):
            (self.folder / "A.bsa").write_bytes(start + bytes(60))
            self.assertIn(name, self.cli("list", "A.bsa", status=2).stderr)

    def test_the_corpus_archives(self) -> None:
        for version in (103, 104, 105):
            self.assertEqual(self.cli_json("list", self.corpus(f"archives/v{version}-blank.bsa")),
                             [])
        listed = self.cli_json("list", self.corpus("archives/v103-meshes.bsa"), status=2)
        self.assertEqual([(each["path"].split(".bsa/")[1], "error" in each) for each in listed],
                         [("nds.nif", True), ("neosteam.nif", True), ("test.nif", True)])
        self.assertIn("20.1.0.3", listed[2]["error"])


if __name__ == "__main__":
    harness.main()
