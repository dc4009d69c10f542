"""`apply`: edited listings, written back."""

import json
import struct
import subprocess
from pathlib import Path
from typing import Any

import harness
import test_plugins as esp

HEAD = "records[0].parts[0]"


def put(listing: Any, path: str, value: Any) -> Any:
    """Sets a key such as "records[0].model", and returns the listing."""
    *steps, last = [int(step) if step.isdigit() else step
                    for step in path.replace("[", ".").replace("]", "").split(".")]
    place = listing
    for step in steps:
        place = place[step]
    place[last] = value
    return listing


class Apply(harness.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.scene, self.skeleton, self.plugin = self.samples()
        self.edits = self.folder / "edits.json"
        self.out = self.folder / "out"

    def listing(self, path: Path) -> Any:
        return self.cli_json("list", path)[0]

    def save(self, edits: Any) -> None:
        self.edits.write_bytes(edits if isinstance(edits, bytes) else json.dumps(edits).encode())

    def apply(self, path: Path, edits: Any) -> bytes:
        self.save(edits)
        self.cli("apply", path, self.edits, "-o", self.out)
        return self.out.read_bytes()

    def edit(self, path: Path, *options: str) -> bytes:
        self.cli("edit", path, *options, "-o", self.out)
        self.assertNotEqual(self.out.read_bytes(), path.read_bytes())
        return self.out.read_bytes()

    def refuse(self, path: Path, edits: Any, message: str) -> None:
        before = path.read_bytes()
        self.save(edits)
        self.assertIn(message, self.cli("apply", path, self.edits, "--in-place", status=2).stderr)
        self.assertEqual(path.read_bytes(), before)

    def odd_plugin(self, flags: int = 0) -> Path:
        path = self.folder / "odd.esp"
        data = bytearray(esp.plugin("skyrim", esp.parts(b"abc", -0.0)))
        data[8:12] = struct.pack("<I", flags)
        path.write_bytes(data)
        return path

    def test_an_unedited_listing_changes_no_byte_of_the_corpus(self) -> None:
        lines = self.cli("list", self.corpus(), "--json", status=None).stdout.split("\n")
        readable = [line for line in lines if line and "error" not in json.loads(line)]
        self.assertGreater(len(readable), 100)
        for line in readable:
            path = Path(json.loads(line)["path"])
            self.assertTrue(self.apply(path, line.encode()) == path.read_bytes(), path)

    def test_one_edit_changes_only_its_bytes(self) -> None:
        odd = self.odd_plugin()
        expected = bytearray(odd.read_bytes())
        struct.pack_into("<f", expected, next(esp.bpnd_offsets(odd.read_bytes())), 2.5)
        edits = put(self.listing(odd), f"{HEAD}.damage_multiplier", 2.5)
        self.assertEqual(self.apply(odd, edits), expected)

    def test_numbers_that_a_tool_respelled_are_not_rewritten(self) -> None:
        def widen(text: str) -> Any:
            return struct.unpack("<f", struct.pack("<f", float(text)))[0] or 0

        for path in (self.odd_plugin(), self.plugin, self.scene):
            edits = json.loads(self.cli("list", path, "--json").stdout, parse_float=widen)
            self.assertEqual(self.apply(path, edits), path.read_bytes())

    def test_null_floats_and_localized_names_are_left_alone(self) -> None:
        odd = self.odd_plugin(0x80)
        edits = put(self.listing(odd), f"{HEAD}.damage_multiplier", None)
        self.assertEqual(self.apply(odd, edits), odd.read_bytes())
        self.refuse(odd, put(edits, f"{HEAD}.name", "Head"), f"{HEAD}.name: the plugin is local")
        self.refuse(odd, put(self.listing(odd), f"{HEAD}.name_id", 1), f"{HEAD}.name_id: ")
        self.refuse(odd, put(self.listing(odd), "records[0].ragdoll", "00000801"), "no ragdoll")

    def test_null_is_absent_and_empty_is_present(self) -> None:
        odd = self.odd_plugin()
        edits = put(self.listing(odd), "records[0].parts[1].name", "")
        self.apply(odd, put(edits, f"{HEAD}.name", ""))
        self.assertEqual(self.listing(self.out)["records"], edits["records"])
        edits = put(self.listing(self.plugin), "records[1].parts[1].name", None)
        self.apply(self.plugin, edits)
        self.assertEqual(self.listing(self.out)["records"], edits["records"])

    def test_omitted_keys_are_left_alone(self) -> None:
        edits: Any = {"records": [{"parts": [{} for _ in record["parts"]]}
                                  for record in self.listing(self.plugin)["records"]]}
        self.apply(self.plugin, put(edits, f"{HEAD}.name", "Tête"))
        expected = put(self.listing(self.plugin), f"{HEAD}.name", "Tête")
        self.assertEqual(self.listing(self.out)["records"], expected["records"])

    def rigid_body(self) -> tuple[str, str, str]:
        """The paths of a body's two filters, and the condition that selects it."""
        filters = self.listing(self.skeleton)["filters"]
        copy = next(i for i, site in enumerate(filters) if site["slot"] == "copy")
        return f"filters[{copy - 1}]", f"filters[{copy}]", f"body={filters[copy]['body']}"

    def test_a_copy_follows_its_body(self) -> None:
        body, copy, where = self.rigid_body()
        expected = self.edit(self.skeleton, "--where", where, "--set", "layer=4")
        edits = put(self.listing(self.skeleton), f"{body}.layer", "Clutter")
        self.assertEqual(self.apply(self.skeleton, edits), expected)
        self.assertEqual(self.apply(self.skeleton, put(edits, f"{copy}.layer", 4)), expected)
        self.refuse(self.skeleton, put(edits, f"{copy}.layer", 5), f"{copy}.layer: this copy")

    def test_a_name_must_agree_with_its_number(self) -> None:
        body, _, where = self.rigid_body()
        edits = put(self.listing(self.skeleton), f"{body}.layer_name", "Clutter")
        self.refuse(self.skeleton, edits, f"{body}.layer_name: this only spells out layer")
        self.refuse(self.skeleton, put(edits, f"{body}.layer", 5), f"{body}.layer_name: ")
        self.assertEqual(self.apply(self.skeleton, put(edits, f"{body}.layer", 4)),
                         self.edit(self.skeleton, "--where", where, "--set", "layer=4"))

    def test_mass(self) -> None:
        body, _, where = self.rigid_body()
        self.assertEqual(
            self.apply(self.skeleton, put(self.listing(self.skeleton), f"{body}.mass", 12.5)),
            self.edit(self.skeleton, "--where", where, "--set", "mass=12.5"))

    def test_a_refusal_names_the_key(self) -> None:
        body, _, _ = self.rigid_body()
        key: str
        value: Any
        for key, value in (
                ("schema", 2), ("kind", "mesh"), ("game", "skyrim"), ("masters[0]", "A.esm"),
                ("records", []), ("records", {}), ("records[0]", 1), ("records[0].parts", []),
                ("records[0].form_id", "01000999"), ("colour", 1), (f"{HEAD}.helth_percent", 1),
                (f"{HEAD}.health_percent", 256), (f"{HEAD}.health_percent", 1.5),
                (f"{HEAD}.health_percent", 2 ** 64 + 1), (f"{HEAD}.health_percent", "7"),
                (f"{HEAD}.health_percent", None), (f"{HEAD}.severable", 1), (f"{HEAD}.name", 7),
                (f"{HEAD}.name", "頭"), (f"{HEAD}.name", ["a"]), (f"{HEAD}.part_type_name", "Eye"),
                (f"{HEAD}.damage_multiplier", 1e39), (f"{HEAD}.damage_multiplier", True)):
            edits = put(self.listing(self.plugin), "records[0].editor_id", "Accepted")
            self.refuse(self.plugin, put(edits, key, value), f"edits.json: {key}: ")
        for key, value in (("node", "A"), ("offset", 1), ("slot", "shape"), ("layer", 256),
                           ("link", 1), ("part", 32), ("mass", -1), ("motion", 256)):
            edits = put(self.listing(self.skeleton), f"{body}.{key}", value)
            self.refuse(self.skeleton, edits, f"{body}.{key}: ")
        self.refuse(self.scene, self.listing(self.plugin), "kind: ")
        self.refuse(self.scene, {}, "filters: ")
        self.refuse(self.scene, self.cli_json("list", "absent.nif", status=2), "when it was listed")

    def test_text_that_is_not_json(self) -> None:
        for text, message in (
                (b"", "not what"), (b"[1]", "not what"), (b'{"a": 1', "ends before"),
                (b'{\n"a": 1,\n"a": 2}', "line 3: “a” is given twice"), (b'{"a": 010}', "“010”"),
                (b'{\n"a" 1}', "line 2: a comma"), (b'{"a": "meshes\\clutter"}', "backslash"),
                (b'{"a": "\\ud800"}', "half of a character"), (b'{"a": "\\u0000"}', "end the text"),
                (b'{"a": NaN}', "“NaN”"), (b'{"a": "\xe9"}', "UTF-8"), (b'{"a": "b', "quotation"),
                (b"[" * 100000, "nested"), (b"[" + b"0," * 2000001, "more than"),
                (b" " * (33 << 20), "larger than")):
            self.refuse(self.plugin, text, message)

    def test_the_way_it_was_saved_makes_no_difference(self) -> None:
        edits = put(self.listing(self.plugin), f"{HEAD}.name", "Tête")
        expected = self.apply(self.plugin, edits)
        text = json.dumps(edits, indent="\t", sort_keys=True, ensure_ascii=False)
        text = "\ufeff" + text.replace("\n", "\r\n")
        for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
            self.assertEqual(self.apply(self.plugin, text.encode(encoding)), expected)

    def test_the_file_is_picked_from_several(self) -> None:
        listings = self.cli_json("list", ".")
        put(next(item for item in listings if item["kind"] == "plugin"), f"{HEAD}.name", "Picked")
        for text in ("\n".join(map(json.dumps, listings)), json.dumps(listings)):
            self.assertIn(b"Picked", self.apply(self.plugin, text.encode()))
        self.refuse(self.odd_plugin(), listings, "path: none of the 3")
        self.refuse(self.plugin, listings * 2, "path: more than one")

    def test_standard_input(self) -> None:
        edits = put(self.listing(self.plugin), f"{HEAD}.name", "Piped")
        subprocess.run([harness.CLI, "apply", self.plugin, "-", "--in-place"], check=True,
                       input=json.dumps(edits).encode(), env=self.environment, capture_output=True)
        self.assertEqual(self.listing(self.plugin), edits)


if __name__ == "__main__":
    harness.main()
