// Package urlenclint carries the source of the checks, so that the urlenclint
// command can compile them into gopls wherever it was installed from.
//
// To run the checks from Go, import the analyzer package.
package urlenclint

import "embed"

// Source holds the analyzer package and every package of this module that it imports.
//
//go:embed analyzer passes internal/engine internal/evidence internal/fix internal/flow internal/gocode internal/judge internal/urltext
var Source embed.FS
