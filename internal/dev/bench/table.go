//go:build linux

package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

var titles = map[string]string{
	cold:        "every cache empty",
	built:       "after `go build`",
	unchanged:   "nothing changed",
	edit:        "most imported package edited",
	editLargest: "largest package edited",
	asVetTool:   "as a vet tool, beside one that does nothing",
	limit:       "only parsing and type-checking its own code",
	why:         "`why`, in the largest package",
	newFromRev:  "`-new-from-rev`, largest package edited",
	allModules:  "`-all-modules`",
	fix:         "`-fix -unsafe-fixes -strict`",
}

// A table is printed row by row, so that an interrupted run keeps what it measured.
type table struct {
	out    io.Writer
	byCPU  bool
	ratios map[string][]float64 // against the peers, by scenario
}

func newTable(out io.Writer, byCPU bool) *table {
	t := &table{out, byCPU, map[string][]float64{}}
	t.print("module", "scenario", "go vet (s)", "staticcheck (s)", "gosec (s)", "urlenclint (s)", "times faster", "peak (MB)", "cores used",
		"earlier build (s)", "times faster", "its peak (MB)")
	t.print(append([]string{"---", "---"}, slices.Repeat([]string{"--:"}, 10)...)...)
	return t
}

func (t *table) print(cells ...string) { fmt.Fprintf(t.out, "| %s |\n", strings.Join(cells, " | ")) }

func (t *table) row(module, scenario string, times map[string]usage) {
	cells := []string{module, titles[scenario]}
	fastest, stoppedAt := math.Inf(1), math.Inf(1)
	for _, peer := range peers {
		u, ran := times[peer]
		switch {
		case !ran:
			cells = append(cells, "")
		case u.stopped:
			cells = append(cells, "> "+figure(u.seconds(t.byCPU)))
			stoppedAt = min(stoppedAt, u.seconds(t.byCPU))
		default:
			cells = append(cells, figure(u.seconds(t.byCPU)))
			fastest = min(fastest, u.seconds(t.byCPU))
		}
	}
	u, lead := times[ours], ""
	seconds := u.seconds(t.byCPU)
	switch {
	case stoppedAt < fastest:
		lead = "> " + figure(stoppedAt/seconds)
	case !math.IsInf(fastest, 1):
		t.ratios[scenario], lead = append(t.ratios[scenario], fastest/seconds), figure(fastest/seconds)
	}
	cells = append(cells, figure(seconds), lead, fmt.Sprint(u.peak/1e6), fmt.Sprintf("%.1f", u.cpu.Seconds()/u.wall.Seconds()))
	if before, ran := times[earlier]; ran {
		cells = append(cells, figure(before.seconds(t.byCPU)), figure(before.seconds(t.byCPU)/seconds), fmt.Sprint(before.peak/1e6))
	}
	t.print(cells...)
}

func (t *table) means() {
	for _, scenario := range scenarios {
		if ratios := t.ratios[scenario]; len(ratios) > 1 {
			sum := 0.0
			for _, ratio := range ratios {
				sum += math.Log(ratio)
			}
			t.print("**geometric mean**", titles[scenario], "", "", "", "", "**"+figure(math.Exp(sum/float64(len(ratios))))+"**", "", "")
		}
	}
}

// figure keeps two significant digits, and every digit before the point.
func figure(x float64) string {
	return fmt.Sprintf("%.*f", max(0, 1-int(math.Floor(math.Log10(x)))), x)
}
