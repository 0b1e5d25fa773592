package term

// Shape is equal for terms that differ only in the places that they have passed, and in which unknown values they hold.
func (t *Term) Shape() uint64 {
	budget := maxSearched
	var shape func(*Term) uint64
	shape = func(t *Term) uint64 {
		for t.Op == OpAt && !t.MarksReceiver() {
			t = t.Args[0]
		}
		if t.Op == OpLeaf && t.Source == &anyText {
			return Unknown.hash
		}
		if budget--; budget < 0 || len(t.Args) == 0 || t.Op == OpAt {
			return t.hash
		}
		h := Mix(Mix(uint64(t.Op)|uint64(t.Attr)<<32, uint64(t.Owner)), HashText(t.Text))
		if t.Step != nil {
			h = Mix(h, HashStep(*t.Step))
		}
		for _, arg := range t.Args {
			h = Mix(h, shape(arg))
		}
		return h
	}
	return shape(t)
}
