package generate

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// A step writes code that transforms a string, and returns the expression for the result.
type step func(b *block, in string) string

func unchanged(_ *block, in string) string { return in }

// A draft is a program being written.
type draft struct {
	*rand.Rand
	number    int
	names     int
	main, lib strings.Builder // top-level declarations; net/url is spelled neturl until the file is rendered
	traits    []Trait
}

func (d *draft) note(dimension Dimension, value string) {
	d.traits = append(d.traits, Trait{dimension, value})
}

func (d *draft) oneIn(n int) bool { return d.IntN(n) == 0 }

func pick[T any](d *draft, choices ...T) T { return choices[d.IntN(len(choices))] }

// local returns a name that is new in the program. Stems must be no sign of free text, of an ID or of a URL.
func (d *draft) local(stem string) string {
	d.names++
	return fmt.Sprintf("%s%d", stem, d.names)
}

// global returns a name that is new in the package.
func (d *draft) global(stem string) string { return fmt.Sprintf("%sOf%d", d.local(stem), d.number) }

// A block is a list of statements being written.
type block struct {
	*draft
	file       *strings.Builder
	onError    string // the statements that give up on err
	statements strings.Builder
}

func (b *block) line(format string, args ...any) {
	fmt.Fprintf(&b.statements, format+"\n", args...)
}

func (b *block) declare(format string, args ...any) {
	fmt.Fprintf(b.file, format+"\n\n", args...)
}

// let puts a value in a new variable.
func (b *block) let(value string) string {
	name := b.local("v")
	b.line("%s := %s", name, value)
	return name
}

// try is let for a call that can fail.
func (b *block) try(call string) string {
	name := b.local("v")
	b.line("%s, err := %s\nif err != nil {\n%s\n}", name, call, b.onError)
	return name
}

// assignment is the statements that apply a step and store its result in target.
func (b *block) assignment(target string, apply step, in string) string {
	inner := &block{draft: b.draft, file: b.file, onError: b.onError}
	out := apply(inner, in)
	return inner.statements.String() + target + " = " + out
}

// body is the body of a function that applies a step and returns its result.
func (b *block) body(apply step, in string) string {
	inner := &block{draft: b.draft, file: b.file, onError: `return ""`}
	out := apply(inner, in)
	return "{\n" + inner.statements.String() + "return " + out + "\n}"
}

// helper declares a func(string) string.
func (b *block) helper(stem string, apply step) string {
	name := b.global(stem)
	b.declare("func %s(s string) string %s", name, b.body(apply, "s"))
	return name
}

var onlyCallsLibrary = regexp.MustCompile(`^\{\nreturn (neturl\.\w+)\(s\)\n\}$`)

// function is a step as a value of type func(string) string.
func (b *block) function(apply step) string {
	body := b.body(apply, "s")
	if match := onlyCallsLibrary.FindStringSubmatch(body); match != nil {
		return match[1]
	}
	return "func(s string) string " + body
}

// library returns a block whose declarations go to the other package, and the qualifier for them.
func (b *block) library() (lib *block, qualifier string) {
	if b.file != &b.lib {
		qualifier = "lib."
	}
	return &block{draft: b.draft, file: &b.lib}, qualifier
}
