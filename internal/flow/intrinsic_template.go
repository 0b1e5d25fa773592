package flow

import (
	"cmp"
	"go/types"
	"regexp"
	"strings"
	"sync"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// An html/template.Template stands for its text and its functions.
func (t intrinsicTable) defineTemplates() {
	t.define("html/template", "New", always(term.Struct("")))
	t.define("html/template", "Must", firstArgument)
	t.define("html/template", "Template.Option Template.New", receiver)
	for method, field := range map[string]string{"Template.Funcs": "funcs", "Template.Parse": "text"} {
		t.define("html/template", method, func(w *walker, c *call) *term.Term {
			if c.recv == nil {
				return nil
			}
			return term.List(term.SetField(c.recv, field, c.arg(0)), w.opaque())
		})
	}
	t.define("html/template", "Template.Execute Template.ExecuteTemplate", execute)
}

var (
	urlAttribute = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\s(?:href|src|action)="((?:[^"{]|\{\{[^}]*\}\})*)"`)
	})
	fieldAction = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^-?\s*(?:(\w+)\s+)?(?:\$\w*)?(?:\.\w+)*\.(\w*)\s*(?:\|\s*(\w+)\s*)?-?$`)
	})
)

// execute records each URL attribute of a template as a link.
func execute(w *walker, c *call) *term.Term {
	last := len(c.args) - 1
	if c.recv == nil || c.argExpr(last) == nil {
		return nil
	}
	source, _ := term.Field(c.recv, "text", nil).ConstText()
	data, dataType := c.args[last], w.typeOf(c.argExpr(last))
	for _, match := range urlAttribute().FindAllStringSubmatch(source, -1) {
		var parts []*term.Term
		inQuery := false
		for rest := match[1]; rest != ""; {
			var text, action string
			text, rest, _ = strings.Cut(rest, "{{")
			action, rest, _ = strings.Cut(rest, "}}")
			inQuery = inQuery || strings.ContainsAny(text, "?#")
			parts = append(parts, term.Const(strings.ReplaceAll(text, "&amp;", "&"), nil))
			if action == "" {
				continue
			}
			value := w.action(action, data, dataType, c)
			if inQuery && value != term.Structure {
				w.emit(term.ToValue, "html/template", 0, value, c.node)
				value = term.Digits
			}
			parts = append(parts, value)
		}
		w.emit(term.ToRedirect, "a template's link", 0, term.Concat(parts...), c.node)
	}
	w.overwrite(c.argExpr(0), "Execute")
	return w.opaque()
}

// action returns the text of {{.Field}}, {{f .Field}} or {{.Field | f}}.
func (w *walker) action(action string, data *term.Term, dataType types.Type, c *call) *term.Term {
	match := fieldAction().FindStringSubmatch(action)
	if match == nil {
		return term.Structure
	}
	value := w.findText(data, dataType, match[2], 0)
	for _, name := range [...]string{match[1], match[3]} {
		if name == "" || value == nil {
			continue
		}
		fn := term.Index(term.Field(c.recv, "funcs", nil), term.Const(name, nil)).Bare()
		if fn.Op != term.OpFunc && fn.Op != term.OpLambda {
			return term.Structure
		}
		// A function that returns template.URL is trusted, and not escaped again.
		if declared, ok := w.resultType(fn); !ok || declared != types.Typ[types.String] {
			return term.Structure
		}
		value = nth(w.apply(fn, &call{args: []*term.Term{value}, node: c.node}), 0)
	}
	return cmp.Or(value, term.Structure)
}

func (w *walker) resultType(fn *term.Term) (types.Type, bool) {
	var signature *types.Signature
	if fn.Op == term.OpLambda && w.owners[fn.Owner] != nil {
		signature = w.owners[fn.Owner].signature
	} else if fn.Site != nil {
		signature, _ = fn.Site.Object.Type().(*types.Signature)
	}
	if signature == nil || signature.Results().Len() == 0 {
		return nil, false
	}
	return signature.Results().At(0).Type(), true
}

// findText searches a template's data for the plain string that a field or key of this name holds.
// The empty name is the data itself.
func (w *walker) findText(x *term.Term, t types.Type, name string, depth int) *term.Term {
	t = pointee(t)
	if depth > 4 {
		return nil
	}
	switch u := core(t).(type) {
	case *types.Basic:
		if name == "" && t == types.Typ[types.String] {
			return x
		}
	case *types.Struct:
		for field := range u.Fields() {
			value, wanted := term.Field(x, field.Name(), w.fieldSite(field)), name
			if field.Name() == name {
				wanted = ""
			}
			if name != "" && field.Exported() {
				if found := w.findText(value, field.Type(), wanted, depth+1); found != nil {
					return found
				}
			}
		}
	case *types.Map:
		if value := term.Index(x, term.Const(name, nil)); name != "" && (isText(u.Elem()) || term.IsString(value) == term.True) {
			return value
		}
	case *types.Slice:
		return w.findText(term.Elem(x), u.Elem(), name, depth+1)
	}
	return nil
}
