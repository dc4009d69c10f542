"""Drives the real editor from outside: AT-SPI to see it, xdotool for its keyboard and mouse.

Run under with-display. Nothing sleeps for a fixed time: every step waits for a condition, and a
wait that runs out reports the window's contents.
"""

import os
import re
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Callable, Iterator, Optional, TypeVar

from gi.repository import Gio, GLib

import harness
from harness import Argument

PATIENCE = 60  # seconds; only a failing test waits this long
POLL = 0.02
ROOT = "/org/a11y/atspi/accessible/root"
COMPLAINT = re.compile(r"WARNING|CRITICAL|Sanitizer|runtime error")
# GLib drops its first table of quarks on purpose when it needs a larger one. The stack is too short
# for a suppression, so the report is known by its size. Any other leak changes the last line.
QUARK_LEAK = re.compile(r"==\d+==ERROR: LeakSanitizer.*SUMMARY: AddressSanitizer: "
                        r"16384 byte\(s\) leaked in 1 allocation\(s\)", re.DOTALL)
STATES = {"checked": 4, "focusable": 11, "focused": 12, "selected": 23, "sensitive": 24,
          "mixed": 32, "invalid": 36}
SETTINGS = "[Settings]\ngtk-enable-animations=0\ngtk-cursor-blink=0\ngtk-recent-files-enabled=0\n"
# The roles of newer GTK, as 4.8 calls them.
ROLES = {"generic": "group", "radio": "checkbox", "toggle button": "button"}
LABELLED_BY = 2
MAX_PADDING = 24  # pixels

Box = tuple[int, int, int, int]  # x, y, width, height
T = TypeVar("T")


def call(bus: Any, name: str, path: str, method: str, signature: str = "", *values: Any) -> Any:
    """Calls "interface.Method" and returns its first result."""
    interface, _, member = method.rpartition(".")
    arguments = GLib.Variant(f"({signature})", values)
    reply = bus.call_sync(name, path, interface, member, arguments, None, 0, PATIENCE * 1000, None)
    return next(iter(reply.unpack()), None)


def xdotool(*arguments: object, check: bool = True) -> str:
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True,
                          check=check, timeout=PATIENCE).stdout


