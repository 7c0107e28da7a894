#!/bin/sh
# Adds Petri to this user's Linux desktop: its menu entry, icon and file types. The program is the
# one beside this folder, as in the portable archive, or else the one on the PATH.
set -eu
assets=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
program=$(dirname "$assets")/petri
if [ ! -f "$program" ]; then
  program=$(command -v petri) || { echo "install Petri first: cargo install --locked --path ." >&2; exit 1; }
fi

install -Dm644 "$assets/petri.svg" "$data/icons/hicolor/scalable/apps/petri.svg"
install -Dm644 "$assets/petri-mime.xml" "$data/mime/packages/petri.xml"
mkdir -p "$data/applications"
# The entry has the whole path, since a desktop's PATH seldom includes the program's folder. The
# path is escaped once as a quoted argument and once as a value of the entry.
escaped=$(printf '%s' "$program" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
{
  grep -v '^Exec=' "$assets/petri.desktop"
  printf 'Exec="%s" %%F\n' "$escaped"
} > "$data/applications/petri.desktop"
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "Petri is now among your applications."
