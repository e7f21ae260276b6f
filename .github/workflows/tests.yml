# The README's two commands on each system, with the oldest and the newest Python.
# Tests that need Inkscape, Chromium or TeX skip here; .ci/run has those.
name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      BIN: ${{ startsWith(matrix.os, 'windows') && '.venv/Scripts' || '.venv/bin' }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Make the environment
        run: python -m venv .venv
      - name: Take PyTorch's CPU build
        if: runner.os == 'Linux'
        run: |
          "$BIN/pip" install --no-deps torch==2.13.0 --extra-index-url https://download.pytorch.org/whl/cpu
      - name: Install, and search the system's own fonts
        run: |
          "$BIN/pip" install .
          "$BIN/fonttag" suggest "bold sans"
      - name: Test
        run: |
          "$BIN/pip" install ".[test]"
          "$BIN/pytest" -n auto
