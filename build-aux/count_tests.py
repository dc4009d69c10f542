"""Prints "N passed, N failed, N skipped" for the TAP cases in meson's testlog.json."""

import json
import re
import sys
from collections import Counter
from pathlib import Path

CASE = re.compile(r"^(not )?ok\b(.*)$", re.MULTILINE)
SKIP = re.compile(r"#\s*SKIP", re.IGNORECASE)


def count_program(output: str, result: str) -> "Counter[str]":
    counts = Counter("failed" if failed else "skipped" if SKIP.search(rest) else "passed"
                     for failed, rest in CASE.findall(output))
    # A crash, a leak or a timeout fails a program without failing any of its cases.
    if result not in ("OK", "SKIP") and not counts["failed"]:
        counts["failed"] = 1
    return counts


def main(log: Path) -> int:
    counts: "Counter[str]" = Counter()
    for line in log.read_bytes().splitlines() if log.exists() else []:
        program = json.loads(line)
        counts += count_program(program["stdout"], program["result"])
    if not counts:
        print("No test ran.")
        counts["failed"] = 1
    print(f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped")
    return 1 if counts["failed"] else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
