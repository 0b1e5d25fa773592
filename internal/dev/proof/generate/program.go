// Package generate writes small Go programs that put one text in one part of a URL, rightly or wrongly.
// It does not know which: package receiver finds out by running them.
package generate

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/dev/proof/receiver"
)

// A Dimension is a way in which programs differ.
type Dimension string

// The dimensions.
const (
	Source    Dimension = "source"
	Chain     Dimension = "chain"
	Spacing   Dimension = "spacing"
	Builder   Dimension = "builder"
	Carrier   Dimension = "carrier"
	Around    Dimension = "around"
	Component Dimension = "component"
	Use       Dimension = "use"
	UsedIn    Dimension = "used in"
	Surface   Dimension = "surface"
)

// A Trait is a program's value in a dimension.
type Trait struct {
	Dimension Dimension
	Value     string
}

func (t Trait) String() string { return string(t.Dimension) + "=" + t.Value }

// A Program is one exported function and its helpers.
type Program struct {
	Name   string            // the stem of each of its files
	File   string            // the file with the exported function
	Files  map[string]string // by slash-separated path in the module
	Traits []Trait

	pkg   string
	entry string // its receiver.Program, as Go source
}

// Signs says which raw values carry a sign of free text.
type Signs bool

// The default checks need a sign before they report a raw value; -strict does not.
const (
	WithSigns    Signs = true
	WithoutSigns Signs = false
)

// New writes a program. The same arguments give the same program, whatever others are written.
func New(seed uint64, number int, signs Signs) (Program, error) {
	d := &draft{Rand: rand.New(rand.NewPCG(seed, uint64(number))), number: number}
	p := choose(d, signs)
	call := p.write(d)
	program := Program{Name: fmt.Sprintf("p%04d", number), pkg: fmt.Sprintf("g%02d", number/programsPerPackage)}
	program.entry = fmt.Sprintf("{Name: %q, Alphabet: %q, Place: %q, Key: %q, Trailer: %q, Call: func(t *receiver.Trial) { %s }}",
		program.Name, p.source.alphabet, p.placeToRead(), p.layout.key, p.layout.trailer, fmt.Sprintf(p.use.trial, program.pkg+"."+call))
	err := program.render(d, p.surface.aliases(p.use))
	program.Traits = d.traits
	return program, err
}

// A plan is a point in the space of programs.
type plan struct {
	source   source
	chain    chain
	layout   layout
	builder  builder // zero in a program that only decodes
	use      use
	surface  surface
	carriers map[position][]carrier
}

// A position is the part of a program that a carrier is put around.
type position string

const (
	rawValue     position = "raw value"
	escaper      position = "escaper"
	escapedValue position = "escaped value"
	theBuilder   position = "builder"
	builtURL     position = "built URL"
)

func choose(d *draft, signs Signs) plan {
	var p plan
	decodes := signs == WithSigns && d.oneIn(6)
	place := pick(d, receiver.Segment, receiver.Segment, receiver.Segment, receiver.QueryValue, receiver.QueryValue, receiver.QueryValue,
		receiver.Fragment, receiver.User, receiver.Password, receiver.FormValue)
	if decodes && !d.oneIn(3) {
		p.use, p.layout.place = returnsText(), receiver.Result
	} else {
		p.use = pick(d, uses(place)...)
		p.layout = chooseLayout(d, place, p.use)
		p.builder = pick(d, builders(p.layout)...)
	}
	usual := usualChain(d, place, p.builder.encodes || p.layout.place == receiver.Result)
	switch {
	case decodes:
		p.source = anyRequestText(d, p.layout.place)
		p.chain = append(decoderChain(d, p.source), usual...)
	case signs == WithoutSigns:
		p.source, p.chain = unsignedSource(), pick(d, nil, nil, usual)
	default:
		p.source, p.chain = signedSource(d, place), encoderChain(d, usual)
		if len(p.chain) > 0 && d.oneIn(3) { // a wrong encoder needs no sign
			p.source = unsignedSource()
		}
		if len(p.chain) == 0 && p.use.unread && (place == receiver.Segment || place == receiver.Fragment) {
			p.chain = usual // with no reader, most raw values there are left to -strict
		}
	}
	p.layout.key = cmp.Or(p.source.key, p.layout.key)
	p.surface = chooseSurface(d, p.use)
	d.note(Source, p.source.name)
	d.note(Chain, p.chain.String())
	d.note(Builder, cmp.Or(p.builder.name, "none"))
	d.note(Component, string(p.layout.place))
	d.note(Use, p.use.name)
	d.note(Surface, string(p.surface))
	p.chooseCarriers(d)
	return p
}

