"""Writes Fallout 4's meshes, plugins and archives for tests. Lengths are in Havok units."""

import struct
import zlib
from dataclasses import dataclass, field
from typing import Optional, Sequence, Union

import esp
from nif import links, sized

UNIT = 69.99125
SKIN = 591247106
WOOD = 500811281
Point = tuple[float, float, float]
# Offset and format, within BPND.
NUMBERS = {"damage_multiplier": (0, "f"), "explode_debris_scale": (12, "f"),
           "sever_debris_scale": (24, "f"), "limb_scale": (60, "f"), "part_type": (65, "B"),
           "actor_value_form": (67, "I"), "nonlethal_dismember_chance": (73, "B"),
           "cripple_debris": (83, "I"), "cripple_debris_scale": (95, "f")}


def part(name: Optional[bytes] = b"Head\0", node: str = "Head",
         blood_material: Optional[int] = None, **numbers: int) -> bytes:
    data = bytearray(101)
    scales = {key: 1 for key in NUMBERS if key.endswith("scale")}
    for key, value in {**scales, **numbers}.items():
        struct.pack_into("<" + NUMBERS[key][1], data, NUMBERS[key][0], value)
    return ((b"" if name is None else esp.subrecord(b"BPTN", name)) + esp.text(b"BPNN", node)
            + esp.text(b"BPNT", node) + esp.subrecord(b"BPND", bytes(data)) + esp.text(b"NAM1", "")
            + esp.text(b"NAM4", "") + esp.subrecord(b"NAM5", bytes(4)) + esp.text(b"ENAM", "")
            + esp.text(b"FNAM", "") + esp.link(b"INAM", blood_material) + esp.text(b"DNAM", ""))


def plugin(masters: Sequence[str], *records: bytes, flags: int = 0, version: float = 0.95) -> bytes:
    """The masters follow Fallout4.esm."""
    return esp.plugin(["Fallout4.esm", *masters], *records, flags=flags, version=version,
                      form_version=131)


def archive(members: dict[str, bytes], version: int = 1, packed: bool = True,
            kind: bytes = b"GNRL") -> bytes:
    """Hashes are left zero, since a reader needs none."""
    start = 24 + 36 * len(members)
    records, data = bytearray(), bytearray()
    for contents in members.values():
        stored = zlib.compress(contents) if packed else contents
        records += struct.pack("<16xQ3I", start + len(data), len(stored) * packed, len(contents),
                               0xBAADF00D)
        data += stored
    names = b"".join(struct.pack("<H", len(name)) + name.encode("cp1252") for name in members)
    return (b"BTDX" + struct.pack("<I4sIQ", version, kind, len(members), start + len(data))
            + records + data + names)


@dataclass(eq=False)
class Sphere:
    radius: float
    centre: Point = (0, 0, 0)


@dataclass(eq=False)
class Capsule:
    first: Point
    second: Point
    radius: float


@dataclass(eq=False)
class Box:
    half: float


@dataclass(eq=False)
class Triangles:
    """The unit square at height 0, and a triangle that reaches up to 2 with a shared vertex.

    The square belongs to the first of the filters, and the triangle to the last.
    """

    filters: list[int]
    faces: bytes = bytes([0, 1, 2, 3, 0, 1, 4, 4])


@dataclass(eq=False)
class Compound:
    """Each shape lies 10 further along X than the one before."""

    shapes: list["Shape"] = field(default_factory=list)
    scale: float = 1


# A string is the name of some other class.
Shape = Union[Sphere, Capsule, Box, Triangles, Compound, str]


@dataclass
class Body:
    """It is fixed without a mass, and animated with a mass of 0. With no node, nothing names it."""

    node: Optional[str]
    shape: Optional[Shape]
    value: int
    mass: Optional[float] = None


