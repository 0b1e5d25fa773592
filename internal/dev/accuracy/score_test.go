package main

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

// scoreOf scores one project, each of whose findings is on a line of its own.
func scoreOf(findings ...labelled) *score {
	p := &project{revision: revision{"our/shop", "aaaaaaaaaaaa"}}
	for i := range findings {
		findings[i].project, findings[i].Line = p, i+1
	}
	return &score{corpus: &corpus{projects: []*project{p}}, run: &run{RulesOff: true}, findings: findings}
}

func TestProjectWeighsAtMostFive(t *testing.T) {
	noisy, quiet := new(project), new(project)
	findings := slices.Concat(
		slices.Repeat([]labelled{{label: label{verdict: isFalse}, project: noisy}}, 20),
		slices.Repeat([]labelled{{label: label{verdict: isTrue}, project: quiet}}, 2),
		slices.Repeat([]labelled{{label: label{verdict: isLatent}, project: quiet}}, 1),
		slices.Repeat([]labelled{{project: quiet}}, 9),
	)
	got := precisionOf(findings, func(labelled) bool { return true })
	want := precision{weighted: share{3, 8}, wanted: share{3, 23}, onlyTrue: share{2, 23}, unlabelled: 9}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestRuleIsScoredByItsAbsence(t *testing.T) {
	speaks := finding{Default: true, DependsOn: []string{"speaks"}}
	hushed := finding{DependsOn: []string{"hushes"}}
	s := scoreOf(
		labelled{finding: speaks, label: label{verdict: isTrue}},
		labelled{finding: speaks, label: label{verdict: isLatent}},
		labelled{finding: speaks, label: label{verdict: isFalse}},
		labelled{finding: hushed, label: label{verdict: isFalse}},
		labelled{finding: hushed},
	)
	s.attempts = []attempt{{&fix{same: map[spot]bool{{}: true}}, []finding{speaks}}}
	var out strings.Builder
	s.writeRulesOff(&out)
	bench{T: t}.expect(out.String(), "| `hushes` |  | +1 | +1 |  | 50% (15–85) |", "| `speaks` | −2 | −1 |  | −1 |  |")
}

func TestCandidatesTouchTheMendedFunction(t *testing.T) {
	parent := checkout(newBench(t, tiny).path("checkouts/our+shop@cccccccccccc"))
	at := func(line int) place { return place{"api/api.go", line} }
	inside := finding{spot: spot{place: at(10)}}
	byStep := finding{spot: spot{place: at(13)}, Steps: []place{at(8)}}
	judged := finding{spot: spot{place: at(14)}}
	elsewhere := finding{spot: spot{place: at(12)}}
	f := &fix{places: []place{at(9)}, same: map[spot]bool{judged.spot: true}}

	got := candidates(f, parent, []finding{inside, byStep, judged, elsewhere})
	if len(got) != 3 || slices.ContainsFunc(got, func(f finding) bool { return f.spot == elsewhere.spot }) {
		t.Errorf("got %+v", got)
	}
}

func TestPlacesAreCheckedInTheirModules(t *testing.T) {
	in := checkout(newBench(t, "-- go.mod --\n-- v2/go.mod --\n").dir)
	got := in.modulesOf([]place{
		{File: "main.go"},
		{File: "v2/api/rest/get.go"},
		{File: "v2/api/rest/put.go"},
		{File: "web/server.go"},
		{File: "web/pages/index.html"},
	})
	want := []module{{".", []string{".", "./web"}}, {"v2", []string{"./api/rest"}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSampleIsSeededAndBlind(t *testing.T) {
	s := scoreOf(slices.Concat(
		slices.Repeat([]labelled{{finding: finding{Strict: true, Rule: "common-rule"}}}, 40),
		[]labelled{
			{finding: finding{Strict: true, Rule: "rare-rule"}},
			{finding: finding{Strict: true, Rule: "done-rule"}, label: label{verdict: isFalse}},
			{finding: finding{Strict: true, Default: true, Rule: "default-rule"}},
		},
	)...)
	sample := func(seed uint64) string {
		var out strings.Builder
		s.writeSample(&out, 3, seed)
		return out.String()
	}
	first := sample(1)
	if rows := blankRows(first); len(rows) != 4 || !strings.Contains(rows[3], "\t41\t") {
		t.Errorf("want three of the common rule and the rare one, got %q", rows)
	}
	if strings.Contains(first, "-rule") {
		t.Errorf("the sample names a rule:\n%s", first)
	}
	if first != sample(1) || first == sample(2) {
		t.Error("the seed does not decide the sample")
	}
}
