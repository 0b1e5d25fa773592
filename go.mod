module github.com/urlenclint/urlenclint

go 1.26.0

require golang.org/x/tools v0.50.0

require (
	github.com/golangci/plugin-module-register v0.1.2 // indirect
	golang.org/x/sync v0.23.0 // indirect
	golang.org/x/text v0.42.0 // indirect
)
