// Package template turns a term into the strings that it may be, each as constant
// text and holes, and works out which part of a URL each hole is in.
package template

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A Template is a string: constant text and holes.
type Template []Piece

// A Piece is constant text, or a hole.
type Piece struct {
	Text  string
	Const *term.Term // where the text was written, if it is as written
	Hole  *Hole
	// Join is the call of path.Join or filepath.Join that put the piece here.
	Join *term.Term
	// LostSlash says that Join dropped a slash after this piece.
	LostSlash bool
	// Receiver is what directives say of the server that the piece is for.
	Receiver term.Receiver
}

// ConstNode returns where this package wrote a constant piece, or nil.
func (p Piece) ConstNode() ast.Node {
	if p.Const == nil || p.Const.Site == nil {
		return nil
	}
	return p.Const.Site.Node
}

func (p Piece) isFrom(origin term.Origin) bool {
	return p.Hole != nil && p.Hole.Source.Origin == origin
}

// HasHoleFrom reports whether any of the text that is not known has that origin.
func (t Template) HasHoleFrom(origin term.Origin) bool {
	return slices.ContainsFunc(t, func(p Piece) bool { return p.isFrom(origin) })
}

// A Hole is text that is not known, with what was done to it.
type Hole struct {
	Leaf   *term.Term
	Source term.Source
	Trail  []Mark // oldest first
	// Inner is set if the hole is a URL or a query in its own right.
	Inner Template
	// Slashed says that an escaper ran over the hole together with constant slashes.
	Slashed bool
	// BeforeCut says that the hole precedes whatever reshaped its variant, and so keeps its place.
	BeforeCut bool
}

// A Mark is a step, or a place where the hole was written.
type Mark struct {
	*term.Term
	// Shared says that it covers other pieces too.
	Shared bool
}

// Kind returns the kind of step that the mark is, or None.
func (m Mark) Kind() urltext.Kind {
	if m.Op != term.OpStep {
		return urltext.None
	}
	return m.Step.Kind
}

// Has reports whether the hole went through a step of a kind that is wanted.
func (h *Hole) Has(wanted func(urltext.Kind) bool) bool {
	return slices.ContainsFunc(h.Trail, func(m Mark) bool { return wanted(m.Kind()) })
}

// Count returns how many of the hole's steps are of a kind that is wanted.
func (h *Hole) Count(wanted func(urltext.Kind) bool) (n int) {
	for _, m := range h.Trail {
		if wanted(m.Kind()) {
			n++
		}
	}
	return n
}

// IsStored reports whether the hole is one of the values that the package stores in a field or a variable.
func (h *Hole) IsStored() bool {
	return slices.ContainsFunc(h.Trail, func(m Mark) bool { return m.Attr&term.Stored != 0 })
}

// IsCutElsewhere reports whether another package took the hole apart after this one let go of it.
func (h *Hole) IsCutElsewhere() bool {
	for _, m := range slices.Backward(h.Trail) {
		if m.Attr&term.Foreign == 0 && m.Site != nil {
			break
		}
		if (m.Kind().Splits() && m.Step.Text != "/" && !DropsQuery(*m.Step) || m.Kind() == urltext.Trim && len(m.Step.Text) > 1) && m.Attr&term.Foreign != 0 {
			return true
		}
	}
	return false
}

// DropsQuery reports whether a step cuts a query or a fragment off, which leaves the rest where it was.
func DropsQuery(step urltext.Step) bool {
	return step.Kind == urltext.Before && (step.Text == "?" || step.Text == "#")
}

