// Package history asks git what the code was before a branch began.
package history

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/flow/markup"
)

// A Base is the merge base of HEAD and a revision, as it differs from the work tree.
type Base struct {
	Commit string
	// Code holds the source files that differ, by absolute path. One that the base lacked is nil.
	Code map[string][]byte
	// Dependencies likewise holds go.mod, go.sum and vendored files. The modules
	// stay where they are today, so that the same patterns apply.
	Dependencies map[string][]byte
}

// A Repository is the git work tree that holds a directory.
type Repository struct {
	dir    string // where git runs
	prefix string // its name from the work tree's root
}

// Open finds the work tree that holds dir.
func Open(ctx context.Context, dir string) (Repository, error) {
	// In a hook, GIT_DIR may be set, and git then takes its working directory for the root.
	r := Repository{dir: cmp.Or(codefile.Above(dir, ".git"), dir)}
	prefix, err := r.git(ctx, "", "rev-parse", "--show-prefix")
	r.prefix = strings.TrimSuffix(prefix, "\n")
	return r, err
}

// path keeps the names of linked directories, as the go command does.
func (r Repository) path(name string) string {
	return filepath.Join(r.dir, codefile.Relative(filepath.Join(".", r.prefix), name))
}

// MergeBase returns the last commit that HEAD shares with rev.
func (r Repository) MergeBase(ctx context.Context, rev string) (string, error) {
	commit, unknown := r.git(ctx, "", "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	if unknown == nil {
		if base, err := r.git(ctx, "", "merge-base", strings.TrimSpace(commit), "HEAD"); err == nil {
			return strings.TrimSpace(base), nil
		}
	}
	shallow, err := r.git(ctx, "", "rev-parse", "--is-shallow-repository")
	if err != nil {
		return "", err
	}
	remote, refspec := r.sourceOf(ctx, rev)
	switch {
	case strings.TrimSpace(shallow) == "true":
		return "", fmt.Errorf("this clone is shallow, and lacks the merge base with %s. Run\n\t%s\nor, with actions/checkout, set fetch-depth: 0",
			rev, strings.TrimSpace("git fetch --unshallow "+remote+" "+refspec))
	case unknown != nil && refspec != "":
		return "", fmt.Errorf("git knows no commit %s. If the branch exists, run\n\tgit fetch %s %s", rev, remote, refspec)
	case unknown != nil:
		return "", fmt.Errorf("git knows no commit %s", rev)
	}
	return "", fmt.Errorf("HEAD has no history in common with %s", rev)
}

// sourceOf returns the arguments of a git fetch that brings a remote's branch, and the history of HEAD.
func (r Repository) sourceOf(ctx context.Context, rev string) (remote, refspec string) {
	remotes, _ := r.git(ctx, "", "remote") // without them the advice is only less exact
	name := strings.TrimPrefix(rev, "refs/remotes/")
	if end := strings.IndexAny(name, "~^"); end >= 0 {
		name = name[:end]
	}
	for remote := range strings.FieldsSeq(remotes) {
		if branch, ok := strings.CutPrefix(name, remote+"/"); ok {
			return remote, branch + ":refs/remotes/" + name
		}
	}
	if name != "HEAD" && slices.Contains(strings.Fields(remotes), "origin") && strings.Trim(name, "0123456789abcdef") != "" {
		return "origin", name + ":" + name
	}
	return "", ""
}

// Since compares the work tree, uncommitted and untracked files included, with a commit. It changes nothing.
func (r Repository) Since(ctx context.Context, commit string) (Base, error) {
	changes, err := r.changes(ctx, commit)
	if err != nil {
		return Base{}, err
	}
	if err := r.readBlobs(ctx, changes); err != nil {
		return Base{}, err
	}
	base := Base{Commit: commit, Code: map[string][]byte{}, Dependencies: map[string][]byte{}}
	for _, c := range r.followModules(changes) {
		file := r.path(c.name)
		switch name := path.Base(c.name); {
		case name == "go.mod" && (c.old == nil || c.deleted):
		case slices.Contains(moduleFiles, name), strings.Contains("/"+c.name, "/vendor/"):
			base.Dependencies[file] = c.old
		default:
			base.Code[file] = c.old
		}
	}
	return base, nil
}

var (
	moduleFiles = []string{"go.mod", "go.sum", "modules.txt"}
	sourceTypes = append([]string{".go", ".c", ".h", ".templ"}, markup.Extensions...)
)

// A change is a file that may differ from the commit's.
type change struct {
	name    string // from the root, with slashes
	blob    string // empty if the commit lacks the file
	old     []byte // the blob's content
	deleted bool
}

// changes lists the files that matter to a build. Where a name is there twice, the second counts.
func (r Repository) changes(ctx context.Context, commit string) ([]change, error) {
	untracked, err := r.git(ctx, "", "ls-files", "-z", "--others", "--exclude-standard", "--full-name", "--", ":/")
	if err != nil {
		return nil, err
	}
	var changes []change
	for name := range strings.SplitSeq(untracked, "\x00") {
		changes = append(changes, change{name: name})
	}
	// Unlike git diff, this never rewrites the index.
	diff, err := r.git(ctx, "", "diff-index", "-z", "--no-renames", "--ignore-submodules", commit, "--", ":/")
	if err != nil {
		return nil, err
	}
	// Each record is ":oldmode newmode oldblob newblob status", then the name.
	for record := range slices.Chunk(strings.Split(diff, "\x00"), 2) {
		fields := strings.Fields(record[0])
		switch {
		case len(fields) != 5 || len(record) != 2:
		case fields[0] == ":000000":
			changes = append(changes, change{name: record[1]})
		case strings.HasPrefix(fields[0], ":100"): // not a link, whose blob is only a name
			changes = append(changes, change{name: record[1], blob: fields[2], deleted: fields[4] == "D"})
		}
	}
	return slices.DeleteFunc(changes, func(c change) bool {
		return !slices.Contains(sourceTypes, path.Ext(c.name)) && !slices.Contains(moduleFiles, path.Base(c.name))
	}), nil
}

func (r Repository) readBlobs(ctx context.Context, changes []change) error {
	var request strings.Builder
	for _, c := range changes {
		if c.blob != "" {
			request.WriteString(c.blob + "\n")
		}
	}
	answer, err := r.git(ctx, request.String(), "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return err
	}
	reader := bufio.NewReader(strings.NewReader(answer))
	for i, c := range changes {
		if c.blob == "" {
			continue
		}
		header, _ := reader.ReadString('\n') // a short answer fails just below
		size, err := strconv.Atoi(strings.TrimSpace(header))
		if err != nil {
			return fmt.Errorf("git lacks the earlier version of %s", c.name)
		}
		content := make([]byte, size+len("\n"))
		if _, err := io.ReadFull(reader, content); err != nil {
			return fmt.Errorf("reading the earlier version of %s: %w", c.name, err)
		}
		changes[i].old = content[:size]
	}
	return nil
}

func (r Repository) git(ctx context.Context, input string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stdin, cmd.Stderr = r.dir, strings.NewReader(input), &stderr
	cmd.WaitDelay = 200 * time.Millisecond // a fetch that git started must not hold up Ctrl-C
	output, err := cmd.Output()
	switch message := strings.TrimSpace(stderr.String()); {
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return string(output), nil
	case message != "":
		return "", fmt.Errorf("git %s: %s", args[0], message)
	}
	return "", fmt.Errorf("git %s: %w", args[0], err)
}
