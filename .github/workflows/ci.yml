name: CI

on:
  push:
  pull_request:
  schedule:
    - cron: "17 5 * * 1" # weekly, to catch a new release of a dependency

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # a test opens the released notebooks
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: "22"
      - run: bash .ci/run
