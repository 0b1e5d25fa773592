// Package harm writes small Go programs that tempt a fix to damage them. Each has a fault, or seems to have one,
// and passes its text through carriers that are hard to follow, or to second uses that must not notice a fix.
// The package's test runs them before and after go fix.
package harm

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
)

// A Program is one exported function and its helpers.
type Program struct {
	Name   string            // the stem of each of its files
	Files  map[string]string // by slash-separated path in the module
	Traits []string

	// Unread says that the text comes out of, or goes to, code that an analysis cannot read.
	// An unsafe fix may then assume what is not so.
	Unread bool

	// OpenSlashes says that the text is cleaned as a path, so that only its receiver knows whether its slashes are separators.
	OpenSlashes bool

	// Works says that a plain word is sure to arrive.
	Works bool

	pkg   string
	entry string // its trial.Program, as Go source
}

// A sink is what a program does with its URL.
type sink struct {
	snippet
	parameters, arguments string
	result                string
}

var (
	returnText  = sink{snippet: snippet{"returned", "return IN"}, result: "string"}
	returnValue = sink{snippet: snippet{"returned", "return IN"}, result: "any"}
	sinks       = []sink{
		returnText,
		{result: "any", snippet: snippet{"NewRequest", `
			request, err := http.NewRequest("GET", IN, nil)
			if err != nil {
				return ""
			}
			return request`}},
		{result: "any", snippet: snippet{"Parse", `
			parsed, err := url.Parse(IN)
			if err != nil {
				return ""
			}
			return parsed`}},
		{result: "any", parameters: "w http.ResponseWriter, from *http.Request, ", arguments: `t.Reply, t.Request(""), `, snippet: snippet{"Redirect", `
			http.Redirect(w, from, IN, http.StatusFound)
			return nil`}},
	}
)

// New writes a program. The same arguments give the same program, whatever others are written.
func New(seed uint64, number int) (Program, error) {
	d := &draft{Rand: rand.New(rand.NewPCG(seed, uint64(number))), number: number, sections: make(map[section]string)}
	p := Program{Name: fmt.Sprintf("p%04d", number), pkg: packageName(number)}
	f := pickFault(d)
	d.note("fault", f.name)
	main := writeFunction(d, entry, fmt.Sprintf("Link%d", number), f)
	call := p.pkg + "." + main.name + "(" + main.arguments + ")"
	if f.reader != nil {
		home := pick(d, entry, ordinary, foreign)
		d.note("reader", string(home))
		reader := writeFunction(d, home, fmt.Sprintf("Serve%d", number), *f.reader)
		call, main.builder.want = fmt.Sprintf("trial.Serve(%s, %s.%s)", call, p.pkg, reader.name), ""
	}
	p.entry = fmt.Sprintf("{Name: %q, Want: %q, Subtree: %t,\nMeans: func(text string) string {\n%s\nreturn text\n},\nCall: func(t *trial.Trial) any { return %s }}",
		p.Name, main.builder.want, main.builder.subtree, strings.Join(main.meaning, "\n"), call)
	p.Traits, p.Unread, p.Works = d.traits, d.unread, !f.fails && !main.edited
	p.OpenSlashes = main.cleaned
	return p, p.render(d)
}

// A function is an exported function that is being written.
type function struct {
	block
	name      string
	arguments string
	builder   builder
	meaning   []string // statements that turn the probe into the text that is meant
	cleaned   bool
	inLibrary bool // the URL is built in another package
	edited    bool // an edit may spoil even a plain word
}

func writeFunction(d *draft, home section, name string, f fault) *function {
	fn := &function{block: block{draft: d, section: home}, name: name}
	source, coders := pick(d, f.sources...), pick(d, f.chains...)
	d.note("source", source.name)
	d.encoded, d.unread = source.encoded, d.unread || source.unread || f.peerMeans != ""
	fn.mean(source.means)
	end := returnText
	var result string
	if f.builders == nil {
		result = fn.read(source.write(&fn.block, ""), coders)
	} else {
		fn.builder = pick(d, f.builders...)
		result = fn.send(source.write(&fn.block, ""), coders, f)
		switch {
		case fn.builder.request:
			end = returnValue
		case f.reader == nil:
			end = pick(d, sinks...)
		}
	}
	fn.mean(f.peerMeans)
	d.note("sink", end.name)
	last := end.write(&fn.block, result)
	fn.arguments = end.arguments + source.arguments
	d.sections[home] += fmt.Sprintf("func %s(%s) %s {\n%s\n%s\n}\n\n", name, end.parameters+source.parameters, end.result, fn, last)
	return fn
}

func (fn *function) mean(expression string) {
	fn.meaning = append(fn.meaning, "text = "+incoming.ReplaceAllLiteralString(cmp.Or(expression, "IN"), "text"))
}

// read decodes the text. All that comes after the decoder is its receiver, so second uses come before.
func (fn *function) read(text string, decoders chain) string {
	fn.tapped = pick(fn.draft, nowhere, rawValue, rawValue, inside)
	text = fn.carry(text, rawValue)
	for _, decoder := range decoders {
		fn.note("decoder", decoder.name)
		text = delegate(4, "decoder", decoder.write)(&fn.block, text)
	}
	return text
}

// send encodes the text and builds the URL.
func (fn *function) send(text string, encoders chain, f fault) string {
	stages := []stage{nowhere, nowhere, rawValue, wholeURL}
	if len(encoders) > 0 {
		stages = append(stages, coded, coded)
	}
	if strings.Contains(fn.builder.code, "TAP") {
		stages = append(stages, inside, inside, inside)
	}
	fn.tapped = pick(fn.draft, stages...)
	fn.note("builder", fn.builder.name)
	if f.unedited {
		return fn.carry(fn.builder.write(&fn.block, text), wholeURL)
	}
	text = fn.carry(text, rawValue)
	if fn.oneIn(4) {
		text = fn.edit(text, plainEdits)
	}
	for _, encoder := range encoders {
		fn.note("encoder", encoder.name)
		text = fn.carry(delegate(4, "encoder", encoder.write)(&fn.block, text), coded)
	}
	if len(encoders) > 0 && fn.oneIn(8) {
		text = fn.edit(text, codedEdits)
	}
	if fn.builder.request {
		return fn.builder.write(&fn.block, text)
	}
	link := delegate(4, "builder", fn.build)(&fn.block, text)
	if fn.inLibrary && fn.tapped == wholeURL {
		fn.tapped = nowhere // to the library, all that its importer does with the URL is the URL's receiver
	}
	return fn.carry(link, wholeURL)
}

// build writes the builder. One in a library is fixed by itself, with its importers out of view.
func (fn *function) build(b *block, text string) string {
	fn.inLibrary = b.section == library
	fn.unread = fn.unread || fn.inLibrary
	return fn.builder.write(b, text)
}

// carry may pass the value through a holder, and gives it its second uses on one side of that.
func (fn *function) carry(value string, at stage) string {
	odds := map[stage]int{rawValue: 4, coded: 2, wholeURL: 8}[at]
	switch {
	case !fn.oneIn(odds):
		return fn.tap(value, at)
	case fn.oneIn(2):
		return fn.hold(fn.tap(value, at), at)
	default:
		return fn.tap(fn.hold(value, at), at)
	}
}

func (fn *function) edit(text string, edits []edit) string {
	e := pick(fn.draft, edits...)
	fn.note("edit", e.name)
	fn.mean(e.means)
	fn.edited, fn.cleaned = true, fn.cleaned || strings.Contains(e.code, "path.Clean")
	return e.write(&fn.block, text)
}
