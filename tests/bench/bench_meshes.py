"""Listing and checking 8,000 meshes, against reading them with cat."""

import itertools
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import timing
from harness import CLI, CORPUS

FILES = 8000
IN_A_FOLDER = 50
ROUNDS = 15


def main() -> None:
    meshes = sorted(path for path in (CORPUS / "meshes").rglob("*") if path.is_file())
    if not meshes:
        sys.exit(timing.SKIPPED)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        paths = [Path(f"all/{i * 10 // FILES}/{i // IN_A_FOLDER}/{i}.nif") for i in range(FILES)]
        for path, mesh in zip(paths, itertools.cycle(meshes)):
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(mesh, path)
        os.sync()
        listed = subprocess.run([CLI, "list", "--json", "all"], capture_output=True, check=True)
        assert listed.stdout.count(b'"filters"') == FILES
        cat, listing, check, tenth = timing.race(
            ROUNDS, ["cat", *map(str, paths)], [CLI, "list", "--json", "all"],
            [CLI, "check", "all"], [CLI, "list", "--json", "all/0"])
    timing.report("list --json on 8,000 meshes, against cat", listing, cat, 1.5)
    timing.report("check on them, against cat", check, cat, 2, megabytes=150)
    timing.report("list --json on 8,000 meshes, against 800", listing, tenth, 11)
    timing.finish()


if __name__ == "__main__":
    main()
