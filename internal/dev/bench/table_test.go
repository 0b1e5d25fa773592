//go:build linux

package main

import (
	"strings"
	"testing"
	"time"
)

func TestAnEarlierBuildByCPUTime(t *testing.T) {
	var out strings.Builder
	newTable(&out, true).row("a", editLargest, map[string]usage{
		ours:    {wall: 10 * time.Second, cpu: 2 * time.Second, peak: 120e6},
		earlier: {wall: 5 * time.Second, cpu: 6 * time.Second, peak: 300e6},
	})
	if want := "| a | largest package edited |  |  |  | 2.0 |  | 120 | 0.2 | 6.0 | 3.0 | 300 |\n"; !strings.HasSuffix(out.String(), want) {
		t.Errorf("got\n%s", &out)
	}
}

func TestRatiosAreAgainstTheFastestPeerThatFinished(t *testing.T) {
	var out strings.Builder
	table := newTable(&out, false)
	our := usage{wall: 500 * time.Millisecond, cpu: time.Second, peak: 120e6}
	table.row("a", built, map[string]usage{ours: our, vet: {wall: 4 * time.Second}, staticcheck: {wall: time.Second}})
	table.row("b", built, map[string]usage{ours: our, vet: {wall: 100 * time.Second}, gosec: {wall: 100 * time.Second, stopped: true}})
	table.means()
	const want = "| a | after `go build` | 4.0 | 1.0 |  | 0.50 | 2.0 | 120 | 2.0 |\n" +
		"| b | after `go build` | 100 |  | > 100 | 0.50 | 200 | 120 | 2.0 |\n" +
		"| **geometric mean** | after `go build` |  |  |  |  | **20** |  |  |\n"
	if !strings.HasSuffix(out.String(), want) {
		t.Errorf("got\n%s", &out)
	}
}

func TestPeersThatWereAllStoppedGiveABound(t *testing.T) {
	var out strings.Builder
	stopped := usage{wall: 20 * time.Second, cpu: 20 * time.Second, stopped: true}
	newTable(&out, true).row("a", built, map[string]usage{ours: {wall: time.Second, cpu: 2 * time.Second, peak: 120e6}, vet: stopped, gosec: stopped})
	if want := "| a | after `go build` | > 20 |  | > 20 | 2.0 | > 10 | 120 | 2.0 |\n"; !strings.HasSuffix(out.String(), want) {
		t.Errorf("got\n%s", &out)
	}
}
