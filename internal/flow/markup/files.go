package markup

import (
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Files are the files around a package. A driver that offers them must show findings in
// them, and must analyze the package again once any of its answers would differ.
type Files interface {
	// Folders returns a package's folder and then its parents, up to its module's. It returns none for a dependency.
	Folders(importPath string) []string
	// Find returns the files that a slash-separated pattern matches in a folder, and those inside the folders that it matches.
	Find(folder, pattern string) []string
	// Read returns a file's content, or nil.
	Read(path string) []byte
	// Shows reports whether findings in a file are shown in a template: it was opened, or templ generated it from one.
	Shows(file *token.File) bool
	// Open adds a file to the pass's file set. It returns nil if the file cannot be read.
	Open(path string) (*token.File, []byte)
}

// Provider is the key under which a driver puts [Files] in a pass's ResultOf. It is never run.
var Provider = new(analysis.Analyzer)

// FilesOf returns the files that the pass's driver offers, or nil.
func FilesOf(pass *analysis.Pass) Files {
	files, _ := pass.ResultOf[Provider].(Files)
	return files
}

// Extensions are those that template files mostly have.
var Extensions = []string{".html", ".htm", ".xhtml", ".xml", ".txt", ".tmpl", ".tpl", ".gohtml", ".gotmpl", ".gotxt"}

// MayBeTemplate reports whether a file that the code does not name is worth trying as a template.
func MayBeTemplate(file string) bool { return slices.Contains(Extensions, path.Ext(file)) }

// IsHTML reports whether a file's name says that it holds HTML.
func IsHTML(file string) bool { return strings.Contains(path.Base(file), "htm") }

// An Embedding is a variable with //go:embed directives.
type Embedding struct {
	Name     *ast.Ident
	Patterns []string
}

// Embeddings returns those of a file.
func Embeddings(file *ast.File) []Embedding {
	var embeddings []Embedding
	for _, decl := range file.Decls {
		decl, ok := decl.(*ast.GenDecl)
		if !ok || decl.Tok != token.VAR {
			continue
		}
		for _, spec := range decl.Specs {
			spec, ok := spec.(*ast.ValueSpec)
			if !ok {
				continue
			}
			doc := spec.Doc
			if !decl.Lparen.IsValid() {
				doc = decl.Doc
			}
			if patterns := embedPatterns(doc); patterns != nil {
				embeddings = append(embeddings, Embedding{spec.Names[0], patterns})
			}
		}
	}
	return embeddings
}

func embedPatterns(doc *ast.CommentGroup) (patterns []string) {
	if doc == nil {
		return nil
	}
	for _, comment := range doc.List {
		directive, ok := ast.ParseDirective(comment.Slash, comment.Text)
		if !ok || directive.Tool != "go" || directive.Name != "embed" {
			continue
		}
		args, _ := directive.ParseArgs() // the compiler reports bad quoting
		for _, arg := range args {
			patterns = append(patterns, strings.TrimPrefix(arg.Arg, "all:"))
		}
	}
	return patterns
}
