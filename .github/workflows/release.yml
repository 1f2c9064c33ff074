# A tag such as v0.2.0 tests on three systems, builds every package and drafts
# a release. Started by hand, it stops short of the draft.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - name: Keep the line ends of test data
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: go test -tags headless ./...
      - if: runner.os == 'Linux'
        run: make monkey

  package:
    strategy:
      matrix:
        include:
          # The oldest Ubuntu, because the program needs the glibc that it was built with.
          - { os: ubuntu-22.04, target: package }
          - { os: macos-latest, target: package-mac }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Check that the tag is the program's version
        if: github.ref_type == 'tag'
        run: grep -F "Version = \"${GITHUB_REF_NAME#v}\"" FyneApp.toml
      - run: make ${{ matrix.target }}
      - if: runner.os == 'Linux'
        run: make check-packages
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/trustbench*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [test, package]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum trustbench* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "Trustbench ${GITHUB_REF_NAME#v}" --notes "See CHANGELOG.md." trustbench* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
