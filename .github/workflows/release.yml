# Builds every library, packs one zip and tests it. A version tag makes it a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  GH_TOKEN: ${{ github.token }}
  # Another version could push a library over its size limit.
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  # These need Microsoft's, Apple's or Google's tools, which the runners have.
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: windows-arm64, runner: windows-11-arm, targets: "" }
          - { name: ios, runner: macos-15, targets: --target ios-arm64 }
          - { name: android, runner: ubuntu-24.04, targets: "--target android-arm64,android-x86_64" }
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: rustup toolchain install --no-self-update --profile minimal "$RUSTUP_TOOLCHAIN"
      - run: rustup target add aarch64-apple-ios aarch64-linux-android x86_64-linux-android
      - run: cargo xtask build ${{ matrix.targets }}
      - uses: actions/upload-artifact@v6
        with:
          name: library-${{ matrix.name }}
          path: addons/day_night_cycle/bin/
          if-no-files-found: error

  package:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          pattern: library-*
          merge-multiple: true
          path: addons/day_night_cycle/bin/
      - run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64-win32
      - run: rustup toolchain install --no-self-update --profile minimal "$RUSTUP_TOOLCHAIN"
      - run: cargo xtask package --all
      - uses: actions/upload-artifact@v6
        with:
          name: zip
          path: dist/
          if-no-files-found: error

  versions:
    runs-on: ubuntu-24.04
    outputs:
      newest: ${{ steps.find.outputs.newest }}
    steps:
      - id: find
        run: |
          tags=$(gh release list --repo godotengine/godot --exclude-pre-releases --json tagName --jq '.[].tagName')
          newest=$(grep '^4\.' <<<"$tags" | sed 's/-stable$//' | sort --version-sort | tail -n 1)
          echo "newest=$newest-stable" >>"$GITHUB_OUTPUT"

  test:
    needs: [package, versions]
    strategy:
      fail-fast: false
      matrix:
        godot: [4.4-stable, "${{ needs.versions.outputs.newest }}"]
        system:
          - { runner: ubuntu-24.04, editor: linux.x86_64, program: "Godot_*" }
          - { runner: ubuntu-24.04-arm, editor: linux.arm64, program: "Godot_*" }
          - { runner: windows-2025, editor: win64.exe, program: "*_console.exe" }
          - { runner: windows-11-arm, editor: windows_arm64.exe, program: "*_console.exe" }
          - { runner: macos-15, editor: macos.universal, program: Godot.app }
          - { runner: macos-15-intel, editor: macos.universal, program: Godot.app }
    runs-on: ${{ matrix.system.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: zip
          path: dist
      - run: rustup toolchain install --no-self-update --profile minimal "$RUSTUP_TOOLCHAIN"
      - name: Get the official Godot
        run: |
          archive=Godot_v${{ matrix.godot }}_${{ matrix.system.editor }}.zip
          gh release download ${{ matrix.godot }} --repo godotengine/godot --dir target --pattern "$archive"
          unzip -q "target/$archive" -d target/godot
          echo GODOT="$(ls -d target/godot/${{ matrix.system.program }})" >>"$GITHUB_ENV"
      - run: cargo xtask test --only engine --zip dist/day_night_cycle-*.zip

      # The rest draws, and only this runner has drivers for that, with a browser. Its Wine is
      # reported to crash official builds of Godot.
      - if: matrix.system.runner == 'ubuntu-24.04'
        name: Get the official export templates, and what runs their games
        run: |
          gh release download ${{ matrix.godot }} --repo godotengine/godot --output target/templates.zip \
            --pattern Godot_v${{ matrix.godot }}_export_templates.tpz
          unzip -q target/templates.zip -d target 'templates/linux_release.*64' 'templates/web_dlink*'
          echo GODOT_TEMPLATE=target/templates/linux_release.x86_64 >>"$GITHUB_ENV"
          sudo apt-get update
          sudo apt-get install -y xvfb libgl1-mesa-dri mesa-vulkan-drivers qemu-user libc6-arm64-cross
      - if: matrix.system.runner == 'ubuntu-24.04'
        run: cargo xtask test --only render,editor --zip dist/day_night_cycle-*.zip
      - if: matrix.system.runner == 'ubuntu-24.04'
        name: Export games from the zip, and run them
        run: |
          from_zip=(--templates target/templates --zip dist/day_night_cycle-*.zip)
          cargo xtask test --only package,platforms --platforms linux-arm64,web,web-threads "${from_zip[@]}"
      - if: matrix.system.runner == 'ubuntu-24.04' && matrix.godot != '4.4-stable'
        run: cargo xtask demo --web target/templates --zip dist/day_night_cycle-*.zip
      - if: matrix.system.runner == 'ubuntu-24.04' && matrix.godot != '4.4-stable'
        uses: actions/upload-artifact@v6
        with:
          name: web-demo
          path: dist/web/
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_REPO: ${{ github.repository }}
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: zip
      - uses: actions/download-artifact@v7
        with:
          name: web-demo
          path: web
      - run: cd web && zip -qr ../web-demo.zip .
      # The zip has this name only if the tag is the version in Cargo.toml.
      - run: gh release create "$TAG" "day_night_cycle-${TAG#v}.zip" web-demo.zip --draft --generate-notes
