package driver

import (
	"context"
	"slices"
	"sync"
)

// cores lets as many units work at once as there are processors, which bounds
// the syntax trees in memory. The unit of the lowest rank goes first, so
// what is begun gets finished before more is read.
type cores struct {
	mu      sync.Mutex
	free    int
	waiting []waiter // the next one last
}

type waiter struct {
	rank int
	turn chan struct{}
}

// do calls work when it is u's turn, unless ctx has ended by then.
// work must not wait for another unit to be done.
func (c *cores) do(ctx context.Context, u *unit, work func()) {
	c.acquire(u.rank)
	defer c.release()
	if ctx.Err() == nil {
		work()
	}
}

func (c *cores) acquire(rank int) {
	c.mu.Lock()
	if c.free > 0 {
		c.free--
		c.mu.Unlock()
		return
	}
	w := waiter{rank, make(chan struct{})}
	i, _ := slices.BinarySearchFunc(c.waiting, w, func(a, b waiter) int { return b.rank - a.rank })
	c.waiting = slices.Insert(c.waiting, i, w)
	c.mu.Unlock()
	<-w.turn
}

func (c *cores) release() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if last := len(c.waiting) - 1; last >= 0 {
		close(c.waiting[last].turn)
		c.waiting = c.waiting[:last]
	} else {
		c.free++
	}
}
