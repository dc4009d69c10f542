"""Writes Oblivion meshes for tests, with links that may point anywhere."""

import struct

NONE = -1
FIXED = (7, 1, 1, 1)
MOVING = (4, 2, 2, 3)


def sized(text: bytes) -> bytes:
    return struct.pack("<I", len(text)) + text


def links(blocks: list[int]) -> bytes:
    return struct.pack(f"<I{len(blocks)}i", len(blocks), *blocks)


def header(count: int, types: list[bytes]) -> bytes:
    return (b"Gamebryo File Format, Version 20.0.0.5\n"
            + struct.pack("<IB3I", 0x14000005, 1, 11, count, 11) + b"\1\0" * 3
            + struct.pack("<H", len(types)) + b"".join(map(sized, types)))


class Mesh:
    """Each method returns its block's number, and the last block is the root."""

    def __init__(self) -> None:
        self.blocks: list[tuple[bytes, bytes]] = []

    def add(self, kind: bytes, data: bytes) -> int:
        self.blocks.append((kind, data))
        return len(self.blocks) - 1

    def box(self, half: float = 1) -> int:
        return self.add(b"bhkBoxShape", struct.pack("<16x3f4x", half, half, half))

    def hull(self, points: list[tuple[float, float, float]]) -> int:
        return self.add(b"bhkConvexVerticesShape", struct.pack("<32xI", len(points))
                        + b"".join(struct.pack("<3f4x", *point) for point in points) + bytes(4))

    def shapes(self, children: list[int]) -> int:
        return self.add(b"bhkListShape", links(children) + bytes(28) + links([0] * len(children)))

    def node(self, name: bytes, children: list[int], collision: int = NONE) -> int:
        return self.add(b"NiNode", sized(name) + struct.pack(
            "<IiH12xf12xf12x2f4xi", 0, NONE, 14, 1, 1, 1, 1, collision)
            + links(children) + links([]))

    def body(self, shape: int, name: bytes = b"Body", moving: bool = False) -> int:
        """A node with a body. One that moves has a mass and no inertia."""
        layer = 4 if moving else 1
        body = self.add(b"bhkRigidBody", struct.pack(
            "<iI28xI40xf96xf28x4B20x", shape, layer, layer, 1, moving,
            *(MOVING if moving else FIXED)))
        collision = self.add(b"bhkCollisionObject", struct.pack("<iHi", body + 2, 1, body))
        return self.node(name, [], collision)

    def build(self) -> bytes:
        types = sorted({kind for kind, _ in self.blocks})
        return (header(len(self.blocks), types)
                + b"".join(struct.pack("<H", types.index(kind)) for kind, _ in self.blocks)
                + bytes(4) + b"".join(data for _, data in self.blocks)
                + links([len(self.blocks) - 1]))
