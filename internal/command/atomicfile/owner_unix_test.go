//go:build unix

package atomicfile_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/urlenclint/urlenclint/internal/command/atomicfile"
)

func TestOwnerIsKept(t *testing.T) {
	const owner = 4321
	path := filepath.Join(t.TempDir(), "file")
	if err := atomicfile.Write(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	if err := os.Chown(path, owner, owner); err != nil {
		t.Skip("only root gives files away")
	}
	if err := atomicfile.Write(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	var stat syscall.Stat_t
	if err := syscall.Stat(path, &stat); err != nil || stat.Uid != owner || stat.Gid != owner {
		t.Errorf("owner %d:%d, %v", stat.Uid, stat.Gid, err)
	}
}
