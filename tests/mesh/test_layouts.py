"""The length of every block type, in every Oblivion version, against nif.xml."""

import harness
from nif_reference import Reference, Version

VERSIONS = [
    Version("10.0.1.0", 0, 0), Version("10.0.1.2", 0, 3), Version("10.1.0.0", 0, 0),
    Version("10.1.0.101", 10, 4), Version("10.1.0.106", 10, 5), Version("10.2.0.0", 0, 0),
    Version("10.2.0.0", 10, 6), Version("10.2.0.0", 10, 9), Version("20.0.0.4", 10, 11),
    Version("20.0.0.5", 0, 0), Version("20.0.0.5", 11, 11),
]


class Layouts(harness.TestCase):
    def test_every_type_ends_on_the_footer(self) -> None:
        description = self.corpus("../reference/nif.xml")
        written = 0
        for seed, version in enumerate(VERSIONS):
            reference = Reference(description, version, seed)
            for index, name in enumerate(reference.block_types()):
                path = self.folder / f"{version.text}-{version.bethesda}-{name}.nif"
                path.write_bytes(reference.write_file(name, 8, mark_havok=index % 2 == 0))
                written += 1
        self.assertGreater(written, 300 * len(VERSIONS))
        self.assertEqual(len(self.cli_json("list", ".")), written)


harness.main()
