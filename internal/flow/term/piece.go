package term

import "github.com/urlenclint/urlenclint/internal/urltext"

// Split returns the list of the pieces of text between separators. If n is positive, there are at most so many.
func Split(text *Term, separator string, n int, site *Site) *Term {
	each := cut(urltext.Split, separator, text, site)
	if n > 0 {
		each = cut(urltext.After, separator, text, site)
	}
	if separator == "" {
		return Some(each)
	}
	return list(Open|Pieces, []*Term{each})
}

// Halves returns the list of the text before a separator and, if there is one, after it.
func Halves(before, after *Term) *Term { return list(Open|Pieces, []*Term{Either(0, before, after)}) }

func cut(kind urltext.Kind, separator string, text *Term, site *Site) *Term {
	return Apply(urltext.Step{Kind: kind, Text: separator}, text, site)
}

// piece returns element i of a list that [Split] or [Halves] made, or nil if the list is no such thing.
func piece(pieces *Term, i int) *Term {
	if pieces.Attr&Pieces == 0 || len(pieces.Args) != 1 {
		return nil
	}
	switch each := pieces.Args[0]; {
	case each.Op == OpEither && len(each.Args) == 2:
		return each.Args[min(i, 1)]
	case each.Op != OpStep:
		return nil
	case i == 0:
		return cut(urltext.Before, each.Step.Text, each.Args[0], each.Site)
	case each.Step.Kind == urltext.Split:
		return each.with(cut(urltext.After, each.Step.Text, each.Args[0], each.Site))
	default:
		return each
	}
}
