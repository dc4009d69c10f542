"""Writes random blocks as NifTools' description of the format (nif.xml) lays them out.

It shares nothing with Hitbox's own table, so the two can be checked against each other.
"""

import functools
import random
import re
import struct
import xml.etree.ElementTree as ElementTree
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Element = ElementTree.Element

# Values that choose between layouts. Any other number is a small count, or a flag.
CHOICES = {
    "KeyType": [1, 2, 3, 5],
    "BoundVolumeType": [0, 1, 2, 4, 5],
    "hkConstraintType": [0, 1, 2, 6, 7, 8, 13],
    "Rotation Type": [1, 2, 3, 4],
    "Texture Count": [7, 8, 9, 10],
    "Data Flags": [0, 1, 2, 4097],
    "Num Entries": [16, 256],
    "Num BV": [0, 1],
    "Use External": [0, 1],
    "Use Internal": [0, 1],
}


@functools.cache
def number(version: str) -> int:
    parts = [int(part) for part in re.split("[._]", version.lstrip("V")) if part.isdigit()]
    return int.from_bytes(bytes((parts + [0] * 3)[:4]), "big")


@dataclass(frozen=True)
class Version:
    text: str
    user: int
    bethesda: int


class Reference:
    def __init__(self, path: Path, version: Version, seed: int) -> None:
        root = ElementTree.parse(path).getroot()
        self.version = version
        self.number = number(version.text)
        self.random = random.Random(seed)
        self.blocks = {entry.attrib["name"]: entry for entry in root.iter("niobject")}
        self.structs = {entry.attrib["name"]: entry for entry in root.iter("struct")}
        self.tokens = [(token.attrib["token"], token.attrib["string"])
                       for group in root.iter("token") if group.get("name") != "global"
                       for token in group]
        self.sizes = {entry.attrib["name"]: int(entry.get("size", 1))
                      for entry in root.iter("basic")}
        for kind in ("enum", "bitflags", "bitfield"):
            for entry in root.iter(kind):
                self.sizes[entry.attrib["name"]] = self.sizes[entry.attrib["storage"]]
        self.compiled: dict[str, Any] = {}

    def expand(self, text: str) -> str:
        for token, meaning in self.tokens:
            text = text.replace(token, meaning)
        return text

    def evaluate(self, text: str, values: dict[str, Any]) -> Any:
        if text not in self.compiled:
            code = re.sub(r"\d+(\.\d+){3}", lambda found: str(number(found[0])), self.expand(text))
            code = re.sub(r"#\w+#|\b[A-Z]\w*( \w+)*", lambda found: f"v[{found[0]!r}]", code)
            code = code.replace("&&", " and ").replace("||", " or ").replace("/", "//")
            self.compiled[text] = compile(re.sub("!(?!=)", " not ", code).strip(), text, "eval")
        return eval(self.compiled[text], {"v": values})

    def ancestry(self, name: str) -> list[str]:
        parent = self.blocks[name].get("inherit")
        return (self.ancestry(parent) if parent else []) + [name]

    def block_types(self) -> list[str]:
        """Every type that a file of an Oblivion version may hold."""
        def fits(entry: Element) -> bool:
            versions = self.expand(entry.get("versions", "V10_0_1_0"))
            return (re.search("V10_[01]|V10_2_0_0__10|V20_0_0", versions) is not None
                    and number(entry.get("since", "0")) <= number("20.0.0.5")
                    and number(entry.get("until", "99")) >= number("10.0.1.0"))

        return [name for name, entry in self.blocks.items()
                if fits(entry) and not entry.get("abstract")]

    def present(self, field: Element, values: dict[str, Any], kinds: list[str]) -> bool:
        return (number(field.get("since", "0")) <= self.number <= number(field.get("until", "99"))
                and "QQSpeed" not in field.attrib["name"]
                and field.get("excludeT") not in kinds
                and field.get("onlyT") in [None, *kinds]
                and all(self.evaluate(field.get(key, "1"), values) for key in ("vercond", "cond")))

    def write_fields(self, fields: list[Element], kinds: list[str], template: str,
                     argument: int) -> bytes:
        values: dict[str, Any] = defaultdict(int, {
            "#VER#": self.number, "#USER#": self.version.user, "#BSVER#": self.version.bethesda,
            "#ARG#": argument})
        out = b""
        for field in fields:
            if not self.present(field, values, kinds):
                continue
            name = field.attrib["name"]
            kind = field.attrib["type"].replace("#T#", template)
            width = self.evaluate(field.get("width", "1"), values)
            count = self.evaluate(field.get("length", "1"), values)
            count = sum(width) if isinstance(width, list) else count * width
            if kind in self.structs:
                for _ in range(count):
                    out += self.write_fields(self.structs[kind].findall("field"), kinds,
                                             field.get("template", "").replace("#T#", template),
                                             self.evaluate(field.get("arg", "0"), values))
                continue
            choices = CHOICES.get(name) or CHOICES.get(kind) or range(2 if kind == "bool" else 4)
            drawn = self.random.choices(choices, k=count)
            values[name] = drawn if field.get("length") else drawn[0]
            out += b"".join(value.to_bytes(self.sizes[kind], "little") for value in drawn)
        return out

    def write_file(self, name: str, count: int, mark_havok: bool) -> bytes:
        """A file of `count` random blocks of one type."""
        kinds = self.ancestry(name)
        fields = [field for kind in kinds for field in self.blocks[kind].findall("field")]
        marked = self.number <= number("10.1.0.106") and (mark_havok or name[:3] != "bhk")
        out = f"Gamebryo File Format, Version {self.version.text}\n".encode()
        out += struct.pack("<I", self.number) + (b"\1" if self.number >= number("20") else b"")
        if self.number >= number("10.1"):
            out += struct.pack("<I", self.version.user)
        out += struct.pack("<I", count)
        if self.version.bethesda:
            out += struct.pack("<I", self.version.bethesda) + b"\1\0" * 3
        out += struct.pack("<HI", 1, len(name)) + name.encode() + bytes(2 * count + 4)
        for _ in range(count):
            out += bytes(4 * marked) + self.write_fields(fields, kinds, "", 0)
        return out + struct.pack("<II", 1, 0)
