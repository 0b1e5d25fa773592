// Package model holds what the engine knows about libraries, as rows of data.
package model

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// A Library is the rows of one package.
type Library struct {
	// Path is the import path. Without a major version it stands for all of them.
	Path string
	// Read is the version whose source was read, for a library too big to pin by running it.
	Read string
	Rows []Row
}

// A Row says the same thing of several functions, methods or fields.
type Row struct {
	// Names are separated by spaces: Func, Var, Type.Method or Type.Field.
	Names string
	// Origin and State describe the first result, or the text in a field.
	// In a slice or a map they describe the elements.
	Origin term.Origin
	State  term.State
	// Sink consumes argument Arg, not counting the receiver, or what is stored in a field.
	// It takes each element of a slice, map or variadic argument.
	Sink term.Sink
	Arg  int
	// Tag, if set, says that the argument is a struct. The sink takes each field that this tag does not leave out.
	Tag string
	// Driver names who reads a [term.ToDSN], as database/sql does. If it is empty, the argument before names it.
	Driver string
	// Unless names a setting that changes what the sink does. In a package that mentions it, the reader is unknown.
	Unless string
	// DecodesSlashes says that the sink turns %2F in a path back into "/", unless the package mentions [KeepsSlashes].
	DecodesSlashes bool
	// Versions are those that the row holds for. In any other, the reader is unknown.
	Versions Versions
}

// KeepsSlashes is the setting under which fasthttp, and what is built on it, sends a path as it is written.
const KeepsSlashes = "DisablePathNormalizing"

// Libraries returns every library that has rows.
func Libraries() []Library { return slices.Concat(standard, servers, clients, storage, databases) }

type index struct {
	rows     map[string][]Row // by "path.Name"
	packages map[string]bool
	settings map[string]bool
}

var indexed = sync.OnceValue(func() index {
	ix := index{rows: map[string][]Row{}, packages: map[string]bool{}, settings: map[string]bool{KeepsSlashes: true}}
	for _, library := range Libraries() {
		ix.packages[library.Path] = true
		for _, row := range library.Rows {
			ix.settings[row.Unless] = true
			for name := range strings.FieldsSeq(row.Names) {
				key := library.Path + "." + name
				ix.rows[key] = append(ix.rows[key], row)
			}
		}
	}
	for _, router := range Routers() {
		ix.packages[router.Path] = true
		ix.packages[router.ParamsPath()] = true
	}
	return ix
})

// Lookup returns the rows for a name, such as "Request.FormValue", in the package with this import path.
func Lookup(importPath, name string) []Row {
	for _, path := range spellings(importPath) {
		if rows := indexed().rows[path+"."+name]; rows != nil {
			return rows
		}
	}
	return nil
}

// IsSetting reports whether some row depends on whether a package mentions this name.
func IsSetting(name string) bool { return indexed().settings[name] }

// Covers reports whether the package has a model.
func Covers(importPath string) bool {
	return slices.ContainsFunc(spellings(importPath), func(path string) bool { return indexed().packages[path] })
}

// HandlesURLs reports whether importing this package suggests that code builds or reads URLs.
func HandlesURLs(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	return importPath == "net/url" || importPath == "net/http" || strings.Contains(first, ".") && Covers(importPath)
}

var majorVersion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`/v[0-9]+(/|$)`) })

// spellings returns the paths under which a package's rows may be listed, most exact first.
func spellings(importPath string) []string {
	if i := strings.LastIndex("/"+importPath, "/vendor/"); i >= 0 {
		importPath = importPath[i+len("vendor/"):]
	}
	if !strings.Contains(importPath, "/v") {
		return []string{importPath}
	}
	return []string{importPath, majorVersion().ReplaceAllString(importPath, "$1")}
}
