"""Writes plugins and string tables for tests."""

import struct
import zlib
from typing import Optional, Sequence

MASTER = 0x1
LOCALIZED = 0x80
LIGHT = 0x200
DELETED = 0x20
COMPRESSED = 0x40000
# Offset and format, within BPND.
NUMBERS = {"damage_multiplier": (0, "f"), "health_percent": (6, "B"), "sever_debris": (32, "I"),
           "flags": (4, "B"), "part_type": (5, "B"), "to_hit_chance": (8, "B"),
           "explode_chance": (9, "B"), "explode_debris": (12, "I"), "explode_explosion": (16, "I"),
           "explode_debris_scale": (24, "f"), "sever_debris_scale": (40, "f"),
           "limb_scale": (80, "f")}


def subrecord(signature: bytes, data: bytes) -> bytes:
    return signature + struct.pack("<H", len(data)) + data


def text(signature: bytes, value: Optional[str]) -> bytes:
    return b"" if value is None else subrecord(signature, value.encode("cp1252") + b"\0")


def record(signature: bytes, form_id: int, data: bytes, flags: int = 0,
           form_version: int = 15) -> bytes:
    return signature + struct.pack("<4I2H", len(data), flags, form_id, 0, form_version, 0) + data


def group_header(label: bytes, size: int, stamp: int = 0) -> bytes:
    """For contents of `size` bytes."""
    return b"GRUP" + struct.pack("<I4siQ", 24 + size, label, 0, stamp)


def group(label: bytes, contents: bytes, stamp: int = 0) -> bytes:
    return group_header(label, len(contents), stamp) + contents


def part(name: bytes = b"Head\0", node: str = "Bip01 Head", gore_bone: Optional[str] = "",
         **numbers: int) -> bytes:
    data = bytearray(84)
    scales = {key: 1 for key in NUMBERS if key.endswith("scale")}
    for key, value in {**scales, **numbers}.items():
        struct.pack_into("<" + NUMBERS[key][1], data, NUMBERS[key][0], value)
    return (subrecord(b"BPTN", name) + text(b"BPNN", node) + text(b"BPNT", "")
            + text(b"BPNI", "_") + subrecord(b"BPND", bytes(data)) + text(b"NAM1", "")
            + text(b"NAM4", gore_bone))


def bptd(*parts: bytes, model: str = "Actors\\Skeleton.NIF", form_id: int = 0x1D) -> bytes:
    return record(b"BPTD", form_id, text(b"EDID", "Parts") + text(b"MODL", model) + b"".join(parts))


def form(signature: bytes, form_id: int, editor_id: str, flags: int = 0) -> bytes:
    return record(signature, form_id, text(b"EDID", editor_id), flags)


def link(signature: bytes, form_id: Optional[int]) -> bytes:
    return b"" if form_id is None else subrecord(signature, struct.pack("<I", form_id))


def creature(form_id: int, editor_id: str, parts: Optional[int] = None,
             skeleton: Optional[str] = None, meshes: Sequence[str] = (), template: int = 0,
             name: Optional[str] = None, flags: int = 0) -> bytes:
    """With a template, it takes its model from that."""
    data = (text(b"EDID", editor_id) + text(b"FULL", name) + text(b"MODL", skeleton)
            + text(b"NIFZ", "\0".join([*meshes, ""]) if meshes else None)
            + subrecord(b"ACBS", struct.pack("<22xH", 0x40 if template else 0))
            + link(b"TPLT", template or None) + subrecord(b"DATA", bytes(17))
            + link(b"PNAM", parts) + subrecord(b"TNAM", bytes(4)))
    if flags & COMPRESSED:
        data = struct.pack("<I", len(data)) + zlib.compress(data)
    return record(b"CREA", form_id, data, flags)


def leveled(form_id: int, *entries: int) -> bytes:
    return record(b"LVLC", form_id, text(b"EDID", "List") + b"".join(
        subrecord(b"LVLO", struct.pack("<4xI4x", entry)) for entry in entries))


def race(form_id: int, editor_id: str, parts: int, male: str, female: str) -> bytes:
    """As Skyrim has them."""
    return record(b"RACE", form_id, text(b"EDID", editor_id) + text(b"ANAM", male)
                  + text(b"ANAM", female) + link(b"GNAM", parts), form_version=43)


def plugin(masters: list[str], *records: bytes, flags: int = 0, version: float = 1.34,
           form_version: int = 15) -> bytes:
    """Each record gets a group of its own."""
    header = subrecord(b"HEDR", struct.pack("<fII", version, 2 * len(records), 0x900))
    for master in masters:
        header += text(b"MAST", master) + subrecord(b"DATA", bytes(8))
    groups = b"".join(group(each[:4], each) for each in records)
    return record(b"TES4", 0, header, flags, form_version) + groups


def many(records: int, parts: int, masters: Sequence[str] = ("FalloutNV.esm",),
         **numbers: int) -> bytes:
    """A plugin with that many records of its own in one group, each of that many parts."""
    body = text(b"MODL", "Actors\\Skeleton.NIF") + b"".join(
        part(b"Head\0", "Bip01 Head", "", part_type=n % 15, damage_multiplier=1, **numbers)
        for n in range(parts))
    return plugin(list(masters)) + group(b"BPTD", b"".join(
        record(b"BPTD", len(masters) << 24 | 0x800 + n, text(b"EDID", f"Parts{n}") + body)
        for n in range(records)))


def strings(table: dict[int, bytes]) -> bytes:
    directory = data = b""
    for number, value in table.items():
        directory += struct.pack("<II", number, len(data))
        data += value + b"\0"
    return struct.pack("<II", len(table), len(data)) + directory + data
