"""Usage: seeds.py WRITE-SEEDS FOLDER. Writes a folder of sound files for each parser.

What is in a folder within one of those is for the fuzzer only, and is not swept.
"""

import json
import shutil
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import bsa
import esp
import fo4


def plugins() -> dict[str, bytes]:
    fields = esp.text(b"EDID", "Packed") + esp.part()
    long_field = esp.subrecord(b"XXXX", struct.pack("<I", 3)) + esp.subrecord(b"MODT", b"") + b"abc"
    return {
        "forms.esp": esp.plugin(["FalloutNV.esm"], esp.form(b"DEBR", 0x1000800, "Bits"),
                                esp.form(b"EXPL", 0x801, "Bang", esp.DELETED),
                                esp.bptd(esp.part(explode_debris=0x1000800))),
        "localized.esp": esp.plugin(["Skyrim.esm"], esp.bptd(esp.part(struct.pack("<I", 1))),
                                    flags=esp.LOCALIZED),
        "compressed.esp": esp.plugin(["Fallout3.esm"], esp.record(
            b"BPTD", 0x1D, struct.pack("<I", len(fields)) + zlib.compress(fields),
            esp.COMPRESSED)),
        "creatures.esp": esp.plugin(
            ["FalloutNV.esm"], esp.bptd(esp.part()), esp.leveled(0x1000802, 0x1000800, 0x1000802),
            esp.creature(0x1000800, "A", None, "a.nif", ["b.nif"], flags=esp.COMPRESSED),
            esp.creature(0x1000801, "B", 0x1D, template=0x1000802)),
        "race.esp": esp.plugin(["Skyrim.esm"], esp.bptd(esp.part()),
                               esp.race(0x1000800, "A", 0x1C, "a.nif", "b.nif")),
        "fallout4.esp": fo4.plugin(
            [], esp.bptd(fo4.part(actor_value_form=0x36C, blood_material=0x1000801),
                         fo4.part(None, part_type=18)),
            esp.form(b"MATT", 0x1000801, "Blood"), flags=esp.LIGHT),
        "long-field.esp": esp.plugin([], esp.record(b"BPTD", 0x1D, long_field + fields)),
    }


def archives() -> dict[str, bytes]:
    members = {"meshes/a.nif": b"Gamebryo File Format" * 3, "meshes/\xe9.nif": b"",
               "strings/a.strings": esp.strings({1: b"Head"})}
    return {f"{version}-{packed}.bsa":
            bsa.build(members, version, packed, packed, ("meshes/a.nif",))
            for version in (103, 104, 105) for packed in (False, True)}


def packfiles() -> dict[str, bytes]:
    plate = fo4.Triangles([1, 31])
    ball = fo4.Sphere(0.5, (1, 0, 0))
    limbs = [fo4.Body(name, fo4.Capsule((0, 0, 0), (0, 0, 1), 0.1), 0x208, mass=3)
             for name in ("COM", "SPINE1", "HEAD")]
    return {"compound.nif": fo4.mesh([fo4.Body("Wall", fo4.Compound([plate, ball, plate]), 1)]),
            "hull.nif": fo4.mesh([fo4.Body("Can", fo4.Box(1), 4, mass=2)], visible=True),
            "ragdoll.nif": fo4.mesh(limbs, ragdoll=True, version=139),
            "skinned.nif": fo4.skinned_mesh()}


def general_archives() -> dict[str, bytes]:
    members = {"Meshes\\a.nif": b"Gamebryo File Format" * 3, "meshes/\xe9.nif": b""}
    return {"packed.ba2": fo4.archive(members), "plain.ba2": fo4.archive(members, 8, False)}


def listings(folder: Path) -> dict[str, bytes]:
    """Short edits of the samples, as other tools write them."""
    def edit(name: str, key: str, first: dict[str, object]) -> dict[str, object]:
        whole = json.loads((folder / f"{name}.json").read_bytes())
        return {"path": name, key: [first] + [{}] * (len(whole[key]) - 1)}

    mesh = edit("sample-scene.nif", "filters", {"layer": 2, "group": 7})
    plugin = edit("sample-parts.esp", "records", {"editor_id": "Caf\xe9"})
    record = json.loads((folder / "sample-parts.esp.json").read_bytes())["records"][0]
    parts = [{**record["parts"][0], "damage_multiplier": 0.5}] + [{}] * (len(record["parts"]) - 1)
    return {"part.json": json.dumps(edit("sample-parts.esp", "records", {"parts": parts})).encode(),
            "mesh.json": b"\xef\xbb\xbf" + json.dumps(mesh, indent=1).encode(),
            "utf-16.json": json.dumps(mesh).encode("utf-16"),
            "several.json": json.dumps([{"path": "\U0001F480", "x": [-1e-9, None, True]},
                                        plugin]).encode()}


def sheets(folder: Path) -> dict[str, bytes]:
    record = json.loads((folder / "sample-parts.esp.json").read_bytes())["records"][0]
    form_id, name, kind = record["form_id"], record["editor_id"], record["parts"][0]["part_type"]
    return {"plain.csv": ("form_id,part_type,name,damage_multiplier,sever_debris\r\n"
                          f"0x{form_id},{kind},\"'=a,\"\"b\",1.25,0x00000800\r\n").encode(),
            "german.csv": ("Titel\n\neditor_id;part_type;severable;to_hit_chance;limb_scale;#\n"
                           f"{name};{kind};WAHR;30 %;0,5;x\n").encode("utf-16")}


def main(writer: str, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    for parser in ("nif/blank", "plugin", "bsa", "strings", "json/whole", "csv", "packfile", "ba2"):
        (folder / parser).mkdir(parents=True)
    subprocess.run([Path(writer).resolve(), folder], check=True)
    tables = {"names.strings": esp.strings({1: b"Head", 2: b"T\xeate", 5: "Рука".encode(), 7: b""})}
    for parser, files in (("plugin", plugins()), ("bsa", archives()), ("strings", tables),
                          ("packfile", packfiles()), ("ba2", general_archives()),
                          ("json", listings(folder / "json/whole")),
                          ("csv", sheets(folder / "json/whole"))):
        for name, data in files.items():
            (folder / parser / name).write_bytes(data)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
