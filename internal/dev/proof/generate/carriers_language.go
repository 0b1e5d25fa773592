package generate

import (
	"fmt"
	"strings"
)

func iterator(b *block, in string, work step) string {
	name, pass := b.global("each"), b.helper("pass", work)
	out, item := b.local("v"), b.local("item")
	b.line("var %s string", out)
	if b.oneIn(3) {
		b.declare("func %s(s string) iter.Seq2[int, string] {\nreturn func(yield func(int, string) bool) {\nyield(0, %s(s))\n}\n}", name, pass)
		b.line("for _, %[1]s := range %[2]s(%[3]s) {\n%[4]s = %[1]s\n}", item, name, in, out)
		return out
	}
	b.declare("func %s(list ...string) iter.Seq[string] {\nreturn func(yield func(string) bool) {\nfor _, s := range list {\n"+
		"if !yield(%s(s)) {\nreturn\n}\n}\n}\n}", name, pass)
	if b.oneIn(2) {
		b.line("%s = slices.Collect(%s(%s))[0]", out, name, in)
	} else {
		b.line("for %[1]s := range %[2]s(%[3]s) {\n%[4]s = %[1]s\n}", item, name, in, out)
	}
	return out
}

func functionTable(b *block, in string, work step) string {
	table, caller := b.global("table"), b.global("call")
	const tableType = "map[string]func(string) string"
	if b.oneIn(2) {
		b.declare("var %s = %s{\n\"a\": %s,\n\"b\": func(string) string { return \"none\" },\n}", table, tableType, b.helper("pass", work))
	} else {
		b.declare("var %s = %s{}", table, tableType)
		b.declare("func init() {\n%s[\"a\"] = %s\n}", table, b.helper("pass", work))
	}
	b.declare("func %s(which, s string) string {\nreturn %s[which](s)\n}", caller, table)
	return fmt.Sprintf(`%s("a", %s)`, caller, in)
}

func once(b *block, in string, work step) string {
	in = b.let(in)
	if b.oneIn(2) {
		return b.let("sync.OnceValue(func() string "+b.body(work, in)+")") + "()"
	}
	guard, out := b.local("once"), b.local("v")
	inside := &block{draft: b.draft, file: b.file, onError: "return"}
	b.line("var %s sync.Once\nvar %s string", guard, out)
	b.line("%s.Do(func() {\n%s\n})", guard, inside.assignment(out, work, in))
	return out
}

func longSwitch(b *block, in string, work step) string {
	const cases = 40
	in, out, taken := b.let(in), b.local("v"), b.IntN(cases)
	var clauses strings.Builder
	for i := range cases {
		if i == taken {
			fmt.Fprintf(&clauses, "case %d:\n%s\n", i, b.assignment(out, work, in))
		} else {
			fmt.Fprintf(&clauses, "case %d:\n%s = \"c%[1]d\"\n", i, out)
		}
	}
	b.line("var %s string\nswitch min(os.Getpid(), 0) + %d {\n%s}", out, taken, &clauses)
	return out
}

func longMap(b *block, typ, value string) string {
	const entries = 140
	filler := `"none"`
	if typ != "string" {
		filler = "nil"
	}
	var literal strings.Builder
	for i := range entries {
		fmt.Fprintf(&literal, "\"k%d\": %s,\n", i, filler)
	}
	return b.let(fmt.Sprintf("map[string]%s{\n%s\"k\": %s,\n}", typ, &literal, value)) + `["k"]`
}
