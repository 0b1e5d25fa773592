package driver

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

const (
	// leastRoom spares a small run most of its collections. More than mostRoom saves little.
	leastRoom, mostRoom = 64 << 20, 480 << 20
	// ceiling is the size that the process passes only if most of it is in use.
	ceiling = 880 << 20
)

// ballast is never touched, so it costs no memory. It keeps the collector's goal
// near the one that was set when the heap in use is small, and so changes many times over.
var ballast []byte //nolint:unused // only the collector reads it

// TuneCollector paces the garbage collector for a process that does little else than [Run], unless the user has.
var TuneCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		ballast = make([]byte, leastRoom)
		afterNextCollection()
	}
})

func afterNextCollection() {
	runtime.AddCleanup(new(*byte), func(struct{}) {
		samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
		metrics.Read(samples)
		inUse, allocated := max(int64(samples[0].Value.Uint64())-leastRoom, 0), int64(samples[1].Value.Uint64())
		debug.SetGCPercent(int(100 * room(inUse, allocated) / (leastRoom + inUse)))
		debug.SetMemoryLimit(leastRoom + max(ceiling, inUse*3/2-ceiling/4))
		afterNextCollection()
	}, struct{}{})
}

// room returns how much may be allocated before the next collection. That costs more as more
// is in use, and a long run has more of them to save; a small run keeps its small heap.
func room(inUse, allocated int64) int64 {
	const megabyte = 1 << 20
	used, spent := inUse/megabyte, allocated/megabyte
	wanted := leastRoom + (used*used/192+spent*spent/32768)*megabyte
	return min(wanted, max(mostRoom, inUse))
}
