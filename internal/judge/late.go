package judge

import (
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// This file finds decoders that run at the wrong time.

var (
	decodedBeforeSplit = register(Pattern{Name: "decoded-before-split", Doc: "URL text is decoded, and then split at a delimiter."})
	decodedAfterCheck  = register(Pattern{Name: "decoded-after-check", Doc: "Text is cleaned or tested for \"..\", and then decoded."})
)

// trySplit decides text that is split at the use's name.
func (h hearing) trySplit() Status {
	if _, ok := h.onlyDecoder(); !ok || !h.isStillJoinedBy(h.Use.Text) || !h.matches(decodedBeforeSplit) {
		return Intact
	}
	return h.broken(fault.DecodedBeforeSplit, splitWitness(h.Use.Text))
}

// isStillJoinedBy reports whether the separator was a delimiter in the encoded text, and had not yet been split at.
func (o *Outcome) isStillJoinedBy(separator string) bool {
	if slices.ContainsFunc(o.Hole.Trail, func(m template.Mark) bool { return m.Kind().Splits() && m.Step.Text != "?" && m.Step.Text != "#" }) {
		return false
	}
	switch origin := o.Origin(); {
	case origin.IsURLPath():
		return separator == "/" && o.State.IsEncoded()
	case origin == term.FromQuery:
		return separator == "&"
	case origin.IsLink():
		return separator == "/" || separator != "=" && o.State != term.PathEncoded
	}
	return separator == "&" && o.isCalledQuery() && !o.Hole.Has(urltext.Kind.Splits)
}

func dotDotTests(operands []*evidence.Operand) map[uint64][]*evidence.Operand {
	tests := map[uint64][]*evidence.Operand{}
	for _, o := range operands {
		if o.Sink == term.ToDotDotTest {
			tests[o.Hole.Leaf.Hash()] = append(tests[o.Hole.Leaf.Hash()], o)
		}
	}
	return tests
}

// isDecodedAfterCheck reports whether the text was checked or cleaned before its last decoder, and not after it.
func (h hearing) isDecodedAfterCheck() bool {
	tests, decoders := h.dotDotTests[h.Hole.Leaf.Hash()], h.Hole.Count(urltext.Kind.Decodes)
	if h.Origin() == term.FromAnywhere && !h.Hole.Leaf.HasParam() {
		// All unknown text looks alike, so a test elsewhere may be of another.
		tests = slices.DeleteFunc(slices.Clone(tests), func(t *evidence.Operand) bool { return h.Enclosing(t.Use.Site.Node) != h.Enclosing(h.Use.Site.Node) })
	}
	testedAfter := slices.ContainsFunc(tests, func(t *evidence.Operand) bool { return t.Hole.Count(urltext.Kind.Decodes) >= decoders })
	testedBefore := slices.ContainsFunc(tests, func(t *evidence.Operand) bool { return t.Use.Order < h.Use.Order })
	if testedAfter || h.Encoders() > 0 || !testedBefore && !h.Took(urltext.Clean, urltext.Base) {
		return false
	}
	decoder, _ := h.LastStep(urltext.Kind.Decodes)
	if decoder.Site == nil {
		return false
	}
	readers := slices.DeleteFunc(slices.Clone(h.Package.Through(decoder.Site.Node)), func(o *evidence.Operand) bool { return o.Sink == term.ToDecoder })
	switch {
	case len(readers) > 0 && !slices.ContainsFunc(readers, isUnconfined):
		return false
	case testedBefore && !h.Hole.Has(urltext.Kind.Splits) && !h.Hole.IsStored(), slices.ContainsFunc(readers, opensFile):
		return true
	}
	// Cleaning also serves to compare paths, so it counts only before a file is opened.
	return h.Took(urltext.Base) && !h.Hole.Has(urltext.Kind.Splits) && h.Hole.Leaf.Op == term.OpParam && !h.Hole.IsStored() && !h.IsCalled(words.URL)
}

func opensFile(o *evidence.Operand) bool { return o.Sink == term.ToFile || o.Sink == term.ToObjectKey }

// isUnconfined reports whether the operand goes anywhere but to an os.Root or an fs.FS, which check a whole name again.
func isUnconfined(o *evidence.Operand) bool {
	checksAgain := strings.HasPrefix(o.Use.Text, "os.Root.") || strings.HasPrefix(o.Use.Text, "fs.")
	return !checksAgain || !o.IsAlone() || o.Pieces[0].Join != nil
}
