package scratch

import (
	"math/rand/v2"
	"testing"
)

func TestAgreesWithBuiltInMap(t *testing.T) {
	var m Map[int, int]
	random := rand.New(rand.NewPCG(1, 2))
	hash := func(key int) uint64 { return uint64(key / 3) } // so that keys share hashes
	for _, keys := range []int{5, 2000, 40} {
		want := map[int]int{}
		for i := range 4 * keys {
			key := random.IntN(keys)
			old, had := want[key]
			if got, has := m.Get(hash(key), key); got != old || has != had {
				t.Fatalf("Get(%d) = %d, %v; want %d, %v", key, got, has, old, had)
			}
			if isNew := m.Set(hash(key), key, i); isNew == had {
				t.Fatalf("Set(%d) = %v", key, isNew)
			}
			want[key] = i
		}
		if m.Len() != len(want) {
			t.Fatalf("Len() = %d, want %d", m.Len(), len(want))
		}
		m.Clear()
	}
}
