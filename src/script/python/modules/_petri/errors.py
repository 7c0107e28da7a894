"""Words an uncaught error for the user, and recognises those that Python 2 scripts make."""

from __future__ import annotations

import linecache
import os
import re
import traceback

OWN_FILES = "<petri>"
ADVICE = (
    "This script seems to be written for Python 2, and needs Python 3: {}."
    " The usual changes are print(x) for print x, range for xrange, // for / between whole numbers,"
    " and spaces for tabs."
)

# Each row has a pattern for a line that does not compile, and what to change in it.
OLD_SYNTAX = [
    (r"\bprint\s+[^\s(=]", "put parentheses round what is printed"),
    (r"\bexec\s+[^\s(=]", "put parentheses round what exec is given"),
    (r"\bexcept\b.*,\s*\w+\s*:", "write `except Error as name`"),
    (r"\braise\s+\w+\s*,", "write `raise Error(message)`"),
    (r"<>", "write != for <>"),
    (r"`.+`", "write repr(x) for backquotes"),
    (r"\b(\d+|0[xX][\da-fA-F]+)[lL]\b", "drop the L after numbers"),
    (r"(?<![\w.])0+[1-7]+\b", "write 0o before octal numbers"),
    (r"\bur['\"]", "write r for ur before strings"),
    (r"\blambda\s*\(|\bdef\s+\w+\s*\(([^=]*,)?\s*\(", "unpack tuples inside the function"),
]

# These are the names that Python 3 has lost, each with what takes its place.
LOST_NAMES = {
    "xrange": "range",
    "raw_input": "input",
    "long": "int",
    "unicode": "str",
    "basestring": "str",
    "unichr": "chr",
    "cmp": "(a > b) - (a < b)",
    "reduce": "functools.reduce",
    "execfile": "exec",
    "iteritems": "items",
    "iterkeys": "keys",
    "itervalues": "values",
    "has_key": "in",
    "maxint": "maxsize",
    "izip": "zip",
    "imap": "map",
    "ifilter": "filter",
    "Tkinter": "tkinter",
    "cPickle": "pickle",
    "cStringIO": "io",
    "StringIO": "io",
    "Queue": "queue",
    "urllib2": "urllib.request",
}
MISSING_NAME = r"(?:^name|has no attribute|cannot import name|No module named) '(\w+)'"
FLOAT_FOR_WHOLE = r"'float' object cannot be interpreted|indices must be integers.*float"
ITERATOR_FOR_LIST = r"'(map|filter|zip|dict_keys|dict_values|dict_items)'"


def describe(error: BaseException, sources: dict[str, str]) -> str:
    """Returns the place and the cause on one line, and then the traceback."""
    for path, source in sources.items():
        linecache.cache[path] = (len(source), None, source.splitlines(True), path)
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno) for frame in frames]
    cause = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
        cause = error.msg
    places = [(file, line) for file, line in places if not file.startswith("<")]
    place = f"{os.path.basename(places[-1][0])}:{places[-1][1]}: " if places else ""
    heading = f"{place}{type(error).__name__}: {cause}".splitlines()[0].rstrip(": ")

    change = _change_for_python_3(error, [file for file, _ in places])
    if change:
        heading += (" " if heading.endswith(("?", ".")) else ". ") + ADVICE.format(change)
    parts = traceback.format_exception(type(error), error, error.__traceback__)
    parts = [
        part for part in parts if not re.match(f'  File "({OWN_FILES}|<string>", line 1,)', part)
    ]
    text = f"{heading}\n{''.join(parts).rstrip()}"
    return text.replace("\0", "").encode(errors="backslashreplace").decode()


def _change_for_python_3(error: BaseException, files: list[str]) -> str | None:
    """Returns what to change, if the error is one that scripts for Python 2 are known for."""
    if isinstance(error, TabError):
        return "indent with spaces alone, eight for each tab"
    if isinstance(error, SyntaxError):
        line = error.text or ""
        return next((change for old, change in OLD_SYNTAX if re.search(old, line)), None)
    if isinstance(error, (NameError, AttributeError, ImportError)):
        found = re.search(MISSING_NAME, str(error))
        if found and found[1] in LOST_NAMES:
            return f"write {LOST_NAMES[found[1]]} for {found[1]}"
    # A script for Python 3 can make these mistakes too, so they count only beside other signs.
    if isinstance(error, (TypeError, AttributeError)) and files:
        source = "".join(linecache.getlines(files[-1]))
        divides_as_of_old = re.search(r"[\w)\]] ?/ ?[\w(]", source) and "//" not in source
        if re.search(FLOAT_FOR_WHOLE, str(error)) and divides_as_of_old:
            return "write // where / should give a whole number"
        if re.search(ITERATOR_FOR_LIST, str(error)) and "print(" not in source:
            return "put list() round map, filter, zip and a dictionary's keys or values"
    return None
