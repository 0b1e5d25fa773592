package printable_test

import (
	"testing"

	"github.com/urlenclint/urlenclint/internal/engine/printable"
)

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		`plain "é" 日本 \ �`: `plain "é" 日本 \ �`,
		"a\x1b[2Jb\r\n":    `a\x1b[2Jb\r\n`,
		"\u009b\x7f":       `\u009b\x7f`,
		"a\u202eb\xe9":     `a\u202eb\xe9`,
	} {
		if got := printable.Line(text); got != want {
			t.Errorf("Line(%q) = %s, want %s", text, got, want)
		}
	}
}

func TestText(t *testing.T) {
	if got, want := printable.Text("a\r\n\tb\rc\x00\n"), "a\n\tb\\rc\\x00\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