class Packfile:
    def __init__(self) -> None:
        self.data = bytearray()
        self.names = bytearray()
        self.name_offsets: dict[str, int] = {}
        self.tables = [bytearray(), bytearray(), bytearray()]
        self.shapes: dict[Shape, int] = {}

    def add(self, size: int, kind: str = "") -> int:
        at = len(self.data)
        self.data += bytes(size + -size % 16)
        if kind and kind not in self.name_offsets:
            self.name_offsets[kind] = len(self.names) + 5
            self.names += b"\0\0\0\0\t" + kind.encode() + b"\0"
        if kind:
            self.tables[2] += struct.pack("<3I", at, 0, self.name_offsets[kind])
        return at

    def put(self, at: int, layout: str, *values: object) -> None:
        struct.pack_into("<" + layout, self.data, at, *values)

    def point(self, at: int, target: int) -> None:
        self.tables[1] += struct.pack("<3I", at, 2, target)

    def array(self, at: int, count: int, stride: int) -> int:
        first = self.add(count * stride)
        self.put(at + 8, "II", count, 1 << 31 | count)
        if count:
            self.tables[0] += struct.pack("<2I", at, first)
        return first

    def convex(self, kind: str, radius: float, points: list[Point]) -> int:
        at = self.add(0x70 + 16 * len(points), kind)
        self.put(at + 0x14, "fI", radius, SKIN)
        self.put(at + 0x30, "HH", len(points), 0x40)
        for index, point in enumerate(points):
            self.put(at + 0x70 + 16 * index, "3f", *point)
        return at

    def triangles(self, shape: Triangles) -> int:
        at = self.add(0x70, "hknpCompressedMeshShape")
        properties = self.add(0x10, "hkRefCountedProperties")
        materials = self.add(0x20, "hknpBSMaterialProperties")
        data = self.add(0xB0, "hknpCompressedMeshShapeData")
        self.point(at + 0x20, properties)
        self.point(self.array(properties, 1, 0x10), materials)
        first = self.array(materials + 0x10, len(shape.filters), 0x18)
        for index, value in enumerate(shape.filters):
            self.put(first + 0x18 * index + 0x10, "II", value, WOOD + index)
        self.point(at + 0x60, data)
        self.put(data + 0x30, "3f", 1, 1, 2)
        self.put(self.array(data + 0x50, 1, 0x60) + 0x3C, "3f4I", *[0.001] * 3, 0, 4, 2, 2)
        self.put(self.array(data + 0x60, 2, 4), "8s", shape.faces)
        self.array(data + 0x70, 1, 2)
        self.put(self.array(data + 0x80, 4, 4), "4I", 0, 1000, 1000 | 1000 << 11, 1000 << 11)
        self.put(self.array(data + 0x90, 1, 8), "Q", 0x3FFFFF << 42)
        self.put(self.array(data + 0xA0, 2, 4), "HBBHBB", 0, 0, 1, len(shape.filters) - 1, 1, 1)
        return at

    def compound(self, shape: Compound) -> int:
        at = self.shapes[shape] = self.add(0x70, "hknpDynamicCompoundShape")
        first = self.array(at + 0x60, len(shape.shapes), 0x80)
        for index, inner in enumerate(shape.shapes):
            self.put(first + 0x80 * index, "f16xf16xf4xf12x3f", 1, 1, 1, 10 * index,
                     *[shape.scale] * 3)
            self.point(first + 0x80 * index + 0x50, self.shape(inner))
        return at

    def shape(self, shape: Shape) -> int:
        """A shape that is given twice is stored once."""
        if shape in self.shapes:
            return self.shapes[shape]
        if isinstance(shape, Sphere):
            at = self.convex("hknpSphereShape", shape.radius, [shape.centre])
        elif isinstance(shape, Capsule):
            at = self.convex("hknpCapsuleShape", shape.radius, [])
            self.put(at + 0x50, "3f4x3f", *shape.first, *shape.second)
        elif isinstance(shape, Box):
            sides = (-shape.half, shape.half)
            at = self.convex("hknpConvexPolytopeShape", 0.01,
                             [(x, y, z) for x in sides for y in sides for z in sides])
        elif isinstance(shape, Triangles):
            at = self.triangles(shape)
        elif isinstance(shape, Compound):
            at = self.compound(shape)
        else:
            at = self.add(0x30, shape)
        self.shapes[shape] = at
        return at

    def finish(self) -> bytes:
        names = self.names + b"\xFF" * (-len(self.names) % 16)
        tables = [table + b"\xFF" * (-len(table) % 16) for table in self.tables]
        ends = [len(self.data) + sum(map(len, tables[:count])) for count in (0, 1, 2, 3, 3, 3)]
        start = 0x100 + len(names)
        sections = [(b"__classnames__", 0x100, [len(names)] * 6), (b"__types__", start, [0] * 6),
                    (b"__data__", start, ends)]
        return (bytes.fromhex("57E0E057 10C0C010 00000000 0B000000 08010001")
                + struct.pack("<5I16s8x", 3, 2, 0, 0, 5, b"hk_2014.1.0-r1")
                + b"".join(struct.pack("<20s7I16x", name, at, *rest) for name, at, rest in sections)
                + names + self.data + b"".join(tables))


