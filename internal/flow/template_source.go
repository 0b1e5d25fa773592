package flow

import (
	"bytes"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/markup"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// A sourceKey tells apart the texts that are parsed as templates.
type sourceKey struct {
	engine            markup.Engine
	name, left, right string
	file              string    // or else:
	start             token.Pos // of a constant
	text              string
	borrowed          bool // another package parses it, and checks it on its own
}

// definitionsIn parses a source that a call adds to owner. It returns nil if the source is not in view.
func (p *Package) definitionsIn(source *term.Term, engine markup.Engine, owner *term.Term, call ast.Node) []*definition {
	setting := func(field string) string {
		text, _ := term.Field(source, field, nil).ConstText()
		return text
	}
	key := sourceKey{engine: engine, name: setting(nameField), left: setting(leftField), right: setting(rightField)}
	key.borrowed = source.Stored(borrowedField) != nil
	text := source.Stored(textField)
	if text != nil && text.Bare().Op == term.OpEither {
		// These are the texts in a table, of which no more is known than that each is parsed.
		for _, one := range text.Bare().Args {
			p.definitionsIn(term.SetField(source, textField, one), engine, owner, call)
		}
		return nil
	}
	if text != nil {
		if stretches, ok := p.stretchesOf(text, call); ok && len(stretches) > 0 {
			made := markup.ConstantSource(p.Fset, key.name, stretches)
			key.start, key.text = stretches[0].Expr.Pos(), made.Text
			return p.define(key, owner, true, func() *markup.Source { return made })
		}
	}
	if !p.templates.complete || p.TemplateFiles == nil {
		return nil
	}
	var definitions []*definition
	if text != nil && text.Bare().Stored(fsField) != nil {
		source = text.Bare() // it is read from a file
	} else if text != nil {
		for _, file := range p.embeddedIn(text) {
			key.file = file
			definitions = append(definitions, p.defineFile(key, owner, true)...)
		}
		return definitions
	}
	for _, pattern := range patternsIn(term.Field(source, patternsField, nil)) {
		exact := !strings.Contains(pattern, template.HoleByte)
		for _, file := range p.find(term.Field(source, fsField, nil), pattern) {
			if key.file = file; text == nil || !exact {
				key.name = filepath.Base(file)
			}
			if exact || markup.MayBeTemplate(file) {
				definitions = append(definitions, p.defineFile(key, owner, exact)...)
			}
		}
	}
	return definitions
}

func (p *Package) defineFile(key sourceKey, owner *term.Term, exact bool) []*definition {
	return p.define(key, owner, exact, func() *markup.Source {
		file, content := p.TemplateFiles.Open(key.file)
		if file == nil {
			return new(markup.Source)
		}
		return markup.FileSource(key.name, file, content)
	})
}

// define returns the templates of a source, with its top first. It parses each source once.
func (p *Package) define(key sourceKey, owner *term.Term, exact bool, read func() *markup.Source) []*definition {
	definitions, ok := p.templates.parsed[key]
	if ok {
		return definitions
	}
	source := read()
	source.Left, source.Right = key.left, key.right
	for i, tree := range source.Parse() {
		d := &definition{Tree: tree, source: key, owner: owner, exact: exact, startsFile: i == 0 && key.file != ""}
		definitions = append(definitions, d)
		p.templates.byName[d.Name] = append(p.templates.byName[d.Name], d)
	}
	p.templates.parsed[key], p.templates.all = definitions, append(p.templates.all, definitions...)
	return definitions
}

// stretchesOf returns the parts of constant text, with where each is written. Another package's are put at the call.
func (p *Package) stretchesOf(text *term.Term, call ast.Node) ([]markup.Stretch, bool) {
	switch text = text.Bare(); {
	case text.Op == term.OpZero:
		return nil, true
	case text.Op == term.OpConst && text.Site != nil:
		return p.stretchesIn(text.Site.Node.(ast.Expr)), true
	case text.Op == term.OpConst:
		at, ok := call.(ast.Expr)
		return []markup.Stretch{{Text: text.Text, Expr: at}}, ok
	case text.Op != term.OpConcat:
		return nil, false
	}
	var all []markup.Stretch
	for _, part := range text.Args {
		stretches, ok := p.stretchesOf(part, call)
		if !ok {
			return nil, false
		}
		all = append(all, stretches...)
	}
	return all, true
}

// stretchesIn follows a constant expression to its literals.
func (p *Package) stretchesIn(e ast.Expr) []markup.Stretch {
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		return append(p.stretchesIn(e.X), p.stretchesIn(e.Y)...)
	case *ast.Ident:
		if value := p.templateSurvey().constants[p.Info.Uses[e]]; value != nil {
			return p.stretchesIn(value)
		}
	}
	if value := p.Info.Types[e].Value; value != nil && value.Kind() == constant.String && constant.StringVal(value) != "" {
		return []markup.Stretch{{Text: constant.StringVal(value), Expr: ast.Unparen(e)}}
	}
	return nil
}

