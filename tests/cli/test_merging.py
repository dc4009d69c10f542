"""Merging random load orders. The patch is read here, with none of Hitbox's code."""

import random
import struct
from typing import Iterator, Union

import esp
import harness
import setups

Key = tuple[str, int]  # the plugin that owns a form, and the rest of its ID
Value = Union[int, Key, None]
Record = dict[int, dict[str, Value]]  # the fields of each part, by its type
FORMS = ("sever_debris", "explode_debris")
FIELDS = ("health_percent", "to_hit_chance", *FORMS)
MAIN = "Skyrim.esm"
DEBRIS = 0x801
ROUNDS = 40


def new_part() -> dict[str, Value]:
    return {field: None if field in FORMS else 0 for field in FIELDS}


def encode(key: Key, record: Record, owners: list[str]) -> bytes:
    def number(value: Value) -> int:
        return owners.index(value[0]) << 24 | value[1] if isinstance(value, tuple) else value or 0

    return esp.bptd(*(esp.part(b"Part\0", "Node", "", part_type=kind,
                               **{field: number(value) for field, value in fields.items()})
                      for kind, fields in record.items()), form_id=number(key))


def subrecords(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    while data:
        end = 6 + int.from_bytes(data[4:6], "little")
        yield data[:4], data[6:end]
        data = data[end:]


def decode(data: bytes) -> dict[Key, Record]:
    end = 24 + int.from_bytes(data[4:8], "little")
    masters = [name[:-1].decode() for kind, name in subrecords(data[24:end]) if kind == b"MAST"]

    def read(part: bytes, field: str) -> Value:
        offset, code = esp.NUMBERS[field]
        value: int = struct.unpack_from("<" + code, part, offset)[0]
        return value if field not in FORMS else (
            (masters[value >> 24], value & 0xFFFFFF) if value else None)

    records = {}
    data = data[end + 24:]
    while data:
        size, _, form_id = struct.unpack_from("<3I", data, 4)
        records[masters[form_id >> 24], form_id & 0xFFFFFF] = {
            part[5]: {field: read(part, field) for field in FIELDS}
            for kind, part in subrecords(data[24:24 + size]) if kind == b"BPND"}
        data = data[24 + size:]
    return records


def change(chance: random.Random, original: Record, owners: list[str]) -> Record:
    record = {kind: dict(fields) for kind, fields in original.items()}
    for _ in range(chance.randrange(4)):
        field = chance.choice(FIELDS)
        record[chance.randrange(2)][field] = (
            (chance.choice(owners), DEBRIS) if field in FORMS else chance.randrange(3))
    if chance.random() < 0.15:
        del record[2]
    if chance.random() < 0.3:
        record[chance.randrange(3, 6)] = new_part()
    return dict(chance.sample(list(record.items()), len(record)))


def merge(original: Record, *versions: Record) -> Record:
    merged = {kind: dict(fields) for kind, fields in original.items()}
    for version in versions:
        for kind in original.keys() - version.keys():
            merged.pop(kind, None)
        for kind, fields in version.items():
            if kind not in original:
                merged[kind] = fields
            for field in FIELDS:
                if kind in original and fields[field] != original[kind][field]:
                    merged[kind][field] = fields[field]
    return merged


def invent(chance: random.Random) -> tuple[dict[str, bytes], dict[Key, list[Record]]]:
    """The plugins in load order, and the versions of each record."""
    names = [MAIN, *(f"M{number}.{chance.choice(['esl', 'esm'])}"
                     for number in range(chance.randrange(3))),
             *(f"P{number}.esp" for number in range(chance.randint(2, 7)))]
    files: dict[str, bytes] = {}
    versions: dict[Key, list[Record]] = {}
    for place, name in enumerate(names):
        others = chance.sample(names[1:place], chance.randrange(place)) if place else []
        owners = [MAIN, *others, name] if place else [MAIN]
        records = [esp.form(b"DEBR", len(owners) - 1 << 24 | DEBRIS, f"Debris{place}")]
        for key, known in versions.items():
            if key[0] in owners and chance.random() < 0.7:
                known.append(change(chance, known[0], owners))
                records.append(encode(key, known[-1], owners))
        if place == 0 or chance.random() < 0.4:
            versions[name, 0x802] = [{kind: new_part() for kind in range(3)}]
            versions[name, 0x802][0][0]["sever_debris"] = (name, DEBRIS)
            records.append(encode((name, 0x802), versions[name, 0x802][0], owners))
        files[name] = setups.plugin("skyrimse", owners[:-1], *records,
                                    flags=esp.LIGHT * (place > 0 and chance.random() < 0.4))
    return files, versions


class Merging(harness.TestCase):
    def test_random_load_orders(self) -> None:
        conflicts = 0
        for seed in range(ROUNDS):
            files, versions = invent(random.Random(seed))
            root = setups.instance(self.folder / str(seed), "skyrimse", files, {})
            expected = {key: merge(*known) for key, known in versions.items()}
            marked = {record["id"]: record["conflict"]
                      for record in self.cli_json("list", "--setup", root)[0]["records"]}
            self.cli("override", "--setup", root, "--merge", "-o", root / "Patch.esp")
            self.assertEqual(decode((root / "Patch.esp").read_bytes()), expected, seed)
            for (owner, number), known in versions.items():
                if known[-1] != expected[owner, number]:
                    self.assertTrue(marked[f"{owner}:{number:06X}"], seed)
                    conflicts += 1
        self.assertGreater(conflicts, ROUNDS / 2)


harness.main()
