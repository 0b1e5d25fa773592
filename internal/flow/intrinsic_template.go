package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"sort"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/markup"
	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// A Template stands for a struct with these fields. Its sources are a list of structs with the same
// name and delimiters, and with a text, or with patterns and the file system that they are for.
const (
	engineField   = "engine"
	nameField     = "name"
	leftField     = "left"
	rightField    = "right"
	funcsField    = "funcs"
	sourcesField  = "sources"
	textField     = "text"
	patternsField = "patterns"
	fsField       = "fs"
	folderField   = "folder"   // of a file system that is part of another, or of the disk
	borrowedField = "borrowed" // is set in a source that another package parses
)

// The names of the uses of [term.ToTemplate]. Their values are a template, and a list of a template, a name, data and a page.
const (
	templateParsed   = "parsed"
	templateExecuted = "executed"
)

func (t intrinsicTable) defineTemplates() {
	for _, engine := range []markup.Engine{markup.Text, markup.HTML} {
		path := string(engine)
		t.define(path, "New Template.New", templateSetter(engine, nameField))
		t.define(path, "Template.Delims", templateSetter(engine, leftField, rightField))
		t.define(path, "Template.Lookup", templateSetter(engine, nameField))
		t.define(path, "Template.Funcs", addFuncs)
		t.define(path, "Must", firstArgument)
		t.define(path, "Template.Option Template.Clone", receiver)
		t.define(path, "Template.Parse", sourceAdder(engine, textField))
		t.define(path, "ParseFiles ParseGlob Template.ParseFiles Template.ParseGlob", sourceAdder(engine, patternsField))
		t.define(path, "ParseFS Template.ParseFS", sourceAdder(engine, fsField, patternsField))
		t.define(path, "Template.Execute Template.ExecuteTemplate", executor(engine))
	}
	t.define("io/fs", "Sub", func(w *walker, c *call) *term.Term {
		return term.List(withFields(term.SetField(w.opaque(), fsField, c.arg(0)), c.args[1:], folderField), w.opaque())
	})
	t.define("embed", "FS.ReadFile", func(w *walker, c *call) *term.Term {
		if c.recv == nil {
			return nil
		}
		return term.List(withFields(w.opaque(), c.operands(), fsField, patternsField), w.opaque())
	})
	t.define("os", "DirFS", func(w *walker, c *call) *term.Term {
		return term.List(withFields(term.SetField(w.opaque(), fsField, term.Zero), c.args, folderField))
	})

	const gin = "github.com/gin-gonic/gin"
	t.define(gin, "Engine.LoadHTMLGlob Engine.LoadHTMLFiles", func(w *walker, c *call) *term.Term {
		return sourceAdder(markup.HTML, patternsField)(w, &call{args: c.args, node: c.node})
	})
	t.define(gin, "Context.HTML", render)
	t.define("github.com/labstack/echo/v4 github.com/labstack/echo/v5", "Context.Render", render)

	const templ = "github.com/a-h/templ"
	t.define(templ, "URL", func(w *walker, c *call) *term.Term {
		w.emit(term.ToRedirect, "templ.URL", 0, c.arg(0), c.node)
		return term.List(c.arg(0))
	})
	// Each release of templ's generator hands an attribute's value to one of these.
	t.define(templ, "EscapeString JoinStringErrs JoinURLErrs ResolveAttributeValue", templAttribute)
	t.define(templ+"/runtime", "NewAttributeExpression", templAttribute)
}

func isTemplate(t types.Type) bool {
	return isNamed(t, string(markup.Text), "Template") || isNamed(t, string(markup.HTML), "Template")
}

func withFields(x *term.Term, values []*term.Term, names ...string) *term.Term {
	for i, name := range names[:min(len(names), len(values))] {
		x = term.SetField(x, name, values[i])
	}
	return x
}

// templateOf returns the call's receiver, or a new template if it has none.
func templateOf(engine markup.Engine, c *call) *term.Term {
	template := term.Struct("")
	if c.recv != nil {
		template = c.recv
	}
	return term.SetField(template, engineField, term.Const(string(engine), nil))
}

func templateSetter(engine markup.Engine, fields ...string) intrinsic {
	return func(_ *walker, c *call) *term.Term {
		return term.List(withFields(templateOf(engine, c), c.args, fields...))
	}
}

