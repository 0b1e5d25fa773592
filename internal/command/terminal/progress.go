package terminal

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
)

const (
	quietPeriod = 500 * time.Millisecond // a short run shows no progress
	tick        = 100 * time.Millisecond
)

// Progress keeps a line on w that counts packages. Calling stop erases it.
func Progress(w io.Writer) (update func(done, total int), stop func()) {
	var (
		mu      sync.Mutex
		line    = "loading packages"
		stopped = make(chan struct{})
		drawing sync.WaitGroup
	)
	drawing.Go(func() {
		shown := ""
		for wait := quietPeriod; ; wait = tick {
			select {
			case <-stopped:
				if shown != "" {
					fmt.Fprintf(w, "\r%s\r", strings.Repeat(" ", len(shown)))
				}
				return
			case <-time.After(wait):
				mu.Lock()
				shown = fmt.Sprintf("%-*s", len(shown), line)
				mu.Unlock()
				fmt.Fprint(w, "\r", shown)
			}
		}
	})
	update = func(done, total int) {
		mu.Lock()
		defer mu.Unlock()
		line = fmt.Sprintf("checked %d of %d packages", done, total)
	}
	return update, func() {
		close(stopped)
		drawing.Wait()
	}
}
