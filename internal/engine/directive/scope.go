package directive

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"math"
	"path/filepath"
	"slices"
	"sort"

	"github.com/urlenclint/urlenclint/internal/judge/fault"
)

// A Set is the directives of one package.
type Set struct {
	Silences []Silence
	Declared map[types.Object]Verb
	Problems []Problem
}

// A Silence is one check of an ignore directive, and the code that it covers.
type Silence struct {
	Comment  *ast.Comment
	Check    fault.Check
	From, To token.Pos
}

// Covers reports whether the directive silences a finding of check at pos.
func (s Silence) Covers(check fault.Check, pos token.Pos) bool {
	return s.From <= pos && pos <= s.To && s.Check == check
}

// A Problem is a malformed directive.
type Problem struct {
	Comment *ast.Comment
	Err     error
}

// Read collects the directives in files.
func Read(fset *token.FileSet, files []*ast.File, info *types.Info) Set {
	set := Set{Declared: map[types.Object]Verb{}}
	for _, file := range files {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if !Is(comment.Text) {
					continue
				}
				at := place{fset.File(comment.Pos()), file, comment}
				d, err := Parse(comment.Text)
				if err == nil && d.Verb != Ignore {
					err = set.declare(d, at, info)
				}
				if err != nil {
					set.Problems = append(set.Problems, Problem{comment, err})
					continue
				}
				for _, check := range d.Checks {
					from, to := at.extent()
					set.Silences = append(set.Silences, Silence{comment, check, from, to})
				}
			}
		}
	}
	return set
}

type place struct {
	lines   *token.File
	file    *ast.File
	comment *ast.Comment
}

func (p place) line(pos token.Pos) int { return p.lines.PositionFor(pos, false).Line }

// subject returns the code that the comment is about, outermost first: the nodes that start on
// its line if it follows code, and otherwise those on the first line of code under it in the same brackets.
func (p place) subject() (nodes []ast.Node, trailing bool) {
	own, limit := p.line(p.comment.Pos()), p.file.FileEnd
	var before, under []ast.Node
	visit := func(n ast.Node) bool {
		switch n.(type) {
		case nil, *ast.CommentGroup:
			return false
		}
		end := p.line(min(n.End(), p.file.FileEnd))
		if end < own {
			return false
		}
		switch start := p.line(n.Pos()); {
		case n.Pos() < p.comment.Pos():
			trailing = trailing || start == own || end == own && n.End() <= p.comment.Pos()
			if start == own {
				before = append(before, n)
			}
			if n.End() > p.comment.Pos() {
				limit = n.End()
			}
		case n.Pos() < limit && (len(under) == 0 || start == p.line(under[0].Pos())):
			under = append(under, n)
		default:
			return false
		}
		return true
	}
	decls := p.file.Decls
	decls = decls[sort.Search(len(decls), func(i int) bool { return decls[i].End() >= p.lines.LineStart(own) }):]
	for len(decls) > 0 && visit(decls[0]) {
		root := decls[0]
		ast.Inspect(root, func(n ast.Node) bool { return n == root || visit(n) })
		decls = decls[1:]
	}
	trailing = trailing || p.line(p.file.Package) == own
	if trailing {
		return before, true
	}
	return under, false
}

// extent returns the code that an ignore directive covers.
func (p place) extent() (from, to token.Pos) {
	if p.comment.Pos() < p.file.Package {
		if filepath.Base(p.lines.Name()) == "doc.go" {
			return token.NoPos, math.MaxInt
		}
		return p.file.FileStart, p.file.FileEnd
	}
	nodes, trailing := p.subject()
	from, to = p.lines.LineStart(p.line(p.comment.Pos())), p.comment.End()
	if !trailing {
		for _, n := range nodes {
			to = max(to, n.End())
		}
	}
	return from, to
}

var errMisplaced = errors.New("//urlenclint:text belongs on a type, field, function or parameter")

func (s *Set) declare(d Directive, at place, info *types.Info) error {
	nodes, _ := at.subject()
	idents, err := described(nodes, d.Parameters)
	for _, ident := range idents {
		if object := info.Defs[ident]; object != nil {
			s.Declared[object] = d.Verb
		}
	}
	return err
}

// described returns the names that a text directive on some nodes is about.
func described(nodes []ast.Node, wanted []string) ([]*ast.Ident, error) {
	var idents []*ast.Ident
	for len(nodes) > 0 && introducesType(nodes[0]) {
		nodes = nodes[1:]
	}
	if len(nodes) == 0 {
		return nil, errMisplaced
	}
	switch n := nodes[0].(type) {
	case *ast.TypeSpec:
		idents = []*ast.Ident{n.Name}
	case *ast.Field:
		idents = n.Names
	case *ast.FuncDecl:
		if len(wanted) > 0 {
			return parameters(n, wanted)
		}
		if n.Type.Results.NumFields() == 0 {
			return nil, fmt.Errorf("//urlenclint:text names no parameter, and %s has no result", n.Name.Name)
		}
		idents = []*ast.Ident{n.Name}
	}
	switch {
	case len(idents) == 0:
		return nil, errMisplaced
	case len(wanted) > 0:
		return nil, fmt.Errorf("//urlenclint:text names the parameter %q, but is not on a function", wanted[0])
	}
	return idents, nil
}

func introducesType(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.DeclStmt:
		return introducesType(n.Decl)
	case *ast.GenDecl:
		return n.Tok == token.TYPE
	}
	return false
}

func parameters(fn *ast.FuncDecl, wanted []string) ([]*ast.Ident, error) {
	var all, found []*ast.Ident
	for _, field := range fn.Type.Params.List {
		all = append(all, field.Names...)
	}
	for _, name := range wanted {
		i := slices.IndexFunc(all, func(ident *ast.Ident) bool { return ident.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("//urlenclint:text names %q, which is no parameter of %s", name, fn.Name.Name)
		}
		found = append(found, all[i])
	}
	return found, nil
}
