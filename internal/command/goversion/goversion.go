// Package goversion tells whether this build can read another Go release's code.
package goversion

import (
	"errors"
	"fmt"
	"go/version"
	"runtime"
	"strings"
)

// Language returns "go1.26" for a GOVERSION such as "go1.26.8 X:jsonv2" or
// "devel go1.26-abcdef", and "" if it names no release.
func Language(goVersion string) string {
	release, _, _ := strings.Cut(strings.TrimPrefix(goVersion, "devel "), " ")
	return version.Lang(release)
}

// ErrTooNew marks the errors of [Check].
var ErrTooNew = errors.New("rebuild urlenclint")

// Check returns an error if goVersion is a later release than the one that
// built this program, whose type checker would reject its standard library.
func Check(goVersion string) error {
	theirs, ours := Language(goVersion), Language(runtime.Version())
	if ours != "" && version.Compare(theirs, ours) > 0 {
		return fmt.Errorf("built with %s, which cannot read the code of %s: %w with %s or later", ours, theirs, ErrTooNew, theirs)
	}
	return nil
}
