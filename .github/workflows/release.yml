# A version tag builds the three apps, and drafts a release that holds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  borrow:
    name: Dictionaries and licence texts
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates python3
      - uses: actions/checkout@v7
      - run: python3 packaging/borrowed.py
      - uses: actions/upload-artifact@v7
        with:
          name: borrowed
          path: build/borrowed

  build:
    needs: borrow
    strategy:
      fail-fast: false
      matrix:
        # An app runs on no older Linux than the one it was built on.
        os: [ubuntu-22.04, windows-2022, macos-15]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - uses: actions/download-artifact@v8
        with:
          name: borrowed
          path: build/borrowed

      - name: Install what Qt links to, and what the check needs
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends \
            fonts-dejavu-core libegl1 libgl1 libglib2.0-bin libwayland-cursor0 libwayland-egl1 \
            libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 \
            libxcb-render-util0 libxcb-shape0 libxcb-util1 libxkbcommon-x11-0 libxrandr2 \
            libgssapi-krb5-2 desktop-file-utils \
            pulseaudio pulseaudio-utils shared-mime-info xdotool xvfb
      - name: Install
        run: |
          python -m pip install torch --index-url https://download.pytorch.org/whl/cpu
          python -m pip install --editable . --requirement packaging/requirements.txt
      - name: Hold the tag to the version
        if: github.ref_type == 'tag'
        run: test "$(python -m dubeditor --version | tr -d '\r')" = "dubeditor ${GITHUB_REF_NAME#v}"
      - run: python packaging/build.py

      - name: Check and pack for Linux
        if: runner.os == 'Linux'
        run: |
          python packaging/check.py
          version=$(dist/dubeditor/dubeditor --version | cut -d ' ' -f 2)
          tar -C dist -caf "dist/dubeditor-$version-linux-x86_64.tar.xz" dubeditor
      - name: Pack for Windows
        if: runner.os == 'Windows'
        run: iscc 'packaging\windows\dubeditor.iss'
      - name: Pack for macOS
        if: runner.os == 'macOS'
        run: packaging/macos/disk-image.sh
      - uses: actions/upload-artifact@v7
        with:
          name: app-${{ matrix.os }}
          path: dist/dubeditor-*
          if-no-files-found: error

  draft:
    needs: build
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: app-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes dubeditor-*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
