package outline

import "slices"

// prune works out which declarations to keep: those that await no mention.
// It goes by names alone, so a namesake keeps more than is needed, never less.
func prune(sources []source) {
	aliases := map[string]bool{}
	for _, s := range sources {
		for _, d := range s.decls {
			if d.alias && len(d.names) == 1 {
				aliases[string(d.names[0])] = true
			}
		}
	}

	waiting := waitingList{}
	var kept [][]byte
	for _, s := range sources {
		if s.Whole {
			kept = append(kept, s.Content)
		}
		for _, d := range s.decls {
			if !slices.ContainsFunc(d.names, mayBeExported) {
				waiting.add(d, d.names...)
			}
			// A method declared on an alias belongs to a type of another name.
			if d.receiver != nil && !aliases[string(d.receiver)] && !mayBeExported(d.receiver) {
				waiting.add(d, d.receiver)
			}
			if d.awaits == 0 {
				kept = append(kept, d.text)
			}
		}
	}
	waiting.release(kept)
}

// A waitingList holds declarations by the names that they await.
type waitingList map[string][]*declaration

func (waiting waitingList) add(d *declaration, anyOf ...[]byte) {
	d.awaits++
	for _, name := range anyOf {
		if d.receiver != nil || canBeMentioned(name) {
			waiting[string(name)] = append(waiting[string(name)], d)
		}
	}
}

// release keeps the declarations that the kept texts mention, and then those that these do.
func (waiting waitingList) release(kept [][]byte) {
	for len(kept) > 0 && len(waiting) > 0 {
		l := lexer{src: kept[len(kept)-1]}
		kept = kept[:len(kept)-1]
		for l.next(); l.kind != eof; l.next() {
			if l.kind != word {
				continue
			}
			decls, ok := waiting[string(l.token())]
			if !ok {
				continue
			}
			delete(waiting, string(l.token()))
			for _, d := range decls {
				if d.awaits--; d.awaits == 0 {
					kept = append(kept, d.text)
				}
			}
		}
	}
}

// canBeMentioned is false for the top-level names that nothing can refer to, though fields and methods share them.
func canBeMentioned(name []byte) bool { return string(name) != "_" && string(name) != "init" }

func mayBeExported(name []byte) bool {
	return len(name) > 0 && ('A' <= name[0] && name[0] <= 'Z' || name[0] >= 0x80)
}
