// Package scope says which code the engine reads for summaries. The analyzer
// and the command's loader share it, so that every driver gives the same findings.
package scope

import (
	"bytes"
	"go/ast"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/engine/directive"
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
	if root, _, _ := strings.Cut(packagePath, "/"); slices.Contains(standardRoots, root) {
		return Standard
	}
	return Local
}

// standardRoots are the folders at the top of the standard library. Without modules, as
// under Bazel, a path with no dot may well be the user's.
var standardRoots = strings.Fields(`archive bufio builtin bytes cmd cmp compress container context crypto
	database debug embed encoding errors expvar flag fmt go hash html image index internal io iter log maps
	math mime net os path plugin reflect regexp runtime simd slices sort strconv strings structs sync syscall
	testing text time unicode unique unsafe vendor weak`)

// OfPass classifies the package of a pass. If the driver names no module, as Bazel's nogo
// does not, the place of the files stands in for it.
func OfPass(pass *analysis.Pass) Kind {
	if pass.Module != nil {
		return Of(pass.Pkg.Path(), pass.Module.Path, pass.Module.Version)
	}
	hasFile := func(matches func(name string) bool) bool {
		return slices.ContainsFunc(pass.Files, func(file *ast.File) bool {
			return matches(filepath.ToSlash(pass.Fset.File(file.FileStart).Name()))
		})
	}
	// A monorepo may have its own "database/store" or "internal/api".
	inGoRoot := func(name string) bool { return strings.HasSuffix(path.Dir(name), "/src/"+pass.Pkg.Path()) }
	switch {
	case Of(pass.Pkg.Path(), "", "") == Standard && hasFile(inGoRoot):
		return Standard
	case hasFile(inExternalRepository.MatchString):
		return Dependency
	}
	return Local
}

// inExternalRepository matches where Bazel puts the files of other modules.
var inExternalRepository = regexp.MustCompile(`(^|/execroot/[^/]+/)(bazel-out/[^/]+/bin/)?external/`)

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
	return k.Summarises(imports) || k == Dependency && hasDirective(file)
}

// MayReadForDirective is the part of [Kind.Reads] that a file's imports cannot tell, for a file that has not been parsed.
func (k Kind) MayReadForDirective(source []byte) bool {
	return k == Dependency && bytes.Contains(source, []byte(directive.Prefix))
}

func hasDirective(file *ast.File) bool {
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		return slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return strings.HasPrefix(c.Text, directive.Prefix) })
	})
}
