package rewrite

import (
	"bytes"
	"cmp"
	"go/types"
	"slices"
	"sort"
)

// A partition sorts drafts into groups. A draft that is no key leads its group.
type partition map[*draft]*draft

func (p partition) leader(d *draft) *draft {
	for p[d] != nil {
		d = p[d]
	}
	return d
}

func (p partition) unite(drafts []*draft) {
	for _, d := range drafts {
		if first, other := p.leader(drafts[0]), p.leader(d); first != other {
			p[other] = first
		}
	}
}

// joinEntangled replaces drafts that depend on each other by one: those that share an error variable,
// take all of a variable's reads between them, or indent the same lines.
func (r *rewriter) joinEntangled(drafts []*draft) {
	takers, setters, dropped := map[types.Object][]*draft{}, map[types.Object][]*draft{}, map[types.Object]int{}
	for _, d := range distinct(drafts) {
		for object, n := range d.dropped {
			if n > 0 && !isImport(object) {
				takers[object], dropped[object] = append(takers[object], d), dropped[object]+n
			}
		}
		for _, lost := range d.lostErrors {
			err := d.objectOf(lost.name())
			setters[err] = append(setters[err], d)
		}
	}
	groups := partition{}
	for object, n := range dropped {
		if n >= r.readsOf(object) {
			groups.unite(takers[object])
		}
	}
	for _, sharing := range setters {
		groups.unite(sharing)
	}
	uniteOutdented(groups, distinct(drafts))
	members := map[*draft][]int{}
	for i, d := range drafts {
		if d != nil {
			members[groups.leader(d)] = append(members[groups.leader(d)], i)
		}
	}
	for first, d := range slices.Clone(drafts) {
		group := members[groups.leader(d)]
		if len(group) < 2 || group[0] != first {
			continue
		}
		var changes []Change
		for _, i := range group {
			changes = append(changes, drafts[i].changes...)
		}
		joint := r.draft(changes)
		for _, i := range group {
			drafts[i] = joint
		}
		drafts[first] = cmp.Or(joint, d) // the next run offers the others
	}
}

// uniteOutdented groups a draft that takes code out of its block with those that add lines to that code.
func uniteOutdented(groups partition, drafts []*draft) {
	for _, outer := range drafts {
		for _, block := range outer.outdented {
			for _, inner := range drafts {
				if slices.ContainsFunc(inner.pieces, func(e textEdit) bool {
					return block.from < e.Pos && e.End <= block.to && slices.Contains(e.NewText, '\n')
				}) {
					groups.unite([]*draft{outer, inner})
				}
			}
		}
	}
}

// distinct returns each draft once, in order.
func distinct(drafts []*draft) []*draft {
	seen := map[*draft]bool{nil: true}
	var each []*draft
	for _, d := range drafts {
		if !seen[d] {
			seen[d], each = true, append(each, d)
		}
	}
	return each
}

// A territory is edits that do not overlap, in order.
type territory []textEdit

// admits reports whether e is one of the edits, or clear of them all.
func (t territory) admits(e textEdit) bool {
	for i := sort.Search(len(t), func(i int) bool { return e.Pos <= t[i].End }); i < len(t) && t[i].Pos <= e.End; i++ {
		if o := t[i]; (e.Pos < o.End && o.Pos < e.End || e.Pos == o.Pos) && compareEdits(e, o) != 0 {
			return false
		}
	}
	return true
}

// claim adds the edits if it admits them all.
func (t *territory) claim(edits ...textEdit) bool {
	if slices.ContainsFunc(edits, func(e textEdit) bool { return !t.admits(e) }) {
		return false
	}
	for _, e := range edits {
		if i, present := slices.BinarySearchFunc(*t, e, byPosition); !present {
			*t = slices.Insert(*t, i, e)
		}
	}
	return true
}

func compareEdits(a, b textEdit) int {
	return cmp.Or(byPosition(a, b), bytes.Compare(a.NewText, b.NewText))
}

