# A change in one package can cause a finding in another, so both hooks check the whole module.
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
  description: Finds URL percent-encoding bugs in Go code, and fixes those that it can.
  language: golang
  entry: urlenclint -fix
  args: [./...]
  types: [go]
  pass_filenames: false
