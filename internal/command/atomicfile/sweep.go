package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
	"time"
)

// temporaryName starts with a dot, so that the go command ignores the file, and ends with its owner's process ID.
func temporaryName() string { return fmt.Sprintf(".urlenclint-%.26s-%d", rand.Text(), os.Getpid()) }

// Earlier releases wrote no process ID.
var temporary = regexp.MustCompile(`^\.urlenclint-[A-Z2-7]{26}(?:-(\d+))?$`)

// No file is staged for this long, so by then its process ID is another program's.
const abandonedAfter = time.Hour

// Sweep removes what a killed process staged beside the files, or beside their targets.
func Sweep(files []string) {
	dirs := map[string]bool{}
	for _, file := range files {
		dirs[filepath.Dir(file)] = true
		if _, err := os.Readlink(file); err != nil {
			continue
		}
		if target, err := filepath.EvalSymlinks(file); err == nil {
			dirs[filepath.Dir(target)] = true
		}
	}
	for dir := range dirs {
		entries, _ := os.ReadDir(dir) // a leftover harms nothing, so neither does a failure here
		for _, entry := range entries {
			if isAbandoned(entry) {
				_ = os.Remove(filepath.Join(dir, entry.Name()))
			}
		}
	}
}

func isAbandoned(entry os.DirEntry) bool {
	match := temporary.FindStringSubmatch(entry.Name())
	if match == nil || !entry.Type().IsRegular() {
		return false
	}
	if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
		return true
	}
	pid, err := strconv.Atoi(match[1])
	return err != nil || !isRunning(pid)
}

func isRunning(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil {
		return false // Windows tells here, and Unix when it is sent the null signal
	}
	defer func() { _ = process.Release() }()
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
