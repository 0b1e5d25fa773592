package cli

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/urlenclint/urlenclint/internal/command/inspect"
)

func TestInspectArguments(t *testing.T) {
	run(t, "inspect", "https://example.com/a%2520b?q=1").exits(found).prints(`https://example.com/a%2520b?q=1
  scheme    https
  host      example.com
  path      /a%2520b
   layer 1  /a%20b
   layer 2  /a b
  query     q=1
  fault     "%2520" arrives as "%20", not " " (double-encoded)
  repaired  https://example.com/a%20b?q=1

`)
	run(t, "inspect", "/?q=a+b").exits(clean).mentions("(plus)")
	run(t, "inspect", "-faults", "--", "/a", "-b").exits(clean).prints("")
}

func TestInspectLines(t *testing.T) {
	const input = "/fine\n\n/100%\n"
	const want = `{"line":3,"url":"/100%","components":[{"name":"path","raw":"/100%","layers":0}],"faults":[{"kind":"bad-escape","message":` +
		`"\"%\" is not a valid escape, so url.Parse refuses the URL; a percent sign is written \"%25\""}],"notes":[],"repaired":"/100%25"}` + "\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(input)
	must(t, err)
	for _, stdin := range []string{input, windows(input), utf16, strings.TrimSpace(input)} {
		runWith(t, standIns, stdin, "inspect", "-faults", "-format=json").exits(found).prints(want)
	}
}

func TestInspectGoesOnAfterAnOverlongLine(t *testing.T) {
	stdin := "/" + strings.Repeat("a", 5*inspect.MaxLength) + "\n/100%\n"
	runWith(t, standIns, stdin, "inspect").exits(failed).says("line 1: the URL is longer than 64 KiB").mentions("line 2: /100%")
	stdin = strings.Repeat("a ", 1<<20) + "\n/100%\n"
	runWith(t, standIns, stdin, "inspect").exits(failed).says("line 1: the line is longer than 1 MiB").mentions("line 2: /100%")
}

func TestInspectTellsFilesFromURLs(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	must(t, os.WriteFile("requests", []byte("/a\n"), 0o600))
	must(t, os.Mkdir("logs", 0o700))
	for argument, want := range map[string]bool{
		"requests":                       true,
		filepath.Join(dir, "requests"):   true,
		filepath.Join(dir, "absent.txt"): true,
		"logs":                           true,
		"absent/access.log.2.gz":         true,
		"urls.txt":                       true,
		"/":                              false,
		"/robots.txt":                    false,
		"example.com/robots.txt":         false,
		"https://h/access.log":           false,
		"/a%2520b.log":                   false,
		"/.." + filepath.ToSlash(dir) + "/requests": false,
	} {
		if got := namesFile(argument); got != want {
			t.Errorf("namesFile(%q) = %t", argument, got)
		}
	}
	run(t, "inspect", "-urls", "requests").exits(clean).prints("requests\n  path      requests\n\n")
	run(t, "inspect", "logs", "requests").exits(failed).says("logs").mentions("requests:1: /a")
}

func TestInspectSaysWhenALogHasNoURL(t *testing.T) {
	runWith(t, standIns, "server started\n", "inspect").exits(clean).says("no line of standard input has a URL")
}

func TestInspectAnswersBeforeItsInputEnds(t *testing.T) {
	stdin, log := io.Pipe()
	screen, stdout := io.Pipe()
	defer screen.Close()
	defer log.Close()
	go command{stdin, stdout, io.Discard, standIns}.run([]string{"inspect"})
	_, err := io.WriteString(log, "/first\n")
	must(t, err)
	if line, _ := bufio.NewReader(screen).ReadString('\n'); line != "line 1: /first\n" {
		t.Errorf("got %q", line)
	}
}
