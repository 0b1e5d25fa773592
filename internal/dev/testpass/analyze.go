package testpass

import (
	"cmp"
	"fmt"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Analyze runs analyzers, which may have one type of object fact between them, and returns their diagnostics in order.
func (p *Program) Analyze(analyzers []*analysis.Analyzer) ([]analysis.Diagnostic, error) {
	var diagnostics []analysis.Diagnostic
	facts := map[types.Object]analysis.Fact{}
	for _, pass := range p.Passes {
		pass.ResultOf = map[*analysis.Analyzer]any{}
		pass.Report = func(d analysis.Diagnostic) { diagnostics = append(diagnostics, d) }
		pass.ExportObjectFact = func(object types.Object, fact analysis.Fact) { facts[object] = fact }
		pass.ImportObjectFact = func(object types.Object, fact analysis.Fact) bool {
			known, ok := facts[object]
			if ok {
				reflect.ValueOf(fact).Elem().Set(reflect.ValueOf(known).Elem())
			}
			return ok
		}
		if err := run(pass, analyzers); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(diagnostics, func(a, b analysis.Diagnostic) int { return cmp.Compare(a.Pos, b.Pos) })
	return diagnostics, nil
}

func run(pass *analysis.Pass, analyzers []*analysis.Analyzer) (err error) {
	for _, a := range analyzers {
		if _, done := pass.ResultOf[a]; done {
			continue
		}
		if err := run(pass, a.Requires); err != nil {
			return err
		}
		pass.Analyzer = a
		if pass.ResultOf[a], err = a.Run(pass); err != nil {
			return err
		}
	}
	return nil
}

// Apply returns the files after edits. Like the drivers, it merges identical edits and refuses overlapping ones.
func (p *Program) Apply(edits []analysis.TextEdit) (Files, error) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b analysis.TextEdit) int { return cmp.Or(cmp.Compare(a.Pos, b.Pos), cmp.Compare(a.End, b.End)) })
	files := maps.Clone(p.files)
	for len(edits) > 0 {
		lines := p.Fset.File(edits[0].Pos)
		var text strings.Builder
		old, done, made := files[lines.Name()], 0, map[string]bool{}
		for ; len(edits) > 0 && p.Fset.File(edits[0].Pos) == lines; edits = edits[1:] {
			e := edits[0]
			if key := fmt.Sprint(e); !made[key] {
				if lines.Offset(e.Pos) < done {
					return nil, fmt.Errorf("%s: edits overlap", p.Fset.Position(e.Pos))
				}
				text.WriteString(old[done:lines.Offset(e.Pos)])
				text.Write(e.NewText)
				done, made[key] = lines.Offset(e.End), true
			}
		}
		files[lines.Name()] = text.String() + old[done:]
	}
	return files, nil
}
