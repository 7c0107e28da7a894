#!/bin/sh
# Adds an installed Petri to this user's Linux desktop: menu entry, icon and file types.
set -eu
assets=$(dirname "$0")
data=${XDG_DATA_HOME:-$HOME/.local/share}
program=$(command -v petri) || { echo "install Petri first: cargo install --locked --path ." >&2; exit 1; }

install -Dm644 "$assets/petri.svg" "$data/icons/hicolor/scalable/apps/petri.svg"
install -Dm644 "$assets/petri-mime.xml" "$data/mime/packages/petri.xml"
mkdir -p "$data/applications"
# A desktop's PATH seldom includes Cargo's folder.
sed "s|^Exec=petri|Exec=\"$program\"|" "$assets/petri.desktop" > "$data/applications/petri.desktop"
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
