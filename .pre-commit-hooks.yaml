# A change in one package can cause a finding in another, so both hooks check the whole module.
# pre-commit builds them once, with the go on PATH. If your code needs a newer Go than that,
# set language_version to a full version, such as 1.27.0.
- id: urlenclint
  name: urlenclint
  description: Finds URL percent-encoding bugs in Go code.
  language: golang
  entry: urlenclint
  args: [./...]
  types: [go]
  pass_filenames: false
- id: urlenclint-fix
  name: urlenclint -fix
  description: Finds URL percent-encoding bugs in Go code, and applies the safe fixes.
  language: golang
  entry: urlenclint -fix
  args: [./...]
  types: [go]
  pass_filenames: false
