"""What the tests of the Windows zip share. build-aux/windows/test sets the variables read here."""

import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import Iterator, Optional

import harness
from harness import Argument

UNZIPPED = Path(os.environ["HBX_UNZIPPED"])
PREFIX = Path(os.environ["WINEPREFIX"])
DRIVE_C = PREFIX / "drive_c"
SHARE_NOTHING, SHARE_READ, SHARE_ALL = 0, 1, 7


def windows_path(path: Path) -> str:
    on_c = path.is_relative_to(DRIVE_C)
    whole = f"C:/{path.relative_to(DRIVE_C)}" if on_c else f"Z:{path}"
    return whole.replace("/", "\\")


class TestCase(harness.TestCase):
    """Its folder is on drive C, named in more scripts than any one code page holds."""

    def setUp(self) -> None:
        super().setUp()
        scratch = tempfile.TemporaryDirectory(prefix="Мой mod é 骨 ", dir=DRIVE_C)
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.linux_environment = self.environment
        self.environment = {key: value for key, value in os.environ.items()
                            if not key.startswith(("XDG_", "GDK_", "GSK_", "GSETTINGS_", "G_"))}
        self.prepare()
        # Wine would otherwise start and stop its services for each command.
        idler = subprocess.Popen(["wine", "cmd"], env=self.environment, stdin=subprocess.PIPE,
                                 stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(idler.communicate, b"exit\n")

    def prepare(self) -> None:
        """Runs before Wine starts."""

    def wine(self, *arguments: Argument,
             status: Optional[int] = 0) -> "subprocess.CompletedProcess[str]":
        """The output is as it was written, with any carriage returns."""
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as errors:
            # Not pipes, which Wine's services would inherit and hold open.
            code = subprocess.call(["wine", *arguments], cwd=self.folder, env=self.environment,
                                   stdin=subprocess.DEVNULL, stdout=out, stderr=errors)
            printed, complained = (os.pread(file.fileno(), 1 << 28, 0).decode(errors="replace")
                                   for file in (out, errors))
        if status is not None:
            self.assertEqual(code, status, complained)
        return subprocess.CompletedProcess(arguments, code, printed, complained)

    def cli(self, *arguments: Argument,
            status: Optional[int] = 0) -> "subprocess.CompletedProcess[str]":
        return self.wine(UNZIPPED / "hitbox-cli.exe", status=status,
                         *(windows_path(a) if isinstance(a, Path) else a for a in arguments))

    def linux_cli(self, *arguments: Argument) -> "subprocess.CompletedProcess[str]":
        return subprocess.run([os.environ["HBX_LINUX_CLI"], *arguments], cwd=self.folder,
                              env=self.linux_environment, capture_output=True, encoding="utf-8",
                              check=False)

    def samples(self) -> tuple[Path, Path, Path]:
        paths = [self.folder / line for line in self.linux_cli("samples", ".").stdout.splitlines()]
        return paths[0], paths[1], paths[2]

    @contextmanager
    def held(self, path: Path, share: int) -> Iterator[None]:
        """Another program has the file open meanwhile."""
        with subprocess.Popen(
                ["wine", harness.BUILD / "tests/windows/hold.exe", windows_path(path), str(share)],
                env=dict(self.environment, WINEPATH=windows_path(UNZIPPED)),
                stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as holder:
            assert holder.stdout
            self.assertEqual(holder.stdout.readline(), b"held\n")
            yield
