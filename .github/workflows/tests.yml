name: Tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container:
      image: python:3.11-bookworm  # Ubuntu's Chromium is a snap
      options: --privileged  # so that bubblewrap may make namespaces
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install --editable ".[dev]"
      - run: lecturelib doctor
      # Hosted runners may have no usable driver. Without CI set, the tests that need one are
      # skipped and give the reason, and doctor's report above says what was really tried.
      - run: env -u CI python -m pytest -n 2 -m "not browser and not site"
        shell: bash
