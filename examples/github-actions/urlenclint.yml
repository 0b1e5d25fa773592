# Copy to .github/workflows/. The findings that a pull request adds fail the job, and show on its lines.
name: urlenclint

on:
  pull_request:

permissions:
  contents: read

jobs:
  urlenclint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # -new-from-rev needs the merge base
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - run: go install github.com/urlenclint/urlenclint/cmd/urlenclint@latest
      - run: urlenclint -format github -all-modules -new-from-rev "origin/$GITHUB_BASE_REF"
