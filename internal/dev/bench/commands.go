//go:build linux

package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// commands are the scenarios that have no peer. Each follows a plain run, whose cache it may use.
var commands = map[string]func(*bench, context.Context) (usage, error){
	limit:      (*bench).timeLimit,
	why:        (*bench).timeWhy,
	newFromRev: (*bench).timeNewFromRev,
	allModules: (*bench).timeAllModules,
	fix:        (*bench).timeFix,
}

// runCommand runs a scenario of [commands] once, since a second run would find its results in the cache.
func (b *bench) runCommand(ctx context.Context, scenario string) (usage, error) {
	if err := b.warmUp(ctx, ours); err != nil {
		return usage{}, err
	}
	return commands[scenario](b, ctx)
}

func (b *bench) timeLimit(ctx context.Context) (usage, error) {
	if _, err := b.measure(ctx, 0, b.programs[typecheck], "with dependencies"); err != nil {
		return usage{}, err
	}
	return b.measure(ctx, 0, b.programs[typecheck], "alone")
}

var findingPlace = regexp.MustCompile(`(?m)^[^:\n]+\.go:\d+`)

// timeWhy asks about a finding in the largest package, or else about that package's first line.
func (b *bench) timeWhy(ctx context.Context) (usage, error) {
	findings, _ := b.command(ctx, b.commandOf(ours)...).Output() // a failure would have ended warmUp
	place := b.edited[editLargest] + ":1"
	for _, found := range findingPlace.FindAllString(string(findings), -1) {
		if filepath.Dir(filepath.Join(b.dir(), found)) == filepath.Dir(b.edited[editLargest]) {
			place = found
			break
		}
	}
	fmt.Fprintf(os.Stderr, "%s: why is asked about %s\n", b.name, strings.TrimPrefix(place, b.dir()+"/"))
	return b.measure(ctx, 0, b.programs[ours], "why", place)
}

func (b *bench) timeNewFromRev(ctx context.Context) (u usage, err error) {
	// The copy of a checkout has nothing to commit, and that of a worktree would commit to the original.
	if err := os.RemoveAll(filepath.Join(b.dir(), ".git")); err != nil {
		return usage{}, err
	}
	for _, args := range []string{"init", "add --all", "-c user.name=bench -c user.email=bench@example.com -c gc.auto=0 commit --no-gpg-sign --message=all"} {
		if output, err := b.command(ctx, strings.Fields("git "+args)...).CombinedOutput(); err != nil {
			return usage{}, errors.Join(err, errors.New(string(output)))
		}
	}
	time.Sleep(settling)
	if _, err := b.measure(ctx, 0, b.commandOf(ours)...); err != nil {
		return usage{}, err
	}
	restore, err := b.edit(b.edited[editLargest])
	if err != nil {
		return usage{}, err
	}
	defer func() { err = cmp.Or(err, restore()) }()
	return b.measure(ctx, 0, b.programs[ours], "-new-from-rev", "HEAD", "./...")
}

// timeAllModules has the go command download what the other modules need first, in a run that checks no file.
func (b *bench) timeAllModules(ctx context.Context) (usage, error) {
	_ = b.command(ctx, "env", "URLENCLINT_CACHE=off", b.programs[ours], "-all-modules", "-exclude", "*.go", "./...").Run() // its errors recur
	return b.measure(ctx, 0, b.programs[ours], "-all-modules", "./...")
}

// timeFix takes the findings of -strict, since a module may have no other that has a fix.
func (b *bench) timeFix(ctx context.Context) (usage, error) {
	findings, _ := b.command(ctx, b.programs[ours], "-strict", "./...").Output() // a failure would have ended warmUp
	fmt.Fprintf(os.Stderr, "%s: %d findings have a fix\n", b.name, bytes.Count(findings, []byte("safe fix]")))
	return b.measure(ctx, 0, b.programs[ours], "-fix", "-unsafe-fixes", "-strict", "./...")
}
