# "golangci-lint custom" builds bin/golangci-lint with this checkout's plugin inside.
version: v2.15.0
name: golangci-lint
destination: ./bin
plugins:
  - module: github.com/urlenclint/urlenclint
    import: github.com/urlenclint/urlenclint/plugin
    path: .
