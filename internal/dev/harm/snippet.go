package harm

import (
	"fmt"
	"go/token"
	"math/rand/v2"
	"regexp"
	"strings"

	"golang.org/x/tools/txtar"
)

// A snippet is a piece of a program: statements, then a last line with the expression that they yield.
// Sections in the manner of txtar may follow, with declarations for one of the program's files.
//
//	IN           the incoming expression
//	$            a suffix that makes a name unique
//	«x»          the work that a carrier carries, done on x
//	TAP x        a line on which a second use of x may stand
//	MISPLACE x   a line that puts x in some part of a URL, with no care for its encoding
type snippet struct{ name, code string }

// A section says where declarations go.
type section string

const (
	beside   section = "beside"   // the file of the statements
	decoy    section = "decoy"    // likewise, but only in some programs; nothing calls them
	entry    section = "entry"    // the file of the exported function
	library  section = "library"  // another package, lib
	foreign  section = "foreign"  // a file of another build configuration
	ordinary section = "ordinary" // a second file of the package
)

// A draft is a program that is being written.
type draft struct {
	*rand.Rand
	number   int
	names    int
	sections map[section]string
	traits   []string
	unread   bool  // see [Program.Unread]
	tapped   stage // which value has second uses
	encoded  bool  // whether the text is encoded when the program gets it
}

func pick[T any](d *draft, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d *draft) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d *draft) note(dimension, value string) { d.traits = append(d.traits, dimension+"="+value) }

func (d *draft) suffix() string {
	d.names++
	return fmt.Sprintf("%d_%d", d.number, d.names)
}

// A block is a list of statements or of declarations that is being written.
type block struct {
	*draft
	section section
	lines   []string
}

// Work writes statements that deal with an expression, and returns the expression that results, if any.
type work func(b *block, in string) string

func (s snippet) write(b *block, in string) string { return b.expand(s.code, in, nil) }

func (b *block) String() string { return strings.Join(b.lines, "\n") }

// bind returns a name for the value of an expression.
func (b *block) bind(expression string) string {
	if token.IsIdentifier(expression) {
		return expression
	}
	name := pick(b.draft, "title", "name", "text") + b.suffix()
	b.lines = append(b.lines, name+" := "+expression)
	return name
}

var incoming = regexp.MustCompile(`\bIN\b`)

func (b *block) expand(code, in string, carried work) string {
	if len(incoming.FindAllString(code, 2)) > 1 {
		in = b.bind(in)
	}
	code = strings.ReplaceAll(code, "$", b.suffix())
	archive := txtar.Parse([]byte(incoming.ReplaceAllLiteralString(dedent(code), in)))
	for _, file := range archive.Files {
		declarations := &block{draft: b.draft, section: section(file.Name)}
		if declarations.section == decoy && b.oneIn(2) {
			continue
		}
		if declarations.section == decoy || declarations.section == beside {
			declarations.section = b.section
		}
		declarations.add(string(file.Data), carried)
		b.sections[declarations.section] += declarations.String() + "\n\n"
	}
	b.add(string(archive.Comment), carried)
	last := len(b.lines) - 1
	result := b.lines[last]
	b.lines = b.lines[:last]
	return result
}

func (b *block) add(code string, carried work) {
	for line := range strings.SplitSeq(strings.TrimSpace(code), "\n") {
		keyword, operand, _ := strings.Cut(line, " ")
		before, rest, hasWork := strings.Cut(line, "«")
		switch {
		case keyword == "TAP" && b.tapped == inside:
			b.secondUse(operand, inside)
		case keyword == "TAP":
		case keyword == "MISPLACE":
			b.lines = append(b.lines, pick(b.draft, misplacements...).write(b, operand))
		case hasWork:
			operand, after, _ := strings.Cut(rest, "»")
			result := carried(b, operand)
			b.lines = append(b.lines, before+result+after)
		default:
			b.lines = append(b.lines, line)
		}
	}
}

func dedent(code string) string {
	lines := strings.Split(code, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return strings.Join(lines, "\n")
}

var misplacements = []snippet{
	{"path", `http.NewRequest("GET", "https://decoy.example/files/"+IN, nil)`},
	{"query", `http.NewRequest("GET", "https://decoy.example/find?q="+IN, nil)`},
	{"values", `http.NewRequest("GET", "https://decoy.example/find?"+url.Values{"q": {IN}}.Encode(), nil)`},
}
