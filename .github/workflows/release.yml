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
  # The same builds that .ci/platforms runs.
  cross:
    strategy:
      matrix:
        platform: [linux-x86_64, linux-x86_64-musl, linux-aarch64, linux-aarch64-musl, windows-x86_64]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup update stable --no-self-update
      - run: pip install ziglang==0.15.2 'cargo-zigbuild>=0.20,<1'
      - if: startsWith(matrix.platform, 'windows')
        run: sudo apt-get update && sudo apt-get install --yes gcc-mingw-w64-x86-64-win32
      - run: hosts/package.sh native ${{ matrix.platform }}
      - uses: actions/upload-artifact@v4
        with:
          name: natives-${{ matrix.platform }}
          path: target/natives*

  installs:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: .ci/installs

  macos:
    strategy:
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo test --release --locked --package tussle-c
      - run: hosts/package.sh native
      - uses: actions/upload-artifact@v4
        with:
          name: natives-${{ matrix.runner }}
          path: target/natives*

  bundle:
    needs: [cross, macos]
    runs-on: ubuntu-24.04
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

  # The cross-built files, on the systems that they are for.
  systems:
    needs: bundle
    strategy:
      matrix:
        include:
          - { runner: windows-2022, platform: windows-x86_64, separator: ";" }
          - { runner: ubuntu-24.04-arm, platform: linux-aarch64, separator: ":" }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - uses: actions/download-artifact@v4
        with:
          name: natives-${{ matrix.platform }}
          path: target
      - run: java -cp "dist/tussle-minestom.jar${{ matrix.separator }}tests/compat/java/fight.jar" Fight
      - run: |
          chmod +x target/natives-command/*/*
          target/natives-command/${{ matrix.platform }}/tussle test maps/dungeon tests/compat/map

  paper:
    needs: cross
    runs-on: ubuntu-24.04
    env:
      # The version that the test's client speaks.
      MINECRAFT: 1.21.11
    steps:
      - name: Check that the repository's owner has accepted Minecraft's EULA
        if: vars.MINECRAFT_EULA != 'true'
        run: |
          echo "::error::Read https://aka.ms/MinecraftEULA. If you accept it, set the variable MINECRAFT_EULA to true."
          exit 1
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
      - run: sudo apt-get update && sudo apt-get install --yes wabt
      - run: npm ci --ignore-scripts --prefix hosts/minestom/bot
      - name: Download Paper
        run: |
          get() { curl --fail --silent --show-error --location --user-agent "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$@"; }
          get "https://fill.papermc.io/v3/projects/paper/versions/$MINECRAFT/builds/latest" |
            jq '.downloads."server:default"' >"$RUNNER_TEMP/paper.json"
          get "$(jq -r .url "$RUNNER_TEMP/paper.json")" --output "$RUNNER_TEMP/paper.jar"
          echo "$(jq -r .checksums.sha256 "$RUNNER_TEMP/paper.json")  $RUNNER_TEMP/paper.jar" | sha256sum --check
          echo eula=true >"$RUNNER_TEMP/eula.txt"
      - name: Play the conformance suite in MockBukkit and in the real server
        run: |
          tussle=$PWD/target/natives-command/linux-x86_64/tussle
          chmod +x "$tussle"
          mvn --batch-mode --file hosts/pom.xml -Ppaper -pl paper -am verify -Dtussle.command="$tussle" \
            -Dpaper.jar="$RUNNER_TEMP/paper.jar" -Dpaper.eula="$RUNNER_TEMP/eula.txt"
          for api in 1.21.11 26.1 26.2; do
            mvn --batch-mode --file hosts/pom.xml "-Ppaper,paper-$api" -pl paper -am test -Dtussle.command="$tussle"
          done

  publish:
    if: github.ref_type == 'tag'
    needs: [bundle, installs, systems, paper]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" --notes-file CHANGELOG.md dist/*
        env:
          GH_TOKEN: ${{ github.token }}
