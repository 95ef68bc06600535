version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errname
    - errorlint
    - gochecknoinits
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nolintlint
    - predeclared
    - revive
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    errcheck:
      exclude-functions:
        # Printing to a closed terminal has nobody to report to, and a file that was only read has nothing to lose.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (*os.File).Close
        - (io.Closer).Close
        - (net.Conn).Close
        - (*net.conn).Close
    misspell:
      ignore-rules:
        - substituters # a flag of nix
    gocognit:
      min-complexity: 25

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/rocheck/rocheck

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
