# Test and build on all three systems. A tag such as v1.0.0 makes a release with the three apps.
name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  app:
    strategy:
      fail-fast: false
      matrix:
        # GitHub retires each numbered label in time, so none is used.
        os: [ubuntu-latest, windows-latest, macos-latest]
        include:
          # An old Linux, since an app runs only where the C library is as new as its builder's.
          - os: ubuntu-latest
            image: python:3.14-bookworm
    runs-on: ${{ matrix.os }}
    container: # none, where there is no image
      image: ${{ matrix.image }}
      options: --init
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - if: runner.os == 'Linux'
        run: apt-get update && apt-get install --yes xvfb xdotool binutils
      - run: python tools/run.py test -q
      - run: python tools/build_app.py
      - run: python tools/try_app.py
      - uses: actions/upload-artifact@v7
        with:
          name: app-${{ runner.os }}
          path: dist/land-on-fire-*
          if-no-files-found: error

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: app
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: apps
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" > /dev/null || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" apps/* --clobber
