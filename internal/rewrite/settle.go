package rewrite

import (
	"go/types"
	"slices"
)

// settle reconciles the drafts of a package, so that any of them can be applied with any others.
func (r *rewriter) settle(drafts []*draft) [][]textEdit {
	fixes := make([][]textEdit, len(drafts))
	taken := map[*file][]textEdit{}
	dropped := map[types.Object]int{}
	for i, d := range drafts {
		if d == nil {
			continue
		}
		edits := d.edits()
		if slices.ContainsFunc(edits, func(e textEdit) bool { return collides(e, taken[r.fileAt(e.Pos)]) }) || r.orphansTogether(d, dropped) {
			drafts[i] = nil // the next run offers it
			continue
		}
		for _, e := range edits {
			taken[r.fileAt(e.Pos)] = append(taken[r.fileAt(e.Pos)], e)
		}
		for object, n := range d.dropped {
			dropped[object] += max(n, 0)
		}
		fixes[i] = edits
	}
	r.settleImports(drafts, fixes, dropped)
	return fixes
}

func collides(e textEdit, others []textEdit) bool {
	return slices.ContainsFunc(others, func(o textEdit) bool { return e.Pos < o.End && o.Pos < e.End || e.Pos == o.Pos })
}

// orphansTogether reports whether a draft takes the last read of a variable that earlier drafts took others of.
func (r *rewriter) orphansTogether(d *draft, dropped map[types.Object]int) bool {
	for object, n := range d.dropped {
		if _, isVariable := object.(*types.Var); isVariable && n > 0 && dropped[object] > 0 && dropped[object]+n >= r.readsOf(object) {
			return true
		}
	}
	return false
}

// settleImports adds the edits to imports. Where fixes can between them take an import's last use,
// each fix that changes its uses carries the edits of all: drivers merge identical edits.
func (r *rewriter) settleImports(drafts []*draft, fixes [][]textEdit, dropped map[types.Object]int) {
	bundle := make([]int, len(drafts)) // each draft's first partner
	for i := range bundle {
		bundle[i] = i
	}
	unused := map[*file][]types.Object{}
	members := map[*file][]int{}
	for _, object := range sortedByPosition(dropped) {
		if _, isImport := object.(*types.PkgName); !isImport || dropped[object] == 0 || dropped[object] < r.readsOf(object) {
			continue
		}
		f, left := r.fileAt(object.Pos()), r.readsOf(object)
		for i, d := range drafts {
			if d != nil && d.dropped[object] != 0 {
				left -= d.dropped[object]
				members[f] = append(members[f], i)
			}
		}
		if left == 0 {
			unused[f] = append(unused[f], object)
		}
		merged := bundle[members[f][0]]
		for _, member := range members[f] {
			for i, old := 0, bundle[member]; i < len(bundle); i++ {
				if bundle[i] == old {
					bundle[i] = merged
				}
			}
		}
	}
	needs := map[*file][]need{}
	for _, d := range drafts {
		for i := 0; d != nil && i < len(d.imports); i++ {
			if n := d.imports[i]; !slices.Contains(needs[n.file], n) {
				needs[n.file] = append(needs[n.file], n)
			}
		}
	}
	bundled := map[int][]textEdit{}
	for i, d := range drafts {
		if d == nil {
			continue
		}
		bundled[bundle[i]] = append(bundled[bundle[i]], fixes[i]...)
		for _, n := range d.imports {
			bundled[bundle[i]] = append(bundled[bundle[i]], addImport(n, len(needs[n.file]) == 1 && unused[n.file] == nil))
		}
	}
	for f, objects := range unused {
		first := bundle[members[f][0]]
		bundled[first] = append(bundled[first], dropImports(f, r.pass.TypesInfo, objects, needs[f] != nil)...)
	}
	for i, d := range drafts {
		if d != nil {
			edits := slices.SortedFunc(slices.Values(bundled[bundle[i]]), func(a, b textEdit) int {
				if order := byPosition(a, b); order != 0 {
					return order
				}
				return slices.Compare(a.NewText, b.NewText)
			})
			fixes[i] = slices.CompactFunc(edits, func(a, b textEdit) bool { return byPosition(a, b) == 0 && slices.Equal(a.NewText, b.NewText) })
		}
	}
}
