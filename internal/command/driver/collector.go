package driver

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

const (
	megabyte = 1 << 20
	// leastRoom spares a small run most of its collections. More than mostRoom saves little.
	leastRoom, mostRoom = 64 * megabyte, 480 * megabyte
	// ceiling is the size that the process passes only if most of it is in use.
	ceiling = 880 * megabyte
	// A package of largeSource bytes or more gets roomPerByte times that, since most of what it allocates stays in use.
	largeSource, roomPerByte = megabyte, 100
)

// A pacer tells the garbage collector when to run.
type pacer struct {
	mu sync.Mutex
	// ballast is never touched, so it costs no memory. It keeps the collector's goal near the one that
	// was set when the heap in use is small, and so changes many times over. It is nil if the pacer is off.
	ballast          []byte
	inUse, allocated int64 // at the last collection
	reserved         int64
}

var collector pacer

// TuneCollector paces the garbage collector for a process that does little else than [Run], unless the user has.
var TuneCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		collector.mu.Lock()
		defer collector.mu.Unlock()
		collector.ballast = make([]byte, leastRoom)
		collector.afterNextCollection()
	}
})

func (p *pacer) afterNextCollection() {
	runtime.AddCleanup(new(*byte), func(struct{}) {
		samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
		metrics.Read(samples)
		p.mu.Lock()
		defer p.mu.Unlock()
		p.inUse, p.allocated = max(int64(samples[0].Value.Uint64())-leastRoom, 0), int64(samples[1].Value.Uint64())
		p.pace()
		p.afterNextCollection()
	}, struct{}{})
}

// reserve puts collections off while a large package is in flight: they would mark its syntax and types again and again.
func (p *pacer) reserve(sourceBytes int) (release func()) {
	if sourceBytes < largeSource {
		return func() {}
	}
	add := func(bytes int64) {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.ballast != nil {
			p.reserved += bytes
			p.pace()
		}
	}
	add(roomPerByte * int64(sourceBytes))
	return func() { add(-roomPerByte * int64(sourceBytes)) }
}

func (p *pacer) pace() {
	debug.SetGCPercent(int(100 * (room(p.inUse, p.allocated) + p.reserved) / (leastRoom + p.inUse)))
	// Close under the ceiling, the collector would do little else than run.
	debug.SetMemoryLimit(leastRoom + max(ceiling, 3*p.inUse-ceiling*3/4))
}

// room returns how much may be allocated before the next collection. That costs more as more
// is in use, and a long run has more of them to save; a small run keeps its small heap.
func room(inUse, allocated int64) int64 {
	used, spent := inUse/megabyte, allocated/megabyte
	wanted := leastRoom + (used*used/192+spent*spent/32768)*megabyte
	return min(wanted, max(mostRoom, inUse))
}
