package rewrite

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/urlenclint/urlenclint/internal/judge/fault"
)

// A respelling is new text for some bytes of a constant's value.
type respelling struct {
	from, to int
	text     string
}

// A namedConstant is a declared string constant.
type namedConstant struct {
	value ast.Expr
	uses  []*ast.Ident
}

// A constantUse is a name through which a draft changes a constant, and so all its other uses.
type constantUse struct {
	name     *ast.Ident
	constant *namedConstant
	changes  []respelling
}

// respell makes changes, which are in the order of the text, to one constant expression.
func (d *draft) respell(changes []fault.Change) bool {
	e, ok := changes[0].Node.(ast.Expr)
	if !ok {
		return false
	}
	found := locate(d.valueOf(e), changes)
	return found != nil && d.respellIn(e, found, true)
}

func (r *rewriter) valueOf(e ast.Expr) string {
	if value := r.pass.TypesInfo.Types[e].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	return ""
}

// locate finds the changes' old texts in value. It returns nil unless there is just one
// way to find them all in order, which is when searches from both ends agree.
func locate(value string, changes []fault.Change) []respelling {
	// A percent sign that is to be escaped is not one that starts an escape.
	fits := func(c fault.Change, at int) bool {
		end := at + len(c.Old)
		_, err := strconv.ParseUint(value[end:min(end+2, len(value))], 16, 8)
		return c.New != c.Old+"25" || err != nil || end+2 > len(value)
	}
	found, at := make([]respelling, len(changes)), 0
	for i, c := range changes {
		for at+len(c.Old) <= len(value) && (!strings.HasPrefix(value[at:], c.Old) || !fits(c, at)) {
			at++
		}
		if at+len(c.Old) > len(value) {
			return nil
		}
		found[i] = respelling{at, at + len(c.Old), c.New}
		at += len(c.Old)
	}
	at = len(value)
	for i, c := range slices.Backward(changes) {
		for at -= len(c.Old); !strings.HasPrefix(value[at:], c.Old) || !fits(c, at); {
			at--
		}
		if at != found[i].from {
			return nil
		}
		found[i].trim(c.Old)
	}
	return found
}

// trim leaves out the characters at either end that stay as they were.
func (r *respelling) trim(old string) {
	for {
		_, n := utf8.DecodeLastRuneInString(old)
		if n == len(old) || !strings.HasSuffix(r.text, old[len(old)-n:]) {
			break
		}
		old, r.text, r.to = old[:len(old)-n], r.text[:len(r.text)-n], r.to-n
	}
	for {
		_, n := utf8.DecodeRuneInString(old)
		if n == len(old) || !strings.HasPrefix(r.text, old[:n]) {
			break
		}
		old, r.text, r.from = old[n:], r.text[n:], r.from+n
	}
}

// respellIn edits the literals that make up e. If leading is set, e's value starts the text that is at fault.
func (d *draft) respellIn(e ast.Expr, changes []respelling, leading bool) bool {
	if len(changes) == 0 {
		return true
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		return d.respellLiteral(e, changes)
	case *ast.CallExpr:
		return len(e.Args) == 1 && d.pass.TypesInfo.Types[e.Fun].IsType() && d.respellIn(e.Args[0], changes, leading)
	case *ast.BinaryExpr:
		middle := len(d.valueOf(e)) - len(d.valueOf(e.Y))
		var left, right []respelling
		for _, c := range changes {
			switch {
			case c.to <= middle:
				left = append(left, c)
			case c.from >= middle:
				right = append(right, respelling{c.from - middle, c.to - middle, c.text})
			default:
				return false
			}
		}
		return d.respellIn(e.X, left, leading) && d.respellIn(e.Y, right, false)
	case *ast.Ident:
		object := d.pass.TypesInfo.Uses[e]
		named := d.constant(object)
		if named == nil {
			return false
		}
		// A whole URL is wrong wherever it is used. Other text is wrong only where it has been seen to be.
		if text := d.valueOf(e); !leading || !isWebURL(text) || slices.ContainsFunc(changes, func(c respelling) bool { return changesSyntax(text, c) }) {
			if object.Exported() && object.Parent() == d.pass.Pkg.Scope() && d.pass.Pkg.Name() != "main" {
				return false
			}
			d.respelt = append(d.respelt, constantUse{e, named, changes})
		}
		return d.respellIn(named.value, changes, leading)
	}
	return false
}

