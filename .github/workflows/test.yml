name: Test

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: '17 3 * * 1'

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: ${{ github.event_name == 'schedule' && 180 || 45 }}
    # Debian packages all three browser engines, which Ubuntu does not.
    container:
      image: node:20-bookworm
      options: --init --ipc=host
    steps:
      - uses: actions/checkout@v4
        with:
          # The tests of upgrades and frozen rules start from earlier releases.
          fetch-depth: 0
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run ${{ github.event_name == 'schedule' && 'soak' || '' }}
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results
          path: test-results
