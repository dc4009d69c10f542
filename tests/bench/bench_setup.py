"""A setup of 250 plugins with a master of 250 MB, and then with 2,000 mods and 200,000 files."""

import os
import subprocess
import sys
from pathlib import Path

import esp
import nif
import setups
import timing
from bench_master import write_master
from harness import CLI

PLUGINS = 250
MODS = 2000
RECORDS = 60


def record(number: int, changed: int = -1) -> bytes:
    return esp.bptd(*(esp.part(part_type=kind, damage_multiplier=1, health_percent=kind == changed)
                      for kind in range(8)), form_id=0x100 + number,
                    model=f"Actors\\{number}\\Skeleton.nif")


def write_plugins() -> None:
    """Each overrides one record, and holds 100 KB of other records."""
    others = esp.group(b"STAT", esp.record(b"STAT", 0x01000800, bytes(1000)) * 100)
    setups.instance(Path("mo"), "falloutnv", {}, {
        f"Mod{n}": {f"Mod{n}.esp": esp.plugin(["FalloutNV.esm"], record(n % RECORDS, n % 8))
                    + others}
        for n in range(1, PLUGINS)})
    write_master(Path("mo/Game/Data/FalloutNV.esm"), *map(record, range(RECORDS)))


def write_files() -> None:
    """Each mod has 100 files. 25 are meshes, and another mod has five of those too."""
    mesh = nif.Mesh()
    mesh.node(b"Root", [mesh.body(mesh.box(), b"Body")])
    data = mesh.build()
    for n in range(MODS):
        setups.write(Path(f"mo/mods/Mod{n}"), {
            **{f"meshes/set{n if k >= 5 else n // 2}/{k}.nif": data for k in range(25)},
            **{f"textures/set{n}/{k}.dds": b"" for k in range(75)}})
    Path("mo/profiles/Default/modlist.txt").write_text("".join(f"+Mod{n}\n" for n in range(MODS)))


def main() -> None:
    window = Path(sys.argv[1]).resolve()
    with timing.scratch():
        write_plugins()
        os.sync()
        listed, read = timing.race(15, [CLI, "list", "--json", "--setup", "mo"],
                                   ["cat", *Path("mo").rglob("*.es[mp]")])
        timing.report("list on 250 plugins, against cat", listed, read, 1, megabytes=100)
        write_files()
        os.sync()
        timing.missed |= subprocess.run([window, Path("mo").resolve()], check=False).returncode != 0
    timing.finish()


if __name__ == "__main__":
    main()
