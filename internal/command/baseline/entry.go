package baseline

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"strings"

	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/command/finding"
	"github.com/urlenclint/urlenclint/internal/engine/printable"
)

// An Entry identifies a finding by what outlasts edits around it. It has no
// position and no message, which a later release may reword.
type Entry struct {
	Module   Module
	File     string // from the root of its module, with slashes
	Function string // Name or Type.Name; "-" outside functions
	Check    string
	Code     string // the finding's first line, without comments, layout or secrets

	// These are never written.
	verbatim   string // Code with its secrets, as format 1 had it
	expression string // just what the finding marks
}

const maxCodeRunes = 200

// Entries returns the entry of each finding.
func (l *Locator) Entries(files *codefile.Files, findings []finding.Finding) ([]Entry, error) {
	entries := make([]Entry, len(findings))
	var path, content string
	var functions []function
	for i, f := range findings {
		before, after, err := files.Around(f.File, f.Start.Offset)
		if err != nil {
			return nil, err
		}
		if f.File != path {
			path = f.File
			if content, err = files.Read(path); err != nil {
				return nil, err
			}
			functions = functionsOf(content)
		}
		module, name := l.locate(path)
		secrets, at := files.Secrets(path), f.Start.Offset
		entries[i] = Entry{
			Module: module.Module, File: name, Function: enclosing(functions, f.Start.Offset), Check: f.Check,
			Code: codeOf(secrets.Masked(at-len(before), at), secrets.Masked(at, at+len(after))), verbatim: codeOf(before, after),
			expression: collapse(content[f.Start.Offset:min(max(f.Start.Offset, f.End.Offset), len(content))]),
		}
	}
	return entries, nil
}

type function struct {
	name       string
	start, end int
}

func functionsOf(content string) []function {
	fset := token.NewFileSet()
	file, _ := parser.ParseFile(fset, "", content, parser.SkipObjectResolution) // what parses is enough
	var functions []function
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			functions = append(functions, function{receiverPrefix(fn) + fn.Name.Name, int(fn.Pos() - file.FileStart), int(fn.End() - file.FileStart)})
		}
	}
	return functions
}

func receiverPrefix(fn *ast.FuncDecl) string {
	if fn.Recv.NumFields() > 0 {
		for node := range ast.Preorder(fn.Recv.List[0].Type) {
			if name, ok := node.(*ast.Ident); ok {
				return name.Name + "."
			}
		}
	}
	return ""
}

func enclosing(functions []function, offset int) string {
	for _, fn := range functions {
		if fn.start <= offset && offset < fn.end {
			return fn.name
		}
	}
	return "-"
}

// codeOf normalises a line, given in two halves around a finding. A comment
// counts only if the finding is in it, as a directive's is.
func codeOf(before, after string) string {
	line := before + after
	file := token.NewFileSet().AddFile("", -1, len(line))
	var s scanner.Scanner
	s.Init(file, []byte(line), nil, scanner.ScanComments)
	for pos, tok, text := s.Scan(); tok != token.EOF; pos, tok, text = s.Scan() {
		if start := file.Offset(pos); tok == token.COMMENT && strings.HasPrefix(text, "//") && start > len(before) {
			line = line[:start]
		}
	}
	code := []rune(collapse(line))
	return strings.TrimSpace(string(code[:min(len(code), maxCodeRunes)]))
}

// shapeOf returns code with its names left out, but for those after a dot, which a local renaming spares.
func shapeOf(code string) string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	var shape strings.Builder
	previous := token.ILLEGAL
	for _, tok, text := s.Scan(); tok != token.EOF; _, tok, text = s.Scan() {
		if tok == token.IDENT && previous != token.PERIOD {
			text = ""
		}
		shape.WriteString(tok.String() + text + " ")
		previous = tok
	}
	return shape.String()
}

// collapse makes s printable, with single spaces between its words.
func collapse(s string) string {
	return printable.Line(strings.Join(strings.Fields(s), " "))
}
