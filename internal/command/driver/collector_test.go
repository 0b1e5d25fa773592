package driver

import (
	"runtime/debug"
	"testing"
)

func TestALargePackagePutsCollectionsOff(t *testing.T) {
	percent := func() int {
		now := debug.SetGCPercent(100)
		debug.SetGCPercent(now)
		return now
	}
	initial := percent()
	defer debug.SetGCPercent(initial)
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))

	new(pacer).reserve(largeSource)
	if got := percent(); got != initial {
		t.Errorf("a pacer that is off changed %d%% to %d%%", initial, got)
	}
	p := &pacer{ballast: []byte{}}
	p.pace()
	usual, release := percent(), p.reserve(largeSource)
	if got := percent(); got <= usual {
		t.Errorf("%d%% with a large package, and %d%% without", got, usual)
	}
	release()
	if p.reserve(largeSource - 1); percent() != usual {
		t.Errorf("%d%% with a small package, want %d%%", percent(), usual)
	}
}
