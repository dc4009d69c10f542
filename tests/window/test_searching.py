"""Every search box behaves alike, in the real window."""

import harness
import window


class Searching(window.TestCase):
    def check(self, editor: window.Editor, words: str, kept: str, hidden: str) -> None:
        """Ctrl+F goes to the box, `words` leave `kept` but not `hidden`, and Escape undoes that."""
        def shown(text: str) -> bool:
            return any(node.name == text and node.shown for node in editor.root.walk())

        editor.wait(lambda: shown(hidden) or None, hidden)
        editor.keys("ctrl+f")
        editor.type(words)
        editor.wait(lambda: (shown(kept) and not shown(hidden)) or None, f"only {kept}")
        editor.keys("Escape")
        editor.wait(lambda: shown(hidden) or None, f"{hidden} again")

    def test_bodies(self) -> None:
        self.check(self.start(self.samples()[1]), "ARM -fore", "Bip01 L UpperArm",
                   "Bip01 L Forearm")

    def test_folder(self) -> None:
        self.samples()
        self.check(self.start(self.folder), "sample -scene", "Bip01 Head", "Tree")

    def test_plugin(self) -> None:
        editor = self.start(self.samples()[2])
        self.check(editor, "sample -dummy", "Left Leg", "SampleTrainingDummy")
        editor.keys("alt+2")
        self.check(editor, "leg -right", "Left Leg", "Right Leg")
        editor.keys("alt+3")
        self.check(editor, "sample -dummy", "SampleBodyPartData", "SampleTrainingDummy")


if __name__ == "__main__":
    harness.main()
