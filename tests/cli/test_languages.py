"""Text in other languages: string tables, code pages and the names of masters."""

import struct

import bsa
import esp
import harness

DEBRIS = esp.plugin(["Skyrim.esm"], esp.form(b"DEBR", 0x01000900, "Gibs"),
                    esp.bptd(esp.part(), form_id=0x01000800), version=1.7, form_version=44)


class Languages(harness.TestCase):
    def write_localized(self, form_version: int, **tables: bytes) -> None:
        self.write("Mod.esp", esp.plugin(["Skyrim.esm"], esp.bptd(esp.part(struct.pack("<I", 7))),
                                         flags=esp.LOCALIZED, version=1.7,
                                         form_version=form_version))
        for old in self.folder.glob("Strings/*"):
            old.unlink()
        for language, name in tables.items():
            self.write(f"Strings/Mod_{language}.STRINGS", esp.strings({7: name}))

    def get_name(self, *arguments: str) -> object:
        return self.cli_json("list", "Mod.esp", *arguments)[0]["records"][0]["parts"][0]["name"]

    def test_a_tables_language_gives_its_code_page(self) -> None:
        for language, name, code_page in (("Russian", "Голова", "cp1251"),
                                          ("polish", "Głowa", "cp1250"),
                                          ("CZECH", "Paže", "cp1250"),
                                          ("French", "Tête", "cp1252")):
            self.write_localized(43, **{language: name.encode(code_page)})
            self.assertEqual(self.get_name(), name)
            self.write_localized(44, **{language: name.encode()})
            self.assertEqual(self.get_name(), name)
        self.write_localized(43, Russian="Tête".encode("cp1252"))
        self.assertEqual(self.get_name("--encoding", "1252"), "Tête")

    def test_the_language_is_chosen(self) -> None:
        self.write_localized(44, English=b"Head", Czech=b"Hlava")
        self.write("Mod.bsa", bsa.build({"strings/mod_german.strings": esp.strings({7: b"Kopf"})}))
        self.assertEqual(self.get_name(), "Head")
        self.assertEqual(self.get_name("--language", "German"), "Kopf")
        self.assertIsNone(self.get_name("--language", "french"))
        self.assertIn("german", self.cli("list", "Mod.esp", "--language", "germn", status=2).stderr)

    def test_the_language_gives_the_code_page_of_plain_text(self) -> None:
        self.write("Mod.esp", esp.plugin(["FalloutNV.esm"], esp.bptd(esp.part())))
        self.cli("edit", "Mod.esp", "--language", "russian", "--set", "name=Голова", "--in-place")
        self.assertIn("Голова".encode("cp1251"), (self.folder / "Mod.esp").read_bytes())

    def test_a_masters_name_is_in_the_code_page(self) -> None:
        for name, code_page, *options in (("Bären.esp", "cp1252"),
                                          ("Bären.esp", "cp1252", "--encoding", "utf-8"),
                                          ("Звери.esp", "cp1251", "--encoding", "1251")):
            self.write(name, DEBRIS)
            self.cli("override", name, *options, "-o", "P.esp")
            self.assertIn(esp.subrecord(b"MAST", name.encode(code_page) + b"\0"),
                          (self.folder / "P.esp").read_bytes())
            self.assertEqual(self.cli_json("list", "P.esp", *options)[0]["masters"][-1], name)
            (self.folder / "P.esp").unlink()
        result = self.cli("override", "Звери.esp", "-o", "P.esp", status=2)
        self.assertIn("Звери.esp cannot be a master", result.stderr)

    def test_the_stored_bytes_of_a_masters_name_are_copied(self) -> None:
        for stored in ("Звери.esp".encode("cp1251"), "Bären.esp".encode(), b"\x81\x8d.esp"):
            child = esp.plugin(["Skyrim.esm", "?" * len(stored)],
                               esp.bptd(esp.part(), form_id=0x01000800), form_version=44)
            self.write("Child.esp", child.replace(b"?" * len(stored), stored))
            self.cli("override", "Child.esp", "-o", "P.esp")
            self.assertIn(esp.subrecord(b"MAST", stored + b"\0"),
                          (self.folder / "P.esp").read_bytes())
            (self.folder / "P.esp").unlink()

    def test_a_master_is_found_by_its_name_in_the_chosen_encoding(self) -> None:
        self.write("Звери.esp", DEBRIS)
        stored = "Звери.esp".encode("cp1251").decode("cp1252")
        self.write("Child.esp", esp.plugin(["Skyrim.esm", stored], esp.bptd(
            esp.part(explode_debris=0x01000901), form_id=0x01000800), form_version=44))
        self.assertIn("Звери.esp has no DEBR record 01000901",
                      self.cli("check", "Child.esp", "--encoding", "1251", status=1).stdout)


harness.main()
