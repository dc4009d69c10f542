"""A real German locale, compiled for the test, so that the system need not have one."""

import functools
import shutil
import subprocess
import tempfile
from pathlib import Path

import harness

NAME = "de_DE.UTF-8"


@functools.cache
def compile_locale() -> "tempfile.TemporaryDirectory[str]":
    folder = tempfile.TemporaryDirectory()
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", Path(folder.name, NAME)], check=True)
    return folder


def switch(case: harness.TestCase) -> None:
    """Runs the case's later programs in German, where the decimal mark is a comma."""
    if not shutil.which("localedef") or not Path("/usr/share/i18n/locales/de_DE").exists():
        case.skipTest("no localedef, or no locale sources")
    case.environment.update(LOCPATH=compile_locale().name, LC_ALL=NAME, LANGUAGE="de")
    case.assertEqual(subprocess.check_output(["locale", "decimal_point"], env=case.environment),
                     b",\n")