class Node:
    """One accessible object. Its changing properties are read afresh each time."""

    def __init__(self, editor: "Editor", path: str, parent: Optional["Node"] = None) -> None:
        self.editor = editor
        self.path = path
        self.parent = parent
        self.top: Node = parent.top if parent else self

    def call(self, method: str, signature: str = "", *values: Any) -> Any:
        return call(self.editor.bus, self.editor.bus_name, self.path, f"org.a11y.atspi.{method}",
                    signature, *values)

    def get(self, interface: str, key: str) -> Any:
        return call(self.editor.bus, self.editor.bus_name, self.path,
                    "org.freedesktop.DBus.Properties.Get", "ss", f"org.a11y.atspi.{interface}", key)

    @property
    def name(self) -> str:
        """As it is shown: GTK 4.8 keeps the mnemonic's mark, and may add the plain text again."""
        name = str(self.get("Accessible", "Name"))
        if self.editor.newer_gtk and " Close " in name and self.role == "tab":
            # It has added the name of the tab's button.
            return "".join(label.name for label in self.search("label"))
        if not name and self.role == "menu item":  # In 4.22 only its label has the text.
            relations = dict(self.call("Accessible.GetRelationSet"))
            return "".join(Node(self.editor, path).text
                           for _, path in relations.get(LABELLED_BY, []))
        marked, plain = name[:len(name) // 2], name[len(name) // 2 + 1:]
        return plain if plain and marked.replace("_", "", 1) == plain else name

    @property
    def role(self) -> str:
        """GTK never gives a path to a second object, so this is asked only once."""
        known = self.editor.roles
        if self.path not in known:
            known[self.path] = self.call("Accessible.GetRoleName")
        return ROLES.get(known[self.path], known[self.path])

    @property
    def text(self) -> str:
        return str(self.call("Text.GetText", "ii", 0, self.get("Text", "CharacterCount")))

    @property
    def reported_extents(self) -> Box:
        x, y, width, height = self.call("Component.GetExtents", "u", 1)
        return x, y, width, height

    @property
    def extents(self) -> Box:
        """Its place in its window. Newer GTK leaves out the padding of everything around it."""
        x, y, width, height = self.reported_extents
        if not self.editor.newer_gtk:
            return x, y, width, height
        node = self
        while node.parent:
            node = node.parent
            across, down = node.padding()
            x, y = x + across, y + down
        left, top, _, _ = node.reported_extents
        return x - left, y - top, width, height

    def padding(self) -> tuple[int, int]:
        """A guess: half of the room that its children leave, unless that is too much to be one."""
        outer = self.reported_extents
        boxes = [child.reported_extents for child in self.children()
                 if child.role != "tab panel" and child.shown] or [outer]
        if self.role == "tab panel":  # It has its child's margin, which the child then adds again.
            return outer[0] - boxes[0][0], outer[1] - boxes[0][1]

        def along(axis: int) -> int:
            before = min(box[axis] for box in boxes) - outer[axis]
            after = outer[axis] + outer[axis + 2] - max(box[axis] + box[axis + 2] for box in boxes)
            return max(after - before, 0) // 2

        across = along(0)
        down = min(along(1), across)  # Any more is a column that its rows do not fill.
        return across if across <= MAX_PADDING else 0, down if down <= MAX_PADDING else 0

    @property
    def shown(self) -> bool:
        """GTK 4.8 lists hidden pages like any other, but there a widget contains no point."""
        x, y, width, height = self.reported_extents
        return min(width, height) > 0 and (self.editor.newer_gtk or bool(
            self.call("Component.Contains", "iiu", x + width // 2, y + height // 2, 1)))

    def has(self, state: str) -> bool:
        low, high = self.call("Accessible.GetState")
        return bool((high << 32 | low) >> STATES[state] & 1)

    def children(self) -> list["Node"]:
        parent = None if self.path == ROOT else self
        return [Node(self.editor, path, parent) for _, path in self.call("Accessible.GetChildren")]

    def walk(self) -> Iterator["Node"]:
        """Itself and what is not hidden below it. Newer GTK lists nothing that is."""
        yield self
        for child in self.children():
            if self.editor.newer_gtk or child.shown:
                yield from child.walk()

    def search(self, role: str, name: Optional[str] = None) -> Iterator["Node"]:
        """Those below that have the role, and the name with or without its mnemonic mark."""
        for node in self.walk():
            if node.role == role and (
                    name is None or name in (found := node.name, found.replace("_", "", 1))):
                if node.shown:
                    yield node

    def find(self, role: str, name: Optional[str] = None) -> "Node":
        return self.editor.wait(lambda: next(self.search(role, name), None), f"{role} {name!r}")

    def labels(self) -> list[str]:
        return self.editor.wait(lambda: [label.text for label in self.search("label")], "labels")

    def wait_for(self, state: str, present: bool = True) -> None:
        self.editor.wait(lambda: self.has(state) == present, f"{self.name!r} {state}={present}")

    def wait_for_text(self, text: str) -> None:
        self.editor.wait(lambda: self.text == text, f"{self.name!r} to read {text!r}")

    def press(self) -> None:
        """Activates a button without the pointer, so wherever it is."""
        self.wait_for("sensitive")
        self.call("Action.DoAction", "i", 0)

    def click(self, button: int = 1, times: int = 1) -> None:
        """Clicks its middle. It must be scrolled into view, and not in a popover."""
        window = self.editor.focus(self.top)
        places = [self.extents]

        def at_rest() -> bool:
            places.append(self.extents)
            return len(places) > 2 and places[-1] == places[-2]

        self.editor.wait(at_rest, "it to stand still")
        x, y, width, height = places[-1]
        xdotool("mousemove", "--window", window, x + width // 2, y + height // 2,
                "click", "--repeat", times, "--delay", 30, button)

    def type(self, text: str) -> None:
        """Types over the contents of an entry, and leaves the focus in it."""
        self.click()
        self.editor.keys("ctrl+a")
        self.editor.type(text)
        self.wait_for_text(text)

    def describe(self) -> str:
        return "\n".join(f"{node.role} {node.name!r}" for node in self.walk() if node.name)


class Editor:
    """A running hitbox."""

    def __init__(self, arguments: tuple[Argument, ...], folder: Path,
                 environment: dict[str, str]) -> None:
        address = call(Gio.bus_get_sync(Gio.BusType.SESSION), "org.a11y.Bus", "/org/a11y/bus",
                       "org.a11y.Bus.GetAddress")
        flags = Gio.DBusConnectionFlags
        self.bus = Gio.DBusConnection.new_for_address_sync(
            address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION)
        self.bus_name = ""
        self.newer_gtk = False
        self.roles: dict[str, str] = {}
        self.root = Node(self, ROOT)
        self.log = tempfile.TemporaryFile()
        self.process = subprocess.Popen([harness.EDITOR, *arguments], cwd=folder, env=environment,
                                        stdout=self.log, stderr=self.log)

    def connect(self) -> None:
        def find_name() -> Optional[str]:
            for name, _ in call(self.bus, "org.a11y.atspi.Registry", ROOT,
                                "org.a11y.atspi.Accessible.GetChildren"):
                if self.process.pid == call(self.bus, "org.freedesktop.DBus", "/",
                                            "org.freedesktop.DBus.GetConnectionUnixProcessID",
                                            "s", name):
                    return str(name)
            return None

        self.bus_name = self.wait(find_name, "the editor to start")
        self.newer_gtk = not self.root.get("Application", "Version").startswith("4.8.")
        self.window = self.wait(self.root.children, "the window")[0]

    def output(self) -> str:
        return os.pread(self.log.fileno(), 1 << 20, 0).decode(errors="replace")

    def wait(self, condition: Callable[[], Optional[T]], what: str) -> T:
        """Returns the condition's first true value."""
        deadline = time.monotonic() + PATIENCE
        while True:
            ended = self.process.poll() is not None
            try:
                if value := condition():
                    return value
            except GLib.Error:
                pass  # A widget went away while it was being read.
            if ended:
                raise AssertionError(f"the editor ended during the wait for {what}")
            if time.monotonic() > deadline:
                contents = self.root.describe() if self.bus_name else ""
                raise AssertionError(f"waited in vain for {what}\n{contents}")
            time.sleep(POLL)

    def find(self, role: str, name: Optional[str] = None) -> Node:
        return self.window.find(role, name)

    def fill(self, label: str, text: str) -> None:
        """Types into the entry with this label and presses Return."""
        self.find("text box", label).type(text)
        self.keys("Return")

    def pick(self, label: str, search: str) -> None:
        """Takes the best match in the searchable dropdown with this label."""
        self.find("combo box", label).click()
        box = self.find("search box", "Search the choices")
        self.type(search)
        box.wait_for_text(search)
        self.keys("Return")

    def choose_in_game_menu(self, *items: str) -> None:
        """Presses an item of the game's menu, after those that open its submenu."""
        self.wait(lambda: next((button for button in self.window.search("button")
                                if button.name.startswith("Game: ")), None), "the game").click()
        for item in items:
            self.find("menu item", item).press()

    def activate(self, action: str, target: int | Path | None = None) -> None:
        """Runs one of the window's actions, as a menu item does."""
        value = (GLib.Variant.new_bytestring(os.fsencode(target)) if isinstance(target, Path)
                 else GLib.Variant("i", target or 0))
        call(Gio.bus_get_sync(Gio.BusType.SESSION), "dev.hitbox.Hitbox",
             "/dev/hitbox/Hitbox/window/1", "org.gtk.Actions.Activate", "sava{sv}", action,
             [] if target is None else [value], {})

    def wait_for_title(self, title: str) -> None:
        """The current tab's title, with "• " before it when modified."""
        self.wait(lambda: self.window.name == f"{title} – Hitbox", f"the title {title!r}")

    def wait_for_label(self, start: str) -> None:
        self.wait(lambda: any(label.name.startswith(start)
                              for label in self.window.search("label")), f"a label {start!r}")

    def tabs(self) -> list[str]:
        row = next(self.window.search("tab list"), None)
        return [tab.name for tab in row.search("tab")] if row else []

    def wait_for_tabs(self, *titles: str) -> None:
        self.wait(lambda: self.tabs() == list(titles), f"the tabs {titles}")

    def dialogs(self) -> list[Node]:
        return [top for top in self.root.children() if top.path != self.window.path]

    def dialog(self, heading: str) -> Node:
        """Waits for the dialog whose heading or title holds the text, and for its layout."""
        return self.wait(lambda: next((d for d in self.dialogs() if heading in d.name
                                       and any(child.shown for child in d.children())), None),
                         f"a dialog about {heading!r}")

    def wait_until_gone(self, dialog: Node) -> None:
        self.wait(lambda: self.process.poll() is not None
                  or dialog.path not in [other.path for other in self.dialogs()], "it to close")

    def answer(self, heading: str, button: str) -> None:
        dialog = self.dialog(heading)
        dialog.find("button", button).click()
        self.wait_until_gone(dialog)

    def choose_file(self, title: str, path: Path) -> None:
        """Types a path into the file chooser and accepts it."""
        chooser = self.dialog(title)
        self.focus(chooser)
        xdotool("key", "ctrl+l", "ctrl+a")
        if self.newer_gtk:  # The completion in 4.22's chooser cannot keep up with fast typing.
            box = self.wait(lambda: next(chooser.search("text box"), None), "the path's entry")
            box.call("EditableText.SetTextContents", "s", str(path))
        else:
            xdotool("type", "--", path)
        self.wait(lambda: any(entry.text.removesuffix("/") == str(path)
                              for entry in chooser.search("text box")), "the path to be typed")
        xdotool("key", "Return")
        self.wait_until_gone(chooser)

    def focus(self, top: Node) -> int:
        """Does a window manager's job, and returns the X window: the one of the same size."""
        def find_window() -> Optional[int]:
            _, _, width, height = top.reported_extents
            listing = xdotool("search", "--all", "--onlyvisible", "--pid", self.process.pid, "",
                              "getwindowgeometry", "--shell", "%@", check=False)
            found = re.findall(r"WINDOW=(\d+).*?WIDTH=(\d+)\nHEIGHT=(\d+)", listing, re.DOTALL)
            return next((int(window) for window, w, h in reversed(found)
                         if abs(int(w) - width) + abs(int(h) - height) <= 40), None)

        window = self.wait(find_window, f"{top.name!r} to be on the screen")
        xdotool("windowfocus", window)
        return window

    def focus_front(self) -> None:
        self.focus((self.dialogs() or [self.window])[0])

    def keys(self, *keys: str) -> None:
        """Sends keys, as xdotool names them, to the dialog if there is one, or the window."""
        self.focus_front()
        xdotool("key", *keys)

    def type(self, text: str) -> None:
        self.focus_front()
        xdotool("type", "--", text)

    def screenshot(self, path: Argument) -> None:
        self.focus_front()
        subprocess.run(["import", "-window", "root", path], check=True)

    def is_dark(self) -> bool:
        return float(subprocess.check_output(["import", "-window", str(self.focus(self.window)),
                                              "-format", "%[fx:mean]", "info:"], text=True)) < 0.5

    def wait_for_exit(self) -> None:
        self.wait(lambda: self.process.poll() is not None, "the editor to end")

    def quit(self) -> None:
        """Quits as a user would, discarding changes, so that leaks are looked for."""
        if self.process.poll() is not None:
            return
        unsaved = [title[2:] for title in self.tabs() if title.startswith("• ")]
        self.keys("ctrl+q")
        for title in unsaved:
            self.answer(title, "Discard")
        self.wait_for_exit()

    def stop(self) -> None:
        """Ends the process, and fails if it complained or ended badly."""
        try:
            if self.bus_name:
                self.quit()
        finally:
            self.process.kill()
            self.process.wait()
            output, excused = QUARK_LEAK.subn("", self.output())
            self.log.close()
            self.bus.close_sync()
            assert not COMPLAINT.search(output), output
        status = self.process.returncode
        assert status == 0 or excused, f"exit status {status}\n{output}"


class TestCase(harness.TestCase):
    """A case that starts the editor. It must leave no dialog open and no typing refused."""

    def ignore_leaks(self) -> None:
        """With a file chooser, a drop or OpenGL, libraries leak under no name to suppress."""
        self.environment["LSAN_OPTIONS"] = "detect_leaks=0"

    def start(self, *arguments: Argument) -> Editor:
        settings = Path(self.environment["XDG_CONFIG_HOME"], "gtk-4.0/settings.ini")
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(SETTINGS)
        editor = Editor(arguments, self.folder, dict(self.environment, GTK_A11Y="atspi"))
        self.addCleanup(editor.stop)
        editor.connect()
        return editor

    def start_modified(self, plugin: Path) -> Editor:
        """Opens the sample plugin, and sets its first head's damage multiplier to 7.5."""
        editor = self.start(plugin)
        editor.fill("Damage multiplier", "7.5")
        editor.wait_for_title(f"• {plugin.name}")
        return editor

    def head_damage(self, plugin: Path) -> Any:
        return self.cli_json("list", plugin)[0]["records"][0]["parts"][0]["damage_multiplier"]
