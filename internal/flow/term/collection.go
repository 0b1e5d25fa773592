package term

import (
	"slices"
	"strconv"
)

// maxItems bounds the elements, entries or fields that are set in a value one by one.
const maxItems = 512

// List returns a slice, array or tuple with these items.
func List(items ...*Term) *Term { return list(0, items) }

// Some returns a list of unknown length, whose elements are like these items.
func Some(items ...*Term) *Term { return list(Open, items) }

func list(attr Attr, items []*Term) *Term {
	if slices.ContainsFunc(items, func(item *Term) bool { return item.Op == OpSpread }) {
		var flat []*Term
		for _, item := range items {
			switch {
			case item.Op != OpSpread:
				flat = append(flat, item)
			case item.Args[0].Op == OpList:
				attr |= item.Args[0].Attr & Open
				flat = append(flat, item.Args[0].Args...)
			case item.Args[0].Op != OpZero:
				flat = append(flat, item)
			}
		}
		items = flat
	}
	if len(items) > maxItems {
		attr, items = Open, []*Term{Either(0, items...)}
	}
	return build(draft{Op: OpList, Attr: attr}, items...)
}

// Spread returns an item that stands for the items of x.
func Spread(x *Term) *Term { return build(draft{Op: OpSpread}, x.Bare()) }

// Loosen forgets the length of a list.
func Loosen(x *Term) *Term {
	if x.Op == OpList {
		return x.WithAttr(Open)
	}
	return x
}

func (t *Term) isExactList() bool {
	return t.Op == OpZero || t.Op == OpList && t.Attr&Open == 0 &&
		!slices.ContainsFunc(t.Args, func(item *Term) bool { return item.Op == OpSpread })
}

// IsExact reports whether the length of a list is known.
func IsExact(list *Term) bool { return list.Bare().isExactList() }

// Map returns an empty map.
func Map() *Term { return build(draft{Op: OpMap}, Zero) }

// MapOf returns the map with these entries, whose keys differ.
func MapOf(items []Item) *Term {
	args := append(make([]*Term, 0, 1+len(items)), Zero)
	for _, item := range items {
		args = append(args, build(draft{Op: OpEntry}, item.Value, item.Key))
	}
	return build(draft{Op: OpMap}, args...)
}

// An Item is an element with its index or key.
type Item struct{ Key, Value *Term }

// Items returns the elements of a list or map, or false if they are not known one by one.
func Items(x *Term) ([]Item, bool) {
	var items []Item
	switch x = x.Bare(); {
	case x.isExactList():
		for i, value := range x.Args {
			items = append(items, Item{Literal(strconv.Itoa(i)), value})
		}
	case x.Op == OpMap && x.Args[0].Op == OpZero:
		for _, entry := range x.Args[1:] {
			items = append(items, Item{entry.Args[1], entry.Args[0]})
		}
	default:
		return nil, false
	}
	return items, true
}

// Elem returns each element of x in turn.
func Elem(x *Term) *Term { return elements(x, Every) }

func elements(x *Term, attr Attr) *Term {
	if x = x.Bare(); x.Branches() {
		return liftShared(x, func(alt *Term) *Term { return elements(alt, attr) })
	}
	var values []*Term
	seen := memories.Get().(*memory) // lists share their parts
	var gather func(x *Term)
	gather = func(x *Term) {
		if x = x.Bare(); seen.Len() > maxPaths || !seen.Set(x.address(), x, nil) {
			return
		}
		if seen.Len() > maxPaths {
			x = Lose(Unknown, tooManyPaths)
		}
		switch x.Op {
		case OpZero:
		case OpChoice:
			gather(x.Args[1])
			gather(x.Args[2])
		case OpEither:
			for _, alt := range x.Args {
				gather(alt)
			}
		case OpList:
			for _, item := range x.Args {
				if item.Op == OpSpread {
					gather(item.Args[0])
				} else {
					values = append(values, item)
				}
			}
		case OpLambda, OpFunc:
			values = append(values, Lose(Opaque(x.hash), "an iterator whose code is out of view"))
		case OpMap:
			gather(x.Args[0])
			for _, entry := range x.Args[1:] {
				values = append(values, entry.Args[0])
			}
		default:
			// A modelled collection stands for its elements.
			if x.isLost() {
				x = x.lostPart(func(whole *Term) *Term { return elements(whole, attr) })
			} else if x.Op != OpLeaf || x.Source.Origin == FromAnywhere {
				x = build(draft{Op: OpElem, Attr: attr}, x)
			}
			values = append(values, x)
		}
	}
	gather(x)
	release(seen)
	return Either(attr, values...)
}

