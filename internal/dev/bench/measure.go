//go:build linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A usage is what one run took.
type usage struct {
	wall, cpu time.Duration
	peak      int64 // the resident bytes of the largest process
	stopped   bool  // both times are the limit that it ran into
}

func (u usage) time(byCPU bool) time.Duration {
	if byCPU {
		return u.cpu
	}
	return u.wall
}

func (u usage) String() string {
	if u.stopped {
		return "stopped"
	}
	return fmt.Sprintf("%.2f s on the wall clock, %.2f s of CPU time, %d MB", u.wall.Seconds(), u.cpu.Seconds(), u.peak/1e6)
}

func (u usage) seconds(byCPU bool) float64 { return u.time(byCPU).Seconds() }

// measure runs a command, for at most limit unless that is 0. Exit status 1 means findings.
func (b *bench) measure(ctx context.Context, limit time.Duration, words ...string) (usage, error) {
	limited, stop := context.WithCancel(ctx)
	defer stop()
	cmd := b.command(limited, words...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return usage{}, err
	}
	switch {
	case limit == 0:
	case b.byCPU:
		go func() {
			for limited.Err() == nil && cpuOfGroup(cmd.Process.Pid) < limit {
				time.Sleep(time.Second)
			}
			stop()
		}()
	default:
		defer time.AfterFunc(limit, stop).Stop()
	}
	err := cmd.Wait()
	wall := time.Since(start)
	switch state := cmd.ProcessState; {
	case ctx.Err() != nil:
		return usage{}, context.Cause(ctx)
	case limited.Err() != nil:
		return usage{wall: limit, cpu: limit, stopped: true}, nil
	case err != nil && state.ExitCode() != 1:
		return usage{}, fmt.Errorf("%s: %w\n%s", strings.Join(words, " "), err, &stderr)
	default:
		return usage{wall: wall, cpu: state.UserTime() + state.SystemTime(), peak: state.SysUsage().(*syscall.Rusage).Maxrss << 10}, nil
	}
}

// cpuOfGroup returns the CPU time so far of a process group, with that of the children that it has waited for.
func cpuOfGroup(leader int) (total time.Duration) {
	const (
		tick = 10 * time.Millisecond
		// These count from the field after the command's name.
		groupField, firstTime, lastTime = 2, 11, 14
	)
	paths, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range paths {
		stat, _ := os.ReadFile(path) // it may have ended
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if len(fields) <= lastTime || fields[groupField] != strconv.Itoa(leader) {
			continue
		}
		for _, field := range fields[firstTime : lastTime+1] {
			ticks, _ := strconv.Atoi(field)
			total += time.Duration(ticks) * tick
		}
	}
	return total
}
