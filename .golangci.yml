version: "2"
linters:
  enable: [errorlint, gocritic, misspell, nolintlint, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
    rules:
      # unused does not see that opaque's generic functions reach an embedded handle.
      - {linters: [unused], path: internal/support/opaque/, text: inner|slot}
      - {linters: [unused], path: renderer/, text: (field|type) \w+Handle is unused}
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
