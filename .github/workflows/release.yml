# Builds the packages for a version's tag, and leaves them in a draft release. The release stays a
# draft, since nobody may pass Petri on until its owner has chosen a licence.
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
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: linux
            runner: ubuntu-24.04
            tools: |
              sudo apt-get update
              sudo apt-get install -y pandoc help2man
              python3 -m venv "$RUNNER_TEMP/zig"
              "$RUNNER_TEMP/zig/bin/pip" install cargo-zigbuild==0.24.1 ziglang==0.17.1
              echo "$RUNNER_TEMP/zig/bin" >> "$GITHUB_PATH"
          - system: windows
            runner: windows-2025
            tools: |
              choco install -y nsis pandoc
              printf '%s\n' 'C:\Program Files (x86)\NSIS' 'C:\Program Files\Pandoc' "$LOCALAPPDATA\\Pandoc" >> "$GITHUB_PATH"
          - system: macos
            runner: macos-15
            tools: |
              brew install pandoc bash
              rustup target add aarch64-apple-darwin x86_64-apple-darwin
    runs-on: ${{ matrix.runner }}
    env:
      RUSTUP_TOOLCHAIN: "1.95.0"
    steps:
      # The built-in patterns and scripts must have the same bytes on every system.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: ${{ matrix.tools }}
      - run: cargo install --locked cargo-about@0.9.3 --features cli
      - run: .ci/package ${{ matrix.system }}
        env:
          PETRI_MAINTAINER: ${{ vars.PETRI_MAINTAINER }}
          PETRI_BUNDLE_ID: ${{ vars.PETRI_BUNDLE_ID }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: target/packages/*
          if-no-files-found: error

  draft:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          path: packages
          merge-multiple: true
      - run: sha256sum -- * > ../SHA256SUMS
        working-directory: packages
      - name: Leave a draft
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          tag=v$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
          if [ "$GITHUB_REF_TYPE" = tag ] && [ "$GITHUB_REF_NAME" != "$tag" ]; then
            echo "The tag is $GITHUB_REF_NAME, but Cargo.toml says $tag." >&2
            exit 1
          fi
          gh release create "$tag" --draft --target "$GITHUB_SHA" --title "Petri $tag" \
            --notes-file docs/changelog.md packages/* SHA256SUMS
