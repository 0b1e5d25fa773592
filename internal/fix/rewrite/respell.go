package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/urlenclint/urlenclint/internal/gocode"
)

// A respelling is new text for some bytes of a constant's value.
type respelling struct {
	from, to int
	text     string
}

// respell makes changes, which are in the order of the text, to one constant expression.
func (d *draft) respell(changes []Change) bool {
	e, ok := changes[0].Node.(ast.Expr)
	if !ok {
		return false
	}
	found := locate(d.valueOf(e), changes)
	return found != nil && d.respellIn(e, found)
}

func (r *rewriter) valueOf(e ast.Expr) string {
	text, _ := gocode.ConstantText(r.pass.TypesInfo, e)
	return text
}

// locate finds the changes' old texts in value. It returns nil unless there is just one
// way to find them all in order, which is when searches from both ends agree.
func locate(value string, changes []Change) []respelling {
	// A percent sign that is to be escaped is not one that starts an escape.
	fits := func(c Change, at int) bool {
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

// respellIn edits the literals that make up e, through sums, conversions and named constants.
func (d *draft) respellIn(e ast.Expr, changes []respelling) bool {
	if len(changes) == 0 {
		return true
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		return d.respellLiteral(e, changes)
	case *ast.CallExpr:
		return len(e.Args) == 1 && d.pass.TypesInfo.Types[e.Fun].IsType() && d.respellIn(e.Args[0], changes)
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
		return d.respellIn(e.X, left) && d.respellIn(e.Y, right)
	case *ast.Ident:
		value := d.constant(d.pass.TypesInfo.Uses[e])
		return value != nil && d.respellIn(value, changes)
	}
	return false
}

// respellLiteral replaces only the bytes that change, since the rest may be a secret.
func (d *draft) respellLiteral(literal *ast.BasicLit, changes []respelling) bool {
	d.file = d.fileAt(literal.Pos())
	if d.file == nil || literal.Kind != token.STRING {
		return false
	}
	source := d.file.source(literal.Pos(), literal.End())
	raw, rest, offset := source[0] == '`', source[1:len(source)-1], 0
	// advance passes the source of the value's bytes up to an offset.
	advance := func(to int) {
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
	}
	here := func() token.Pos { return literal.Pos() + token.Pos(len(source)-1-len(rest)) }
	for _, c := range changes {
		advance(c.from)
		from, starts := here(), offset == c.from
		advance(c.to)
		if !starts || offset != c.to || raw && !strconv.CanBackquote(c.text) {
			return false
		}
		if quoted := strconv.Quote(c.text); !raw {
			c.text = quoted[1 : len(quoted)-1]
		}
		d.pieces = append(d.pieces, textEdit{Pos: from, End: here(), NewText: []byte(c.text)})
	}
	return true
}

// constant returns the expression that gives one of the package's constants its value, or nil if it has none of its own.
func (w *Writer) constant(object types.Object) ast.Expr {
	if w.constants != nil {
		return w.constants[object]
	}
	w.constants = map[types.Object]ast.Expr{}
	for _, file := range w.pass.Files {
		for n := range ast.Preorder(file) {
			decl, ok := n.(*ast.GenDecl)
			for i := 0; ok && decl.Tok == token.CONST && i < len(decl.Specs); i++ {
				spec := decl.Specs[i].(*ast.ValueSpec)
				repeated := i+1 < len(decl.Specs) && decl.Specs[i+1].(*ast.ValueSpec).Values == nil
				for j := 0; !repeated && j < min(len(spec.Names), len(spec.Values)); j++ {
					w.constants[w.pass.TypesInfo.Defs[spec.Names[j]]] = spec.Values[j]
				}
			}
		}
	}
	return w.constants[object]
}
