version: "2"
linters:
  enable: [errorlint, gocritic, misspell, nolintlint, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