// Key returns each key or index of x in turn. Storing at it replaces every element.
func Key(x *Term) *Term {
	if x = x.Bare(); x.Op == OpMap && x.Args[0].Op == OpZero {
		keys := make([]*Term, 0, len(x.Args))
		for _, entry := range x.Args[1:] {
			keys = append(keys, entry.Args[1])
		}
		return Either(Every, keys...)
	}
	if x.isLost() {
		return x.lostPart(Key)
	}
	if x.Op == OpLeaf && x.Source.State.IsEncoded() {
		return x
	}
	if !x.HasParam() || x.Op == OpList {
		x = Opaque(x.hash)
	}
	return build(draft{Op: OpKey}, x)
}

// Len returns the length of x.
func Len(x *Term) *Term {
	switch x = x.Bare(); {
	case x.isExactList():
		return Literal(strconv.Itoa(len(x.Args)))
	case x.HasParam() && x.isPath():
		return build(draft{Op: OpLen}, x)
	}
	return Opaque(Mix(x.Identity(), uint64(OpLen)))
}

// maxTableWeight bounds the tables whose entry is left for a caller's key to pick. Of a larger one, any entry is taken.
const maxTableWeight = 1000

// Index returns x[key].
func Index(x, key *Term) *Term {
	x, key = x.Bare(), key.Bare()
	switch {
	case x.Branches():
		return liftShared(x, func(alt *Term) *Term { return Index(alt, key) })
	case key.Op == OpKey:
		return Elem(x)
	case x.isLost():
		return x.lostPart(func(whole *Term) *Term { return Index(whole, key) })
	case x.Op == OpList:
		if i, ok := key.Int(); ok && i >= 0 {
			if i < len(x.Args) && list(x.Attr, x.Args[:i+1]).isExactList() {
				return x.Args[i]
			}
			if value := piece(x, i); value != nil {
				return value
			}
		}
	case x.Op == OpMap:
		if value := lookUp(x, key); value != nil {
			return value
		}
	case x.Op == OpLeaf && x.Source.Origin.isKeyed() && key.Op == OpConst:
		// What a test shows of one argument or parameter says nothing of the next.
		return Leaf(x.Source, Mix(x.hash, key.hash), x.Site)
	case x.Op == OpZero, x.Op == OpLeaf && x.Source.Origin != FromAnywhere:
		return x
	default:
		return build(draft{Op: OpIndex}, x, key)
	}
	if key.HasParam() && key.isPath() && x.weight <= maxTableWeight {
		return build(draft{Op: OpIndex}, x, key)
	}
	return elements(x, 0)
}

// lookUp returns the value under key, or nil if any of several entries may hold it.
func lookUp(m, key *Term) *Term {
	for _, entry := range m.Args[1:] {
		if entry.Args[1].Identity() == key.Identity() {
			return entry.Args[0]
		}
	}
	if key.Op != OpConst || slices.ContainsFunc(m.Args[1:], func(e *Term) bool { return e.Args[1].Bare().Op != OpConst }) {
		return nil
	}
	return Index(m.Args[0], key)
}

// SetKey returns the map x with an entry set.
func SetKey(x, key, value *Term) *Term {
	if x = x.Bare(); x.Op != OpMap {
		x = build(draft{Op: OpMap}, x)
	}
	entry := build(draft{Op: OpEntry}, value, key)
	if bare := key.Bare(); bare.Op == OpKey && bare.hash == Key(x.Args[0]).hash {
		return x.with(Zero, entry)
	}
	args := append(make([]*Term, 0, len(x.Args)+1), x.Args...)
	if i := slices.IndexFunc(args[1:], func(e *Term) bool { return e.Args[1].Identity() == key.Identity() }); i >= 0 {
		args[i+1] = entry
		return x.with(args...)
	}
	if len(args) > maxItems {
		// Entries of the base are found only under keys that the map lacks.
		return x.with(append([]*Term{Lose(Unknown, "a map with too many entries")}, args[1:]...)...)
	}
	return x.with(append(args, entry)...)
}

// SetIndex returns the slice x with an element set.
func SetIndex(x, index, value *Term) *Term {
	x, index = x.Bare(), index.Bare()
	i, known := index.Int()
	switch {
	case index.Op == OpKey:
		return Some(value)
	case index.Op == OpParam || known && x.HasParam() && x.Op != OpList:
		return build(draft{Op: OpSetIndex}, x, index, value)
	case known && i >= 0 && i < maxItems && x.isExactList():
		items := slices.Clone(x.Args)
		for len(items) <= i {
			items = append(items, Zero)
		}
		items[i] = value
		return List(items...)
	}
	return Some(Either(0, elements(x, 0), value))
}

// Slice returns the slice x[low:].
func Slice(x, low *Term) *Term {
	if i, ok := low.Int(); ok && x.Op == OpList && x.isExactList() && 0 <= i && i <= len(x.Args) {
		return List(x.Args[i:]...)
	}
	return Some(elements(x, 0))
}
