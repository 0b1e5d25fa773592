package driver

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

const (
	// leastRoom spares a small run most of its collections.
	leastRoom = 64 << 20
	// largeHeap is the size that the heap passes only if most of it is in use.
	largeHeap = 760 << 20
)

// ballast is never touched, so it costs no memory. It keeps the collector's goal
// near the one that was set when the heap in use is small, and so changes many times over.
var ballast []byte //nolint:unused // only the collector reads it

// TuneCollector paces the garbage collector for a process that does little else than [Run], unless the user has set GOGC.
var TuneCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		ballast = make([]byte, leastRoom)
		afterNextCollection()
	}
})

func afterNextCollection() {
	runtime.AddCleanup(new(*byte), func(struct{}) {
		samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
		metrics.Read(samples)
		live := max(int64(samples[0].Value.Uint64()), leastRoom)
		debug.SetGCPercent(int(100 * room(live-leastRoom, int64(samples[1].Value.Uint64())) / live))
		afterNextCollection()
	}, struct{}{})
}

// room returns how far the heap may grow before the next collection. A long run gets more, since it has more to save.
func room(inUse, allocated int64) int64 {
	return min(leastRoom+inUse/2+allocated/16, max(largeHeap-inUse, inUse/3))
}
