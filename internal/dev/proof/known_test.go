package proof

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// An outcome is what the tool makes of a bug, or of a correct program.
type outcome string

const (
	fixed   outcome = "fixed"
	unfixed outcome = "unfixed"
	missed  outcome = "missed"

	silent outcome = "silent"
	alarm  outcome = "alarm"
)

const (
	knownFile   = "known.txt"
	knownHeader = "# Bugs that are not reported (missed) or have no fix (unfixed), and correct programs that are reported (alarm):\n" +
		"# OUTCOME CASE REASON. `go test ./internal/dev/proof -run Cases -update` rewrites this list and keeps the reasons.\n"
)

type shortfall struct {
	outcome outcome
	reason  string
}

// shortfalls are the lines of known.txt: for a bug by its case, and for a correct program by CASE/good.
type shortfalls map[string]shortfall

func readKnown(t *testing.T, cases []testCase) shortfalls {
	t.Helper()
	known := make(shortfalls)
	for line := range strings.Lines(casesFolder.Read(t, knownFile)) {
		fields := strings.Fields(line)
		if len(fields) == 0 || strings.HasPrefix(line, "#") {
			continue
		}
		if len(fields) < 2 || !slices.Contains([]outcome{missed, unfixed, alarm}, outcome(fields[0])) {
			t.Fatalf("%s: malformed line %q", knownFile, line)
		}
		name, entry := fields[1], shortfall{outcome(fields[0]), strings.Join(fields[2:], " ")}
		switch {
		case slices.ContainsFunc(cases, func(c testCase) bool { return c.good.dir == name || c.name == name && c.bad != nil }):
			known[name] = entry
		case !*update:
			t.Errorf("%s lists %s, which is no such case", knownFile, name)
		}
		if entry.outcome != unfixed && entry.reason == "" {
			t.Errorf("%s gives no reason for %s", knownFile, name)
		}
	}
	return known
}

func (known shortfalls) hold(t *testing.T, got map[string]outcome) {
	t.Helper()
	count := make(map[outcome]int)
	for _, name := range slices.Sorted(maps.Keys(got)) {
		count[got[name]]++
		entry, listed := known[name]
		isRight := got[name] == fixed || got[name] == silent
		switch {
		case isRight && !listed, got[name] == entry.outcome:
		case !*update:
			t.Errorf("%s is %s, which is not what %s says; if that is meant, run with -update", name, got[name], knownFile)
		case isRight:
			delete(known, name)
		default:
			known[name] = shortfall{outcome: got[name]}
		}
	}
	reported := count[fixed] + count[unfixed]
	t.Logf("of %d bugs, %d are reported and %d repaired", reported+count[missed], reported, count[fixed])
	t.Logf("of %d correct programs, %d are reported", count[silent]+count[alarm], count[alarm])
	if *update {
		casesFolder.Write(t, map[string]string{knownFile: known.String()})
	}
}

func (known shortfalls) String() string {
	var lines []string
	for name, entry := range known {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%-7s %s %s", entry.outcome, name, entry.reason))+"\n")
	}
	slices.Sort(lines)
	return knownHeader + strings.Join(lines, "")
}