// changed returns the results of a method that changes its template, and gives a variable that holds it the change.
func (w *walker) changed(template *term.Term, c *call) *term.Term {
	if name, ok := c.recvExpr.(*ast.Ident); ok {
		if v, ok := w.Info.Uses[name].(*types.Var); ok && w.globals[v] == nil {
			w.store(w.referent(name), template)
		}
	}
	return term.List(template, w.opaque())
}

func addFuncs(w *walker, c *call) *term.Term {
	// A larger map would make the template too large to follow. The rest of it is found by [Package.templateFunc].
	funcs := c.arg(0)
	if funcs.Weight() > maxDullWeight/2 {
		funcs = escapersIn(funcs.Bare())
	}
	if c.recv == nil || funcs.Weight() > maxDullWeight {
		return receiver(w, c)
	}
	return w.changed(appendTo(c.recv, funcsField, funcs), c)
}

// escapersIn returns a FuncMap with only its functions from net/url, and the small ones that code text.
func escapersIn(funcs *term.Term) *term.Term {
	if funcs.Op != term.OpMap {
		return funcs
	}
	var escapers []term.Item
	for _, entry := range funcs.Args[1:] {
		fn := entry.Args[0].Bare()
		if fn.Op == term.OpFunc && strings.HasPrefix(fn.Text, "net/url ") || fn.HasCoding() && fn.Weight() <= maxDullWeight/2 {
			escapers = append(escapers, term.Item{Key: entry.Args[1], Value: fn})
		}
	}
	return term.MapOf(escapers)
}

func appendTo(x *term.Term, field string, item *term.Term) *term.Term {
	return term.SetField(x, field, term.List(append(listIn(x, field), item)...))
}

// listIn returns the items that have been appended to a field of x.
func listIn(x *term.Term, field string) []*term.Term {
	var values []*term.Term
	if list := x.Bare().Stored(field); list != nil {
		items, _ := term.Items(list)
		for _, item := range items {
			values = append(values, item.Value)
		}
	}
	return values
}

// sourceAdder returns the intrinsic that adds a source, whose fields are the call's arguments.
func sourceAdder(engine markup.Engine, fields ...string) intrinsic {
	return func(w *walker, c *call) *term.Term {
		template, source := templateOf(engine, c), term.Struct("")
		for _, field := range []string{nameField, leftField, rightField} {
			source = term.SetField(source, field, term.Field(template, field, nil))
		}
		template = appendTo(template, sourcesField, withFields(source, c.args, fields...))
		w.emit(term.ToTemplate, templateParsed, 0, template, c.node)
		return w.changed(template, c)
	}
}

func executor(engine markup.Engine) intrinsic {
	return func(w *walker, c *call) *term.Term {
		last := len(c.args) - 1
		if c.recv == nil || last < 1 {
			return nil
		}
		template, name := templateOf(engine, c), term.Field(c.recv, nameField, nil)
		if last == 2 {
			name = c.args[1]
		}
		output := w.execute(template, name, pageOf(c.recv), c, last)
		if output == nil || engine == markup.HTML || output.Weight() > 2*maxDullWeight || !w.writeTo(c.argExpr(0), output, c.node) {
			w.overwrite(c.argExpr(0), "Execute")
		}
		w.fn.impure = true
		return w.opaque()
	}
}

// pageOf returns the key under which a template is looked up. Programs keep one for each page, under its file's name.
func pageOf(template *term.Term) *term.Term {
	if template = template.Bare(); template.Op == term.OpIndex {
		return template.Args[1]
	}
	return term.Zero
}

// render interprets a router's Render(status, name, data), whose templates are set up elsewhere.
func render(w *walker, c *call) *term.Term {
	w.execute(templateOf(markup.HTML, new(call)), c.arg(1), c.arg(1), c, 2)
	w.fn.impure = true
	return w.opaque()
}

// templAttribute takes a value that the code from templ's generator writes, which is a link if the markup before it says so.
func templAttribute(w *walker, c *call) *term.Term {
	if c.expr == nil || !markup.EndsInLink(w.markupBefore(c.expr.Pos())) {
		return nil
	}
	w.emit(term.ToRedirect, "a template's link", 0, c.arg(0), c.node)
	return term.List(term.Digits, w.opaque())
}

// markupBefore returns the last literal that is given to a WriteString before pos.
func (p *Package) markupBefore(pos token.Pos) string {
	written := p.templateSurvey().written
	i := sort.Search(len(written), func(i int) bool { return written[i].Pos() > pos }) - 1
	if i < 0 || p.Fset.File(written[i].Pos()) != p.Fset.File(pos) {
		return ""
	}
	text, _ := stringLiteral(written[i])
	return text
}
