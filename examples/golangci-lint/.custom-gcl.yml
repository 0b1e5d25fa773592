# "golangci-lint custom" builds ./custom-gcl from this file.
version: v2.15.0
plugins:
  - module: github.com/urlenclint/urlenclint
    import: github.com/urlenclint/urlenclint/plugin
    version: latest # or a tag; or, in its place, "path:" and the folder of a checkout
