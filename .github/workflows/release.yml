# Builds the release files for a tag such as v1.2.3, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  linux-and-windows:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup default stable
      - name: Check that the tag names the crate's version
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid | sed 's/.*[#@]//')"
      - run: scripts/build-release
      - uses: actions/upload-artifact@v4
        with:
          name: linux-and-windows
          path: target/dist/wallkick*

  macos:
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup default stable
      - name: Build for both processors
        run: |
          for processor in aarch64 x86_64; do
            target=$processor-apple-darwin
            name=wallkick-${GITHUB_REF_NAME#v}-$processor-macos
            rustup target add "$target"
            cargo build --release --locked --target "$target"
            mkdir -p "$name/docs"
            cp "target/$target/release/wallkick" README.md CHANGELOG.md LICENSE "$name"
            cp docs/*.md "$name/docs"
            tar -czf "$name.tar.gz" "$name"
          done
      - name: Play and verify a game
        env:
          WALLKICK_HOME: ${{ runner.temp }}/home
        run: |
          target/aarch64-apple-darwin/release/wallkick bot play sprint --seed 1 --record game.ron
          target/aarch64-apple-darwin/release/wallkick verify game.ron
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: wallkick-*.tar.gz

  draft:
    needs: [linux-and-windows, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum wallkick* >SHA256SUMS
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes wallkick* SHA256SUMS
