"""A small window, in the screen's corner, from which the files named can be dragged."""

import sys
from pathlib import Path

import gi

gi.require_versions({"Gdk": "4.0", "Gtk": "4.0"})
from gi.repository import Gdk, GLib, Gtk  # noqa: E402

uris = "".join(f"{Path(name).as_uri()}\r\n" for name in sys.argv[1:])
source = Gtk.DragSource(
    content=Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes(uris.encode())))
window = Gtk.Window(title="Drag source", decorated=False, default_width=100, default_height=100)
window.add_controller(source)
window.present()
GLib.MainLoop().run()
