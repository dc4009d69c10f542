"""Writes the pages under docs as HTML, for Help: make_manual.py FOLDER DEPFILE.

Beside each page is a list of all of them, in the order in which the README names them.
"""

import html
import os
import re
import shutil
import sys
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} – Hitbox</title>
<link rel="stylesheet" href="{top}/manual.css">
<nav>
{contents}</nav>
<main>
{body}</main>
</html>
"""


def render(text: str) -> str:
    """Headings get the anchors that GitHub gives them, so that one link serves both."""
    def add_anchor(heading: re.Match[str]) -> str:
        words = html.unescape(re.sub(r"<.*?>", "", heading[2]))
        anchor = re.sub(r"[^\w -]", "", words).lower().replace(" ", "-")
        return f'<h{heading[1]} id="{anchor}">{heading[2]}'

    body = MarkdownIt().enable("table").render(text)
    body = re.sub(r'(href="[^":#]+)\.md\b', r"\1.html", body)
    return re.sub(r"<h(\d)>(.*)(?=</h\d>)", add_anchor, body)


def main(folder: Path, depfile: Path) -> None:
    readme = ROOT / "README.md"
    names = re.findall(r"\| \[(.*?)\]\(docs/(.*?)\.md\) \|", readme.read_text("utf-8"))
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(DOCS / "images", folder / "images")
    shutil.copy(DOCS / "manual.css", folder)
    for title, name in names:
        target = folder / f"{name}.html"
        top = os.path.relpath(folder, target.parent)
        contents = "".join(
            f'<a href="{top}/{other}.html"{" aria-current=page" * (other == name)}>{text}</a>\n'
            for text, other in names)
        target.parent.mkdir(exist_ok=True)
        target.write_text(PAGE.format(title=title, top=top, contents=contents, body=render(
            (DOCS / f"{name}.md").read_text("utf-8"))), "utf-8")
    inputs = [readme, DOCS / "manual.css", *(DOCS / f"{name}.md" for _, name in names),
              *(DOCS / "images").iterdir()]
    depfile.write_text(f"{folder}: " + " ".join(os.path.relpath(path).replace(" ", r"\ ")
                                                for path in inputs) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
