name: release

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
  native:
    strategy:
      matrix:
        # The Linux runners are old on purpose: their glibc, 2.35, becomes the minimum.
        runner: [ubuntu-22.04, ubuntu-22.04-arm, windows-2022, macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo test --release --locked --package tussle-c
      - run: hosts/package.sh native
      - uses: actions/upload-artifact@v4
        with:
          name: natives-${{ matrix.runner }}
          path: |
            target/natives
            target/natives-static

  bundle:
    needs: native
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
      - uses: actions/download-artifact@v4
        with:
          pattern: natives-*
          merge-multiple: true
          path: target
      - run: PAPER=1 hosts/package.sh bundle
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: target/dist
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes target/dist/*
        env:
          GH_TOKEN: ${{ github.token }}
