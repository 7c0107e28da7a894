"""A small GTK window from which the files named on the command line can be dragged."""

import pathlib
import sys

import gi

gi.require_version("Gdk", "3.0")
gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, Gtk

uris = [pathlib.Path(name).absolute().as_uri() for name in sys.argv[1:]]
button = Gtk.Button(label="drag")
button.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
button.drag_source_add_uri_targets()
button.connect("drag-data-get", lambda _button, _drag, data, *_: data.set_uris(uris))
button.connect("drag-end", Gtk.main_quit)
window = Gtk.Window(title="drag-source")
window.add(button)
window.show_all()
Gtk.main()