// settle reconciles the drafts of a package, so that any of them can be applied with any others.
func (r *rewriter) settle(drafts []*draft) [][]textEdit {
	var taken territory
	var kept []*draft
	edits, spacing, dropped := map[*draft][]textEdit{}, map[*draft][]textEdit{}, map[types.Object]int{}
	for _, d := range distinct(drafts) {
		own := r.join(d.pieces, d.extents)
		more, ok := r.format(own)
		isRepeat := slices.ContainsFunc(own, func(e textEdit) bool { _, found := slices.BinarySearchFunc(taken, e, byPosition); return found })
		if !ok || isRepeat && len(d.dropped) > 0 || r.orphansTogether(d, dropped) || !taken.claim(own...) {
			continue // the next run offers it
		}
		for object, n := range d.dropped {
			dropped[object] += max(n, 0)
		}
		kept, edits[d], spacing[d] = append(kept, d), own, more
	}
	for _, d := range kept {
		for _, e := range spacing[d] {
			if taken.claim(e) {
				edits[d] = append(edits[d], e)
			}
		}
	}
	bundles := r.settleImports(kept, edits, dropped)
	bundled := map[*draft][]textEdit{}
	for _, d := range kept {
		bundled[bundles.leader(d)] = append(bundled[bundles.leader(d)], edits[d]...)
	}
	for leader, all := range bundled {
		slices.SortFunc(all, compareEdits)
		bundled[leader] = slices.Clip(slices.CompactFunc(all, func(a, b textEdit) bool { return compareEdits(a, b) == 0 }))
	}
	fixes := make([][]textEdit, len(drafts))
	for i, d := range drafts {
		fixes[i] = bundled[bundles.leader(d)]
	}
	return fixes
}

// orphansTogether reports whether a draft takes the last read of a variable that earlier drafts took others of.
func (r *rewriter) orphansTogether(d *draft, dropped map[types.Object]int) bool {
	for object, n := range d.dropped {
		if !isImport(object) && n > 0 && dropped[object] > 0 && dropped[object]+n >= r.readsOf(object) {
			return true
		}
	}
	return false
}

// An importPlan is what the drafts do to one file's imports.
type importPlan struct {
	needs  map[*draft][]need
	needy  []*draft
	unused []types.Object
	// orphaners change the uses of an import that some of them can take the last use of.
	orphaners []*draft
}

// settleImports adds the edits to imports. Where those depend on which fixes are applied,
// the fixes form a bundle, and each carries the edits of all: drivers merge identical edits.
func (r *rewriter) settleImports(drafts []*draft, edits map[*draft][]textEdit, dropped map[types.Object]int) partition {
	bundles := partition{}
	for f, plan := range r.planImports(drafts, dropped) {
		bundles.unite(plan.orphaners)
		var taken territory
		own := map[*draft][]textEdit{}
		// Drivers do not agree on the order of insertions at one place, nor merge those that are out of order.
		apart := plan.unused == nil && !slices.ContainsFunc(plan.needy, func(d *draft) bool {
			own[d] = r.editImports(f, plan.needs[d], nil)
			return !taken.claim(own[d]...)
		})
		if apart {
			for d, added := range own {
				edits[d] = append(edits[d], added...)
			}
			continue
		}
		members := plan.needy
		if plan.unused != nil {
			members = slices.Concat(members, plan.orphaners)
		}
		var needs []need
		for _, d := range plan.needy {
			needs = append(needs, plan.needs[d]...)
		}
		bundles.unite(members)
		edits[members[0]] = append(edits[members[0]], r.editImports(f, needs, plan.unused)...)
	}
	return bundles
}

func (r *rewriter) planImports(drafts []*draft, dropped map[types.Object]int) map[*file]*importPlan {
	plans := map[*file]*importPlan{}
	planOf := func(f *file) *importPlan {
		if plans[f] == nil {
			plans[f] = &importPlan{needs: map[*draft][]need{}}
		}
		return plans[f]
	}
	for _, d := range drafts {
		for _, n := range d.imports {
			plan := planOf(n.file)
			if plan.needs[d] == nil {
				plan.needy = append(plan.needy, d)
			}
			plan.needs[d] = append(plan.needs[d], n)
		}
	}
	for _, object := range sortedByPosition(dropped) {
		if !isImport(object) || dropped[object] == 0 || dropped[object] < r.readsOf(object) {
			continue
		}
		plan, left := planOf(r.fileAt(object.Pos())), r.readsOf(object)
		for _, d := range drafts {
			if d.dropped[object] != 0 {
				left, plan.orphaners = left-d.dropped[object], append(plan.orphaners, d)
			}
		}
		if left == 0 {
			plan.unused = append(plan.unused, object)
		}
	}
	return plans
}
