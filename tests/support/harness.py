"""What the Python tests share: paths, scratch folders, the command line, and TAP output."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any, Iterator, Optional, Union

BUILD = Path(os.environ["HBX_BUILD"])
CORPUS = Path(os.environ["HBX_CORPUS"]).resolve()
CLI = BUILD / "src/cli/hitbox-cli"
EDITOR = BUILD / "src/view/hitbox"

Argument = Union[str, Path]


def parse_lines(output: str) -> list[Any]:
    return [json.loads(line) for line in output.split("\n") if line]


class TestCase(unittest.TestCase):
    """A case with its own empty folder, `self.folder`, where commands run."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        profile = tempfile.TemporaryDirectory()
        self.addCleanup(profile.cleanup)
        self.environment = dict(os.environ, HOME=profile.name)
        for kind in ("CONFIG", "DATA", "CACHE", "STATE"):
            self.environment[f"XDG_{kind}_HOME"] = f"{profile.name}/{kind.lower()}"

    def corpus(self, relative: str = "") -> Path:
        """A path in the corpus. Without one the case is skipped, unless it is required."""
        if not CORPUS.is_dir():
            self.assertNotIn("HBX_REQUIRE_CORPUS", os.environ, "the corpus is required")
            self.skipTest("no corpus")
        return CORPUS / relative

    def cli(self, *arguments: Argument,
            status: Optional[int] = 0) -> "subprocess.CompletedProcess[str]":
        """Runs hitbox-cli and asserts its exit status, unless that is given as None."""
        result = subprocess.run([CLI, *arguments], cwd=self.folder, env=self.environment,
                                capture_output=True, encoding="utf-8", check=False)
        if status is not None:
            self.assertEqual(result.returncode, status, result.stderr)
        return result

    def cli_json(self, *arguments: Argument, status: int = 0) -> list[Any]:
        return parse_lines(self.cli(*arguments, "--json", status=status).stdout)

    def write(self, relative: str, data: bytes, size: int = 0) -> Path:
        """Writes a file and its folders, and pads it to `size` with a hole."""
        path = self.folder / relative
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        os.truncate(path, max(size, len(data)))
        return path

    def samples(self) -> tuple[Path, Path, Path]:
        """Writes the built-in scene, skeleton and plugin into the folder."""
        paths = self.cli("samples", self.folder).stdout.splitlines()
        return Path(paths[0]), Path(paths[1]), Path(paths[2])


def cases(suite: Union[unittest.TestSuite, unittest.TestCase]) -> Iterator[unittest.TestCase]:
    if isinstance(suite, unittest.TestCase):
        yield suite
    else:
        for child in suite:
            yield from cases(child)


def main() -> None:
    """Runs the main module's cases, or those whose names hold an argument, and prints TAP."""
    suite = unittest.defaultTestLoader.loadTestsFromModule(sys.modules["__main__"])
    chosen = [case for case in cases(suite) if all(word in case.id() for word in sys.argv[1:])]
    print(f"1..{len(chosen)}")
    for number, case in enumerate(chosen, 1):
        result = unittest.TestResult()
        case.run(result)
        for failed, trace in result.errors + result.failures:
            print(f"{failed}\n{trace}", file=sys.stderr)
        verdict = "ok" if result.wasSuccessful() else "not ok"
        skip = f" # SKIP {result.skipped[0][1]}" if result.skipped else ""
        print(f"{verdict} {number} {case.id().removeprefix('__main__.')}{skip}", flush=True)
