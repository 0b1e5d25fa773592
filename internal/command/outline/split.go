package outline

import "bytes"

// A declaration is a function, a method, a constant group, or one variable or
// type specification, without bodies and the elements of composite literals.
type declaration struct {
	keyword  string // to write before text
	text     []byte
	names    [][]byte
	receiver []byte // a method's base type
	alias    bool
	awaits   int // mentions that are missing before it must be kept
}

// endless is a function body that suits every signature.
const endless = "{for{}}"

// split returns the declarations in src, which starts after a file's imports.
func split(src []byte) []*declaration {
	l := &lexer{src: src, text: make([]byte, 0, len(src)/8+1)}
	var decls []*declaration
	read := func(keyword string, parse func(*declaration)) {
		d := &declaration{keyword: keyword}
		start := l.mark()
		parse(d)
		end := l.mark()
		d.text = l.text[start:end]
		decls = append(decls, d)
	}
	for l.next(); l.kind != eof; l.next() {
		switch {
		case l.is("func"):
			read("", l.function)
		case l.is("const"):
			read("", func(d *declaration) { l.specs(func() { l.spec(d) }) })
		case l.is("var"):
			l.specs(func() { read("var ", l.spec) })
		case l.is("type"):
			l.specs(func() { read("type ", l.spec) })
		}
	}
	return decls
}

// specs calls each at every specification that follows the current keyword.
func (l *lexer) specs(each func()) {
	if l.next(); l.kind != '(' {
		each()
		return
	}
	for l.next(); l.kind != ')' && l.kind != eof; {
		if each(); l.kind != ')' {
			l.next()
		}
	}
	l.next()
}

func (l *lexer) spec(d *declaration) {
	for l.kind == word {
		d.names = append(d.names, l.token())
		if l.next(); l.kind != ',' {
			break
		}
		l.next()
	}
	d.alias = d.keyword == "type " && l.kind == '='
	l.walk("", true, 0)
}

func (l *lexer) function(d *declaration) {
	if l.next(); l.kind == '(' {
		// The base type is the last name before any type parameters.
		for depth, generic := 0, false; l.kind != eof; {
			switch l.kind {
			case '(':
				depth++
			case ')':
				depth--
			case '[':
				generic = true
			case word:
				if !generic {
					d.receiver = l.token()
				}
			}
			if l.next(); depth == 0 {
				break
			}
		}
	}
	d.names = [][]byte{l.token()}
	body := " "
	if l.next(); l.kind == '[' {
		body = endless // only a generic function must have one
	}
	l.walk(body, true, 0)
}

// maxDepth bounds the recursion on brackets, far beyond any code that compiles.
const maxDepth = 1e5

// walk moves to the bracket that closes the current level, or to the end of
// the statement, emptying blocks on the way. If body is not empty, it replaces
// the first block that is no part of a type.
func (l *lexer) walk(body string, statement bool, depth int) {
	// The start of an operand decides what its braces hold:
	// func() {…} has a body, []func(){…} has elements.
	const (
		other = iota
		function
		container
		countedArray // [...]T{…}, whose length depends on its elements
	)
	operand, hasFunc, fields := other, false, false
	for ; l.kind != eof; l.next() {
		wasFields := fields
		fields = false
		switch l.kind {
		case ')', ']', '}':
			return
		case word:
			fields = l.is("struct") || l.is("interface")
			if l.is("func") {
				hasFunc = true
				if operand == other {
					operand = function
				}
			} else if operand == other && l.is("map") {
				operand = container
			}
		case '(', '[':
			startsType := l.kind == '[' && !l.followsOperand()
			if l.kind == '(' && !hasFunc {
				operand = other // a conversion
			}
			l.next()
			if startsType && operand == other {
				operand = container
				if l.kind == ellipsis {
					operand = countedArray
				}
			}
			l.descend(depth)
		case '{':
			switch {
			case wasFields:
				l.next()
				l.descend(depth)
				continue
			case body != "":
				l.skipBlock(body)
			case operand == function:
				l.skipBlock(endless)
			case operand == countedArray:
				l.next()
				l.descend(depth)
			default:
				l.skipBlock("{}")
			}
			operand, hasFunc = other, false
		case '*', '.', '<', '-':
			// These occur inside types.
		case ';':
			if statement {
				return
			}
			fallthrough
		default:
			operand, hasFunc = other, false
		}
	}
}

func (l *lexer) descend(depth int) {
	if depth < maxDepth {
		l.walk("", false, depth+1)
	}
}

func (l *lexer) followsOperand() bool {
	return bytes.IndexByte([]byte{byte(word), byte(literal), ')', ']', '}'}, byte(l.previous)) >= 0
}
