package e2e

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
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

// The two sides: the host without urlenclint, and with it.
const (
	stock = iota
	custom
)

// turns lets each side go first in every other round, so that load on the machine falls on both alike.
func turns(round int) [2]int { return [2]int{round % 2, 1 - round%2} }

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
	for round := 0; b.Loop(); round++ {
		for _, side := range turns(round) {
			cmd := withEnv(golangciRun(b, *moduleFlag, configs[side], "--issues-exit-code=0"), "GOLANGCI_LINT_CACHE="+b.TempDir())
			start := time.Now()
			mustRun(b, cmd)
			results.add(side, "wall-s", time.Since(start).Seconds())
			results.add(side, "cpu-s", (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds())
			results.add(side, "peak-MB", peakMB(cmd))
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
	programs := [2]string{stock: stockGopls(b), custom: gopls(b)}
	env := ownModuleCache(b)
	results := samples{}
	for round := 0; b.Loop(); round++ {
		for _, side := range turns(round) {
			editingSession(b, withEnv(command(*moduleFlag, programs[side]), env...), func(unit string, value float64) { results.add(side, unit, value) })
		}
	}
	results.report(b)
}

// ownModuleCache returns the settings for a module cache with only what the module needs.
// gopls indexes the whole cache in the background, and a large one would drown the keystrokes.
func ownModuleCache(b *testing.B) []string {
	goEnv := func(name string) string {
		return strings.TrimSpace(mustRun(b, command(*moduleFlag, "go", "env", name)))
	}
	env := []string{
		"GOMODCACHE=" + b.TempDir(), "GOFLAGS=-modcacherw", "XDG_CACHE_HOME=" + b.TempDir(), "GOCACHE=" + goEnv("GOCACHE"),
		"GOPROXY=file://" + filepath.Join(goEnv("GOMODCACHE"), "cache", "download") + "," + goEnv("GOPROXY"),
	}
	mustRun(b, withEnv(command(*moduleFlag, "go", "list", "-deps", "-test", "./..."), env...))
	return env
}

// awaitIdle returns once gopls has finished its work in the background.
func awaitIdle(e *editor) {
	const idle = 20 * time.Millisecond // of each second
	for before := -idle; cpuTime(e)-before >= idle; time.Sleep(time.Second) {
		before = cpuTime(e)
	}
}

func editingSession(b *testing.B, server *exec.Cmd, record func(unit string, value float64)) {
	start := time.Now()
	e := startEditor(b, withEnv(server, "GOPLSCACHE="+b.TempDir()), *moduleFlag, nil)
	e.open(*fileFlag)
	record("open-wall-s", time.Since(start).Seconds())
	record("open-cpu-s", cpuTime(e).Seconds())

	text := e.buffers[*fileFlag]
	function := functionStart.FindStringIndex(text)
	if function == nil {
		b.Fatalf("%s has no function to type in", *fileFlag)
	}
	awaitIdle(e)
	// The mean, since only some keystrokes pay for a garbage collection.
	const keystrokes = 30
	allocated := memory(e).TotalAlloc
	start, startCPU := time.Now(), cpuTime(e)
	for typed := range keystrokes {
		e.setText(*fileFlag, fmt.Sprintf("%s\n\t_ = %q%s", text[:function[1]], strings.Repeat("x", typed), text[function[1]:]))
	}
	record("key-wall-ms", time.Since(start).Seconds()*1000/keystrokes)
	record("key-cpu-ms", (cpuTime(e)-startCPU).Seconds()*1000/keystrokes)
	after := memory(e)
	record("key-alloc-MB", (after.TotalAlloc-allocated)/megabyte/keystrokes)
	record("heap-MB", after.HeapAlloc/megabyte)

	must(b, e.server.Process.Kill())
	_ = e.server.Wait()
	record("peak-MB", peakMB(e.server))
}

const megabyte = 1e6

// memory makes gopls collect its garbage, and returns its heap statistics in bytes.
func memory(e *editor) (stats struct{ HeapAlloc, TotalAlloc float64 }) {
	e.decode(e.call("workspace/executeCommand", object{"command": "gopls.mem_stats"}), &stats)
	return stats
}

func peakMB(finished *exec.Cmd) float64 {
	return float64(finished.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) * 1024 / megabyte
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
