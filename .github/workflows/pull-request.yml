name: Pull request

on:
  pull_request:
  # A run on main fills the cache that pull requests read.
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - name: Keep Lean and its built library between runs
        uses: actions/cache@v6
        with:
          path: |
            ~/.cache/leanbridge/lean-*
            ~/.cache/leanbridge/builds
          key: leanbridge-${{ runner.os }}-${{ hashFiles('lean/**', 'lakefile.lean', 'lean-toolchain') }}
      - name: Check the statements, and show failures at their lines
        run: make check-lean OPTIONS="--frozen --annotations --summary $GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        run: make test
