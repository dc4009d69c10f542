"""list --csv, and apply with the sheets that come back from a spreadsheet."""

import csv
import io
import re
import shutil
import subprocess
from pathlib import Path
from typing import Callable

import esp
import harness

Rows = list[list[str]]
NUMBER = re.compile(r"-?\d+\.\d+")


def render(rows: Rows, separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def each_cell(rows: Rows, change: Callable[[str], str]) -> Rows:
    return [rows[0]] + [[change(cell) for cell in row] for row in rows[1:]]


class Sheets(harness.TestCase):
    """The form IDs are such as a spreadsheet takes for numbers, and the names for formulas."""

    def setUp(self) -> None:
        super().setUp()
        self.plugin = self.write("Mod.esp", esp.plugin(["FalloutNV.esm"], *(
            esp.record(b"BPTD", form_id, esp.text(b"EDID", name) + b"".join(
                esp.part(part_name + b"\0", part_type=kind, damage_multiplier=1, to_hit_chance=30,
                         sever_debris=0x1234, explode_debris=0x1E05, flags=kind % 2)
                for kind, part_name in enumerate((b"=1+1", b'T\xeate; "a", b', b"007", b"TRUE"))))
            for form_id, name in ((0x1D, "People"), (0x1E05, "Rat"), (0x01000800, "Own")))))
        self.cli("edit", self.plugin, "--where", "part_type=2", "--set", "damage_multiplier=1.125",
                 "--set", "limb_scale=0.75", "--set", "gore_translate_x=-2.5", "--in-place")
        self.rows = self.list_rows(self.plugin)

    def list_rows(self, *arguments: harness.Argument) -> Rows:
        text = self.cli("list", "--csv", *arguments).stdout
        return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))

    def put(self, row: int, key: str, text: str) -> Rows:
        rows = [list(each) for each in self.rows]
        rows[row][rows[0].index(key)] = text
        return rows

    def apply(self, text: str, encoding: str = "utf-8") -> bytes:
        self.write("edits.csv", text.encode(encoding))
        self.cli("apply", self.plugin, "edits.csv", "-o", "out.esp")
        return (self.folder / "out.esp").read_bytes()

    def assert_refused(self, text: str, message: str, encoding: str = "utf-8") -> None:
        self.write("edits.csv", text.encode(encoding, "replace"))
        result = self.cli("apply", self.plugin, "edits.csv", "-o", "no.esp", status=2)
        self.assertRegex(result.stderr, message)
        self.assertFalse((self.folder / "no.esp").exists())

    def test_what_is_written(self) -> None:
        self.assertEqual(self.rows[0][:3], ["form_id", "editor_id", "part_type"])
        self.assertEqual([row[0] for row in self.rows[1::4]],
                         ["0x0000001D", "0x00001E05", "0x01000800"])
        self.assertEqual([row[self.rows[0].index("name")] for row in self.rows[1:5]],
                         ["'=1+1", 'Tête; "a", b', "'007", "'TRUE"])
        self.assertEqual(len(self.list_rows(self.plugin, "--where", "part_type=1")), 4)

    def test_every_way_of_saving_gives_the_same_bytes(self) -> None:
        def german(cell: str) -> str:
            return cell.replace(".", ",") if NUMBER.fullmatch(cell) else {
                "true": "WAHR", "false": "FALSCH"}.get(cell, cell)

        def as_number(cell: str) -> str:
            digits = cell[2:]
            if not cell.startswith("0x"):
                return cell
            return f"{float(digits):.0f}" if re.fullmatch(r"\d+(E\d+)?", digits) else digits

        self.cli("edit", self.plugin, "--where", "editor_id=Rat", "--where", "part_type=1",
                 "--set", "damage_multiplier=2.5", "-o", "expected.esp")
        edited = self.put(6, "damage_multiplier", "2.5")
        for rows, expected in ((self.rows, self.plugin), (edited, self.folder / "expected.esp")):
            head, *body = rows
            damage = head.index("damage_multiplier")
            for name, text in {
                "plain": render(rows),
                "sorted": render([head, *sorted(body, reverse=True)]),
                "sorted with the headings": render(sorted(rows)),
                "and by editor ID": render(sorted(row[1:] for row in rows)),
                "one row": render([head, body[5]]),
                "few columns": render([[row[damage], row[2], row[1]] for row in rows]),
                "German": render(each_cell(rows, german), ";"),
                "commas in quotes": render(each_cell(rows, german)),
                "tabs": render(rows, "\t"),
                "title": render([["Balance, part_type"], [], [""] * 9, head, [], *body, [""] * 9]),
                "capitals": render([[cell.upper() for cell in head], *each_cell(
                    rows, lambda cell: cell.upper() if cell in ("true", "false") else cell)[1:]]),
                "no zeros": render(each_cell(rows, lambda cell: re.sub("^0x0*(?=.)", "", cell))),
                "numbers": render(each_cell(rows, as_number)),
                "values": render(each_cell(
                    rows, lambda cell: str(int(cell, 16)) if cell.startswith("0x") else cell)),
                "no apostrophes": render(each_cell(rows, lambda cell: cell.removeprefix("'"))),
                "notes": render([head + ["# why"], *(row + ["too weak"] for row in body)]),
            }.items():
                with self.subTest(name):
                    self.assertEqual(self.apply(text), expected.read_bytes())
            self.assertEqual(self.apply(render(rows, "\t"), "utf-16"), expected.read_bytes())

    def test_each_kind_of_value_is_stored_as_set_stores_it(self) -> None:
        for key, cell, value in (("name", "'=Kopf", "=Kopf"), ("severable", "WAHR", "true"),
                                 ("to_hit_chance", "45 %", "45"), ("limb_scale", "1,5", "1.5"),
                                 ("sever_debris", "0x00000999", "999"), ("sever_debris", "", "0"),
                                 ("actor_value", "31", "31")):
            self.cli("edit", self.plugin, "--where", "editor_id=People", "--where", "part_type=0",
                     "--set", f"{key}={value}", "-o", "expected.esp")
            self.assertEqual(self.apply(render(self.put(1, key, cell))),
                             (self.folder / "expected.esp").read_bytes(), key)

    def test_importing_again_never_takes_an_edit_back(self) -> None:
        model = self.rows[0].index("model")
        rows = [row[:model] + ["meshes\\a.nif"] if row[1] == "Rat" else row[:model + 1]
                for row in self.rows]
        self.plugin.write_bytes(self.apply(render(rows)))
        self.assertEqual(self.cli_json("list", self.plugin)[0]["records"][1]["model"], "a.nif")
        self.assertEqual(self.apply(render(rows)), self.plugin.read_bytes())
        self.plugin.write_bytes(
            self.apply("editor_id,part_type,actor_value_name\nOwn,0,Brain Condition"))
        edited = "editor_id,part_type,actor_value,actor_value_name\nOwn,0,25,Brain Condition"
        self.plugin.write_bytes(self.apply(edited))
        self.assert_refused(edited, "cell D2.*not the name of 25")

    def test_references_are_not_repointed_when_the_masters_have_moved(self) -> None:
        def write(*masters: str) -> None:
            self.plugin.write_bytes(esp.plugin(["FalloutNV.esm", *masters], esp.bptd(
                esp.part(sever_debris=masters.index("B.esp") + 1 << 24 | 0x810))))

        write("A.esp", "B.esp")
        self.rows = self.list_rows(self.plugin)
        self.assertEqual([row[-1] for row in self.rows], ["masters", "B.esp=02"])
        self.assertNotEqual(self.apply(render(self.put(1, "sever_debris", "0x01000810"))),
                            self.plugin.read_bytes())
        write("B.esp", "A.esp")
        self.assert_refused(render(self.rows), r"sever_debris.*other masters \(B.esp=02\)")

    def test_a_refusal_names_the_cell_and_the_cause(self) -> None:
        for row, key, cell, cause in (
                (1, "damage_multiplier", "02. Mai", r"cell F2 \(damage_multiplier\).*date"),
                (3, "damage_multiplier", "1125", "cell F4.*without its point"),
                (3, "damage_multiplier", "11.250", "cell F4.*without its point"),
                (2, "model", "a.nif", "model.*row 2 gives this record another value"),
                (1, "damage_multiplier", "2,500", "cell F2.*separator of thousands"),
                (1, "damage_multiplier", "", "cell F2.*empty"),
                (2, "health_percent", "999", "cell G3.*255"),
                (1, "sever_debris", "5678", "sever_debris.*0x before it"),
                (1, "node", "#REF!", "node.*error of a formula"),
                (1, "name", "#N/A", "cell E2.*error of a formula"),
                (1, "damage_multiplier", "1E+40", "cell F2.*out of range"),
                (1, "severable", "maybe", "severable.*maybe"),
                (1, "form_id", "0x00000999", "cell A2.*no record"),
                (1, "editor_id", "Rat", "cell B2.*sorted alone"),
                (1, "part_type", "1", "cell D2.*cannot change it"),
                (0, "damage_multiplier", "damage_multipler", "cell F1.*did you mean"),
                (0, "health_percent", "damage_multiplier", "cell G1.*same heading")):
            with self.subTest(cause):
                self.assert_refused(render(self.put(row, key, cell)), cause)
        self.assert_refused(render(self.rows + self.rows[1:2]), "row 2 is for the same part")
        self.assert_refused("editor_id,part_type,name,node\nRat,1,A", "cell D2.*row ends before")
        self.assert_refused("PK\3\4", "save it as CSV")
        self.assert_refused(render(self.rows[1:]), "no row has the headings")
        self.assert_refused(render([self.rows[0], self.rows[1] + ["5"]]), "under no heading")
        self.assert_refused(render([row[2:] for row in self.rows]), "form_id or editor_id")
        self.assert_refused(render(self.rows), "not text in UTF-8", "cp1252")
        self.assert_refused(render(self.rows), "cell E3.*lost letters", "ascii")

    def test_parts_of_one_type_are_told_apart_by_their_nodes(self) -> None:
        self.plugin.write_bytes(esp.plugin(["FalloutNV.esm"], esp.bptd(
            esp.part(node="A"), esp.part(node="B"))))
        self.apply("editor_id,part_type,node,health_percent\nParts,0,B,7\n")
        self.assertEqual([part["health_percent"] for part in
                          self.cli_json("list", "out.esp")[0]["records"][0]["parts"]], [0, 7])
        self.assert_refused("editor_id,part_type,health_percent\nParts,0,7\n", "2 parts of this")
        self.assert_refused("editor_id,part_type,health_percent\nParts,0,0\n", "2 parts of this")
        self.cli("edit", self.plugin, "--where", "node=B", "--set", "name=Tail", "--in-place")
        self.assert_refused("editor_id,part_type,node,name\nParts,0,A,Tail\n", "2 parts of this")

    def test_a_sheet_of_several_plugins_gives_each_its_own_rows(self) -> None:
        shutil.copy(self.plugin, self.folder / "Other.esp")
        self.rows = self.list_rows("Other.esp", "Mod.esp")
        self.assertEqual(self.rows[0][-1], "path")
        self.assertEqual(self.apply(render(self.put(1, "health_percent", "9"))),
                         self.plugin.read_bytes())
        self.assertNotEqual(self.apply(render(self.put(13, "health_percent", "9"))),
                            self.plugin.read_bytes())
        self.assert_refused(render(self.rows[:13]), "none of the 1 files listed")

    def list_corpus(self) -> dict[Path, str]:
        return {path: self.cli("list", "--csv", path).stdout
                for path in self.corpus("plugins").iterdir()
                if any(file.get("records") for file in harness.parse_lines(
                    self.cli("list", "--json", path, status=None).stdout))}

    def test_the_corpus_comes_back_unchanged(self) -> None:
        for self.plugin, text in self.list_corpus().items():
            self.assertEqual(self.apply(text), self.plugin.read_bytes(), self.plugin)

    def test_libreoffice_changes_no_byte_in_english_or_german(self) -> None:
        """It opens each sheet with its own defaults, and saves it with that language's."""
        if not shutil.which("soffice"):
            self.skipTest("no LibreOffice")
        sheets = {self.plugin: render(self.rows), **self.list_corpus()}
        sources = [self.write(f"in/{n}.csv", text.encode())
                   for n, text in enumerate(sheets.values())]
        for language, code, separator in (("en-US", 1033, 44), ("de-DE", 1031, 59)):
            self.write(f"{language}/user/registrymodifications.xcu", (
                '<oor:items xmlns:oor="http://openoffice.org/2001/registry">'
                '<item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooSetupSystemLocale">'
                f"<value>{language}</value></prop></item></oor:items>").encode())
            for special in ("false", "true"):  # "Detect special numbers"
                subprocess.run(
                    ["soffice", f"-env:UserInstallation={(self.folder / language).as_uri()}",
                     "--headless", f"--infilter=CSV:44,34,76,1,,{code},false,{special}",
                     "--convert-to", f"csv:Text - txt - csv (StarCalc):{separator},34,76,1,,{code}",
                     "--outdir", "back", *sources], cwd=self.folder, check=True,
                    capture_output=True)
                for self.plugin, source in zip(sheets, sources):
                    text = (self.folder / "back" / source.name).read_text(encoding="utf-8")
                    self.assertIn(chr(separator), text.split("\n")[0])
                    self.assertEqual(self.apply(text), self.plugin.read_bytes(), self.plugin)


if __name__ == "__main__":
    harness.main()
