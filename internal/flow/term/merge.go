package term

import "slices"

// mergeData carries a choice between two structs, maps or lists into their parts.
// It returns nil if they have too little in common.
func mergeData(cond, then, els *Term) *Term {
	switch {
	case then.weight+els.weight > maxRewrites:
	case then.Op == OpStruct || els.Op == OpStruct:
		return mergeStructs(cond, then, els)
	case then.Op == OpMap && els.Op == OpMap && then.Args[0].hash == els.Args[0].hash:
		merged := els
		for n, entry := range then.Args[1:] {
			if els.hasEntryAt(n, entry) {
				continue
			}
			value, key := entry.Args[0], entry.Args[1]
			if i := slices.IndexFunc(els.Args[1:], func(e *Term) bool { return e.Args[1].Identity() == key.Identity() }); i >= 0 {
				value = Choice(cond, value, els.Args[i+1].Args[0])
			}
			merged = SetKey(merged, key, value)
		}
		return merged
	case then.Op == OpList && els.Op == OpList:
		return mergeLists(cond, then, els)
	}
	return nil
}

// hasEntryAt spares a search for the entries that two branches have left alone.
func (t *Term) hasEntryAt(n int, entry *Term) bool { return n+1 < len(t.Args) && t.Args[n+1] == entry }

func mergeStructs(cond, then, els *Term) *Term {
	base := func(t *Term) *Term {
		if t.Op == OpStruct {
			return t.Args[0]
		}
		return t
	}
	if base(then).hash != base(els).hash || then.Op == OpZero || els.Op == OpZero || then.Op == els.Op && then.Text != els.Text {
		return nil
	}
	merged := then
	if then.Op != OpStruct {
		merged = els
	}
	changed := make([]*Term, 0, 8)
	for _, side := range [...]*Term{then, els} {
		if side.Op != OpStruct {
			continue
		}
		for n, entry := range side.Args[1:] {
			if then.Op == els.Op && then.hasEntryAt(n, entry) && els.hasEntryAt(n, entry) {
				continue
			}
			a, b := Field(then, entry.Text, nil), Field(els, entry.Text, nil)
			if a.hash != b.hash && (side == then || then.Stored(entry.Text) == nil) {
				changed = append(changed, entry.with(Choice(cond, a, b)))
			}
		}
	}
	if len(changed) == 0 {
		return merged
	}
	return setFields(merged, changed...)
}

func mergeLists(cond, then, els *Term) *Term {
	attr := (then.Attr | els.Attr) & Open
	if len(then.Args) == len(els.Args) && List(then.Args...).isExactList() && List(els.Args...).isExactList() {
		items := make([]*Term, len(then.Args))
		for i := range items {
			items[i] = Choice(cond, then.Args[i], els.Args[i])
		}
		return list(attr, items)
	}
	shared := 0
	for shared < min(len(then.Args), len(els.Args)) && then.Args[shared].hash == els.Args[shared].hash {
		shared++
	}
	if !List(els.Args[shared:]...).isExactList() && !List(then.Args[shared:]...).isExactList() {
		// Choices within choices would double with every branch.
		return Some(Either(0, slices.Concat(alternatives(elements(then, 0)), alternatives(elements(els, 0)))...))
	}
	rest := build(draft{Op: OpChoice}, cond, List(then.Args[shared:]...), List(els.Args[shared:]...))
	return list(attr, append(slices.Clone(then.Args[:shared]), Spread(rest)))
}
