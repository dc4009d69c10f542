"""The manual and --help: commands run, links lead somewhere, and tables are current."""

import re
import shutil
import subprocess
from pathlib import Path

import harness

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def anchors(page: Path) -> set[str]:
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-")
            for title in re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)}


class Manual(harness.TestCase):
    def run_on_samples(self, script: str) -> None:
        for sample in self.folder.glob("sample-*"):
            if sample.is_dir():
                shutil.rmtree(sample)
            else:
                sample.unlink()
        if "samples ." not in script:
            self.cli("samples", ".", *["--with-setups"] * ("--setup" in script))
        path = f"{harness.CLI.parent}:{self.environment['PATH']}"
        result = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", script], cwd=self.folder,
                                env=dict(self.environment, PATH=path), capture_output=True,
                                encoding="utf-8", check=False)
        complaints = [line for line in result.stderr.splitlines() if " wins over " not in line]
        self.assertEqual((result.returncode, complaints), (0, []), script)

    def test_the_manuals_commands_run(self) -> None:
        scripts = [script for page in PAGES for script in
                   re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
                   if script.startswith("hitbox-cli")]
        self.assertGreater(len(scripts), 4)
        for script in scripts:
            self.run_on_samples(script)

    def test_each_commands_examples_run(self) -> None:
        (self.folder / "edits.json").write_text(
            self.cli("list", self.samples()[2], "--json").stdout, "utf-8")
        commands = re.findall(r"^  (\w+)  ", self.cli("--help").stdout, re.MULTILINE)
        self.assertGreater(len(commands), 8)
        for command in commands:
            examples = self.cli(command, "--help").stdout.partition("Examples:\n")[2].splitlines()
            self.assertTrue(examples, command)
            for example in examples:
                self.run_on_samples(example)

    def test_links_and_scripts_exist(self) -> None:
        for page in PAGES:
            text = page.read_text("utf-8")
            for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
                target = page.parent / name if name else page
                self.assertTrue(target.exists(), f"{page.name}: {name}")
                if anchor:
                    self.assertIn(anchor, anchors(target), page.name)
            for script in re.findall(r"build-aux/[\w.-]*\w", text):
                self.assertTrue((ROOT / script).exists(), f"{page.name}: {script}")

    def test_the_readme_lists_every_page(self) -> None:
        readme = PAGES[0].read_text("utf-8")
        self.assertEqual([page.name for page in PAGES[1:]
                          if f"({page.relative_to(ROOT)}) |" not in readme], [])

    def test_helps_copy_needs_nothing_outside_its_folder(self) -> None:
        manual = (harness.BUILD / "data/manual").resolve()
        pages = list(manual.rglob("*.html"))
        self.assertEqual(len(pages), len(PAGES) - 1)
        for page in pages:
            for name, anchor in re.findall(r'(?:href|src)="([^"#]*)#?([^"]*)"',
                                           page.read_text("utf-8")):
                target = (page.parent / name).resolve() if name else page
                self.assertTrue(target.is_file() and manual in target.parents, f"{page}: {name}")
                if anchor:
                    self.assertIn(f'id="{anchor}"', target.read_text("utf-8"), page.name)

    def test_the_layer_tables_are_the_codes(self) -> None:
        written = subprocess.run([harness.BUILD / "tests/docs/write-layers"], capture_output=True,
                                 check=True).stdout
        self.assertEqual((ROOT / "docs/layers.md").read_bytes(), written)


if __name__ == "__main__":
    harness.main()
