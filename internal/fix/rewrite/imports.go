package rewrite

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"
)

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

// imported returns how the change in hand can name a member of a package that its file imports.
func (d *draft) imported(importPath, member string) (string, bool) {
	for _, spec := range d.file.syntax.Imports {
		name := d.pass.TypesInfo.PkgNameOf(spec)
		switch {
		case name == nil || name.Imported().Path() != importPath:
		case name.Name() == "." && d.lookUp(member) == name.Imported().Scope().Lookup(member):
			d.dropped[name]--
			return member, true
		case d.lookUp(name.Name()) == name:
			d.dropped[name]--
			return name.Name() + "." + member, true
		}
	}
	return "", false
}

// addedPackages are the names that [draft.qualified] may be asked to bring into use.
var addedPackages = [...]string{"fmt", "path", "strings", "url"}

// qualified returns how to name a member of a standard package, and imports the package if need be.
func (d *draft) qualified(importPath, member string) string {
	if text, ok := d.imported(importPath, member); ok {
		return text
	}
	name := path.Base(importPath)
	isTaken := func(name string) bool { return d.lookUp(name) != nil || d.taken(name) }
	if key := (importKey{d.file, importPath}); d.aliased[key] || isTaken(name) {
		d.aliased[key] = true
		if name = strings.ReplaceAll(importPath, "/", ""); name == importPath {
			name = "std" + name
		}
		for isTaken(name) {
			name += "pkg"
		}
	}
	if n := (need{d.file, importPath, name}); !slices.Contains(d.imports, n) {
		d.imports = append(d.imports, n)
	}
	return name + "." + member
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

// editImports returns the edits that add some imports to a file, where gofmt would sort them, and remove others.
func (r *rewriter) editImports(f *file, needs []need, unused []types.Object) []textEdit {
	needs = slices.SortedFunc(slices.Values(needs), func(a, b need) int { return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.name, b.name)) })
	needs = slices.Compact(needs)
	isUnused := func(spec ast.Spec) bool {
		return slices.Contains(unused, types.Object(r.pass.TypesInfo.PkgNameOf(spec.(*ast.ImportSpec))))
	}
	decls := importDecls(f)
	var pieces []textEdit
	var grown *ast.GenDecl
	switch group := slices.IndexFunc(decls, f.hasSpecPerLine); {
	case len(needs) == 0:
	case group >= 0:
		grown = decls[group]
		pieces = f.addToGroup(grown, needs, isUnused)
	case len(decls) == 0:
		pieces = append(pieces, f.addAfter(f.syntax.Name.End(), "\nimport "+specList(needs, "", false)))
	case len(decls) == 1 && !decls[0].Lparen.IsValid() && f.restOfLine(decls[0].End()) == "":
		old, kept := decls[0].Specs[0].(*ast.ImportSpec), ""
		if !isUnused(old) {
			kept = f.source(old.Pos(), old.End())
		}
		return []textEdit{f.edit(old.Pos(), old.End(), specList(needs, kept, isStandard(old)))}
	case !f.endsLine(decls[len(decls)-1].End()) && slices.ContainsFunc(decls[len(decls)-1].Specs, isUnused):
		// What follows the last import may go with it.
		pieces = append(pieces, f.addAfter(f.syntax.Name.End(), "import "+specList(needs, "", false)))
	default:
		pieces = append(pieces, f.addAfter(decls[len(decls)-1].End(), "import "+specList(needs, "", false)))
	}
	for _, decl := range decls {
		doomed := slices.DeleteFunc(slices.Clone(decl.Specs), func(spec ast.Spec) bool { return !isUnused(spec) })
		isEmptied := len(doomed) > 0 && len(doomed) == len(decl.Specs) && decl != grown
		holdsComment := decl.Lparen.IsValid() && f.hasComment(decl.Pos(), decl.End())
		if isEmptied && !holdsComment {
			removal := f.removal(decl)
			if len(needs) == 0 && f.restOfLine(removal.End) == "" && f.restOfLine(f.lineStart(removal.Pos-1)) == "" {
				removal.End = f.nextLine(removal.End)
			}
			pieces = append(pieces, removal)
			continue
		}
		for _, spec := range doomed {
			pieces = append(pieces, f.removal(spec))
		}
	}
	edits := r.join(pieces, nil)
	spacing, _ := r.format(edits)
	if spaced := slices.Concat(edits, spacing); !overlap(spaced) {
		return r.join(spaced, nil)
	}
	return edits
}

