package flow

import (
	"go/ast"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/markup"
	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// templates is what is known of a package's templates.
type templates struct {
	// parsed holds the templates of each source, and all holds every one in the order of parsing.
	parsed map[sourceKey][]*definition
	all    []*definition
	byName map[string][]*definition
	// pending are the settled uses of [term.ToTemplate], and dataTypes the declared type of each execution's data.
	pending    []*term.Term
	dataTypes  map[ast.Node]types.Type
	comments   map[markup.Comment]bool
	embeddings map[string][]markup.Embedding // by import path
	embedded   map[string]map[string]bool    // the files, by variable
	survey     *templateSurvey
	// complete says that all functions have been interpreted. Only then are files read, so that no summary depends on one.
	complete bool
}

func newTemplates() templates {
	return templates{
		parsed: map[sourceKey][]*definition{}, byName: map[string][]*definition{}, dataTypes: map[ast.Node]types.Type{},
		comments: map[markup.Comment]bool{}, embeddings: map[string][]markup.Embedding{}, embedded: map[string]map[string]bool{},
	}
}

// A definition is one template, with how it was parsed.
type definition struct {
	*markup.Tree
	source sourceKey
	// owner is the first template that it was made part of.
	owner *term.Term
	// exact says that the code names its source, as opposed to a pattern that the engine made up.
	exact bool
	// startsFile says that it is the top of a file.
	startsFile bool
	ran        bool
}

// execute runs a template that is in view, and returns its output. Any other is left for [Package.finishTemplates].
func (w *walker) execute(template, name, page *term.Term, c *call, dataIndex int) *term.Term {
	data := markup.Value{Term: c.arg(dataIndex)}
	if e := c.argExpr(dataIndex); e != nil {
		data.Type = w.typeOf(e)
	}
	if w.fn.inTest {
		return nil
	}
	set := w.newTemplateSet(template, c.node)
	if data = w.unboxed(data); set.isWhole && isTraced(data) {
		if output := set.run(name, data); output != nil {
			return output
		}
	}
	w.templates.dataTypes[c.node] = data.Type
	w.emit(term.ToTemplate, templateExecuted, 0, term.List(template, name, data.Term, page), c.node)
	return nil
}

// isTraced reports whether data says more than the names in a template do.
func isTraced(data markup.Value) bool {
	switch data.Term.Bare().Op {
	case term.OpStruct, term.OpMap, term.OpList:
		return true
	}
	return data.Type != nil && !isInterface(data.Type) && !isMap(data.Type)
}

// finishTemplates runs the executions that had to wait, and then each template that none of them reached.
func (p *Package) finishTemplates() {
	p.templates.complete = true
	pending := slices.Clone(p.templates.pending)
	if len(pending) == 0 && p.TemplateFiles == nil {
		return
	}
	w := p.newWalker()
	w.fn = p.newFunction("", new(ast.Ident), nil, nil)
	for _, use := range pending {
		if use.Text == templateParsed {
			w.newTemplateSet(p.close(use.Args[0]), use.Site.Node)
		}
	}
	p.readEmbeddedTemplates()
	for _, use := range pending {
		if use.Text == templateExecuted {
			parts := p.close(use.Args[0])
			data := markup.Value{Term: nth(parts, 2), Type: p.templates.dataTypes[use.Site.Node]}
			if data = w.unboxed(data); isTraced(data) {
				set := w.newTemplateSet(nth(parts, 0), use.Site.Node)
				set.page, _ = nth(parts, 3).ConstText()
				set.run(nth(parts, 1), data)
			}
		}
	}
	w.runUntraced()
}

// untracedData stands for the data of every template whose execution is not in view.
var untracedData = markup.Value{Term: term.Opaque(term.HashText("template data"))}

// runUntraced starts with the templates that no other invokes, since an invoked one may stand inside an attribute.
func (w *walker) runUntraced() {
	invoked := map[string]bool{}
	for _, d := range w.templates.all {
		for _, name := range d.Invokes() {
			invoked[name] = true
		}
	}
	for _, isInvoked := range [...]bool{false, true} {
		for _, d := range w.templates.all {
			if !d.ran && !d.source.borrowed && invoked[d.Name] == isInvoked {
				set := &templateSet{walker: w, engine: d.source.engine, members: w.templates.parsed[d.source]}
				set.start(d, untracedData)
			}
		}
	}
}

// A templateSet is the templates that one execution can invoke. It is their [markup.Host].
type templateSet struct {
	*walker
	engine  markup.Engine
	members []*definition
	funcs   []*term.Term
	// page is the key under which the program looked the set up, or "".
	page string
	// isWhole says that all its sources are in view.
	isWhole bool
}

func (w *walker) newTemplateSet(template *term.Term, at ast.Node) *templateSet {
	engine, _ := term.Field(template, engineField, nil).ConstText()
	sources := listIn(template, sourcesField)
	set := &templateSet{walker: w, engine: markup.Engine(engine), funcs: listIn(template, funcsField), isWhole: len(sources) > 0}
	for _, source := range sources {
		definitions := w.definitionsIn(source, set.engine, template, at)
		set.members = append(set.members, definitions...)
		set.isWhole = set.isWhole && definitions != nil
	}
	return set
}

// run executes the template of a name, and returns its output or nil.
func (s *templateSet) run(name *term.Term, data markup.Value) *term.Term {
	text, known := name.ConstText()
	d := s.find(text)
	switch {
	case !known:
		d = s.topOfPage()
	case text == "" && len(s.members) > 0 && s.members[0].startsFile:
		d = s.members[0] // ParseFiles and its like name a new template after the first file
	case d == nil && text == s.page:
		d = s.topOfPage()
	}
	if d == nil {
		return nil
	}
	return s.start(d, data)
}

// topOfPage returns the top of the only file that is named after the page, or nil.
func (s *templateSet) topOfPage() *definition {
	tops := slices.DeleteFunc(slices.Clone(s.templates.all), func(d *definition) bool { return !d.startsFile || !s.isInPage(d) || d.IsEmpty() })
	if len(tops) != 1 {
		return nil
	}
	return tops[0]
}

// isInPage reports whether the page names d's file, with or without its extensions.
func (s *templateSet) isInPage(d *definition) bool {
	file := filepath.ToSlash(d.source.file)
	i := strings.LastIndex(file, "/"+s.page)
	if s.page == "" || i < 0 {
		return false
	}
	rest := file[i+len("/")+len(s.page):]
	return rest == "" || rest[0] == '.' && !strings.Contains(rest, "/")
}

func (s *templateSet) start(d *definition, data markup.Value) *term.Term {
	d.ran = true
	if len(s.funcs) == 0 {
		s.funcs = listIn(d.owner, funcsField)
	}
	return d.Execute(s.engine, data, s)
}

// find returns the set's own template of a name, or else the only one in the package.
func (s *templateSet) find(name string) *definition {
	candidates := slices.DeleteFunc(slices.Clone(s.members), func(d *definition) bool { return d.Name != name })
	isOwn := len(candidates) > 0
	if !isOwn && s.templates.complete && name != "" {
		candidates = slices.DeleteFunc(slices.Clone(s.templates.byName[name]), func(d *definition) bool { return d.source.engine != s.engine })
	}
	if len(candidates) > 1 {
		candidates = slices.DeleteFunc(candidates, (*definition).IsEmpty)
	}
	if slices.ContainsFunc(candidates, s.isInPage) && (!isOwn || !s.isExact()) {
		candidates = slices.DeleteFunc(candidates, func(d *definition) bool { return !s.isInPage(d) })
	}
	lastWins := isOwn && !slices.ContainsFunc(candidates, func(d *definition) bool { return !d.exact })
	if len(candidates) == 1 || len(candidates) > 1 && lastWins {
		return candidates[len(candidates)-1]
	}
	return nil
}

// isExact reports whether the code names each of the set's sources.
func (s *templateSet) isExact() bool {
	return s.isWhole && !slices.ContainsFunc(s.members, func(d *definition) bool { return !d.exact || d.source.borrowed })
}

// Lookup implements [markup.Host].
func (s *templateSet) Lookup(name string) *markup.Tree {
	d := s.find(name)
	if d == nil {
		return nil
	}
	d.ran = true
	return d.Tree
}

// Use implements [markup.Host].
func (s *templateSet) Use(sink term.Sink, name string, text *term.Term, node ast.Expr) {
	s.emit(sink, name, 0, text, node)
}

// Note implements [markup.Host].
func (s *templateSet) Note(comment markup.Comment) { s.templates.comments[comment] = true }

// TemplateComments returns the comments in the templates that [Package.Run] has read, in source order.
func (p *Package) TemplateComments() []markup.Comment {
	return slices.SortedFunc(maps.Keys(p.templates.comments), func(a, b markup.Comment) int { return int(a.Pos - b.Pos) })
}
