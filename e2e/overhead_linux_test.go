package e2e

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

var (
	moduleFlag = flag.String("module", "", "absolute path of the module that the benchmarks measure")
	fileFlag   = flag.String("file", "", "the file of that module that BenchmarkGopls types in")
)

// Both benchmarks alternate between the host without urlenclint and with it,
// so that other load on the machine falls on both alike.
const (
	stock = iota
	custom
)

// samples holds, for each unit, the measurements of stock and of custom.
type samples map[string][2][]float64

func (s samples) add(side int, unit string, value float64) {
	sides := s[unit]
	sides[side] = append(sides[side], value)
	s[unit] = sides
}

// report gives both sides' medians, and how much more custom takes.
func (s samples) report(b *testing.B) {
	median := func(values []float64) float64 {
		slices.Sort(values)
		return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
	}
	b.ReportMetric(0, "ns/op")
	for unit, sides := range s {
		without, with := median(sides[stock]), median(sides[custom])
		b.ReportMetric(without, unit+"/stock")
		b.ReportMetric(with, unit+"/urlenclint")
		b.ReportMetric(100*(with/without-1), unit+"/%more")
	}
}

// BenchmarkGolangciLint runs the standard linters with golangci-lint's cache empty and Go's build cache full.
func BenchmarkGolangciLint(b *testing.B) {
	if *moduleFlag == "" {
		b.Skip("needs -module")
	}
	configs := [2]string{stock: "version: \"2\"\nissues: {max-issues-per-linter: 0, max-same-issues: 0, uniq-by-line: false}\n", custom: exampleConfig(b)}
	mustRun(b, command(*moduleFlag, "go", "list", "-export", "-test", "-deps", "./..."))
	results := samples{}
	for b.Loop() {
		for side, config := range configs {
			cmd := withEnv(golangciRun(b, *moduleFlag, config, "--issues-exit-code=0"), "GOLANGCI_LINT_CACHE="+b.TempDir())
			start := time.Now()
			mustRun(b, cmd)
			results.add(side, "wall-s", time.Since(start).Seconds())
			results.add(side, "cpu-s", (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds())
			results.add(side, "peak-MB", float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024)
		}
	}
	results.report(b)
}

var functionStart = regexp.MustCompile(`(?m)^func .*\{$`)

// BenchmarkGopls opens a file with gopls's cache empty, then types in its first
// function. A keystroke lasts until every diagnostic is published, with no diagnosticsDelay.
func BenchmarkGopls(b *testing.B) {
	if *moduleFlag == "" || *fileFlag == "" {
		b.Skip("needs -module and -file")
	}
	const keystrokes = 20
	programs := [2]string{stock: stockGopls(b), custom: gopls(b)}
	results := samples{}
	for b.Loop() {
		var editors [2]*editor
		for side, program := range programs {
			start := time.Now()
			e := startEditor(b, withEnv(command(*moduleFlag, program), "GOPLSCACHE="+b.TempDir()), *moduleFlag, nil)
			e.open(*fileFlag)
			results.add(side, "open-wall-s", time.Since(start).Seconds())
			results.add(side, "open-cpu-s", cpuTime(e).Seconds())
			editors[side] = e
		}
		text := editors[stock].buffers[*fileFlag]
		function := functionStart.FindStringIndex(text)
		if function == nil {
			b.Fatalf("%s has no function to type in", *fileFlag)
		}
		for typed := range keystrokes {
			for side, e := range editors {
				start, startCPU := time.Now(), cpuTime(e)
				e.setText(*fileFlag, fmt.Sprintf("%s\n\t_ = %q%s", text[:function[1]], strings.Repeat("x", typed), text[function[1]:]))
				results.add(side, "key-wall-ms", time.Since(start).Seconds()*1000)
				results.add(side, "key-cpu-ms", (cpuTime(e)-startCPU).Seconds()*1000)
			}
		}
		for side, e := range editors {
			var live struct{ HeapAlloc float64 }
			e.decode(e.call("workspace/executeCommand", object{"command": "gopls.mem_stats"}), &live)
			results.add(side, "heap-MB", live.HeapAlloc/(1<<20))
			must(b, e.server.Process.Kill())
			_ = e.server.Wait()
			results.add(side, "peak-MB", float64(e.server.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024)
		}
	}
	results.report(b)
}

// stockGopls installs the release that the custom gopls was built from.
func stockGopls(b *testing.B) string {
	release, _, _ := strings.Cut(strings.Fields(mustRun(b, command(".", gopls(b), "version")))[1], "+")
	bin := b.TempDir()
	mustRun(b, withEnv(command(bin, "go", "install", "golang.org/x/tools/gopls@"+release), "GOBIN="+bin))
	return filepath.Join(bin, "gopls")
}

// cpuTime returns how long the threads of the editor's gopls have run.
func cpuTime(e *editor) time.Duration {
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", e.server.Process.Pid))
	must(e.t, err)
	var total time.Duration
	for _, thread := range threads {
		stat, err := os.ReadFile(thread)
		must(e.t, err)
		nanoseconds, err := strconv.ParseInt(strings.Fields(string(stat))[0], 10, 64)
		must(e.t, err)
		total += time.Duration(nanoseconds)
	}
	return total
}
