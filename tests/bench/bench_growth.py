"""Ten times the records, parts, creatures, bodies, files, plugins, masters or mods."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Callable

import bsa
import esp
import fo4
import nif
import setups
import timing
from harness import CLI

LIMIT = 12
ROUNDS = 5
DOUBLE = "--set damage_multiplier+=1"

# Each maker fills the current folder for a size, and returns its commands.
Maker = Callable[[int], list[str]]


def write(name: str, data: bytes) -> None:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(data)


def write_edits(name: str) -> None:
    """A listing in which every part and every editor ID differs from the plugin's."""
    listing = json.loads(subprocess.check_output([CLI, "list", "--json", name]))
    listing["records"] = [
        {"editor_id": f"Other{n}",
         "parts": [{"health_percent": 7, "name": "Limb"} for _ in record["parts"]]}
        for n, record in enumerate(listing["records"])]
    Path("edits.json").write_text(json.dumps(listing))


def one_plugin(data: bytes) -> list[str]:
    write("Mod.esp", data)
    write_edits("Mod.esp")
    subprocess.check_output([CLI, "override", "Mod.esp", *DOUBLE.split(), "-o", "Full.esp"])
    return ["list Mod.esp", "list Mod.esp --json", "check Mod.esp",
            f"edit Mod.esp {DOUBLE} --dry-run", f"edit Mod.esp {DOUBLE} -o out.esp",
            "edit Mod.esp --set gore_bone=Bip01 --set limb_model=a.nif -o out.esp",
            "apply Mod.esp edits.json -o out.esp", f"override Mod.esp {DOUBLE} -o out.esp",
            "override Mod.esp -o Patch.esp"]


def records(count: int) -> list[str]:
    commands = one_plugin(esp.many(count, 3))
    sheet = subprocess.check_output([CLI, "list", "--csv", "Mod.esp"])
    write("edits.csv", sheet.replace(b",Head,1,", b",Head,2,"))
    return commands + ["list Mod.esp --csv", "apply Mod.esp edits.csv -o out.esp"]


def creatures(count: int) -> list[str]:
    """Half of them have a list of all the others as their template."""
    first = 0x01100000
    write("meshes/actors/skeleton.nif", mesh(20))
    made = b"".join(esp.creature(first + n, f"C{n}", 0x01000800 + n % 3, "actors\\skeleton.nif",
                                 [f"{n}.nif"], n % 2 * (first - 1)) for n in range(count))
    write("Mod.esp", esp.many(3, 3) + esp.group(b"CREA", made)
          + esp.group(b"LVLC", esp.leveled(first - 1, *range(first, first + count, 2))))
    return ["zones Mod.esp --json", "check Mod.esp"]


def parts(count: int) -> list[str]:
    return one_plugin(esp.many(1, count))


def mesh(count: int) -> bytes:
    made = nif.Mesh()
    made.node(b"Root", [made.body(made.box(), b"Body %d" % n) for n in range(count)])
    return made.build()


def bodies(count: int) -> list[str]:
    write("a.nif", mesh(count))
    listing = json.loads(subprocess.check_output([CLI, "list", "--json", "a.nif"]))
    listing["filters"] = [{"group": 5} for _ in listing["filters"]]
    Path("edits.json").write_text(json.dumps(listing))
    return ["list a.nif", "list a.nif --json", "check a.nif", "shapes a.nif -o out.obj",
            "edit a.nif --set group=3 --dry-run", "edit a.nif --set group=3 -o out.nif",
            "edit a.nif --preset clutter --set mass=2 -o out.nif",
            "apply a.nif edits.json -o out.nif", "generate a.nif --game falloutnv -o out.esp"]


def packfile_bodies(count: int) -> list[str]:
    shapes = [fo4.Compound([fo4.Triangles([1, 1]), fo4.Box(1)]) for _ in range(count)]
    write("a.nif", fo4.mesh([fo4.Body(f"Body {n}", shape, 1) for n, shape in enumerate(shapes)]))
    return ["list a.nif --json", "check a.nif", "shapes a.nif -o out.obj",
            "edit a.nif --set layer=3 -o out.nif"]


