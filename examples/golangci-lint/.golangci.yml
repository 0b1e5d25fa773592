version: "2"

linters:
  enable:
    - urlenclint
  settings:
    custom:
      urlenclint:
        type: module
        description: Finds URL percent-encoding bugs.
        settings:
          strict: false
          include-tests: false
          include-generated: false
          unsafe-fixes: false
          disable: []

# The defaults hide all but 50 findings, 3 with the same text and 1 on a line.
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
  uniq-by-line: false
