// Package markup reads the templates of text/template and html/template. It runs one over
// terms, and finds the links that it writes and what html/template does to each value in them.
package markup

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"
	"text/template/parse"
)

// A Source is the text of one call of Parse, or of one file.
type Source struct {
	Name string
	Text string
	// Left and Right are the delimiters of actions. Empty ones are the usual.
	Left, Right string

	// locate returns where the byte at an offset is written, and how many bytes may follow there.
	locate func(offset int) (pos token.Pos, room int)
	nodes  map[ast.Ident]ast.Expr
}

// A Tree is one template: the top of a source, or a definition in it.
type Tree struct {
	Name   string
	root   *parse.ListNode
	source *Source
}

// Parse returns the source's templates, its top first. It returns none if the text is not a template.
func (s *Source) Parse() []*Tree {
	top, all := parse.New(s.Name), map[string]*parse.Tree{}
	top.Mode = parse.SkipFuncCheck | parse.ParseComments
	if _, err := top.Parse(s.Text, s.Left, s.Right, all); err != nil {
		return nil
	}
	var trees []*Tree
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if tree := (&Tree{name, all[name].Root, s}); name == s.Name {
			trees = slices.Insert(trees, 0, tree)
		} else {
			trees = append(trees, tree)
		}
	}
	return trees
}

// IsEmpty reports whether the template is only space and comments, and so replaces no other of its name.
func (t *Tree) IsEmpty() bool { return parse.IsEmptyTree(t.root) }

// Invokes returns the names of the templates that this one invokes.
func (t *Tree) Invokes() []string { return invoked(t.root, nil) }

func invoked(list *parse.ListNode, names []string) []string {
	if list == nil {
		return names
	}
	for _, node := range list.Nodes {
		switch n := node.(type) {
		case *parse.TemplateNode:
			names = append(names, n.Name)
		case *parse.IfNode:
			names = invoked(n.ElseList, invoked(n.List, names))
		case *parse.WithNode:
			names = invoked(n.ElseList, invoked(n.List, names))
		case *parse.RangeNode:
			names = invoked(n.ElseList, invoked(n.List, names))
		}
	}
	return names
}

// node returns the node at an offset that prints as spelling. No type checker knows it, so nothing
// can edit it. Each execution gets the same node, and so a place has one finding.
func (s *Source) node(offset int, spelling string) ast.Expr {
	pos, room := s.locate(offset)
	key := ast.Ident{NamePos: pos, Name: spelling[:min(len(spelling), room)]}
	if s.nodes == nil {
		s.nodes = map[ast.Ident]ast.Expr{}
	}
	if s.nodes[key] == nil {
		s.nodes[key] = &key
	}
	return s.nodes[key]
}

// FileSource returns the source that is the content of a file.
func FileSource(name string, file *token.File, content []byte) *Source {
	return &Source{Name: name, Text: string(content), locate: func(offset int) (token.Pos, int) {
		return file.Pos(offset), len(content) - offset
	}}
}

// A Comment is the text of {{/* text */}}, and the code that it is about: its own line, or the next if it stands alone.
type Comment struct {
	Text          string
	Pos, From, To token.Pos
}

func (s *Source) comment(n *parse.CommentNode) Comment {
	lineEnd := func(offset int) int {
		if i := strings.IndexByte(s.Text[offset:], '\n'); i >= 0 {
			return offset + i
		}
		return len(s.Text) - 1
	}
	start, end := int(n.Pos), int(n.Pos)+len(n.Text)
	from, to := strings.LastIndexByte(s.Text[:start], '\n')+1, lineEnd(end)
	if !strings.ContainsFunc(s.Text[from:start]+s.Text[end:to], isNameRune) {
		rest := s.Text[to:]
		to = lineEnd(to + len(rest) - len(strings.TrimLeft(rest, space)))
	}
	at := func(offset int) token.Pos { return s.node(offset, "").Pos() }
	return Comment{strings.TrimSpace(n.Text[len("/*") : len(n.Text)-len("*/")]), at(start), at(from), at(to)}
}
