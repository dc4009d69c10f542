"""Writes game setups for tests."""

import os
from pathlib import Path
from typing import Mapping

import esp

Files = Mapping[str, bytes]
MAIN = {"oblivion": "Oblivion.esm", "fallout3": "Fallout3.esm", "falloutnv": "FalloutNV.esm",
        "skyrim": "Skyrim.esm", "skyrimse": "Skyrim.esm", "fallout4": "Fallout4.esm"}
NAMES = {"oblivion": "Oblivion", "fallout3": "Fallout 3", "falloutnv": "New Vegas",
         "skyrim": "Skyrim", "skyrimse": "Skyrim Special Edition", "fallout4": "Fallout 4"}
# The version in HEDR, and the form version.
VERSIONS = {"fallout3": (0.94, 15), "skyrim": (0.94, 43), "skyrimse": (1.7, 44),
            "fallout4": (1.0, 131)}


def plugin(game: str, masters: list[str], *records: bytes, flags: int = 0) -> bytes:
    """Oblivion's record headers are four bytes shorter, so its plugins here have no records."""
    version, form_version = VERSIONS.get(game, (1.34, 15))
    data = esp.plugin(masters, *records, flags=flags, version=version, form_version=form_version)
    return data[:20] + data[24:] if game == "oblivion" else data


def write(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def instance(folder: Path, game: str, data: Files, mods: Mapping[str, Files]) -> Path:
    """An instance of Mod Organizer. Later mods win, and all plugins load in the order given."""
    plugins = [name for files in (data, *mods.values()) for name in files
               if name.endswith((".esm", ".esp", ".esl"))]
    star = "*" if game in ("skyrimse", "fallout4") else ""
    write(folder / "Game/Data", {MAIN[game]: plugin(game, [], flags=esp.MASTER), **data})
    for name, files in mods.items():
        write(folder / "mods" / name, files)
    write(folder, {name: text.encode() for name, text in {
        "ModOrganizer.ini": f"[General]\r\ngameName={NAMES[game]}\r\ngamePath=Game\r\n",
        "profiles/Default/modlist.txt": "".join(f"+{name}\r\n" for name in reversed(list(mods))),
        "profiles/Default/plugins.txt": "".join(f"{star}{name}\r\n" for name in plugins),
        "profiles/Default/loadorder.txt": "".join(f"{name}\r\n" for name in plugins)}.items()})
    return folder


def snapshot(folder: Path) -> dict[str, tuple[bytes, int]]:
    """The bytes and the time of every file."""
    return {os.path.relpath(path, folder): (path.read_bytes(), path.stat().st_mtime_ns)
            for path in folder.rglob("*") if path.is_file()}
