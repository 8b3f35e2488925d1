name: leanbridge

on:
  pull_request:
  push:
  schedule:
    - cron: "23 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  # What pip installs: a wheel in this repository, or a git URL. Pin it, since records name the version that wrote them.
  LEANBRIDGE_SOURCE: ""

jobs:
  verify:
    # Pull requests can share only a cache that was saved on the default branch, so pushes to that branch run too.
    if: github.event_name != 'push' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 120
    env:
      NIGHTLY: ${{ github.event_name == 'schedule' || github.event_name == 'workflow_dispatch' }}
      CACHED_PATHS: |
        ~/.cache/leanbridge/lean-*
        ~/.cache/leanbridge/builds
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.15"
      - run: pip install "$LEANBRIDGE_SOURCE"
      - name: Restore Lean and its built library, except in a nightly run
        id: cache
        uses: actions/cache/restore@v6
        with:
          path: ${{ env.CACHED_PATHS }}
          key: leanbridge-${{ runner.os }}-${{ hashFiles('.github/workflows/leanbridge.yml', '.github/leanbridge/*.whl') }}
          lookup-only: ${{ env.NIGHTLY }}
      - run: leanbridge setup
      - name: Save them, whether or not the statements pass
        if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v6
        with:
          path: ${{ env.CACHED_PATHS }}
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - name: Check the statements against their records
        if: env.NIGHTLY == 'false'
        run: leanbridge check --frozen --annotations --summary "$GITHUB_STEP_SUMMARY"
      - name: Check without the verdict cache, replay, and build the site
        if: env.NIGHTLY == 'true'
        run: leanbridge nightly --out "$RUNNER_TEMP/site" --annotations --summary "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() && env.NIGHTLY == 'true' }}
        uses: actions/upload-artifact@v7
        with:
          name: site
          path: ${{ runner.temp }}/site
