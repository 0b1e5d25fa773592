// Package scratch has a map for work that is repeated millions of times. Unlike the built-in
// one it hashes nothing, and clearing it costs only as much as it holds.
package scratch

// A Map holds values under keys that come with their hashes. Its zero value is ready for use.
type Map[K comparable, V any] struct {
	entries []entry[K, V]
	slots   []int32 // one more than an index in entries, or 0
}

type entry[K comparable, V any] struct {
	hash  uint64
	key   K
	value V
	slot  int32
}

// Len returns the number of keys.
func (m *Map[K, V]) Len() int { return len(m.entries) }

// Get returns the value under a key.
func (m *Map[K, V]) Get(hash uint64, key K) (value V, ok bool) {
	if len(m.entries) > 0 {
		if n := m.slots[m.find(hash, key)]; n > 0 {
			return m.entries[n-1].value, true
		}
	}
	return value, false
}

// Set stores a value, and reports whether its key is new.
func (m *Map[K, V]) Set(hash uint64, key K, value V) bool {
	if 2*len(m.entries) >= len(m.slots) {
		m.grow()
	}
	slot := m.find(hash, key)
	if n := m.slots[slot]; n > 0 {
		m.entries[n-1].value = value
		return false
	}
	m.entries = append(m.entries, entry[K, V]{hash, key, value, slot})
	m.slots[slot] = int32(len(m.entries))
	return true
}

// Clear removes every key, and keeps the room.
func (m *Map[K, V]) Clear() {
	for i := range m.entries {
		m.slots[m.entries[i].slot] = 0
	}
	clear(m.entries)
	m.entries = m.entries[:0]
}

// find returns the slot that has the key, or else the free one that would.
func (m *Map[K, V]) find(hash uint64, key K) int32 {
	for slot := m.home(hash); ; slot = m.next(slot) {
		if n := m.slots[slot]; n == 0 || m.entries[n-1].hash == hash && m.entries[n-1].key == key {
			return slot
		}
	}
}

func (m *Map[K, V]) home(hash uint64) int32 {
	return int32(hash*0x9e3779b97f4a7c15>>33) & int32(len(m.slots)-1)
}

func (m *Map[K, V]) next(slot int32) int32 { return (slot + 1) & int32(len(m.slots)-1) }

func (m *Map[K, V]) grow() {
	m.slots = make([]int32, max(32, 2*len(m.slots)))
	m.entries = append(make([]entry[K, V], 0, len(m.slots)/2), m.entries...)
	for i := range m.entries {
		e := &m.entries[i]
		// The keys are distinct, and comparing them would fetch entries from all over memory.
		for e.slot = m.home(e.hash); m.slots[e.slot] != 0; {
			e.slot = m.next(e.slot)
		}
		m.slots[e.slot] = int32(i + 1)
	}
}

// ByHash is a [Map] whose keys are hashes.
type ByHash[V any] struct{ Map[struct{}, V] }

// Get returns the value under a hash.
func (m *ByHash[V]) Get(hash uint64) (V, bool) { return m.Map.Get(hash, struct{}{}) }

// Set stores a value, and reports whether its hash is new.
func (m *ByHash[V]) Set(hash uint64, value V) bool { return m.Map.Set(hash, struct{}{}, value) }
