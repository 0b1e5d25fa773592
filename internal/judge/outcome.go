package judge

import (
	"slices"

	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A Status says what became of an operand.
type Status uint8

// The statuses.
const (
	Unread    Status = iota // nothing is known to read it as URL text
	Lost                    // the engine lost sight of it
	Prebuilt                // somebody has made it fit already
	Intact                  // whatever it can hold arrives whole
	Simple                  // some text would not, but it is believed to hold none
	Unproved                // some text would not, and nothing says that it holds such text
	Unchecked               // some text would not, in a way that no check covers
	Excused                 // it works on another branch, whose condition may know why
	Broken                  // it is at fault, and has not been given a cause yet
	Elsewhere               // the cause is in another package, or only a test brings it about
	Covered                 // another finding has the same cause
	Reported
)

// An Outcome is all that the judge made of an operand, reported or not.
type Outcome struct {
	*evidence.Operand
	Status Status
	// Claims are those made on the questions that had to be asked, and Winners those that answered them.
	Claims, Winners []*evidence.Claim

	// The answers.
	Reader  urltext.Reader
	Extent  evidence.Extent
	State   term.State
	Content evidence.Content

	// Kind and Witness are set if some text does not arrive whole.
	Kind    fault.Kind
	Witness urltext.Witness
	// StrictOnly says that the answers are those of -strict.
	StrictOnly bool
	// Finding is set if the status is Reported or Covered.
	Finding *Finding

	// isIntactByDefault says that only -strict sees a fault, in text that otherwise arrives whole.
	isIntactByDefault bool
	// rule names the pattern that found the fault, if the replay alone did not.
	rule string
	// remedy is the decoder that fits, for an operand of the wrong one.
	remedy urltext.Kind
}

// IsFaulty reports whether the operand is at fault, wherever its cause is.
func (o *Outcome) IsFaulty() bool {
	return o.Status == Broken || o.Status == Elsewhere || o.Status == Covered || o.Status == Reported
}

// ArrivesWhole reports whether the operand is intact by default, so that what -strict guesses changes no other finding.
func (o *Outcome) ArrivesWhole() bool { return o.Status == Intact || o.isIntactByDefault }

// Winner returns the claim that answered a question, or nil.
func (o *Outcome) Winner(question evidence.Question) *evidence.Claim {
	if i := slices.IndexFunc(o.Winners, func(c *evidence.Claim) bool { return c.Rule.Question == question }); i >= 0 {
		return o.Winners[i]
	}
	return nil
}

// A standard says which claims count.
type standard uint8

const (
	defaultRules standard = iota
	allRules              // those of -strict too
	proofOnly             // and a value is free, plain text unless data flow or a declaration shows otherwise
)

// settle returns an operand's outcome by default or, if only that finds a fault, under -strict.
func (j *judge) settle(o *evidence.Operand) *Outcome {
	h := hearing{judge: j, Outcome: &Outcome{Operand: o}, claims: &j.asked}
	h.decide()
	lenient := h.Outcome
	for _, standard := range [...]standard{allRules, proofOnly} {
		if !lenient.restsOnDefaults() {
			break
		}
		j.stricter = Outcome{Operand: o, StrictOnly: true, isIntactByDefault: lenient.Status == Intact}
		h.standard, h.Outcome = standard, &j.stricter
		if h.decide(); h.Status == Broken {
			return new(j.stricter)
		}
	}
	return lenient
}

// restsOnDefaults reports whether -strict may see the operand differently.
func (o *Outcome) restsOnDefaults() bool {
	switch o.Status {
	case Prebuilt, Simple, Unproved, Unchecked:
		return true
	case Unread, Intact:
		return o.Use.Attr&term.ErrorDropped != 0 || slices.ContainsFunc(o.Claims, func(c *evidence.Claim) bool { return c.Rule.Strict })
	}
	return false
}

// A hearing decides one operand by one standard.
type hearing struct {
	*judge
	*Outcome
	standard standard
	claims   *askedClaims
}

// askedClaims keeps the claims on an operand from one standard to the next.
type askedClaims struct {
	operand [evidence.QuestionCount]*evidence.Operand
	claims  [evidence.QuestionCount][]*evidence.Claim
}

// ask returns the answer of the strongest claim that counts, or nil.
func (h hearing) ask(question evidence.Question) evidence.Answer {
	if h.claims.operand[question] != h.Operand {
		h.claims.operand[question], h.claims.claims[question] = h.Operand, evidence.Ask(question, h.Operand)
	}
	claims := h.claims.claims[question]
	h.Claims = append(h.Claims, claims...)
	for _, c := range claims {
		if h.counts(c.Rule) && h.allows(c.Rule.Name) {
			h.Winners = append(h.Winners, c)
			return c.Answer
		}
	}
	return nil
}

func (h hearing) counts(rule *evidence.Rule) bool {
	switch h.standard {
	case defaultRules:
		return !rule.Strict
	case proofOnly:
		return rule.Rank >= evidence.Observed || rule.Question != evidence.AskContent && rule.Question != evidence.AskState
	}
	return true
}

func (h hearing) decide() {
	h.Content = h.AnyText()
	if !h.askReader() {
		h.Status = Unread
		return
	}
	if _, lost := h.Loss(); lost {
		h.Status = Lost
		return
	}
	switch state := h.ask(evidence.AskState).(type) {
	case evidence.Prebuilt:
		h.Status = Prebuilt
		return
	case evidence.State:
		h.State = term.State(state)
	}
	// Most operands are right whatever they hold, and then there is no need to ask what that is.
	if h.Status = h.try(); h.Status != Broken {
		return
	}
	content, answered := h.ask(evidence.AskContent).(evidence.Content)
	switch {
	case answered:
		h.Content = content
		if h.Status = h.try(); h.Status == Intact {
			h.Status = Simple
		}
	case h.standard != proofOnly && h.needsContent():
		h.Status = Unproved
	}
}

// askReader answers the three parts of the question, and reports whether there is a reader.
func (h hearing) askReader() bool {
	if h.Reading == evidence.Unread {
		return false
	}
	reader, answered := h.ask(evidence.AskReader).(evidence.Reader)
	if answered && !reader.Reads || !answered && h.Reading == evidence.Presumed {
		return false
	}
	if reader.Component != urltext.Unknown {
		h.Operand = h.In(reader.Component)
	}
	quirks, _ := h.ask(evidence.AskQuirks).(evidence.Quirks)
	h.Reader = urltext.Reader{Component: h.Component, Quirks: urltext.Quirks(quirks), Delimiters: h.Dialect().Reader(h.Component).Delimiters}
	h.Extent, _ = h.ask(evidence.AskExtent).(evidence.Extent)
	if h.Extent == evidence.Segments || h.Extent == evidence.SegmentsOrOne {
		h.Reader.Component = h.Component.KeepingSlashes()
	}
	return true
}

// try replays the operand with the answers so far.
func (h hearing) try() Status {
	switch h.Sink {
	case term.ToDecoder:
		return h.tryDecoder()
	case term.ToSplit:
		return h.trySplit()
	case term.ToBase64:
		return h.tryBase64()
	case term.ToDotDotTest:
		return Intact
	}
	return h.tryReader()
}

// needsContent reports whether the fault depends on what the operand holds. One that a pattern found does not.
func (h hearing) needsContent() bool {
	return h.rule == "" || h.Kind == fault.LeakedAsPlain
}

// broken records a fault.
func (h hearing) broken(kind fault.Kind, witness urltext.Witness) Status {
	h.Kind, h.Witness = kind, witness
	return Broken
}

// matches reports whether a pattern may speak, and if so gives it the credit.
func (h hearing) matches(p *Pattern) bool {
	if p.Strict && h.standard == defaultRules || !h.allows(p.Name) {
		return false
	}
	h.rule = p.Name
	return true
}

// Loss returns where the engine lost sight of the operand, as words that follow "in".
// What is lost before an encoder or a decoder is not: that step is still in view.
func (o *Outcome) Loss() (reason string, lost bool) {
	for _, m := range slices.Backward(o.Hole.Trail) {
		if m.Kind().Layers() != 0 {
			break
		}
		if m.Kind() == urltext.Lose {
			return m.Step.Text, true
		}
	}
	if (!o.Variant.Reshaped || o.Hole.BeforeCut) && !o.Hole.IsCutElsewhere() {
		return "", false
	}
	// A cut may move a value to another component, but changes no layers.
	dependsOnPlace := (!o.Sink.TakesPlain() || o.Sink == term.ToHost) && o.Encoders() < 2 && !o.Hole.Has(urltext.Kind.Decodes)
	return "a cut of the text around it", o.Use.InCallee() || dependsOnPlace
}

// sinceLoss returns the part of a trail after the engine last lost sight of the text, and whether it ever did.
func sinceLoss(trail []template.Mark) ([]template.Mark, bool) {
	for i, m := range slices.Backward(trail) {
		if m.Kind() == urltext.Lose {
			return trail[i+1:], true
		}
	}
	return trail, false
}

// ContentIsProved reports whether a type, a directive or the making of the text limits what it holds.
func (o *Outcome) ContentIsProved() bool {
	c := o.Winner(evidence.AskContent)
	return c != nil && c.Rule.Rank == evidence.Declared
}
