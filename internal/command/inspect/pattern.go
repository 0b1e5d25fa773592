package inspect

import (
	"regexp"
	"sync"
)

// lazyRegexp compiles a pattern when it is first used, since go vet starts this program once for every package.
func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
