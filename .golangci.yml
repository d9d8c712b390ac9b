version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    errcheck:
      exclude-functions: [fmt.Fprintf, fmt.Fprintln]
    misspell:
      locale: UK
      ignore-rules: [color] # image/color
    staticcheck:
      dot-import-whitelist: [github.com/sluice/sluice/fluidgrid]
  exclusions:
    rules:
      - path: ^fluidgrid/.*_test\.go$
        text: dot-imports
formatters:
  enable: [gofmt, goimports]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
