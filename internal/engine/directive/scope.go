package directive

import (
	"go/ast"
	"go/token"
	"go/types"
	"math"
	"path/filepath"
	"sort"

	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A Set is the directives of one package.
type Set struct {
	Silences []Silence
	// Declared holds what text directives say of types, fields, parameters and the results of functions.
	Declared map[types.Object]Verb
	// Receivers holds what receiver directives say of constants, variables, fields, types and functions.
	Receivers map[types.Object]urltext.Quirks
	// PackageReceiver is what they say of the whole package.
	PackageReceiver urltext.Quirks
	Problems        []Problem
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

// A Problem is a directive that is malformed, misplaced, or at odds with another.
type Problem struct {
	Comment *ast.Comment
	Err     error
}

// Read collects the directives in files.
func Read(fset *token.FileSet, files []*ast.File, info *types.Info) Set {
	set := Set{Declared: map[types.Object]Verb{}, Receivers: map[types.Object]urltext.Quirks{}}
	for _, file := range files {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if !Is(comment.Text) {
					continue
				}
				if err := set.add(place{fset.File(comment.Pos()), file, comment}, info); err != nil {
					set.Problems = append(set.Problems, Problem{comment, err})
				}
			}
		}
	}
	return set
}

func (s *Set) add(at place, info *types.Info) error {
	d, err := Parse(at.comment.Text)
	if err != nil {
		return err
	}
	switch d.Verb {
	case Ignore:
		from, to := at.extent()
		for _, check := range d.Checks {
			s.Silences = append(s.Silences, Silence{at.comment, check, from, to})
		}
		return nil
	case Receiver:
		return s.declareReceiver(d.Quirks, at, info)
	default:
		return s.declareText(d, at, info)
	}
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

// isOnPackage reports whether the comment is above or beside the package clause.
func (p place) isOnPackage() bool { return p.line(p.comment.Pos()) <= p.line(p.file.Package) }

// declaration returns the one node that a text or receiver directive is about, or nil.
// That is a [ast.GenDecl] only for a whole group in brackets.
func (p place) declaration() ast.Node {
	if p.isOnPackage() {
		return nil
	}
	nodes, _ := p.subject()
	for _, node := range nodes {
		_, isStatement := node.(*ast.DeclStmt)
		decl, isDecl := node.(*ast.GenDecl)
		if !isStatement && (!isDecl || decl.Lparen.IsValid()) {
			return node
		}
	}
	return nil
}
