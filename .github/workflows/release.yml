# Builds the library on each platform and packs one zip. A version tag makes it a draft release.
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

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux library needs the C library of its builder or a later one, hence the old Ubuntu.
        runner:
          - ubuntu-22.04
          - ubuntu-22.04-arm
          - windows-2025
          - windows-11-arm
          - macos-15-intel
          - macos-15
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: rustup default stable && rustup update --no-self-update stable
      - run: cargo xtask test --only engine
      - run: cargo xtask build
      - uses: actions/upload-artifact@v4
        with:
          name: library-${{ matrix.runner }}
          path: addons/day_night_cycle/bin/
          if-no-files-found: error

  package:
    needs: build
    runs-on: ubuntu-24.04
    # On Debian, xtask gets an export template along with Godot.
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          pattern: library-*
          merge-multiple: true
          path: addons/day_night_cycle/bin/
      - run: cargo xtask package --no-build
      - run: cargo xtask test --only package --zip dist/day_night_cycle-*.zip
      - uses: actions/upload-artifact@v4
        with:
          name: zip
          path: dist/
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: zip
      # The zip has this name only if the tag is the version in Cargo.toml.
      - run: gh release create "$TAG" "day_night_cycle-${TAG#v}.zip" --draft --generate-notes
