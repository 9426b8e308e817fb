name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            command: ./dev test --locked
          - os: windows-latest
            command: cargo test --locked
          - os: macos-latest
            command: cargo test --locked
    name: Test on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update
      - uses: Swatinem/rust-cache@v2
        with:
          # The engine takes most of the time, and a failed test does not spoil it.
          cache-on-failure: true
      - run: ${{ matrix.command }}

  web:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update
      - uses: Swatinem/rust-cache@v2
      # The published page has one id for good, so its players keep their saves when the project commits another.
      - run: echo "$GITHUB_REPOSITORY_ID" > data/game.id
      - run: ./dev web
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/web

  # In the repository's settings, the source of Pages must be GitHub Actions.
  publish:
    needs: [test, web]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
