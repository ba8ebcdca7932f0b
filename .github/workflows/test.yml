name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  platforms:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: cargo test --locked
      - name: Run the manual's commands in PowerShell
        run: cargo test --locked --test command -- --ignored powershell
      - name: Install the Python package, and run its main job
        run: pip install . && python -c "import wych; assert wych.open('demo').compare().champions"

  everything:
    runs-on: ubuntu-24.04
    # `.ci/run` takes its tools from Debian, where the browsers are ordinary packages.
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
        env:
          # Firefox refuses to run as root in a home that belongs to another user.
          HOME: /root