// Names returns what the code calls the hole's text, oldest first.
func (h *Hole) Names() []string {
	var names []string
	for leaf := h.Leaf; ; leaf = leaf.Args[0] {
		if leaf.Op == term.OpIndex && leaf.Args[1].Op == term.OpConst && leaf.Args[1].Attr&term.Number == 0 {
			leaf = leaf.Args[1]
		} else if leaf.Op == term.OpElem || leaf.Op == term.OpIndex {
			continue
		}
		if leaf.Text != "" && leaf.Op != term.OpStruct && leaf.Op != term.OpFunc {
			names = append(names, leaf.Text)
		}
		break
	}
	local := false
	for _, m := range h.Trail {
		// What another package calls its parameter says little of this argument.
		local = local || m.Site != nil
		if m.Kind().Splits() && m.Kind() != urltext.After && !m.Shared || m.Kind() == urltext.Base {
			names = nil // a piece is not what the whole was
		}
		if m.Op == term.OpAt && m.Text != "" && !m.Shared && (m.Attr&term.Foreign == 0 || !local) {
			names = append(names, m.Text)
		}
	}
	return names
}

// HoleByte stands for a hole in a skeleton.
const HoleByte = "\x00"

// Skeleton returns the template's text with [HoleByte] for each hole.
func (t Template) Skeleton() string {
	var text strings.Builder
	for _, piece := range t {
		if piece.Hole != nil {
			text.WriteString(HoleByte)
		} else {
			text.WriteString(strings.ReplaceAll(piece.Text, HoleByte, " "))
		}
	}
	return text.String()
}

// Slice returns the part of the template between two offsets in its skeleton.
func (t Template) Slice(from, to int) Template {
	var part Template
	offset := 0
	for _, piece := range t {
		start, end := max(from-offset, 0), min(to-offset, piece.Len())
		if offset += piece.Len(); start < end {
			if piece.Hole == nil {
				piece.Text = piece.Text[start:end]
			}
			part = append(part, piece)
		}
	}
	return part
}

// Len returns the length of the piece in a skeleton.
func (p Piece) Len() int {
	if p.Hole != nil {
		return 1
	}
	return len(p.Text)
}

// StartsWithKey reports whether a skeleton starts as a query does: key=value.
func StartsWithKey(skeleton string) bool {
	key, value, ok := strings.Cut(skeleton, "=")
	return ok && key != "" && !strings.HasPrefix(value, "=") && urltext.Word().Union(urltext.AlphabetOf("[]$&"+HoleByte)).Admits(key)
}

// IsLink reports whether the template is a URL, a reference or a query in its own right.
func (t Template) IsLink() bool {
	skeleton := t.Skeleton()
	if strings.ContainsAny(skeleton, " \n") {
		return false
	}
	if Scheme(skeleton) != "" || StartsWithKey(skeleton) || t[0].Hole != nil && t[0].Hole.Source.Origin.IsLink() {
		return true
	}
	path, query, hasQuery := strings.Cut(skeleton, "?")
	return hasQuery && (StartsWithKey(query) || query == HoleByte) && path != "" ||
		(strings.HasPrefix(path, "/") || strings.HasPrefix(path, HoleByte) && strings.Contains(path, "/")) && t.hasEncodedHole()
}

// IsPacked reports whether the template is escaped fields, which its separators can therefore tell apart.
func (t Template) IsPacked() bool {
	fields := 0
	for i, piece := range t {
		if t[i:i+1].hasEncodedHole() || piece.isFrom(term.FromNumber) && t.hasEncodedHole() {
			fields++
		}
	}
	return fields > 1 && !urltext.Word().Union(urltext.AlphabetOf(HoleByte+" ")).Admits(t.Skeleton())
}

func (t Template) hasEncodedHole() bool {
	return slices.ContainsFunc(t, func(p Piece) bool {
		return p.Hole != nil && (p.Hole.Has(urltext.Kind.Encodes) || p.Hole.Source.State.IsEncoded())
	})
}

// sample returns a link of the template's shape. It repeats none of its text, which may hold a secret.
func (t Template) sample() string {
	skeleton := t.Skeleton()
	if StartsWithKey(skeleton) {
		return "a=1&b=2"
	}
	sample := "/p"
	if t.hasEncodedHole() {
		sample = "/a%26b"
	}
	if !strings.HasPrefix(skeleton, "/") {
		sample = "https://example.com" + sample
	}
	if strings.Contains(skeleton, "?") {
		sample += "?a=1&b=2"
	}
	return sample
}
