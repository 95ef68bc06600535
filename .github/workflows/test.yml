name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # for the released commit, with which the Go API is compared
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - uses: mamba-org/setup-micromamba@v2
      # Ubuntu keeps user namespaces, which bubblewrap and Chromium need, from programs without a profile.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  windows:
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - run: choco install ripgrep --no-progress
      # This has the junctions, streams, short names, git and PowerShell that Wine lacks.
      - run: go test ./internal/windowstest -machine windows

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - run: brew install fd fish gawk git-lfs groff ripgrep
      # With CI=true a missing tool fails its test, and macOS has neither bubblewrap nor strace.
      - run: CI=false go test ./...
