package judge

import (
	"go/ast"
	"slices"

	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/gocode"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// locate returns the code that should change, or nil if that is in another package.
func (j *judge) locate(o *Outcome) ast.Node {
	switch {
	case o.blamesDecoder():
		return j.locateDecoder(o)
	case o.Kind == fault.Unescaped, o.Kind == fault.DecodedPathInURL, o.Kind == fault.EscapedOnce && o.Encoders() == 0:
		return locateRaw(o)
	case o.Use.InCallee() && !o.passesThisPackage():
		return nil
	case o.Kind == fault.LeakedIntoFormat:
		return o.Use.Site.Node
	case o.Kind == fault.EscapedSlashes && o.Encoders() == 0:
		return o.Expression()
	}
	if node := j.locateEncoder(o); node != nil {
		return node
	}
	return locateEntry(o)
}

func (o *Outcome) passesThisPackage() bool {
	return o.LeafSite() != nil || slices.ContainsFunc(o.Hole.Trail, func(m template.Mark) bool { return m.Site != nil })
}

func (o *Outcome) blamesDecoder() bool {
	return o.Sink == term.ToDecoder || o.Sink == term.ToBase64 || o.Kind == fault.DecodedBeforeSplit
}

// locateRaw returns the last place where the value is not yet URL text, short of a helper that others pass such text to.
func locateRaw(o *Outcome) ast.Node {
	for _, m := range slices.Backward(o.Hole.Trail) {
		switch {
		case m.Op != term.OpAt || m.Site == nil:
		case m.Shared && o.isPlainText(m.Site), !m.Shared && !o.CarriesURLText(m.Site):
			return m.Site.Node
		}
	}
	if o.isInputInStruct() {
		return o.Use.Site.Node
	}
	if join := o.Pieces[o.Index].Join; len(o.Hole.Trail) == 0 && join != nil && join.Site != nil {
		return join.Site.Node // it is one of a list's elements
	}
	return o.Expression()
}

// isInputInStruct reports whether the operand is input that this package binds to a field, and only another package reads.
func (o *Outcome) isInputInStruct() bool {
	isBound := o.Origin() == term.FromBody || o.Origin() == term.FromFlag
	return isBound && o.LeafSite() != nil && o.Expression() == nil && o.Use.InCallee()
}

// isPlainText reports whether a site, where the operand is joined with other text, holds what should be
// escaped as a whole: one query value, or the path of a file.
func (o *Outcome) isPlainText(site *term.Site) bool {
	switch {
	case site.Role != term.Operand && site.Role != term.Argument:
		return false
	case o.PassesEncoded(site.Node):
		return false
	case o.Component.IsValue():
		isProse := o.Constants.Has(site, "\n")
		return !o.Constants.Has(site, "?&=") && (isProse || !o.Constants.Has(site, "#%"))
	}
	return o.Layout.Scheme == "file" && o.Component.InPath() && !o.Constants.Has(site, ":?#%")
}

// locateEncoder returns the encoder, or the call of a helper that wraps one, on which no right use depends.
// If all have such a use, it is this use that should change. It returns nil if the package has no encoder on the value's way.
func (j *judge) locateEncoder(o *Outcome) ast.Node {
	var steps, wrappers []template.Mark
	for _, m := range slices.Backward(o.Hole.Trail) {
		if m.Kind().Decodes() {
			break
		}
		switch {
		case m.Site == nil:
		case m.Kind().Codes():
			steps = append(steps, m)
		case m.Site.Role == term.Wrapper && !m.Shared:
			wrappers = append(wrappers, m)
		}
	}
	if len(steps)+len(wrappers) == 0 {
		return nil
	}
	free := slices.DeleteFunc(slices.Concat(steps, wrappers), func(m template.Mark) bool { return j.isShared(m, o) })
	// A step that is right but for another is no cause.
	if i := slices.IndexFunc(free, o.isMendedWithout); i >= 0 {
		return free[i].Site.Node
	}
	switch {
	case len(free) > 0:
		return free[0].Site.Node
	case len(steps) > 0 && j.isMostlyMisused(steps[0].Site.Node):
		return steps[0].Site.Node
	}
	return o.placeOfUse()
}

// maxMisuses bounds the uses of one step that get a finding each. With more, the step is their cause.
const maxMisuses = 3

func (j *judge) isMostlyMisused(step ast.Node) bool {
	misuses := map[ast.Node]bool{}
	for _, o := range j.Package.Through(step) {
		if outcome := j.outcomeOf[o]; outcome.IsFaulty() {
			if misuses[outcome.placeOfUse()] = true; len(misuses) > maxMisuses {
				return true
			}
		}
	}
	return false
}

// isMendedWithout reports whether the operand arrives whole once a step is dropped.
func (o *Outcome) isMendedWithout(step template.Mark) bool {
	if step.Op != term.OpStep || o.Kind != fault.EscapedTwice {
		return false
	}
	_, broken := o.Replay(slices.DeleteFunc(slices.Clone(o.Hole.Trail), func(m template.Mark) bool { return m.Term == step.Term }))
	return !broken
}

// isShared reports whether code other than the operand's use relies on the step.
func (j *judge) isShared(step template.Mark, o *Outcome) bool {
	fn := j.Enclosing(step.Site.Node)
	isExportedHelper := fn != nil && fn.Name.IsExported() && fn != j.Enclosing(o.Use.Site.Node) && o.callsWrapperOf(fn)
	// Importers may put a real encoder to its right use, but a partial one has none.
	return isExportedHelper && step.Kind().Encodes() || j.serves(step.Site.Node)
}

// callsWrapperOf reports whether the operand is escaped by a helper's call that stands outside fn.
func (o *Outcome) callsWrapperOf(fn ast.Node) bool {
	return slices.ContainsFunc(o.Hole.Trail, func(m template.Mark) bool {
		return m.Site != nil && m.Site.Role == term.Wrapper && !gocode.Within(m.Site.Node, fn)
	})
}

// serves reports whether text that passes through a node is known to be read rightly somewhere.
func (j *judge) serves(node ast.Node) bool {
	serves, known := j.served[node]
	if !known {
		serves = slices.ContainsFunc(j.Through(node), func(other *Outcome) bool {
			return other.ArrivesWhole() && !other.Use.InTest && other.reliesOnItsSteps()
		})
		j.served[node] = serves
	}
	return serves
}

func (o *Outcome) reliesOnItsSteps() bool {
	if o.Origin() == term.FromConstant || o.Origin() == term.FromNumber {
		return false // any encoder may suit these
	}
	if o.Sink == term.ToDecoder {
		return o.State.IsEncoded() || o.Encoders() > 0
	}
	return o.Component != urltext.Unknown && !o.Hole.Has(urltext.Kind.Decodes)
}

// placeOfUse returns the last place where the operand stands alone and is on its way to no other use.
func (o *Outcome) placeOfUse() ast.Node {
	if node := o.Expression(); node != nil {
		return node
	}
	return o.Use.Site.Node
}

// locateEntry returns where text that was encoded elsewhere enters this package's code, or goes to its use.
func locateEntry(o *Outcome) ast.Node {
	stepped := false
	for _, m := range o.Hole.Trail {
		stepped = stepped || m.Kind().Codes()
		switch {
		case m.Site == nil:
		case evidence.CutsFileScheme(m):
			return m.Site.Node
		case stepped && (!m.Shared || m.Site.Role == term.Supplier):
			return m.Site.Node
		case stepped && m.Site.Role == term.Result && !o.hasForeignScheme():
			return m.Site.Node
		}
	}
	switch site := o.LeafSite(); {
	case o.State <= term.Plain:
		return nil
	case site != nil && (o.Hole.IsStored() || o.Sink == term.ToFile && o.Enclosing(site.Node) != o.Enclosing(o.Use.Site.Node)):
		return site.Node // once, however many uses the field or the file has
	case o.Expression() != nil && gocode.Within(o.Expression(), o.Use.Site.Node):
		return o.Expression()
	case o.Use.InCallee() && o.Expression() == nil:
		return nil
	}
	return o.Use.Site.Node
}

// hasForeignScheme reports whether another package wrote the start of the URL, and so could see the fault itself.
func (o *Outcome) hasForeignScheme() bool {
	return o.Layout.Scheme != "" && o.Pieces[0].Const != nil && o.Pieces[0].ConstNode() == nil
}

// locateDecoder returns the decoder or, if that is another package's or others rely on it, where this value is handed to it.
func (j *judge) locateDecoder(o *Outcome) ast.Node {
	decoder, _ := o.LastStep(urltext.Kind.Decodes)
	hasSpareDecoder := o.Kind == fault.DecodedTwice || o.Kind == fault.DecodedSometimes || o.Kind == fault.WrongDecoder
	if decoder.Site != nil && (!hasSpareDecoder || !j.serves(decoder.Site.Node)) {
		return decoder.Site.Node
	}
	var entry ast.Node
	if decoder.Site != nil {
		entry = decoder.Site.Node
	}
	for _, m := range o.Hole.Trail {
		if m.Term == decoder.Term || !hasSpareDecoder {
			break
		}
		if m.Site != nil && !m.Shared && m.Site.Role == term.Argument && !j.serves(m.Site.Node) {
			entry = m.Site.Node
		}
	}
	return entry
}
