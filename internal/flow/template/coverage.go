package template

import "github.com/urlenclint/urlenclint/internal/flow/term"

// maxRepeated is how many variants a [Coverage] spends on samples before it stops repeating itself.
const maxRepeated = 512

// A Coverage is shared by uses that are read alike. Hundreds of them may hold the same field, with hundreds
// of stores, or the result of the same helper. Once their samples have grown large, a way that one of them
// has taken is not sought again.
type Coverage struct {
	// Sparing says that from then on, a sample need not combine the ways at random either.
	Sparing bool

	variants int
	tried    map[uint64]int // by [Coverage.keyOf]: the options below this count have been taken
	shapes   map[*term.Term]uint64
	listed   map[uint64]bool // by [identifier.of]
}

func (c *Coverage) isLarge() bool { return c.variants >= maxRepeated }

// claim returns the first of a branch's options that the caller should seek, and takes it that they all will be.
func (c *Coverage) claim(d *decision) int {
	if c.tried == nil {
		c.tried, c.shapes = map[uint64]int{}, map[*term.Term]uint64{}
	}
	key := c.keyOf(d)
	first := c.tried[key]
	c.tried[key] = max(first, d.options)
	if !c.isLarge() {
		return 0
	}
	return first
}

func (c *Coverage) listedTexts() map[uint64]bool {
	if c.listed == nil {
		c.listed = map[uint64]bool{}
	}
	return c.listed
}

// keyOf is the same for a branch in the code whichever caller brings text to it, if it is the same kind of text.
func (c *Coverage) keyOf(d *decision) uint64 {
	key := term.Mix(c.shape(d.at), uint64(d.nth))
	for _, option := range d.at.Options() {
		key = term.Mix(key, option.OwnHash())
	}
	return key
}

// shape leaves out conditions, the places that text has passed, and what unknown text is called.
func (c *Coverage) shape(t *term.Term) uint64 {
	for t.Op == term.OpAt && !t.MarksReceiver() {
		t = t.Args[0]
	}
	switch t.Op {
	case term.OpChoice, term.OpEither, term.OpConcat, term.OpList, term.OpSpread, term.OpAt, term.OpStep, term.OpJoin, term.OpFill, term.OpMap, term.OpEntry:
	case term.OpZero, term.OpConst:
		return t.Hash()
	case term.OpLeaf:
		return uint64(t.Source.Origin)<<8 | uint64(t.Source.State)
	default:
		return 0
	}
	h, ok := c.shapes[t]
	if !ok {
		h = t.OwnHash()
		for _, part := range t.Options() {
			h = term.Mix(h, c.shape(part))
		}
		c.shapes[t] = h
	}
	return h
}
