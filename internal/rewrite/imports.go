package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
)

type textEdit = analysis.TextEdit

// A need is an import that a file lacks.
type need struct {
	file *file
	path string
	name string
}

func (n need) spec() string {
	if n.name == path.Base(n.path) {
		return strconv.Quote(n.path)
	}
	return n.name + " " + strconv.Quote(n.path)
}

// imported returns the prefix under which the change in hand can name a package that its file imports.
func (d *draft) imported(importPath string) (string, bool) {
	for _, spec := range d.file.syntax.Imports {
		name := d.pass.TypesInfo.PkgNameOf(spec)
		if name == nil || name.Imported().Path() != importPath {
			continue
		}
		if name.Name() == "." {
			d.dropped[name]--
			return "", true
		}
		if d.lookUp(name.Name()) == name {
			d.dropped[name]--
			return name.Name() + ".", true
		}
	}
	return "", false
}

// qualifier returns the prefix for a standard package's names, and imports the package if need be.
func (d *draft) qualifier(importPath string) string {
	if prefix, ok := d.imported(importPath); ok {
		return prefix
	}
	name := path.Base(importPath)
	if d.lookUp(name) != nil && !d.file.aliased[importPath] {
		d.file.aliased[importPath], d.realiased = true, true
	}
	if d.file.aliased[importPath] {
		if name = strings.ReplaceAll(importPath, "/", ""); name == importPath {
			name = "std" + name
		}
		for d.lookUp(name) != nil {
			name += "pkg"
		}
	}
	if n := (need{d.file, importPath, name}); !slices.Contains(d.imports, n) {
		d.imports = append(d.imports, n)
	}
	return name + "."
}

func importDecls(f *file) []*ast.GenDecl {
	var decls []*ast.GenDecl
	for _, decl := range f.syntax.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.IMPORT {
			decls = append(decls, decl)
		}
	}
	return decls
}

func (f *file) edit(from, to token.Pos, text string) textEdit {
	return textEdit{Pos: from, End: to, NewText: []byte(strings.ReplaceAll(text, "\n", f.newline))}
}

// addImport returns the edit that imports a package where gofmt would sort it.
// If alone is set, no other edit touches the file's imports.
func addImport(n need, alone bool) textEdit {
	f, decls := n.file, importDecls(n.file)
	if len(decls) == 0 {
		at := f.nextLine(f.syntax.Name.End())
		return f.edit(at, at, "\nimport "+n.spec()+"\n")
	}
	decl := decls[0]
	if len(decl.Specs) > 0 && decl.Lparen.IsValid() && f.line(decl.Lparen) < f.line(decl.Specs[0].Pos()) && f.line(decl.Specs[len(decl.Specs)-1].End()) < f.line(decl.Rparen) {
		at, gap := f.nextLine(decl.Lparen), "\n"
		for _, spec := range decl.Specs {
			spec := spec.(*ast.ImportSpec)
			start := spec.Pos()
			if spec.Doc != nil {
				start = spec.Doc.Pos()
			}
			if f.lineStart(start) != at || !isStandard(spec) {
				break
			}
			if gap = ""; spec.Path.Value > strconv.Quote(n.path) {
				break
			}
			at = f.nextLine(spec.End())
		}
		return f.edit(at, at, "\t"+n.spec()+"\n"+gap)
	}
	if alone && !decl.Lparen.IsValid() && decl.Specs[0].(*ast.ImportSpec).Comment == nil {
		old := decl.Specs[0].(*ast.ImportSpec)
		specs, gap := []string{n.spec(), f.source(old.Pos(), old.End())}, ""
		if !isStandard(old) {
			gap = "\n"
		} else if old.Path.Value <= strconv.Quote(n.path) {
			slices.Reverse(specs)
		}
		return f.edit(old.Pos(), old.End(), "(\n\t"+specs[0]+"\n"+gap+"\t"+specs[1]+"\n)")
	}
	at := f.nextLine(decl.End())
	return f.edit(at, at, "import "+n.spec()+"\n")
}

func isStandard(spec *ast.ImportSpec) bool {
	first, _, _ := strings.Cut(spec.Path.Value, "/")
	return !strings.Contains(first, ".")
}

// dropImports returns the edits that remove some of a file's imports. If growing is set, other edits add some.
func dropImports(f *file, info *types.Info, unused []types.Object, growing bool) []textEdit {
	var edits []textEdit
	remove := func(n ast.Node) {
		from, to := n.Pos(), n.End()
		if rest := strings.TrimSpace(f.source(to, f.nextLine(to))); strings.TrimSpace(f.source(f.lineStart(from), from)) == "" && (rest == "" || strings.HasPrefix(rest, "//")) {
			from, to = f.lineStart(from), f.nextLine(to)
		}
		edits = append(edits, f.edit(from, to, ""))
	}
	for _, decl := range importDecls(f) {
		doomed := slices.DeleteFunc(slices.Clone(decl.Specs), func(spec ast.Spec) bool {
			return !slices.Contains(unused, types.Object(info.PkgNameOf(spec.(*ast.ImportSpec))))
		})
		if len(doomed) > 0 && len(doomed) == len(decl.Specs) && (!growing || !decl.Lparen.IsValid()) {
			remove(decl)
			if last := &edits[len(edits)-1]; !growing && strings.TrimSpace(f.source(last.End, f.nextLine(last.End))) == "" {
				last.End = f.nextLine(last.End)
			}
			continue
		}
		for _, spec := range doomed {
			remove(spec)
		}
	}
	return edits
}
