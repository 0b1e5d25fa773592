package trace

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// locals are the reads and writes of the variables of one top-level declaration.
type locals struct {
	decl      ast.Decl
	variables map[*types.Var]*local
	order     []*local
	jumps     bool // there is a goto
	// shared holds the variables whose URLs get other names, and nil if a literal does. See [Graph.isSharedHolder].
	shared map[types.Object]bool
	// escapers holds the variables that are given a URL with one field, which is also a way to escape text.
	escapers map[types.Object]bool
}

func newLocals(decl ast.Decl) *locals {
	return &locals{decl: decl, variables: map[*types.Var]*local{}, escapers: map[types.Object]bool{}}
}

type local struct {
	object        *types.Var
	owner         *function
	place         *node
	reads, writes []access
	// anyOrder says that any write may reach any read, wherever they stand.
	anyOrder bool
}

// An access is one read or write of a local variable.
type access struct {
	value *node
	at    token.Pos
	loops []loop
	// scope is the code in which a write has replaced all earlier ones, from at onwards. It may be nil.
	scope ast.Node
}

type loop struct {
	whole ast.Node
	body  *ast.BlockStmt
}

func encloses(n ast.Node, at token.Pos) bool { return n.Pos() <= at && at <= n.End() }

// local returns what is known of a variable of the declaration in hand. Its first mention is in its own function.
func (g *Graph) local(v *types.Var) *local {
	l := g.locals.variables[v]
	if l == nil {
		l = &local{object: v, owner: g.function, place: newNode(v.Type())}
		g.locals.variables[v] = l
		g.locals.order = append(g.locals.order, l)
	}
	if l.owner != g.function {
		l.anyOrder = true
		shareNode(l.place)
	}
	return l
}

func isLocal(v *types.Var) bool { return !v.IsField() && v.Kind() != types.PackageVar }

// readLocal makes value that of a variable, as it is at a position.
func (g *Graph) readLocal(v *types.Var, value *node, at token.Pos) {
	switch l := g.local(v); {
	case l.place == nil:
	case l.place.box != nil:
		g.copy(l.place, value)
	default:
		l.reads = append(l.reads, access{value: value, at: at, loops: g.loops})
		if isBytes(v.Type()) {
			g.start(value, Origin{Kind: Opaque}) // bytes can be overwritten in place
		}
	}
}

// writeLocal returns the node that takes what is assigned to a variable at a position.
func (g *Graph) writeLocal(v *types.Var, at token.Pos) *node {
	l := g.local(v)
	if l.place == nil || l.place.box != nil {
		return l.place
	}
	written := newNode(v.Type())
	l.writes = append(l.writes, access{value: written, at: at, loops: g.loops, scope: g.scope})
	return written
}

// maxPairs bounds the pairs of a write and a read that are told apart for one variable.
const maxPairs = 1024

// connectLocals lets each write of the declaration's variables reach the reads that it can.
func (g *Graph) connectLocals() {
	for _, l := range g.locals.order {
		if l.anyOrder || g.locals.jumps || len(l.reads)*len(l.writes) > maxPairs {
			for _, write := range l.writes {
				g.copy(write.value, l.place)
			}
			for _, read := range l.reads {
				g.copy(l.place, read.value)
			}
			continue
		}
		for _, read := range l.reads {
			latest := l.latestBefore(read)
			for _, write := range l.writes {
				if l.mayPrecede(write, read) && !replaces(latest, write) {
					g.copy(write.value, read.value)
				}
			}
		}
	}
}

// latestBefore returns the last write that is sure to have run when the read does, or nil.
func (l *local) latestBefore(read access) *access {
	var latest *access
	for i, write := range l.writes {
		if write.scope != nil && write.at <= read.at && encloses(write.scope, read.at) && (latest == nil || latest.at < write.at) {
			latest = &l.writes[i]
		}
	}
	return latest
}

// replaces reports whether the latest write stands between another and the read.
func replaces(latest *access, other access) bool {
	return latest != nil && (other.at < latest.at || !encloses(latest.scope, other.at))
}

func (l *local) mayPrecede(write, read access) bool {
	return write.at <= read.at || slices.ContainsFunc(write.loops, func(around loop) bool {
		return encloses(around.whole, read.at) && l.object.Pos() < around.body.Pos()
	})
}
