package e2e

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/analyzer"
)

// An editor drives gopls over LSP. Each method returns once gopls has published
// all that follows from it. Buffers are never saved.
type editor struct {
	t       testing.TB
	dir     string
	server  *exec.Cmd
	in      io.Writer
	out     *bufio.Reader
	serial  int // for request IDs and document versions
	buffers files

	diagnostics map[string][]diagnostic // by URI
	diagnosing  map[string]bool         // by progress token
	diagnosed   int                     // rounds of diagnosis finished
}

// startEditor opens dir in the gopls that server runs. analyses is the gopls setting of that name.
func startEditor(t testing.TB, server *exec.Cmd, dir string, analyses map[string]bool) *editor {
	t.Helper()
	in, err := server.StdinPipe()
	must(t, err)
	out, err := server.StdoutPipe()
	must(t, err)
	server.Stderr = os.Stderr
	must(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	})
	e := &editor{
		t: t, dir: dir, server: server, in: in, out: bufio.NewReader(out),
		buffers: files{}, diagnostics: map[string][]diagnostic{}, diagnosing: map[string]bool{},
	}
	// verboseWorkDoneProgress makes gopls say when it has finished diagnosing.
	options := object{"verboseWorkDoneProgress": true, "diagnosticsDelay": "0s"}
	if analyses != nil {
		options["analyses"] = analyses
	}
	e.call("initialize", object{
		"rootUri":               e.uri("."),
		"initializationOptions": options,
		"capabilities": object{
			"window":       object{"workDoneProgress": true},
			"textDocument": object{"publishDiagnostics": object{"relatedInformation": true}},
		},
	})
	e.notifyAndSettle("initialized", object{})
	return e
}

func (e *editor) uri(name string) string { return fileURL(filepath.Join(e.dir, name)) }

func (e *editor) name(uri string) string { return strings.TrimPrefix(uri, e.uri(".")+"/") }

func (e *editor) open(names ...string) {
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join(e.dir, name))
		must(e.t, err)
		e.buffers[name] = string(content)
		e.notifyAndSettle("textDocument/didOpen", object{
			"textDocument": object{"uri": e.uri(name), "languageId": "go", "version": 0, "text": string(content)},
		})
	}
}

func (e *editor) setText(name, text string) {
	e.buffers[name] = text
	e.serial++
	e.notifyAndSettle("textDocument/didChange", object{
		"textDocument":   object{"uri": e.uri(name), "version": e.serial},
		"contentChanges": []object{{"text": text}},
	})
}

func (e *editor) replace(name, from, to string) {
	e.t.Helper()
	e.setText(name, replaceOnce(e.t, e.buffers[name], from, to))
}

// reports returns urlenclint's diagnostics for a file, in order.
func (e *editor) reports(name string) []diagnostic {
	checks := analyzer.All()
	ours := slices.DeleteFunc(slices.Clone(e.diagnostics[e.uri(name)]), func(d diagnostic) bool {
		return !slices.ContainsFunc(checks, func(check *analysis.Analyzer) bool { return check.Name == d.Source })
	})
	slices.SortFunc(ours, func(a, b diagnostic) int { return comparePositions(a.Range.Start, b.Range.Start) })
	return ours
}

func comparePositions(a, b position) int {
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Character, b.Character))
}

// findings returns the findings in the open files.
func (e *editor) findings() []finding {
	var found []finding
	for name, text := range e.buffers {
		for _, d := range e.reports(name) {
			found = append(found, finding{name, d.Range.Start.Line + 1, d.Range.Start.column(text) + 1, d.Code, d.Message})
		}
	}
	return found
}

// quickFix applies the quick fix of a diagnostic, and reports whether it had one.
func (e *editor) quickFix(name string, d diagnostic) bool {
	var actions []codeAction
	e.decode(e.call("textDocument/codeAction", object{
		"textDocument": object{"uri": e.uri(name)},
		"range":        d.Range,
		"context":      object{"diagnostics": []diagnostic{d}, "only": []string{"quickfix"}},
	}), &actions)
	actions = slices.DeleteFunc(actions, func(a codeAction) bool { return len(a.Diagnostics) == 0 })
	if len(actions) == 0 {
		return false
	}
	if len(actions) > 1 {
		e.t.Fatalf("%q has %d quick fixes", d.Message, len(actions))
	}
	for _, change := range actions[0].Edit.DocumentChanges {
		name := e.name(change.TextDocument.URI)
		slices.SortStableFunc(change.Edits, func(a, b textEdit) int { return comparePositions(a.Range.Start, b.Range.Start) })
		text := e.buffers[name]
		for _, edit := range slices.Backward(change.Edits) {
			text = text[:edit.Range.Start.offset(text)] + edit.NewText + text[edit.Range.End.offset(text):]
		}
		e.setText(name, text)
	}
	return true
}

func (e *editor) call(method string, params object) json.RawMessage {
	e.serial++
	id := strconv.Itoa(e.serial)
	e.send(message{ID: json.RawMessage(id), Method: method}, params)
	for {
		if m := e.receive(); m.Method == "" && string(m.ID) == id {
			if m.Error != nil {
				e.t.Fatalf("%s: %s", method, m.Error)
			}
			return m.Result
		}
	}
}

func (e *editor) notifyAndSettle(method string, params object) {
	before := e.diagnosed
	e.send(message{Method: method}, params)
	for e.diagnosed == before {
		e.receive()
	}
}

func (e *editor) send(m message, params object) {
	var err error
	m.Params, err = json.Marshal(params)
	must(e.t, err)
	must(e.t, writeMessage(e.in, m))
}

// receive reads one message and does what an editor would with it.
func (e *editor) receive() message {
	m, err := readMessage(e.out)
	must(e.t, err)
	switch {
	case m.Method == "textDocument/publishDiagnostics":
		var params struct {
			URI         string
			Diagnostics []diagnostic
		}
		e.decode(m.Params, &params)
		e.diagnostics[params.URI] = params.Diagnostics
	case m.Method == "$/progress":
		var params struct {
			Token string
			Value struct{ Kind, Title string }
		}
		e.decode(m.Params, &params)
		if strings.HasPrefix(params.Value.Title, "diagnosing ") {
			e.diagnosing[params.Token] = true
		}
		if params.Value.Kind == "end" && e.diagnosing[params.Token] {
			e.diagnosed++
		}
	case m.Method != "" && m.ID != nil:
		must(e.t, writeMessage(e.in, message{ID: m.ID, Result: json.RawMessage("null")}))
	}
	return m
}

func (e *editor) decode(data json.RawMessage, into any) { must(e.t, json.Unmarshal(data, into)) }