func isWebURL(text string) bool {
	return strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")
}

// changesSyntax reports whether a change is right only if the text is a printf format, or only if it is not.
func changesSyntax(text string, c respelling) bool {
	return strings.Contains(c.text, "%%") || strings.Contains(text[max(c.from-1, 0):min(c.to+1, len(text))], "%%")
}

func (d *draft) respellLiteral(literal *ast.BasicLit, changes []respelling) bool {
	if d.file = d.fileAt(literal.Pos()); d.file == nil || literal.Kind != token.STRING {
		return false
	}
	source := d.file.source(literal.Pos(), literal.End())
	raw, rest, offset := source[0] == '`', source[1:len(source)-1], 0
	// advance returns the source of the value's bytes up to an offset.
	advance := func(to int) string {
		from := rest
		for offset < to && rest != "" {
			size, tail := 1, rest[1:]
			if raw && rest[0] == '\r' {
				size = 0
			} else if !raw && rest[0] == '\\' {
				var c rune
				var multibyte bool
				if c, multibyte, tail, _ = strconv.UnquoteChar(rest, '"'); multibyte {
					size = utf8.RuneLen(c)
				}
			}
			offset, rest = offset+size, tail
		}
		return from[:len(from)-len(rest)]
	}
	text := []byte(source[:1])
	for _, c := range changes {
		text = append(text, advance(c.from)...)
		starts := offset == c.from
		if advance(c.to); !starts || offset != c.to || raw && !strconv.CanBackquote(c.text) {
			return false
		}
		if quoted := strconv.Quote(c.text); !raw {
			c.text = quoted[1 : len(quoted)-1]
		}
		text = append(text, c.text...)
	}
	d.pieces = append(d.pieces, textEdit{Pos: literal.Pos(), End: literal.End(), NewText: append(append(text, rest...), source[0])})
	return true
}

// constant returns what the package has of one of its constants, or nil if it has no value of its own.
func (r *rewriter) constant(object types.Object) *namedConstant {
	if r.constants != nil {
		return r.constants[object]
	}
	info := r.pass.TypesInfo
	r.constants = map[types.Object]*namedConstant{}
	for _, file := range r.pass.Files {
		for n := range ast.Preorder(file) {
			decl, ok := n.(*ast.GenDecl)
			for i := 0; ok && decl.Tok == token.CONST && i < len(decl.Specs); i++ {
				spec := decl.Specs[i].(*ast.ValueSpec)
				repeated := i+1 < len(decl.Specs) && decl.Specs[i+1].(*ast.ValueSpec).Values == nil
				for j := 0; !repeated && j < min(len(spec.Names), len(spec.Values)); j++ {
					r.constants[info.Defs[spec.Names[j]]] = &namedConstant{value: spec.Values[j]}
				}
			}
		}
	}
	for name, used := range info.Uses {
		if named := r.constants[used]; named != nil {
			named.uses = append(named.uses, name)
		}
	}
	return r.constants[object]
}

// withdrawDisputed takes out the drafts that change a constant which not all its uses want changed alike.
func withdrawDisputed(drafts []*draft) {
	for settled := false; !settled; {
		wanted := map[*ast.Ident][]respelling{}
		for _, d := range drafts {
			for i := 0; d != nil && i < len(d.respelt); i++ {
				wanted[d.respelt[i].name] = d.respelt[i].changes
			}
		}
		isDisputed := func(use constantUse) bool {
			return slices.ContainsFunc(use.constant.uses, func(name *ast.Ident) bool { return !slices.Equal(wanted[name], use.changes) })
		}
		settled = true
		for i, d := range drafts {
			if d != nil && slices.ContainsFunc(d.respelt, isDisputed) {
				drafts[i], settled = nil, false
			}
		}
	}
}
