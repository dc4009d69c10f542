"""Listing and checking 8,000 meshes against reading them, and editing 2,000 against a copy."""

import itertools
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import timing
from harness import BUILD, CLI, CORPUS

FILES = 8000
EDITED = 2000
IN_A_FOLDER = 50
ROUNDS = 15


def spread(meshes: list[Path], count: int) -> list[Path]:
    paths = [Path(f"all/{i * 10 // count}/{i // IN_A_FOLDER}/{i}.nif") for i in range(count)]
    for path, mesh in zip(paths, itertools.cycle(meshes)):
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(mesh, path)
    os.sync()
    return paths


def evict(paths: list[Path]) -> None:
    for path in paths:
        with path.open("rb") as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def read(meshes: list[Path]) -> None:
    paths = spread(meshes, FILES)
    listed = subprocess.run([CLI, "list", "--json", "all"], capture_output=True, check=True)
    assert listed.stdout.count(b'"filters"') == FILES
    cat, listing, check, tenth = timing.race(
        ROUNDS, ["cat", *paths], [CLI, "list", "--json", "all"], [CLI, "check", "all"],
        [CLI, "list", "--json", "all/0"])
    timing.report("list --json on 8,000 meshes, against cat", listing, cat, 0.5)
    timing.report("check on them, against cat", check, cat, 0.3, megabytes=150)
    timing.report("list --json on 8,000 meshes, against 800", listing, tenth, 11)
    cat, check = timing.race(3, ["cat", *paths], [CLI, "check", "all"],
                             prepare=lambda index: evict(paths))
    timing.report("check on them with their pages evicted, against cat", check, cat, 0.5)


def check_fallout4(meshes: list[Path]) -> None:
    paths = spread(meshes, FILES)
    cat, check = timing.race(ROUNDS, ["cat", *paths], [CLI, "check", "all"])
    timing.report("check on 8,000 meshes of Fallout 4, against cat", check, cat, 0.3, megabytes=150)


def write(meshes: list[Path]) -> None:
    """Each round edits a fresh copy that has no kept versions yet, which is the slower case."""
    def prepare(index: int) -> None:
        if index == 0:
            os.chdir(tempfile.mkdtemp(dir=top))
            os.environ["XDG_STATE_HOME"] = os.path.abspath("profile")
        os.sync()

    top = os.getcwd()
    paths = [Path("each", *path.parts[1:]) for path in spread(meshes, EDITED)]
    each, floor, copy, batch = timing.race(
        5, ["sh", "-c", "cp -r ../all each && sync each/*/* each/*/*/*"],
        [BUILD / "tests/bench/batch-floor", *paths], ["sh", "-c", "cp -r ../all copy && sync"],
        [CLI, "edit", "copy", "--set", "group=12345", "--in-place"], prepare=prepare)
    timing.report("an in-place batch over 2,000 meshes, against a synced copy", batch, copy, 2)
    print(f"against a copy that syncs file by file: {batch.seconds / each.seconds:.2f} times\n"
          f"the floor, its bare file calls: {floor.seconds / copy.seconds:.2f} times")


def main() -> None:
    meshes = sorted(path for path in (CORPUS / "meshes").rglob("*") if path.is_file())
    if not meshes:
        sys.exit(timing.SKIPPED)
    for job, files in ((read, meshes), (check_fallout4, sorted(CORPUS.glob("fallout4/*.nif"))),
                       (write, meshes)):
        with timing.scratch():
            job(files)
    timing.finish()


if __name__ == "__main__":
    main()
