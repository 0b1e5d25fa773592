package trace

// A container stands for all the slices, maps or buffers that may be one and the same.
type container struct {
	same     *container // the one that it was merged into
	contents *node
	// shared says that more than one call of one function can get at it.
	shared bool
}

func (c *container) leader() *container {
	for c.same != nil {
		if c.same.same != nil {
			c.same = c.same.same
		}
		c = c.same
	}
	return c
}

// contents returns the place of the elements of n.
func (g *Graph) contents(n *node) *node {
	if n == nil || n.box == nil {
		return nil
	}
	box := n.box.leader()
	if box.contents == nil {
		if box.contents = newNode(elementOf(n.typ)); box.contents != nil {
			box.contents.within = box
			share(box.contents.box)
		}
	}
	return box.contents
}

func (g *Graph) contentsUnlessValues(n *node) *node {
	if isValues(n.typ) {
		return nil
	}
	return g.contents(n)
}

func share(c *container) {
	if c != nil {
		c.leader().shared = true
	}
}

// shareNode marks a place as one that outlives a call.
func shareNode(n *node) *node {
	if n != nil {
		n.shared = true
		share(n.box)
	}
	return n
}

func (n *node) isShared() bool { return n.shared || n.within != nil && n.within.leader().shared }

// unify records that two values may refer to the same elements.
func (g *Graph) unify(a, b *node, acrossCall bool) {
	first, second := a.box.leader(), b.box.leader()
	first.shared = first.shared || second.shared || acrossCall
	if first == second {
		return
	}
	second.same = first
	switch {
	case first.contents == nil:
		first.contents = second.contents
	case second.contents != nil:
		defer g.outsideTests()()
		g.copy(first.contents, second.contents)
		g.copy(second.contents, first.contents)
	}
}
