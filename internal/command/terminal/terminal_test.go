package terminal_test

import (
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/urlenclint/urlenclint/internal/command/terminal"
)

func TestEnvironmentDecidesTheLook(t *testing.T) {
	pty, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil || runtime.GOOS != "linux" {
		t.Skip("needs a Linux pseudo-terminal")
	}
	defer pty.Close()
	for _, test := range []struct {
		term, noColor string
		present       bool
		painted       string
	}{
		{"xterm", "", true, "\x1b[31mx\x1b[0m"},
		{"xterm", "1", true, "x"},
		{"dumb", "", false, "x"},
	} {
		t.Setenv("TERM", test.term)
		t.Setenv("NO_COLOR", test.noColor)
		if got := terminal.Of(pty); got.Present != test.present || got.Paint(terminal.Red, "x") != test.painted {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}

func TestOnlyALongRunShowsProgress(t *testing.T) {
	const line = "checked 1 of 2 packages"
	for duration, want := range map[time.Duration]string{
		450 * time.Millisecond: "",
		550 * time.Millisecond: "\r" + line + "\r" + strings.Repeat(" ", len(line)) + "\r",
	} {
		synctest.Test(t, func(t *testing.T) {
			var screen strings.Builder
			update, stop := terminal.Progress(&screen)
			update(1, 2)
			time.Sleep(duration)
			stop()
			if screen.String() != want {
				t.Errorf("after %v: %q, want %q", duration, &screen, want)
			}
		})
	}
}
