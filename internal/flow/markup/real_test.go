package markup

import (
	"go/ast"
	"go/token"
	"go/types"
	html "html/template"
	"io"
	"net/url"
	"strings"
	"testing"
	text "text/template"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A counter is the host of a template whose data is one string. It counts how often that is escaped on its way out.
type counter struct {
	Host
	trees  []*Tree
	layers int
}

var data = term.Opaque(1)

func (c *counter) Call(string, []Value, *term.Site) (Value, bool) { return Value{}, false }

func (c *counter) Lookup(name string) *Tree {
	for _, tree := range c.trees {
		if tree.Name == name {
			return tree
		}
	}
	return nil
}

func (c *counter) Use(sink term.Sink, _ string, value *term.Term, _ ast.Expr) {
	if sink == term.ToValue {
		c.layers++
	}
	term.Search(value, func(t *term.Term) term.Verdict {
		if t.Op == term.OpStep && t.Step.Kind == urltext.QueryEscape {
			c.layers++
		}
		return term.Descend
	})
}

func modelledLayers(t *testing.T, engine Engine, source string, dataType types.Type) int {
	t.Helper()
	file := token.NewFileSet().AddFile("", -1, len(source))
	c := &counter{trees: FileSource("", file, []byte(source)).Parse()}
	c.trees[0].Execute(engine, Value{data, dataType}, c)
	return c.layers
}

// realLayers counts the layers on a ";", which only a URL's escapers change.
func realLayers(t *testing.T, engine Engine, source string, value any) int {
	t.Helper()
	var template interface{ Execute(io.Writer, any) error }
	if engine == HTML {
		template = html.Must(html.New("").Parse(source))
	} else {
		template = text.Must(text.New("").Parse(source))
	}
	var out strings.Builder
	if err := template.Execute(&out, value); err != nil {
		t.Fatal(err)
	}
	spelling := probe
	for layers := range 3 {
		if strings.Contains(strings.ToUpper(out.String()), spelling) {
			return layers
		}
		spelling = url.QueryEscape(spelling)
	}
	t.Fatalf("%s writes %s, without the probe", source, &out)
	return 0
}

const probe = "A;B"

func TestLayersAreThoseOfTheRealPackages(t *testing.T) {
	sources := []string{
		`<a href="/p/{{.}}">`, `<a href="/p/{{. | urlquery}}">`, `<a href="/p#{{.}}">`, `<a href=/p?{{.}}>`, `<A HREF = '/p?q={{.}}'>`,
		`<a href="/p?q={{. | urlquery}}">`, `<a href="/p?q={{urlquery .}}">`, `<a href="/p?q={{print (urlquery .)}}">`,
		`{{$q := urlquery .}}<a href="/p?q={{$q}}">`, `<a href="{{printf "/p?q=%s" .}}">`, `<a href="/p&q={{.}}">`,
		`<a href="/p{{if .}}?q={{.}}{{end}}">`, `<a {{if .}}id="a>b" {{end}}href="/p?q={{.}}">`, `<a href="/p?" title="{{.}}">`,
		`{{define "q"}}?q={{.}}{{end}}<a href="/p{{template "q" .}}">`, `<a :href="'/p?a=' + 'b{{.}}'">`,
		`/p?q={{.}}`, `<script>f('<a href="/p?q={{.}}">')</script>`, `<script></SCRIPT><a href="/p?q={{.}}">`,
		`<textarea><a href="/p?q={{.}}"></textarea>`, `<!-- " --><a href="/p?q={{.}}">`, `1 < 2 <a href="/p?q={{.}}">`,
	}
	attributes := append([]string{"src", "data-src", "data-href", "data-id", "xlink:href", "xmlns:a", "hx-push-url", "my-uri", "srclang", "content"}, urlAttributes...)
	for _, attribute := range append(attributes, htmxAttributes...) {
		sources = append(sources, `<a `+attribute+`="/p?q={{.}}">`)
	}
	trusted := types.NewNamed(types.NewTypeName(token.NoPos, types.NewPackage(string(HTML), "template"), "URL", nil), stringType, nil)
	for _, source := range sources {
		for _, engine := range []Engine{Text, HTML} {
			for dataType, value := range map[types.Type]any{stringType: probe, trusted: html.URL(probe)} {
				if got, want := modelledLayers(t, engine, source, dataType), realLayers(t, engine, source, value); got != want {
					t.Errorf("%s escapes a %s in %s %d times, and the model says %d", engine, dataType, source, want, got)
				}
			}
		}
	}
}

func TestHTMLLeavesDelimitersInAPath(t *testing.T) {
	var out strings.Builder
	if err := html.Must(html.New("").Parse(`<a href="/p/{{.}}">`)).Execute(&out, "a/b?c#d%41 e"); err != nil {
		t.Fatal(err)
	}
	if want := `<a href="/p/a/b?c#d%41%20e">`; out.String() != want {
		t.Errorf("got %s, want %s", &out, want)
	}
}
