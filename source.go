// Package urlenclint carries the source of the checks, so that the urlenclint
// command can compile them into gopls wherever it was installed from.
//
// To run the checks from Go, import the analyzer package.
package urlenclint

import "embed"

// Source holds the analyzer package and every package of this module that it imports.
//
//go:embed analyzer internal passes
var Source embed.FS
