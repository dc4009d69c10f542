"""Writes BSA archives for tests. Hashes are left zero, since a reader needs none."""

import struct
import zlib

NAMES_PRESENT = 0x3
COMPRESSED = 0x4
EMBEDDED_NAMES = 0x100
INVERTED = 0x40000000


def lz4_frame(data: bytes) -> bytes:
    """A frame of stored blocks of at most 64 KiB; 0x82 is the checksum of its descriptor."""
    blocks = [data[at:at + 65536] for at in range(0, len(data), 65536)]
    return (b"\x04\x22\x4d\x18\x60\x40\x82"
            + b"".join(struct.pack("<I", len(block) | 1 << 31) + block for block in blocks)
            + bytes(4))


def build(members: dict[str, bytes], version: int = 104, compressed: bool = False,
          embedded_names: bool = False, inverted: tuple[str, ...] = ()) -> bytes:
    """Members are named with forward slashes. Those in `inverted` are stored the other way."""
    folders: dict[bytes, list[tuple[bytes, bytes, int]]] = {}
    for path, data in members.items():
        raw = path.replace("/", "\\").encode("cp1252")
        if compressed != (path in inverted):
            data = struct.pack("<I", len(data)) + (
                lz4_frame(data) if version == 105 else zlib.compress(data))
        if embedded_names and version != 103:
            data = bytes([len(raw)]) + raw + data
        folder, _, name = raw.rpartition(b"\\")
        folders.setdefault(folder, []).append((name, data, INVERTED * (path in inverted)))

    names = b"".join(name + b"\0" for files in folders.values() for name, _, _ in files)
    flags = NAMES_PRESENT | COMPRESSED * compressed | EMBEDDED_NAMES * embedded_names
    out = b"BSA\0" + struct.pack("<8I", version, 36, flags, len(folders), len(members),
                                 sum(len(folder) + 1 for folder in folders), len(names), 0)
    for files in folders.values():
        out += struct.pack("<QI", 0, len(files)) + bytes(12 if version == 105 else 4)
    offset = len(out) + sum(len(f) + 2 + 16 * len(folders[f]) for f in folders) + len(names)
    for folder, files in folders.items():
        out += bytes([len(folder) + 1]) + folder + b"\0"
        for _, data, mark in files:
            out += struct.pack("<QII", 0, len(data) | mark, offset)
            offset += len(data)
    return out + names + b"".join(data for files in folders.values() for _, data, _ in files)
