#!/bin/sh
# Wraps dist/dubeditor.app, which packaging/build.py makes, in a disk image.
set -eu
cd "$(dirname "$0")/../../dist"

version=$(plutil -extract CFBundleShortVersionString raw dubeditor.app/Contents/Info.plist)
contents=$(mktemp -d)
trap 'rm -rf "$contents"' EXIT
ditto dubeditor.app "$contents/dubeditor.app"
ln -s /Applications "$contents/Applications"
cp ../LICENSE "$contents"
hdiutil create -ov -volname dubeditor -srcfolder "$contents" -format ULMO \
    "dubeditor-$version-macos-$(uname -m).dmg"