def system(bodies: list[Body], ragdoll: bool) -> bytes:
    """All have friction 0.5, bounce 0.25 and drag 0.125. A ragdoll's are joined in a row."""
    out = Packfile()
    root = out.add(0x80, "hknpRagdollData" if ragdoll else "hknpPhysicsSystemData")
    out.put(out.array(root + 0x10, 1, 0x50) + 0x12, "3H", 0x3F00, 0x3F00, 0x3E80)
    out.put(out.array(root + 0x20, 1, 0x40) + 0x08, "f4x4f", 1, 104, 31, 0.125, 0.0625)
    motions = out.array(root + 0x30, len(bodies), 0x70)
    first = out.array(root + 0x40, len(bodies), 0x60)
    joints = out.array(root + 0x50, (len(bodies) - 1) * ragdoll, 0x18)
    for index, body in enumerate(bodies):
        motion = len(bodies) - 1 - index
        out.put(first + 0x60 * index + 0x0C, "I4xI", 0x7FFFFFFF if body.mass is None else motion,
                body.value)
        out.put(motions + 0x70 * motion, "H2xf", 0 if body.mass else 0xFFFF,
                1 / body.mass if body.mass else 0)
        if body.shape is not None:
            out.point(first + 0x60 * index, out.shape(body.shape))
        if ragdoll and index > 0:
            out.put(joints + 0x18 * (index - 1) + 8, "II", index, index - 1)
    return sized(out.finish())


def scene_object(name: int, extra: list[int], collision: int = -1, z: float = 0) -> bytes:
    return (struct.pack("<I", name) + links(extra)
            + struct.pack("<iI13fi", -1, 14, 0, 0, z, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, collision))


def visible_triangle(skin: int = -1, full_precision: bool = False) -> bytes:
    """It reaches 8 game units along X and 4 along Y."""
    layout, words = ("<3f4x", 4) if full_precision else ("<3e2x", 2)
    vertices = b"".join(struct.pack(layout, *at) for at in [(0, 0, 0), (8, 0, 0), (0, 4, 0)])
    return (scene_object(0, []) + struct.pack(
        "<16x3iQIHI", skin, -1, -1, words | 1 << 44 | full_precision << 54, 1, 3, len(vertices) + 6)
        + vertices + struct.pack("<3H", 0, 1, 2))


def skinned_mesh() -> bytes:
    """The triangle is bound to a bone at height 100, which has the skin's origin 30 below it."""
    bone = struct.pack("<16x13f", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, -30, 1)
    return assemble([(b"NiNode", scene_object(0, []) + links([1, 2])),
                     (b"NiNode", scene_object(1, [], z=100) + links([])),
                     (b"BSTriShape", visible_triangle(skin=3, full_precision=True)),
                     (b"BSSkin::Instance", struct.pack("<2I", 0, 4) + links([1]) + bytes(4)),
                     (b"BSSkin::BoneData", struct.pack("<I", 1) + bone)], ["Root", "HEAD"])


def assemble(blocks: list[tuple[bytes, bytes]], strings: list[str], version: int = 130) -> bytes:
    """The first block is the root."""
    types = list(dict.fromkeys(kind for kind, _ in blocks))
    return (b"Gamebryo File Format, Version 20.2.0.7\n"
            + struct.pack("<IB3I", 0x14020007, 1, 12, len(blocks), version)
            + b"\1\0" + (b"\1\0" if version == 130 else bytes(4)) + b"\1\0" * 2
            + struct.pack("<H", len(types)) + b"".join(map(sized, types))
            + b"".join(struct.pack("<H", types.index(kind)) for kind, _ in blocks)
            + b"".join(struct.pack("<I", len(data)) for _, data in blocks)
            + struct.pack("<II", len(strings), 64) + b"".join(sized(s.encode()) for s in strings)
            + bytes(4) + b"".join(data for _, data in blocks) + links([0]))


def mesh(bodies: list[Body], ragdoll: bool = False, visible: bool = False,
         version: int = 130) -> bytes:
    """Block 2 is the system. Then each body that has a node takes two: that and its object.

    In a ragdoll each node is the child of the one before.
    """
    strings = ["Root", "BSX"]
    blocks = [(b"BSXFlags", struct.pack("<II", 1, 0x42)),
              (b"bhkRagdollSystem" if ragdoll else b"bhkPhysicsSystem", system(bodies, ragdoll))]
    children = []
    for index, body in enumerate(bodies):
        if body.node is None:
            continue
        node = len(blocks) + 1
        below = [node + 2] if ragdoll and body is not bodies[-1] else []
        blocks += [(b"NiNode", scene_object(len(strings), [], node + 1) + links(below)),
                   (b"bhkNPCollisionObject", struct.pack("<IHII", node, 0x80, 2, index))]
        strings.append(body.node)
        children += [node] * (not ragdoll or index == 0)
    if visible:
        blocks.append((b"BSTriShape", visible_triangle()))
        children.append(len(blocks))
    return assemble([(b"NiNode", scene_object(0, [1]) + links(children)), *blocks], strings,
                    version)
