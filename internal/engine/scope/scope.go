// Package scope says which code the engine reads for summaries. The analyzer
// and the command's loader share it, so that every driver gives the same findings.
package scope

import (
	"go/ast"
	"slices"
	"strconv"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/model"
)

// A Kind is a package's relation to the code being checked.
type Kind uint8

const (
	// Standard packages get no summaries: models cover them.
	Standard Kind = iota
	// Dependency packages get summaries from the files that [Kind.Reads] picks.
	Dependency
	// Local packages get summaries from every file.
	Local
)

// Of classifies a package. The module's path and version are empty if it has none.
func Of(packagePath, modulePath, moduleVersion string) Kind {
	switch {
	case modulePath == "std" || modulePath == "cmd":
		return Standard
	case moduleVersion != "":
		return Dependency
	case modulePath != "" || strings.HasPrefix(packagePath, "command-line-arguments"):
		return Local
	}
	if first, _, _ := strings.Cut(packagePath, "/"); strings.Contains(first, ".") {
		return Local
	}
	return Standard
}

// Summarises reports whether a package or file with these imports can yield summaries.
func (k Kind) Summarises(imports []string) bool {
	return k == Local || k == Dependency && slices.ContainsFunc(imports, model.HandlesURLs)
}

// Reads reports whether summaries depend on the function bodies and variable
// initialisers of file. Of other files, only the declared types matter.
func (k Kind) Reads(file *ast.File) bool {
	imports := make([]string, len(file.Imports))
	for i, spec := range file.Imports {
		imports[i], _ = strconv.Unquote(spec.Path.Value)
	}
	return k.Summarises(imports)
}