// specList returns what follows the keyword in a declaration of needs and of old, which may be "".
func specList(needs []need, old string, oldIsStandard bool) string {
	var specs []string
	for _, n := range needs {
		specs = append(specs, n.spec())
	}
	if old != "" && oldIsStandard {
		specs = append(specs, old)
		slices.SortStableFunc(specs, compareSpecs)
	} else if old != "" {
		specs = append(specs, "", old)
	}
	if len(specs) == 1 {
		return specs[0]
	}
	return strings.ReplaceAll("(\n\t"+strings.Join(specs, "\n\t")+"\n)", "\t\n", "\n")
}

// compareSpecs orders imports as gofmt does: by path, and then by name.
func compareSpecs(a, b string) int {
	i, j := strings.IndexAny(a, "\"`"), strings.IndexAny(b, "\"`")
	return cmp.Or(cmp.Compare(a[i+1:], b[j+1:]), cmp.Compare(a[:i], b[:j]))
}

// addAfter returns the edit that adds a declaration after the one that ends at pos.
func (f *file) addAfter(pos token.Pos, decl string) textEdit {
	if !f.endsLine(pos) {
		return f.edit(pos, pos, "\n"+decl)
	}
	return f.edit(f.nextLine(pos), f.nextLine(pos), decl+"\n")
}

func (f *file) hasSpecPerLine(decl *ast.GenDecl) bool {
	return len(decl.Specs) > 0 && decl.Lparen.IsValid() && f.endsLine(decl.Lparen+1) &&
		!slices.ContainsFunc(decl.Specs, func(spec ast.Spec) bool { return !f.endsLine(spec.End()) })
}

// addToGroup puts needs in the first run of standard imports, or in a new one at the top.
func (f *file) addToGroup(decl *ast.GenDecl, needs []need, isUnused func(ast.Spec) bool) []textEdit {
	var run []*ast.ImportSpec
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ImportSpec)
		if len(run) > 0 && f.line(spec.Pos()) > f.line(run[len(run)-1].End())+1 {
			break
		}
		if len(run) > 0 || isStandard(spec) {
			run = append(run, spec)
		}
	}
	var pieces []textEdit
	for _, n := range needs {
		at := f.nextLine(decl.Lparen)
		follows := func(spec *ast.ImportSpec) bool { return compareSpecs(f.source(spec.Pos(), spec.End()), n.spec()) > 0 }
		switch next := slices.IndexFunc(run, follows); {
		case next == 0 && run[0].Doc != nil:
			at = f.lineStart(run[0].Doc.Pos())
		case next >= 0:
			at = f.lineStart(run[next].Pos())
		case len(run) > 0:
			at = f.nextLine(run[len(run)-1].End())
		}
		pieces = append(pieces, f.edit(at, at, "\t"+n.spec()+"\n"))
	}
	if len(run) == 0 && slices.ContainsFunc(decl.Specs, func(spec ast.Spec) bool { return !isUnused(spec) }) {
		pieces = append(pieces, f.edit(pieces[0].Pos, pieces[0].Pos, "\n"))
	}
	return pieces
}

func isStandard(spec *ast.ImportSpec) bool {
	first, _, _ := strings.Cut(spec.Path.Value, "/")
	return !strings.Contains(first, ".")
}

// removal returns the edit that deletes an import, with the semicolon after it. A comment stays.
func (f *file) removal(n ast.Node) textEdit {
	from, to := n.Pos(), n.End()
	switch after, rest := f.source(to, f.nextLine(to)), f.restOfLine(to); {
	case f.startsLine(from) && rest == "":
		from, to = f.lineStart(from), f.nextLine(to)
	case strings.HasPrefix(rest, ";"):
		to += token.Pos(strings.IndexByte(after, ';') + 1)
	case strings.HasPrefix(rest, "/"):
		to += token.Pos(strings.IndexByte(after, '/'))
	}
	return f.edit(from, to, "")
}
