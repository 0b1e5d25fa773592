package driver

import (
	"os"
	"runtime/debug"
	"sync"
)

// ballast is never touched, so it costs no memory, and it spares a small heap most of its collections.
var ballast []byte //nolint:unused // only the collector reads it

// TuneCollector lets the heap grow by 80 MB and half its size between collections,
// unless the user has set GOGC. It is for a process that does little else than [Run].
var TuneCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		ballast = make([]byte, 160<<20)
		debug.SetGCPercent(50)
	}
})
