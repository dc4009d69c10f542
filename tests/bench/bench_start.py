"""From the start to the first frame with a mesh open, against a window with an empty GL area."""

import subprocess
import sys
import tempfile

import timing
from harness import BUILD, CLI


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        scene = subprocess.run([CLI, "samples", scratch], capture_output=True, text=True,
                               check=True).stdout.splitlines()[0]
        page, drawn, empty, plain = timing.race(
            15, [sys.argv[1], "page", BUILD, scene], [sys.argv[1], "drawn", BUILD, scene],
            [sys.argv[2]], [sys.argv[2], "controls"])
    timing.report("start to the first frame with a mesh open, against an empty GL area", page,
                  empty, 1.3)
    print(f"start to its shapes in the 3D view: {drawn.seconds / empty.seconds:.2f} times")
    print(f"for scale, 36 plain controls and no GL: {plain.seconds / empty.seconds:.2f} times")
    timing.finish()


if __name__ == "__main__":
    main()
