package outline

import "bytes"

// A lexer splits Go source just finely enough to find declarations and the
// names in them. go/scanner would cost more than all that an outline saves.
type lexer struct {
	src      []byte
	start    int // of the current token
	end      int
	kind     kind
	previous kind

	// text accumulates the source, less comments and skipped blocks.
	text   []byte
	copied int // src[:copied] is accounted for in text
}

// A kind is one of these, or else the byte of an operator or bracket.
// A newline that ends a statement is ';'.
type kind byte

const (
	eof kind = iota
	word
	literal
	ellipsis
)

func (l *lexer) token() []byte { return l.src[l.start:l.end] }

func (l *lexer) is(keyword string) bool { return string(l.token()) == keyword }

func (l *lexer) next() {
	l.previous = l.kind
	src, i := l.src, l.end
	for ; i < len(src); i++ {
		c := src[i]
		if c == '/' {
			end := commentEnd(src, i)
			if end == i {
				break
			}
			c = ' '
			if bytes.IndexByte(src[i:end], '\n') >= 0 {
				c = '\n'
			}
			l.replace(i, end, string(rune(c)))
			i = end - 1
		}
		if c == '\n' && l.endsStatement() {
			l.start, l.end, l.kind = i+1, i+1, ';'
			return
		}
		if c > ' ' {
			break
		}
	}
	l.start = i
	l.kind, l.end = scan(src, i)
}

func (l *lexer) endsStatement() bool {
	switch l.kind {
	case literal, ')', ']', '}':
		return true
	case word:
		switch string(l.token()) {
		case "chan", "const", "func", "interface", "map", "struct", "type", "var":
			return false
		}
		return true
	}
	return false
}

// skipBlock moves from an opening brace to its partner, and puts replacement
// in the text in place of the two and all between them.
func (l *lexer) skipBlock(replacement string) {
	end := blockEnd(l.src, l.start)
	l.replace(l.start, end, replacement)
	l.start, l.end, l.kind = end-1, end, '}'
}

func (l *lexer) replace(start, end int, replacement string) {
	if l.text == nil {
		return
	}
	l.text = append(append(l.text, l.src[l.copied:start]...), replacement...)
	l.copied = end
}

// mark returns the current token's offset in the text.
func (l *lexer) mark() int {
	l.replace(l.start, l.start, "")
	return len(l.text)
}

func scan(src []byte, i int) (k kind, end int) {
	if i == len(src) {
		return eof, i
	}
	switch c := src[i]; {
	case '0' <= c && c <= '9':
		for i < len(src) && (isWordByte(src[i]) || src[i] == '.') {
			i++
		}
		return literal, i
	case isWordByte(c):
		for i < len(src) && isWordByte(src[i]) {
			i++
		}
		return word, i
	case c == '"' || c == '\'' || c == '`':
		return literal, quoteEnd(src, i)
	case c == '.' && bytes.HasPrefix(src[i:], []byte("...")):
		return ellipsis, i + 3
	default:
		return kind(c), i + 1
	}
}

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c >= 0x80
}

var affectsNesting = [256]bool{'{': true, '}': true, '"': true, '\'': true, '`': true, '/': true}

func blockEnd(src []byte, i int) int {
	depth := 0
	for i < len(src) {
		c := src[i]
		switch {
		case !affectsNesting[c]:
			i++
		case c == '{':
			depth++
			i++
		case c == '}':
			i++
			if depth--; depth == 0 {
				return i
			}
		case c == '/':
			i = max(commentEnd(src, i), i+1)
		default:
			i = quoteEnd(src, i)
		}
	}
	return len(src)
}

func quoteEnd(src []byte, i int) int {
	quote := src[i]
	for i++; i < len(src); i++ {
		if src[i] == quote {
			return i + 1
		}
		if src[i] == '\\' && quote != '`' {
			i++
		}
	}
	return len(src)
}

// commentEnd returns the end of the comment at i, or i if none starts there.
// A line comment includes its newline.
func commentEnd(src []byte, i int) int {
	var closer string
	switch {
	case bytes.HasPrefix(src[i:], []byte("//")):
		closer = "\n"
	case bytes.HasPrefix(src[i:], []byte("/*")):
		closer = "*/"
	default:
		return i
	}
	n := bytes.Index(src[i+2:], []byte(closer))
	if n < 0 {
		return len(src)
	}
	return i + 2 + n + len(closer)
}