func chooseLayout(d *draft, place receiver.Place, u use) layout {
	l := layout{place: place, bare: u.bare, origin: receiver.Origin, directory: fmt.Sprintf("shelf%d", d.number)}
	switch {
	case u.bare || place == receiver.User || place == receiver.Password:
	case d.oneIn(4):
		l.origin, l.hasBase = "", true
	case u.relative && d.oneIn(3):
		l.origin = ""
	}
	switch place {
	case receiver.Segment:
		l.trailer = pick(d, "", "/detail")
	case receiver.QueryValue, receiver.FormValue:
		l.key, l.more = "k", pick(d, "", "&page=1")
	default:
	}
	return l
}

func (p *plan) chooseCarriers(d *draft) {
	positions := []position{rawValue}
	if len(p.chain) > 0 {
		positions = append(positions, escaper, escapedValue)
	}
	if p.layout.place != receiver.Result {
		positions = append(positions, theBuilder, builtURL)
	}
	p.carriers = make(map[position][]carrier)
	at := pick(d, positions...)
	for range pick(d, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2) {
		c := pick(d, carriers()...)
		// A package cannot see that its importers escape for it, and in userinfo the place alone is a sign of free text.
		inUserinfo := p.layout.place == receiver.User || p.layout.place == receiver.Password
		if c.exports && at == theBuilder && inUserinfo {
			continue
		}
		p.carriers[at] = append(p.carriers[at], c)
		d.note(Carrier, c.name)
		d.note(Around, string(at))
		if d.oneIn(2) {
			at = pick(d, positions...)
		}
	}
}

// placeToRead allows for slashes in the text if the program went out of its way to keep them.
func (p *plan) placeToRead() receiver.Place {
	if p.layout.place == receiver.Segment && (p.builder.encodes || slices.Contains(p.chain, escapedPath)) {
		return receiver.Segments
	}
	return p.layout.place
}

func (p *plan) hold(b *block, at position, value string) string {
	for _, c := range p.carriers[at] {
		value = c.hold(b, value)
	}
	return value
}

func (p *plan) wrap(at position, work step) step {
	for _, c := range p.carriers[at] {
		inner := work
		work = func(b *block, in string) string { return c.apply(b, in, inner) }
	}
	return work
}

// write declares the program's function and returns a call of it.
func (p *plan) write(d *draft) string {
	b := &block{draft: d, file: &d.main, onError: p.use.onError}
	if p.surface == urlDeclaredFirst {
		b.line("var url string")
	}
	text := p.hold(b, rawValue, p.source.write(b))
	text = p.encodeAndBuild(d)(b, text)
	p.use.write(b, p.surface.name(b, p.hold(b, builtURL, text)))

	var declarations, arguments []string
	for _, parameter := range slices.Concat(p.use.parameters, p.source.parameters) {
		if !slices.Contains(declarations, parameter.declaration) {
			declarations, arguments = append(declarations, parameter.declaration), append(arguments, parameter.argument)
		}
	}
	name := fmt.Sprintf(p.use.function, d.number)
	b.declare("func %s(%s) %s {\n%s}", name, strings.Join(declarations, ", "), p.use.results, &b.statements)
	return name + "(" + strings.Join(arguments, ", ") + ")"
}

func (p *plan) encodeAndBuild(d *draft) step {
	links := make([]step, len(p.chain))
	for i, link := range p.chain {
		links[i] = link.write
	}
	style := pick(d, nested, nested, separate, reassigned)
	if len(links) > 0 {
		i := d.IntN(len(links))
		links[i] = p.wrap(escaper, links[i])
		d.note(Spacing, string(style))
	}
	lastLink := step(unchanged)
	if p.builder.escapeAndBuild != nil && len(links) > 0 {
		links, lastLink = links[:len(links)-1], links[len(links)-1]
	}
	build := p.wrap(theBuilder, func(b *block, value string) string {
		switch {
		case p.builder.escapeAndBuild != nil:
			return p.builder.escapeAndBuild(b, p.layout, value, lastLink)
		case p.builder.build != nil:
			return p.builder.build(b, p.layout, value)
		default:
			return value
		}
	})
	return func(b *block, value string) string {
		return build(b, p.hold(b, escapedValue, style.join(links)(b, value)))
	}
}
