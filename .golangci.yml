version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam, usetesting]
  settings:
    gocritic:
      # It objects to the reuse of buffers, which hot paths are built on.
      disabled-checks: [appendAssign]
    errcheck:
      # Files that are only read, or whose writes were already synced.
      exclude-functions:
        - (*os.File).Close
        - (io.Closer).Close
  exclusions:
    rules:
      # Methods that implement a documented interface of an internal package.
      - path: internal/
        text: "exported: exported method"
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
