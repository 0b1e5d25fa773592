// Package terminal holds what the command does only when a person is watching.
package terminal

import (
	"io"
	"os"

	"golang.org/x/term"
)

// A Terminal describes where output goes. The zero value is a file or a pipe.
type Terminal struct {
	Present bool
	Colour  bool
	Columns int
}

// Of describes the destination of w.
func Of(w io.Writer) Terminal {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return Terminal{}
	}
	columns, _, err := term.GetSize(int(file.Fd()))
	if err != nil || columns == 0 {
		columns = 80
	}
	return Terminal{Present: true, Colour: os.Getenv("NO_COLOR") == "", Columns: columns}
}

// A Style is the parameter of an ANSI graphics sequence.
type Style string

// The styles.
const (
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
	Cyan   Style = "36"
)

// Paint returns text in the given style, if the terminal shows colour.
func (t Terminal) Paint(style Style, text string) string {
	if !t.Colour || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}
