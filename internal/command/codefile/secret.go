package codefile

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// Secrets knows where a Go file spells out passwords and tokens.
type Secrets struct {
	content string
	// A line shows the secrets within a URL. These are the literals that only the code around them gives away.
	literals []urltext.Span
}

// Secrets returns those of a file. One that cannot be read has none.
func (f *Files) Secrets(path string) *Secrets {
	if f.secrets[path] == nil {
		content, _ := f.Read(path)
		f.secrets[path] = SecretsOf(content)
	}
	return f.secrets[path]
}

// SecretsOf finds the secrets in the content of a Go file.
func SecretsOf(content string) *Secrets {
	file, _ := parser.ParseFile(token.NewFileSet(), "", content, parser.SkipObjectResolution) // what parses is enough
	finder := secretFinder{base: file.FileStart, content: content, joined: map[ast.Expr]bool{}}
	for node := range ast.Preorder(file) {
		finder.visit(node)
	}
	return &Secrets{content, finder.spans}
}

// A comment such as //go:embed looks like a URL that has no scheme, and was cut off in its password.
var directiveHead = regexp.MustCompile(`(^|\s)//\w+:$`)

const maxDirectiveHead = 40

// Between returns the parts of secrets that lie between two offsets, in order and without overlap.
func (s *Secrets) Between(start, end int) []urltext.Span {
	lineStart := strings.LastIndexByte(s.content[:start], '\n') + 1
	rest, _, _ := strings.Cut(s.content[end:], "\n")
	all := slices.Clone(s.literals)
	for _, span := range urltext.Secrets(s.content[lineStart : end+len(rest)]) {
		span = urltext.Span{Start: lineStart + span.Start, End: lineStart + span.End}
		if !directiveHead.MatchString(s.content[max(lineStart, span.Start-maxDirectiveHead):span.Start]) {
			all = append(all, span)
		}
	}
	slices.SortFunc(all, func(a, b urltext.Span) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	var spans []urltext.Span
	for _, span := range all {
		if span.Start, span.End = max(span.Start, start), min(span.End, end); span.Start < span.End {
			spans, start = append(spans, span), span.End
		}
	}
	return spans
}

// Masked returns the content between two offsets, without its secrets.
func (s *Secrets) Masked(start, end int) string {
	spans := s.Between(start, end)
	for i := range spans {
		spans[i].Start -= start
		spans[i].End -= start
	}
	return urltext.MaskSpans(s.content[start:end], spans)
}

type secretFinder struct {
	base    token.Pos
	content string
	joined  map[ast.Expr]bool // the concatenations that were part of a longer one
	spans   []urltext.Span
}

func (f *secretFinder) visit(node ast.Node) {
	switch node := node.(type) {
	case *ast.ValueSpec:
		for i := range min(len(node.Names), len(node.Values)) {
			f.named(f.nameOf(node.Names[i]), node.Values[i])
		}
	case *ast.AssignStmt:
		for i := range min(len(node.Lhs), len(node.Rhs)) {
			f.named(f.nameOf(node.Lhs[i]), node.Rhs[i])
		}
	case *ast.KeyValueExpr:
		f.named(f.nameOf(node.Key), node.Value)
	case *ast.BinaryExpr:
		if node.Op == token.ADD && !f.joined[node] {
			f.inURL(f.operands(node))
		}
	case *ast.CallExpr:
		f.call(node)
	}
}

func (f *secretFinder) call(call *ast.CallExpr) {
	switch name := f.nameOf(call.Fun); {
	case len(call.Args) < 2:
	case name == "UserPassword", name == "SetBasicAuth":
		f.named("password", call.Args[1])
	case name == "Set", name == "Add":
		f.named(f.nameOf(call.Args[0]), call.Args[1])
	case name == "Sprintf":
		f.inURL(f.formatted(call.Args[0], call.Args[1:]))
	}
}

// named takes a literal for a secret if it would be one as a query value of that name.
func (f *secretFinder) named(name string, value ast.Expr) {
	span := f.literal(value)
	text := span.In(f.content)
	if isAddress := strings.Contains(text, "://") || strings.HasPrefix(text, "/"); text == "" || isAddress {
		return
	}
	if secrets, _ := urltext.URLSecrets("?" + name + "=" + text); len(secrets) > 0 && secrets[0].Start == len(name)+len("?=") {
		f.spans = append(f.spans, span)
	}
}

func (f *secretFinder) nameOf(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		return expr.Sel.Name
	case *ast.IndexExpr:
		return f.nameOf(expr.Index)
	case *ast.BasicLit:
		return f.literal(expr).In(f.content)
	}
	return ""
}

// literal returns what is between the quotes of a string that may be escaped,
// converted or alone in a list. For any other expression it returns the zero span.
func (f *secretFinder) literal(expr ast.Expr) urltext.Span {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.CallExpr:
		if name := f.nameOf(expr.Fun); len(expr.Args) == 1 && (name == "" || strings.Contains(strings.ToLower(name), "escape")) {
			return f.literal(expr.Args[0])
		}
	case *ast.CompositeLit:
		if len(expr.Elts) == 1 {
			return f.literal(expr.Elts[0])
		}
	case *ast.BasicLit:
		if start, end := int(expr.Pos()-f.base)+1, min(int(expr.End()-f.base), len(f.content))-1; expr.Kind == token.STRING && start < end {
			return urltext.Span{Start: start, End: end}
		}
	}
	return urltext.Span{}
}

func (f *secretFinder) operands(expr ast.Expr) []urltext.Span {
	if sum, ok := ast.Unparen(expr).(*ast.BinaryExpr); ok && sum.Op == token.ADD {
		f.joined[sum] = true
		return append(f.operands(sum.X), f.operands(sum.Y)...)
	}
	return []urltext.Span{f.literal(expr)}
}

var verb = regexp.MustCompile(`%%|%[-+# 0-9.]*[a-zA-Z]`)

func (f *secretFinder) formatted(format ast.Expr, args []ast.Expr) []urltext.Span {
	rest := f.literal(format)
	var pieces []urltext.Span
	origin := rest.Start
	for _, at := range verb.FindAllStringIndex(rest.In(f.content), -1) {
		if len(args) > 0 && f.content[origin+at[1]-1] != '%' {
			pieces = append(pieces, urltext.Span{Start: rest.Start, End: origin + at[0]}, f.literal(args[0]))
			rest.Start, args = origin+at[1], args[1:]
		}
	}
	return append(pieces, rest)
}

// inURL finds the secrets of a URL that is made of pieces. The zero span is a piece that is not known.
func (f *secretFinder) inURL(pieces []urltext.Span) {
	const unknown = "\x00"
	var text strings.Builder
	starts := make([]int, len(pieces))
	for i, piece := range pieces {
		starts[i] = text.Len()
		if piece == (urltext.Span{}) {
			text.WriteString(unknown)
		}
		text.WriteString(piece.In(f.content))
	}
	secrets, _ := urltext.URLSecrets(text.String())
	for _, secret := range secrets {
		// Beside a variable, a literal is rather punctuation than part of the secret.
		if strings.Contains(secret.In(text.String()), unknown) {
			continue
		}
		for i, piece := range pieces {
			shift := piece.Start - starts[i]
			if start, end := max(secret.Start+shift, piece.Start), min(secret.End+shift, piece.End); start < end {
				f.spans = append(f.spans, urltext.Span{Start: start, End: end})
			}
		}
	}
}
