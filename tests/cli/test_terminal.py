"""What the command line does on a terminal, and leaves out elsewhere."""

import contextlib
import os
import re
import subprocess
import time

import harness

RED_SWATCH = "\033[48;2;255;0;0m"


def drain(terminal: int) -> str:
    """All that was written, once the other end is closed."""
    shown = b""
    with contextlib.suppress(OSError):
        while piece := os.read(terminal, 65536):
            shown += piece
    os.close(terminal)
    return shown.decode()


class Terminal(harness.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.scene, self.skeleton, _ = self.samples()

    def list_on_terminal(self, no_color: str) -> str:
        ours, theirs = os.openpty()
        with subprocess.Popen([harness.CLI, "list", self.scene], stdout=theirs,
                              env=dict(self.environment, NO_COLOR=no_color)):
            os.close(theirs)
            return drain(ours)

    def test_swatches_are_for_a_terminal_that_wants_them(self) -> None:
        coloured = self.list_on_terminal("")
        self.assertIn(RED_SWATCH, coloured)
        self.assertNotIn("\033", self.list_on_terminal("1"))
        self.assertNotIn("\033", self.cli("list", "sample-scene.nif").stdout)
        heading, *rows = re.sub(r"\033\[.*?m", "", coloured).splitlines()[1:]
        self.assertEqual({row.index("0x") for row in rows}, {heading.index("Value")})

    def list_slowly(self, errors: int) -> None:
        """Holds the work up for longer than it waits before it shows progress."""
        with subprocess.Popen([harness.CLI, "list", "--json", *[self.skeleton] * 200],
                              stdout=subprocess.PIPE, stderr=errors, env=self.environment) as child:
            os.close(errors)
            assert child.stdout is not None
            child.stdout.readline()
            time.sleep(0.6)
            self.assertEqual(len(child.stdout.readlines()), 199)

    def test_long_work_shows_progress_and_clears_it(self) -> None:
        ours, theirs = os.openpty()
        self.list_slowly(theirs)
        self.assertRegex(drain(ours), r"\r\d+ of 200 files\r +\r$")

    def test_there_is_no_progress_in_a_pipe(self) -> None:
        ours, theirs = os.pipe()
        self.list_slowly(theirs)
        self.assertEqual(drain(ours), "")

    def test_version(self) -> None:
        self.assertRegex(self.cli("--version").stdout, r"^hitbox-cli \d+\.\d+\.\d+\n$")


if __name__ == "__main__":
    harness.main()
