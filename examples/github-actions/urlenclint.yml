# Copy to .github/workflows/. Findings fail the job, and show on the lines of a pull request.
name: urlenclint

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  urlenclint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - run: go install github.com/urlenclint/urlenclint/cmd/urlenclint@latest
      - run: urlenclint -format github ./...
