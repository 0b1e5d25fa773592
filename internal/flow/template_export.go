package flow

import (
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// A package that renders templates for others tells them where its files are, so that they can run those with their data.

// executesForCallers reports whether a use executes a template with data that a caller supplies.
func executesForCallers(use *term.Term) bool {
	return use.Sink == term.ToTemplate && use.Text == templateExecuted && nth(use.Args[0], 2).HasParam()
}

// lend returns an execution as importers need it, or nil if it has no template file to tell them of.
func (p *Package) lend(use *term.Term) *term.Term {
	parts := slices.Clone(use.Args[0].Args)
	template := parts[0]
	if listIn(template, sourcesField) == nil {
		template = p.close(template)
	}
	// A template that cannot be traced may be any that the package parses.
	origins := []*term.Term{template}
	if listIn(template, sourcesField) == nil {
		origins = p.parsedTemplates()
	}
	lent := term.Struct("")
	for _, field := range []string{engineField, nameField} {
		lent = term.SetField(lent, field, term.Field(parts[0], field, nil))
	}
	for _, origin := range origins {
		for _, source := range listIn(origin, sourcesField) {
			if source = p.lendSource(source); source != nil {
				lent = appendOnce(lent, sourcesField, source)
			}
		}
		for _, funcs := range listIn(origin, funcsField) {
			lent = appendOnce(lent, funcsField, escapersIn(funcs.Bare()))
		}
	}
	if listIn(lent, sourcesField) == nil || lent.Weight() > maxCarriedWeight/2 {
		return nil
	}
	parts[0] = lent
	return term.Use(use.Sink, use.Text, use.Attr, term.List(parts...), term.True, use.Site)
}

func appendOnce(x *term.Term, field string, item *term.Term) *term.Term {
	if slices.ContainsFunc(listIn(x, field), func(other *term.Term) bool { return other.Hash() == item.Hash() }) {
		return x
	}
	return appendTo(x, field, item)
}

func (p *Package) parsedTemplates() []*term.Term {
	var parsed []*term.Term
	for _, use := range p.templates.pending {
		if use.Text == templateParsed {
			parsed = append(parsed, p.close(use.Args[0]))
		}
	}
	return parsed
}

// lendSource returns a source with its variables named as importers know them, or nil if it is no file.
func (p *Package) lendSource(source *term.Term) *term.Term {
	if text := source.Stored(textField); text != nil && text.Bare().Op != term.OpGlobal && text.Bare().Stored(fsField) == nil {
		return nil
	}
	qualifier := &term.Rewriter{Enter: func(t *term.Term) bool { return !t.IsSettled() }, Replace: func(t *term.Term) *term.Term {
		if t.Op == term.OpGlobal && t.Site == nil && !strings.Contains(t.Text, ".") {
			return term.Global(p.Pkg.Path()+"."+t.Text, nil)
		}
		return nil
	}}
	return term.SetField(qualifier.Rewrite(source), borrowedField, term.True)
}
