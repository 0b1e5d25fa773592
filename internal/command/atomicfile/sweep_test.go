package atomicfile

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestSweepSparesWhatIsInUse(t *testing.T) {
	target := filepath.Join(t.TempDir(), "a.go")
	staged, err := Stage(target, nil)
	if err != nil {
		t.Fatal(err)
	}
	Sweep([]string{target})
	past := time.Now().Add(-2 * abandonedAfter)
	if err := os.Chtimes(staged.temporary, past, past); err != nil {
		t.Fatalf("the file of a running process was swept: %v", err)
	}
	Sweep([]string{target})
	if _, err := os.Stat(staged.temporary); err == nil {
		t.Error("an old file was left")
	}
}
