name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  goreleaser:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - uses: anchore/sbom-action/download-syft@v0
      - uses: goreleaser/goreleaser-action@v6
        with:
          version: "~> v2"
          args: release --clean
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
      - run: node packaging/npm/pack.mjs
      - run: gh release upload "$GITHUB_REF_NAME" dist/npm/*.tgz dist/homebrew/Formula/rocheck.rb
        env:
          GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
