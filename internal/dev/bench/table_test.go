//go:build linux

package main

import (
	"strings"
	"testing"
	"time"
)

func TestRatiosAreAgainstTheFastestPeerThatFinished(t *testing.T) {
	var out strings.Builder
	table := newTable(&out)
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
