name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rustfmt,clippy
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cargo/registry
            ~/.cache/moodswarm
          key: check-${{ env.RUSTUP_TOOLCHAIN }}-${{ hashFiles('Cargo.lock', 'Cargo.toml') }}
      - run: .ci/run

  binary:
    if: github.event_name == 'push'
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo install --locked --path . --root package
      - run: .ci/pinned package/bin/moodswarm
      - run: .ci/notices > THIRD-PARTY.txt
      # An artifact loses a file's permissions, and an archive keeps them.
      - run: tar -czf moodswarm.tar.gz LICENSE THIRD-PARTY.txt README.md -C package/bin .
      - uses: actions/upload-artifact@v4
        with:
          name: moodswarm-${{ runner.os }}-${{ runner.arch }}
          path: moodswarm.tar.gz