def files(count: int) -> list[str]:
    data = mesh(3)
    for n in range(count):
        write(f"m/{n}.nif", data)
    write("m.bsa", bsa.build({f"meshes/{n}.nif": data for n in range(count)}))
    write("m.ba2", fo4.archive({f"meshes/{n}.nif": data for n in range(count)}))
    return ["list m --json", "check m", "check m.bsa", "check m.ba2",
            "edit m --set group=3 --dry-run",
            "edit m --set group=3 -o out", "edit m.bsa --set group=3 -o out",
            "edit m --set group=3 --in-place", "undo"]


def write_masters(names: list[str]) -> None:
    for index, name in enumerate(names):
        forms = [esp.form(b"DEBR", min(index, 1) << 24 | 0x800 + n, f"Bits{index}x{n}")
                 for n in range(50)]
        write(f"data/{name}", esp.plugin(names[:min(index, 1)], flags=esp.MASTER)
              + esp.group(b"DEBR", b"".join(forms)))


def plugins(count: int) -> list[str]:
    names = ["FalloutNV.esm", "A.esm", "B.esm"]
    write_masters(names)
    for n in range(count):
        write(f"data/Mod{n}.esp", esp.many(10, 3, names, sever_debris=0x01000800))
        write(f"data/Mod{n}.bsa", bsa.build({f"meshes/{n}.nif": b""}))
    return ["list data --json", "check data", f"override data {DOUBLE} -o out.esp",
            "edit data --set explode_debris=Bits0x3 --in-place", "undo"]


def masters(count: int) -> list[str]:
    names = ["FalloutNV.esm"] + [f"M{n}.esm" for n in range(1, count)]
    write_masters(names)
    for n in range(20):
        write(f"data/Mod{n}.esp", esp.many(10, 3, names, sever_debris=0x01000800))
    return ["list data --json", "check data", f"override data {DOUBLE} -o out.esp",
            "edit data --set explode_debris=Bits0x3 --dry-run"]


def mods(count: int) -> list[str]:
    """Each overrides the same ten records, and has a mesh of its own and one that all share."""
    data = mesh(3)
    setups.instance(Path("mo"), "falloutnv", {"FalloutNV.esm": esp.many(10, 3, [])}, {
        f"Mod{n}": {"meshes/all.nif": data, f"meshes/{n}.nif": data, f"Mod{n}.bsa": bsa.build({}),
                    f"Mod{n}.esp": esp.plugin(["FalloutNV.esm"], *(
                        esp.bptd(esp.part(health_percent=n), form_id=0x800 + k)
                        for k in range(10)))}
        for n in range(count)})
    return ["list --setup mo --json", "check --setup mo", "list --setup mo meshes",
            "override --setup mo --merge -o out.esp"]


def tidy(command: str) -> None:
    """Moves the last output aside. After many removals, ext4 is slow to find room for a file."""
    for path in Path().glob("out*"):
        path.rename(Path(tempfile.mkdtemp(dir="."), path))
    if "Patch.esp" in command:
        shutil.copyfile("Full.esp", "Patch.esp")
    os.sync()


def enter(folder: Path) -> None:
    """Each size has a state folder of its own, so that `undo` finds its own batch."""
    folder.mkdir(exist_ok=True)
    os.chdir(folder)
    os.environ["XDG_STATE_HOME"] = f"{folder}-state"


def compare(maker: Maker, count: int, top: Path) -> None:
    """The two sizes take turns, so that a busy spell slows both. The time is the median, since a
    short run is likelier than a long one to be undisturbed."""
    folders = {size: top / f"{size}-{maker.__name__}" for size in (count, 10 * count)}
    for size, folder in folders.items():
        enter(folder)
        commands = maker(size)
    runs = [(folder, command) for command in commands for folder in folders.values()]

    def prepare(index: int) -> None:
        enter(runs[index][0])
        tidy(runs[index][1])

    costs = timing.race(ROUNDS, *([str(CLI), *command.split()] for _, command in runs),
                        prepare=prepare, pick=statistics.median)
    for command, small, large in zip(commands, costs[::2], costs[1::2]):
        timing.report_growth(f"{10 * count} {maker.__name__}, {command}", large, small, LIMIT)


def main() -> None:
    with timing.scratch():
        top = Path.cwd()
        for maker, count in ((records, 1000), (parts, 230), (creatures, 1000), (bodies, 1000),
                             (packfile_bodies, 1000), (files, 500), (plugins, 25), (masters, 23),
                             (mods, 24)):
            if not sys.argv[1:] or maker.__name__ in sys.argv[1:]:
                compare(maker, count, top)
    timing.finish()


if __name__ == "__main__":
    main()