// patternsIn returns the texts that a name or a list of names may be, with [template.HoleByte] for what is not known.
func patternsIn(names *term.Term) []string {
	var patterns []string
	items, _ := term.Items(names)
	if len(items) == 0 {
		items = []term.Item{{Value: names}}
	}
	for _, item := range items {
		for _, variant := range template.Expand(item.Value, term.True, template.Constants{}) {
			patterns = append(patterns, variant.Template.Skeleton())
		}
	}
	return patterns
}

// find returns the files that a pattern matches in a file system. The zero one is the disk.
func (p *Package) find(fs *term.Term, pattern string) []string {
	fs = fs.Bare()
	if folder := fs.Stored(folderField); folder != nil {
		var files []string
		for _, prefix := range patternsIn(folder) {
			files = append(files, p.find(fs.Stored(fsField), path.Join(prefix, pattern))...)
		}
		return files
	}
	if fs.Op != term.OpZero {
		glob := strings.ReplaceAll(pattern, template.HoleByte, "*")
		embedded, folder := p.embedding(fs)
		if embedded == nil {
			return nil
		}
		return slices.DeleteFunc(slices.Clone(p.TemplateFiles.Find(folder, glob)), func(file string) bool { return !embedded[file] })
	}
	// The working directory is not known. It is mostly the module's folder, or the package's.
	for _, guess := range likelyGlobs(pattern) {
		for _, folder := range p.TemplateFiles.Folders(p.Pkg.Path()) {
			if files := p.TemplateFiles.Find(folder, guess); len(files) > 0 {
				return files
			}
		}
	}
	return nil
}

// likelyGlobs returns what a pattern on the disk may stand for. A folder that comes from the
// configuration is mostly the project's own, or the one in it that has the templates.
func likelyGlobs(pattern string) []string {
	rest, startsUnknown := strings.CutPrefix(pattern, template.HoleByte+"/")
	glob := strings.ReplaceAll(rest, template.HoleByte, "*")
	switch {
	case rest == "", path.IsAbs(rest), !startsUnknown && strings.HasPrefix(rest, template.HoleByte):
		return nil
	case !startsUnknown, strings.Contains(rest, "/") && !strings.HasPrefix(glob, "*"):
		return []string{glob}
	}
	return []string{"templates/" + glob, "views/" + glob}
}

// embeddedIn returns the files that a variable embeds, in order.
func (p *Package) embeddedIn(variable *term.Term) []string {
	files, _ := p.embedding(variable)
	return slices.Sorted(maps.Keys(files))
}

// embedding returns the files that a variable embeds, and its package's folder.
func (p *Package) embedding(variable *term.Term) (files map[string]bool, folder string) {
	if variable = variable.Bare(); variable.Op == term.OpStruct {
		variable = variable.Args[0].Bare() // an interface adds its type
	}
	importPath, name := p.Pkg.Path(), variable.Text
	if i := strings.LastIndexByte(name, '.'); i >= 0 {
		importPath, name = name[:i], name[i+1:]
	}
	folders := p.foldersOf(importPath)
	if variable.Op != term.OpGlobal || len(folders) == 0 {
		return nil, ""
	}
	if files, known := p.templates.embedded[variable.Text]; known {
		return files, folders[0]
	}
	for _, embedding := range p.embeddingsOf(importPath, folders[0]) {
		if embedding.Name.Name != name {
			continue
		}
		files = map[string]bool{}
		for _, pattern := range embedding.Patterns {
			for _, file := range p.TemplateFiles.Find(folders[0], pattern) {
				files[file] = true
			}
		}
	}
	p.templates.embedded[variable.Text] = files
	return files, folders[0]
}

