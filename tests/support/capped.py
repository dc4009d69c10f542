"""Cases in which hitbox-cli gets little memory and processor time."""

import functools
import resource
import subprocess
from typing import Optional

import harness

MIB = 1 << 20


@functools.cache
def is_sanitized() -> bool:
    return b"__asan_init" in harness.CLI.read_bytes()


def set_caps() -> None:
    """ASan reserves terabytes of addresses, and is several times slower."""
    seconds = 120 if is_sanitized() else 20
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if not is_sanitized():
        resource.setrlimit(resource.RLIMIT_AS, (1024 * MIB, 1024 * MIB))


class TestCase(harness.TestCase):
    def cli(self, *arguments: harness.Argument,
            status: Optional[int] = 0) -> "subprocess.CompletedProcess[str]":
        result = subprocess.run([harness.CLI, *arguments], cwd=self.folder, capture_output=True,
                                env=self.environment, encoding="utf-8",
                                check=False, preexec_fn=set_caps, timeout=200)
        self.assertIn(result.returncode, (0, 1, 2) if status is None else (status,),
                      result.stderr[:1000])
        return result

    def assert_refused(self, reason: str, *arguments: harness.Argument) -> None:
        [line] = self.cli(*arguments, status=2).stderr.splitlines()
        self.assertIn(reason, line)
