#!/bin/sh
# Adds this folder's app to your menu and PATH, and lets it open .dub files. The folder stays here.
#   ./install.sh [--remove]
set -eu

app=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
command=$HOME/.local/bin/dubeditor
entry=$data/applications/dubeditor.desktop
type=$data/mime/packages/dubeditor.xml
icon=$data/icons/hicolor/scalable/apps/dubeditor.svg

case ${1-} in
"")
    install -D -m 644 "$app/dubeditor.xml" "$type"
    install -D -m 644 "$app/dubeditor.svg" "$icon"
    mkdir -p "$data/applications" "$HOME/.local/bin"
    # A desktop entry escapes twice: once for the quotes, and once as a string.
    program=$(printf '%s' "$app/dubeditor" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    {
        grep -v '^Exec=' "$app/dubeditor.desktop"
        printf 'Exec="%s" %%F\n' "$program"
    } >"$entry"
    if [ -e "$command" ] && [ "$(readlink -f "$command")" != "$app/dubeditor" ]; then
        echo "$command is another dubeditor, and stays as it is."
    else
        ln -sf "$app/dubeditor" "$command"
    fi
    echo "dubeditor is in your menu. Run this again if you move $app."
    ;;
--remove)
    rm -f "$entry" "$type" "$icon"
    [ "$(readlink -f "$command")" != "$app/dubeditor" ] || rm "$command"
    echo "dubeditor is out of your menu. Your projects and settings stay."
    ;;
*)
    echo "Usage: $0 [--remove]" >&2
    exit 2
    ;;
esac

# A system without a desktop lacks these, and needs neither.
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
