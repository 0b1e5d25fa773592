package baseline

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"strings"

	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/command/finding"
	"github.com/urlenclint/urlenclint/internal/engine/printable"
)

// An Entry identifies a finding by what outlasts edits around it. It has no
// position and no message, which a later release may reword.
type Entry struct {
	File     string // from the root of its module, with slashes
	Function string // Name or Type.Name; "-" outside functions
	Check    string
	Code     string // the finding's first line, without comments or layout
}

const maxCodeRunes = 200

// Entries returns the entry of each finding.
func Entries(files *codefile.Files, findings []finding.Finding) ([]Entry, error) {
	entries := make([]Entry, len(findings))
	var path, name string
	var functions []function
	for i, f := range findings {
		if f.File != path {
			content, err := files.Read(f.File)
			if err != nil {
				return nil, err
			}
			path, functions = f.File, functionsOf(content)
			_, name = locate(path)
		}
		before, after, err := files.Around(f.File, f.Start.Offset)
		if err != nil {
			return nil, err
		}
		entries[i] = Entry{File: name, Function: enclosing(functions, f.Start.Offset), Check: f.Check, Code: codeOf(before, after)}
	}
	return entries, nil
}

// locate returns the root of the module that holds a file, and the file's name
// from there. Outside modules, the root is the working directory.
func locate(path string) (root, name string) {
	for root = filepath.Dir(path); ; root = filepath.Dir(root) {
		if _, err := os.Stat(filepath.Join(root, "go.mod")); err == nil {
			break
		}
		if root == filepath.Dir(root) {
			root, _ = os.Getwd()
			break
		}
	}
	return root, filepath.ToSlash(codefile.Relative(root, path))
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

// collapse makes s printable, with single spaces between its words.
func collapse(s string) string {
	return printable.Line(strings.Join(strings.Fields(s), " "))
}
