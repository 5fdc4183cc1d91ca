version: "2"

run:
  timeout: 10m

linters:
  default: standard
  enable:
    - asciicheck
    - bidichk
    - copyloopvar
    - durationcheck
    - errorlint
    - exptostd
    - funlen
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - godot
    - intrange
    - makezero
    - mirror
    - misspell
    - modernize
    - nilnesserr
    - nolintlint
    - reassign
    - revive
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        # Text goes to a terminal or to a buffer whose flush is checked.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (io.Closer).Close
        - (io/fs.File).Close
    funlen:
      lines: 80
      statements: 50
    gocognit:
      min-complexity: 35
    staticcheck:
      checks: [all, -QF1008] # an embedded field may be named for clarity
    misspell:
      ignore-rules: [sampels, verison] # typed wrong on purpose, in tests of error messages
    gocritic:
      disabled-checks:
        - appendAssign
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: blank-imports
        - name: context-as-argument
        - name: dot-imports
        - name: error-return
        - name: error-strings
        - name: errorf
        - name: exported
        - name: increment-decrement
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: time-naming
        - name: unexported-return
        - name: unreachable-code
        - name: unused-parameter
        - name: var-declaration
        - name: var-naming
    thelper:
      test: {begin: false}
      benchmark: {begin: false}
      tb: {begin: false}
  exclusions:
    generated: strict
    rules:
      - path: _test\.go
        linters: [funlen] # tables
      - path: (^|/)internal/
        linters: [revive]
        text: "^exported: exported .* should have comment" # only the public API must document every name
      - linters: [staticcheck]
        text: "SA1019: .* Only glcheck.s own judge needs this" # those exports are deprecated for everyone else
      - linters: [errcheck]
        source: "^\\s*defer .*\\.Close\\(\\)$" # of files that were only read

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/glcheck/glcheck]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
