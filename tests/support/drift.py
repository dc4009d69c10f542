"""Meshes with the fault that public mods ship: bodies whose two filters differ."""

from pathlib import Path

import harness


def drift(case: harness.TestCase, mesh: Path, count: int, layer: int = 10) -> None:
    """Moves the second filter of the first `count` bodies to `layer`."""
    data = bytearray(mesh.read_bytes())
    filters = case.cli_json("list", mesh)[0]["filters"]
    for copy in [each for each in filters if each["slot"] == "copy"][:count]:
        data[copy["offset"]] = layer
    mesh.write_bytes(data)
