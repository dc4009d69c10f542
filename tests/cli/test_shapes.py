"""`shapes`, whose geometry is also the 3D view's."""

import csv
import itertools
from pathlib import Path

import harness

Point = tuple[float, ...]


class Shapes(harness.TestCase):
    def read_obj(self, mesh: Path) -> dict[str, list[list[Point]]]:
        """Each object's triangles."""
        self.assertEqual(self.cli("shapes", mesh, "-o", "out.obj").stderr, "")
        vertices: list[Point] = []
        objects: dict[str, list[list[Point]]] = {}
        for line in (self.folder / "out.obj").read_text(encoding="utf-8").splitlines():
            kind, *words = line.split()
            if kind == "o":
                triangles = objects[words[0]] = []
            elif kind == "v":
                vertices.append(tuple(map(float, words)))
            elif kind == "f":
                triangles.append([vertices[int(word) - 1] for word in words])
            else:
                self.assertEqual(kind, "#")
        return objects

    def assert_bounds(self, triangles: list[list[Point]], want: list[float], what: object) -> None:
        axes = list(zip(*itertools.chain(*triangles)))
        have = [min(axis) for axis in axes] + [max(axis) for axis in axes]
        size = max(want[i + 3] - want[i] for i in range(3))
        for one, other in zip(have, want):
            self.assertAlmostEqual(one, other, delta=size * 0.02, msg=what)

    def test_corpus_bounds(self) -> None:
        with self.corpus("expected/bounds.tsv").open(encoding="utf-8") as table:
            rows = list(csv.DictReader(table, delimiter="\t"))
        self.assertGreater(len(rows), 0)
        for path, bodies in itertools.groupby(rows, lambda row: row["path"]):
            objects = self.read_obj(self.corpus(path))
            for row in bodies:
                triangles = objects[f"body_{row['body_block']}"]
                want = [float(row[f"{end}_{axis}"]) for end in ("min", "max") for axis in "xyz"]
                self.assert_bounds(triangles, want, row)
                if row["triangles_nondegenerate"]:
                    self.assertEqual(len(triangles), int(row["triangles_nondegenerate"]), row)

    def test_sample(self) -> None:
        scene, _, _ = self.samples()
        bodies = {site["node"]: site["body"] for site in self.cli_json("list", scene)[0]["filters"]}
        objects = self.read_obj(scene)
        self.assertEqual(list(objects), [f"body_{block}" for block in sorted(bodies.values())])
        self.assert_bounds(objects[f"body_{bodies['Tree']}"], [79, 34, 0, 171, 126, 194], "Tree")
        self.assert_bounds(objects[f"body_{bodies['Dummy Head']}"], [63, -87, 84, 87, -63, 108],
                           "a node below another")

    def test_refusals(self) -> None:
        scene, skeleton, plugin = self.samples()
        before = skeleton.read_bytes()
        self.cli("shapes", scene, status=2)
        self.cli("shapes", plugin, "-o", "out.obj", status=2)
        self.cli("shapes", scene, "-o", skeleton, status=2)
        self.assertEqual(skeleton.read_bytes(), before)
        self.assertFalse((self.folder / "out.obj").exists())


harness.main()
