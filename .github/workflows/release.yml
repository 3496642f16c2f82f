# A tag such as v0.2.0 gives a draft release with an archive for each system. Started by hand, it only builds them.
# `cargo xtask workflows` checks this file.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  archive:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          # In Debian 12, so that the programs ask for no newer a C library than the hosts that they are for.
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04, container: "rust:1.95-bookworm" }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm, container: "rust:1.95-bookworm" }
          - { target: x86_64-pc-windows-msvc, runner: windows-latest }
          - { target: aarch64-apple-darwin, runner: macos-latest }
          - { target: x86_64-apple-darwin, runner: macos-latest, is_foreign: true }
    env:
      TARGET: ${{ matrix.target }}
      # Otherwise a Windows player would first have to install Visual C++'s runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - name: Keep line endings as they are, since text files are built in
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update --target "$TARGET,wasm32-unknown-unknown"
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$(cargo xtask --version)" = "xtask ${GITHUB_REF_NAME#v}"
      - name: Build the archive
        run: |
          cargo fetch --locked
          cargo xtask dist --target "$TARGET"
      - name: Check that the game runs, and that the server holds the page
        if: ${{ !matrix.is_foreign }}
        run: |
          cd "target/dist/$TARGET/powderline"
          rm -r web
          ./powderline sim --seed 1 --riders hard --length 200
          ./powderline-signalling --listen 127.0.0.1:3536 &
          trap 'kill $!' EXIT
          curl --fail --silent --show-error --retry 10 --retry-connrefused http://127.0.0.1:3536/ | grep '<canvas'
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.target }}
          path: target/dist/powderline-*
          if-no-files-found: error

  release:
    if: github.event_name == 'push'
    needs: archive
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum powderline-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "Powderline ${GITHUB_REF_NAME#v}" \
            --notes "CHANGELOG.md, in each archive, says what has changed." powderline-* SHA256SUMS
