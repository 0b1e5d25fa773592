package driver

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/command/finding"
	"github.com/urlenclint/urlenclint/internal/flow/markup"
)

// inOrder returns analyzers and their requirements, each after those that it requires.
func inOrder(analyzers []*analysis.Analyzer) []*analysis.Analyzer {
	var order []*analysis.Analyzer
	var visit func([]*analysis.Analyzer)
	visit = func(list []*analysis.Analyzer) {
		for _, a := range list {
			if !slices.Contains(order, a) {
				visit(a.Requires)
				order = append(order, a)
			}
		}
	}
	visit(analyzers)
	return order
}

func withFacts(analyzers []*analysis.Analyzer) []*analysis.Analyzer {
	return slices.DeleteFunc(inOrder(analyzers), func(a *analysis.Analyzer) bool { return len(a.FactTypes) == 0 })
}

// reports holds the findings of each analyzer.
type reports map[*analysis.Analyzer][]finding.Finding

func (r reports) of(analyzers []*analysis.Analyzer) (findings []finding.Finding) {
	for _, a := range analyzers {
		findings = append(findings, r[a]...)
	}
	return findings
}

// analyze returns the findings of analyzers, and the facts of those and their requirements.
func (r *run) analyze(t *typed, analyzers []*analysis.Analyzer) (findings reports, own factSet, err error) {
	findings, own = reports{}, factSet{}
	results := map[*analysis.Analyzer]any{}
	locator := newLocator(r, t)
	for _, a := range inOrder(analyzers) {
		if len(t.problems) > 0 && !a.RunDespiteErrors || slices.ContainsFunc(a.Requires, func(required *analysis.Analyzer) bool {
			_, ran := results[required]
			return !ran
		}) {
			continue
		}
		var diagnostics []analysis.Diagnostic
		pass := r.newPass(t, a, own)
		pass.Report = func(d analysis.Diagnostic) { diagnostics = append(diagnostics, d) }
		if t.templates != nil {
			pass.ResultOf[markup.Provider] = t.templates
		}
		for _, required := range a.Requires {
			pass.ResultOf[required] = results[required]
		}
		failure := recovered(func() error {
			result, err := a.Run(pass)
			if err != nil {
				return err
			}
			results[a] = result
			if !slices.Contains(analyzers, a) {
				return nil
			}
			for _, d := range diagnostics {
				found, err := locator.finding(a.Name, d)
				if err != nil {
					return err
				}
				findings[a] = append(findings[a], found)
			}
			return nil
		})
		if failure != nil && err == nil {
			err = fmt.Errorf("%s: %w", a.Name, failure)
		}
	}
	return findings, own, err
}

func (r *run) newPass(t *typed, a *analysis.Analyzer, own factSet) *analysis.Pass {
	imported := map[*types.Package]factIndex{}
	return &analysis.Pass{
		Analyzer:     a,
		Fset:         r.fset,
		Files:        t.syntax,
		IgnoredFiles: t.Paths(t.IgnoredGoFiles),
		Pkg:          t.pkg,
		TypesInfo:    t.info,
		TypesSizes:   r.sizes,
		TypeErrors:   t.typeErrors,
		Module:       t.module(),
		ResultOf:     map[*analysis.Analyzer]any{},
		ReadFile: func(name string) ([]byte, error) {
			for _, source := range slices.Concat(t.sources, t.ignored) {
				if source.Name == name {
					return slices.Clip(source.Content), nil
				}
			}
			return nil, fmt.Errorf("%s is not a file of package %s", name, t.Path())
		},
		ImportObjectFact: func(object types.Object, into analysis.Fact) bool {
			if pkg := object.Pkg(); pkg != t.pkg {
				index, known := imported[pkg]
				if !known {
					index = r.factsOf(pkg)
					imported[pkg] = index
				}
				t.consult(object)
				return index.find(object, into)
			}
			fact := own[factKey{object, reflect.TypeOf(into)}]
			if fact != nil {
				reflect.ValueOf(into).Elem().Set(reflect.ValueOf(fact).Elem())
			}
			return fact != nil
		},
		ExportObjectFact: func(object types.Object, fact analysis.Fact) {
			if object.Pkg() != t.pkg {
				panic(fmt.Sprintf("fact about %s, of another package", object))
			}
			own[factKey{object, reflect.TypeOf(fact)}] = fact
		},
		// Package facts and lists of all facts are left out: no analyzer of ours has a use for them.
	}
}
