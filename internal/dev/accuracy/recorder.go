package main

import (
	"cmp"
	"encoding/json"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/internal/engine"
)

// recorder returns an analyzer that reports what the checks say under every setting, from one analysis.
// Each message is a [finding] in JSON, because only diagnostics pass through the driver and its cache.
func recorder(rulesOff bool) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:             "accuracy",
		Doc:              "record the findings of every setting",
		Requires:         []*analysis.Analyzer{engine.Analyzer},
		RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			r := recording{pass, pass.ResultOf[engine.Analyzer].(*engine.Result), map[site]*record{}}
			// The default comes last, so that its message and rule are the ones kept.
			for _, strict := range []bool{true, false} {
				if err := r.addSetting(strict); err != nil {
					return nil, err
				}
			}
			if rulesOff {
				for _, rule := range r.result.Rules() {
					if err := r.addWithout(rule); err != nil {
						return nil, err
					}
				}
			}
			return nil, r.report()
		},
	}
}

// A recording gathers the findings of one package.
type recording struct {
	pass    *analysis.Pass
	result  *engine.Result
	records map[site]*record
}

// A site is a [spot] as a pass knows it.
type site struct {
	pos   token.Pos
	check string
}

func siteOf(f engine.Finding) site { return site{f.Node.Pos(), string(f.Kind.Check())} }

type record struct {
	finding
	related []analysis.RelatedInformation
}

func (r recording) at(s site) *record {
	if r.records[s] == nil {
		r.records[s] = new(record)
	}
	return r.records[s]
}

// addSetting runs the real checks, so that positions and messages are those that users get.
func (r recording) addSetting(strict bool) error {
	opts := analyzer.Options{Strict: strict}
	report, err := r.result.Report(r.pass, opts)
	if err != nil {
		return err
	}
	rules := map[site]string{}
	for _, f := range report.Findings {
		rules[siteOf(f)] = f.Rule
	}
	for _, check := range analyzer.New(&opts) {
		pass := *r.pass
		pass.Analyzer = check
		pass.Report = func(d analysis.Diagnostic) {
			s := site{d.Pos, cmp.Or(d.Category, check.Name)}
			found := r.at(s)
			found.Message, found.Rule, found.related = d.Message, rules[s], d.Related
			found.Strict = found.Strict || strict
			found.Default = found.Default || !strict
		}
		if _, err := check.Run(&pass); err != nil {
			return err
		}
	}
	return nil
}

// addWithout notes the findings that appear or disappear when a rule is off.
func (r recording) addWithout(rule string) error {
	usual, err := r.result.Report(r.pass, analyzer.Options{})
	if err != nil {
		return err
	}
	changed, err := r.result.Without(r.pass, rule, analyzer.Options{})
	if err != nil {
		return err
	}
	before, after := sitesOf(usual), sitesOf(changed)
	for s := range before {
		if !after[s] {
			r.at(s).DependsOn = append(r.at(s).DependsOn, rule)
		}
	}
	for s := range after {
		if !before[s] {
			r.at(s).DependsOn = append(r.at(s).DependsOn, rule)
		}
	}
	return nil
}

func sitesOf(report *engine.Report) map[site]bool {
	sites := map[site]bool{}
	for _, f := range report.Findings {
		sites[siteOf(f)] = true
	}
	return sites
}

func (r recording) report() error {
	for s, found := range r.records {
		encoded, err := json.Marshal(found.finding)
		if err != nil {
			return err
		}
		r.pass.Report(analysis.Diagnostic{Pos: s.pos, Category: s.check, Message: string(encoded), Related: found.related})
	}
	return nil
}
