"""Changing every part of 1,000 records by importing a listing, against doing so with --set."""

import subprocess
from pathlib import Path

import esp
import timing
from harness import CLI, Argument


def main() -> None:
    with timing.scratch():
        Path("Mod.esp").write_bytes(esp.many(1000, 6))
        edit: list[Argument] = [CLI, "edit", "Mod.esp", "--set", "damage_multiplier=3",
                                "-o", "edited.esp"]
        timing.run(edit)
        Path("edits.json").write_bytes(
            subprocess.check_output([CLI, "list", "--json", "edited.esp"]))
        applied, edited = timing.race(
            15, [CLI, "apply", "Mod.esp", "edits.json", "-o", "applied.esp"], edit)
        assert Path("applied.esp").read_bytes() == Path("edited.esp").read_bytes()
    timing.report("apply on 1,000 records, against edit", applied, edited, 2)
    print(f"its memory: {applied.megabytes / edited.megabytes:.2f} times")
    timing.finish()


if __name__ == "__main__":
    main()
