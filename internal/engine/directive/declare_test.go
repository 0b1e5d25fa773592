package directive

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

func read(t *testing.T, sources ...string) Set {
	t.Helper()
	fset, info := token.NewFileSet(), &types.Info{Defs: map[*ast.Ident]types.Object{}}
	var files []*ast.File
	for _, source := range sources {
		file, err := parser.ParseFile(fset, "a.go", source, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	if _, err := new(types.Config).Check("p", fset, files, info); err != nil {
		t.Fatal(err)
	}
	return Read(fset, files, info)
}

func byName[T interface{ String() string }](said map[types.Object]T) map[string]string {
	names := map[string]string{}
	for object, what := range said {
		names[object.Name()] = what.String()
	}
	return names
}

func TestDeclarations(t *testing.T) {
	set := read(t, `// Package p has an odd server.
//
//urlenclint:receiver form-paths
package p

//urlenclint:receiver decodes-twice the proxy decodes too
const legacy = "https://legacy.example"

//urlenclint:receiver keeps-plus
var (
	first = "https://a.example"
	port = 80
	second = "https://b.example" //urlenclint:receiver plain-slashes
)

//urlenclint:receiver escaped-slashes,form-paths
type Client struct {
	base string //urlenclint:receiver keeps-plus
	Title string //urlenclint:text free
}

type Store interface {
	//urlenclint:text free
	Name() string
	//urlenclint:text escaped key
	Put(key, other string)
}

//urlenclint:receiver plain-slashes
func (c Client) Get() string {
	local := c.base //urlenclint:receiver decodes-twice
	//urlenclint:receiver form-paths
	const inner = "/"
	return local + inner
}
`, "package p //urlenclint:receiver keeps-plus\n")
	receivers := map[string]string{
		"legacy": "decodes-twice",
		"first":  "keeps-plus",
		"second": "keeps-plus,plain-slashes",
		"Client": "form-paths,escaped-slashes",
		"base":   "keeps-plus",
		"Get":    "plain-slashes",
		"local":  "decodes-twice",
		"inner":  "form-paths",
	}
	if got := byName(set.Receivers); !maps.Equal(got, receivers) {
		t.Errorf("receivers: got %v, want %v", got, receivers)
	}
	texts := map[string]string{"Title": "text free", "Name": "text free", "key": "text escaped"}
	if got := byName(set.Declared); !maps.Equal(got, texts) {
		t.Errorf("texts: got %v, want %v", got, texts)
	}
	if set.PackageReceiver != urltext.FormPaths|urltext.KeepsPlus || len(set.Problems) > 0 {
		t.Errorf("package: %q; problems: %v", set.PackageReceiver, set.Problems)
	}
}

func TestProblems(t *testing.T) {
	for source, want := range map[string]string{
		"package p\n//urlenclint:receiver\nvar a string":                                                     "needs one or more of",
		"package p\n//urlenclint:receiver odd\nvar a string":                                                 `unknown quirk "odd"`,
		"package p\n// urlenclint:receiver keeps-plus\nvar a string":                                         "no space",
		"package p\n//urlenclint:receiver keeps-plus form-paths\nvar a string":                               "commas",
		"package p\n//urlenclint:receiver keeps-plus, form-paths\nvar a string":                              "commas",
		"package p\n//urlenclint:receiver plain-slashes,escaped-slashes\nvar a string":                       "contradicts",
		"package p\n//urlenclint:receiver plain-slashes\nvar a string //urlenclint:receiver escaped-slashes": "another on a",
		"//urlenclint:receiver plain-slashes\n//urlenclint:receiver escaped-slashes\npackage p":              "another on this package",
		"package p\n//urlenclint:receiver keeps-plus\nconst port = 80":                                       "belongs on",
		"package p\nfunc f(a string) {\n//urlenclint:receiver keeps-plus\na = a[1:]\n}":                      "belongs on",
		"package p\n//urlenclint:receiver keeps-plus":                                                        "belongs on",
		"//urlenclint:text free\npackage p\ntype T string":                                                   "belongs on",
		"package p\n//urlenclint:text free\n//urlenclint:text safe\ntype T string":                           "contradicts",
		"package p\ntype I interface {\n//urlenclint:text free\nM(a string)\n}":                              "M has no result",
		"package p\ntype I interface {\n//urlenclint:text free b\nM(a string)\n}":                            "no parameter of M",
	} {
		if problems := read(t, source).Problems; len(problems) != 1 || !strings.Contains(problems[0].Err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, problems, want)
		}
	}
}