// foldersOf is like [markup.Files.Folders], but also knows the first for a package of this module that is only imported by others.
func (p *Package) foldersOf(importPath string) []string {
	folders, own := p.TemplateFiles.Folders(importPath), p.TemplateFiles.Folders(p.Pkg.Path())
	if inModule, ok := strings.CutPrefix(importPath+"/", p.Module+"/"); ok && len(folders) == 0 && len(own) > 0 {
		return []string{filepath.Join(own[len(own)-1], inModule)}
	}
	return folders
}

// embeddingsOf reads the directives of another package from its files, since neither types nor facts hold them.
func (p *Package) embeddingsOf(importPath, folder string) []markup.Embedding {
	embeddings, ok := p.templates.embeddings[importPath]
	if ok {
		return embeddings
	}
	files := slices.DeleteFunc(slices.Clone(p.Files), func(file *ast.File) bool { return importPath != p.Pkg.Path() || p.InTest(file.Pos()) })
	if importPath != p.Pkg.Path() {
		for _, name := range p.TemplateFiles.Find(folder, "*.go") {
			if content := p.TemplateFiles.Read(name); bytes.Contains(content, []byte("//go:embed")) {
				file, _ := parser.ParseFile(token.NewFileSet(), name, content, parser.ParseComments|parser.SkipObjectResolution)
				files = append(files, file)
			}
		}
	}
	for _, file := range files {
		embeddings = append(embeddings, markup.Embeddings(file)...)
	}
	p.templates.embeddings[importPath] = embeddings
	return embeddings
}

// readEmbeddedTemplates takes for templates the embedded files that look like them, and that no call in view parses.
// They are the business of the packages that mention their variable.
func (p *Package) readEmbeddedTemplates() {
	if p.TemplateFiles == nil {
		return
	}
	parsed := map[string]bool{}
	for key := range p.templates.parsed {
		parsed[key.file] = true
	}
	for _, variable := range p.embeddersMentioned() {
		for _, file := range p.embeddedIn(term.Global(variable, nil)) {
			if !parsed[file] && markup.MayBeTemplate(file) {
				p.defineFile(sourceKey{engine: p.likelyEngine(file), name: filepath.Base(file), file: file}, term.Zero, false)
			}
		}
	}
}

// likelyEngine prefers html/template, under which fewer links are wrong.
func (p *Package) likelyEngine(file string) markup.Engine {
	imports := func(engine markup.Engine) bool {
		return slices.ContainsFunc(p.imports(), func(pkg *types.Package) bool { return pkg.Path() == string(engine) })
	}
	if imports(markup.Text) && !imports(markup.HTML) && !markup.IsHTML(file) {
		return markup.Text
	}
	return markup.HTML
}

// embeddersMentioned returns the variables with embedded files that the package mentions, as terms name them.
func (p *Package) embeddersMentioned() []string {
	folders := p.TemplateFiles.Folders(p.Pkg.Path())
	if len(folders) == 0 {
		return nil
	}
	names := map[types.Object]string{}
	for _, embedding := range p.embeddingsOf(p.Pkg.Path(), folders[0]) {
		names[p.Info.Defs[embedding.Name]] = embedding.Name.Name
	}
	for _, imported := range p.imports() {
		if p.TemplateFiles.Folders(imported.Path()) == nil {
			continue
		}
		for _, name := range indexOf(imported).embedders {
			names[imported.Scope().Lookup(name)] = imported.Path() + "." + name
		}
	}
	if len(names) == 0 {
		return nil
	}
	var mentioned []string
	for name, object := range p.Info.Uses {
		if names[object] != "" && !p.InTest(name.Pos()) {
			mentioned = append(mentioned, names[object])
		}
	}
	slices.Sort(mentioned)
	return slices.Compact(mentioned)
}
