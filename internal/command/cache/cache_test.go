package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"
)

var sample = [][]byte{[]byte("one"), {}, bytes.Repeat([]byte{0xff}, 200)}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestKeysTellPartsApart(t *testing.T) {
	if KeyOf("ab", "c") == KeyOf("a", "bc") || KeyOf("a") == KeyOf("a", "") {
		t.Error("different parts gave one key")
	}
	if long := strings.Repeat("a", 1000); KeyOf(long+"b") == KeyOf(long+"c") {
		t.Error("the end of a long part does not count")
	}
	if KeyOf("ab", "c") != KeyOf([]byte("ab"), []byte("c")) {
		t.Error("strings and bytes gave different keys")
	}
}

func TestDamagedEntriesAreAbsent(t *testing.T) {
	c, key := Open(t.TempDir()), KeyOf("key")
	c.Put(key, sample...)
	if got := c.Get(key); !reflect.DeepEqual(got, sample) {
		t.Fatalf("got %q", got)
	}
	whole, err := os.ReadFile(c.path(key))
	must(t, err)
	for i := range whole {
		flipped := bytes.Clone(whole)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{whole[:i], flipped} {
			must(t, os.WriteFile(c.path(key), damaged, 0o666))
			if got := c.Get(key); got != nil {
				t.Fatalf("damage at byte %d gave %q", i, got)
			}
		}
	}
	must(t, os.WriteFile(c.path(KeyOf("other")), whole, 0o666))
	if c.Get(KeyOf("other")) != nil {
		t.Error("an entry was served under another key")
	}
	if c.Put(key, sample...); c.Get(key) == nil {
		t.Error("a damaged entry was not replaced")
	}
}

func TestRacingWritersNeverMix(t *testing.T) {
	dir, key := t.TempDir(), KeyOf("key")
	var writers sync.WaitGroup
	for n := 1; n <= 4; n++ {
		writers.Go(func() {
			c := Open(dir)
			for range 50 {
				c.Put(key, bytes.Repeat([]byte{byte(n)}, n*20000))
				if got := c.Get(key); got != nil && !bytes.Equal(got[0], bytes.Repeat(got[0][:1], int(got[0][0])*20000)) {
					t.Error("read a value that nobody wrote")
				}
			}
		})
	}
	writers.Wait()
}

func TestUnusableDirectoryHoldsNothing(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o666))
	for _, dir := range []string{"", filepath.Join(file, "below")} {
		c := Open(dir)
		c.Put(KeyOf("key"), sample...)
		c.Trim()
		if c.Get(KeyOf("key")) != nil {
			t.Errorf("%q held an entry", dir)
		}
	}
}

func TestTrim(t *testing.T) {
	c := Open(t.TempDir())
	age := func(path string, by time.Duration) { must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-by))) }
	exists := func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	}
	entry := func(name string, unusedFor time.Duration) string {
		c.Put(KeyOf(name), sample...)
		age(c.path(KeyOf(name)), unusedFor)
		return c.path(KeyOf(name))
	}
	stale, used, recent := entry("stale", 2*maxAge), entry("used", 2*maxAge), entry("recent", maxAge/2)
	c.Get(KeyOf("used"))
	foreign := filepath.Join(c.dir, "diary"+entrySuffix)
	must(t, os.WriteFile(foreign, nil, 0o666))
	age(foreign, 2*maxAge)

	c.Trim()
	if exists(stale) || !exists(used) || !exists(recent) || !exists(foreign) {
		t.Errorf("stale %t, used %t, recent %t, foreign %t", exists(stale), exists(used), exists(recent), exists(foreign))
	}

	must(t, os.Truncate(used, maxSize))
	if c.Trim(); !exists(recent) {
		t.Error("trimmed twice in a row")
	}
	age(filepath.Join(c.dir, lastTrim), 2*trimInterval)
	if c.Trim(); exists(recent) || !exists(used) {
		t.Errorf("beyond the size limit: older %t, newer %t", exists(recent), exists(used))
	}
}

func TestDefaultDir(t *testing.T) {
	for value, want := range map[string]string{"off": "", "/some/where": "/some/where"} {
		if t.Setenv("URLENCLINT_CACHE", value); DefaultDir() != want {
			t.Errorf("%q gave %q", value, DefaultDir())
		}
	}
}
