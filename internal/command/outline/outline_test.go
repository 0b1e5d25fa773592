package outline_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/internal/command/golist"
	"github.com/urlenclint/urlenclint/internal/command/outline"
	"github.com/urlenclint/urlenclint/internal/engine/scope"
)

var samples = []struct {
	name, source  string
	kept, dropped []string
}{
	{
		name:    "bodies and what only they use",
		source:  "import \"io\"\nimport \"os\"\nfunc F(w io.Writer) { helper(os.Args) }\nfunc helper([]string) {}",
		kept:    []string{`"io"`},
		dropped: []string{`"os"`, "helper"},
	},
	{
		name:    "braces in comments, strings and runes",
		source:  "func F() { _ = \"}\\\"\"; _ = '}'; _ = '\\''; _ = `\\`; /* } */ _ = 1 / 2 // }\n}\nfunc G() {}",
		dropped: []string{"_ ="},
	},
	{
		name:    "literals",
		source:  "var A, b = map[string][]int{\"gone\": {1}}, 1\nvar C = []func(){gone}\nvar D = []struct{ N int }{{1}}\nfunc gone() {}",
		dropped: []string{"gone"},
	},
	{
		name:    "counted arrays",
		source:  "const last = 7\nvar A = [...]string{last: \"x\"}\nvar B = [...]func() int{func() int { return gone }}\nvar C = &[...][]int{{gone}, {}}\nvar gone int",
		kept:    []string{"last"},
		dropped: []string{"gone"},
	},
	{
		name: "function literals",
		source: "var A = func() int { return 1 }()\nvar B = 2 * func() int { return 1 }()\nvar C = <-func() chan int { return nil }()\n" +
			"var D = func() func() struct{} { return nil }\nvar E = []int([]int{1})[0] - func() int { return 1 }()\nvar F = map[int]*func(){}",
		dropped: []string{"return"},
	},
	{
		name:    "generics",
		source:  "type box[T any] struct{ v T }\nfunc (b *box[T]) Get() T { return b.v }\nfunc New[T interface{ ~int }]() *box[T] { return nil }\ntype A[T any] = box[T]",
		dropped: []string{"return"},
	},
	{
		name:    "unexported methods",
		source:  "type I interface{ seal(); init() }\ntype T struct{}\nfunc (T) seal() {}\nfunc (t T) init() {}\nfunc (t *(T)) gone() {}\ntype lost int\nfunc (lost) M() {}\nfunc init() {}\nvar V I = T{}",
		dropped: []string{"gone", "lost", "func init"},
	},
	{
		name:   "methods on an alias",
		source: "type T int\ntype alias = T\nfunc (alias) M() {}",
	},
	{
		name:    "groups",
		source:  "const (\n\tfirst = iota\n\tSecond\n)\nconst (gone1 = 1; gone2)\nvar (\n\tgone3 int\n\tA,\n\tB = 1., 2 +\n\t3 /* \n */ C = .5e+1\n)\ntype (T int; gone4 T)\nvar ()",
		dropped: []string{"gone"},
	},
	{
		name:    "import names",
		source:  "import (\n_ \"embed\"\nr \"io\"\n\"os\"\n\"time\"\n)\nfunc F(...r.Reader) {}\nvar v struct{ os struct{ N int } }\nvar N = v.os.N\nconst D = time.\nSecond\nvar _ = os.Args",
		dropped: []string{`"os"`, "embed"},
	},
	{
		name:   "a dot import",
		source: "import . \"io\"\nfunc F() { _ = EOF }",
		kept:   []string{"EOF"},
	},
	{
		name:   "a file that handles URLs",
		source: "import \"net/url\"\nfunc f(s string) string { return url.QueryEscape(s) }",
		kept:   []string{"QueryEscape"},
	},
	{name: "nothing exported", source: "func gone() {}", dropped: []string{"gone"}},
}

func TestSamples(t *testing.T) {
	imports := importer.Default()
	for _, sample := range samples {
		for ending, source := range map[string]string{
			"LF":           "package p\n" + sample.source,
			"BOM and CRLF": "\ufeffpackage p\r\n" + strings.ReplaceAll(sample.source+"\n", "\n", "\r\n"),
		} {
			t.Run(sample.name+"/"+ending, func(t *testing.T) {
				files := []outline.File{{Name: "p.go", Content: []byte(source)}}
				reduced, err := outline.Of(files, scope.Dependency, path.Base)
				if err != nil {
					t.Fatal(err)
				}
				text := string(reduced.Files[0].Content)
				config := types.Config{Importer: imports}
				requireSameAPI(t, mustCheck(t, config, "p", files), mustCheck(t, config, "p", reduced.Files))
				for _, word := range sample.kept {
					if !strings.Contains(text, word) {
						t.Errorf("lost %s:\n%s", word, text)
					}
				}
				for _, word := range sample.dropped {
					if strings.Contains(text, word) {
						t.Errorf("kept %s:\n%s", word, text)
					}
				}
			})
		}
	}
}

func TestOfTests(t *testing.T) {
	reduced, err := outline.OfTests([]outline.File{
		{Name: "p.go", Content: []byte("package p\ntype doer interface{ do() }\ntype T struct{}\nfunc unused() { unused() }")},
		{Name: "url_test.go", Content: []byte("package p\nimport \"net/url\"\nvar _, _ doer = Fake(url.URL{}), T{}")},
		{Name: "other_test.go", Content: []byte(`package p
			import ("fmt"; "os"; "testing")
			type fake struct{ fmt.Stringer }
			func (fake) do() { os.Exit(1) }
			func (T) do() {}
			func Fake(any) fake { return fake{} }
			type idle struct{ *os.File }
			func (idle) Close(os.Signal) {}
			const path, _ = "", 0
			func init() {}
			func TestF(*testing.T) {}`)},
	}, path.Base)
	if err != nil {
		t.Fatal(err)
	}
	names := mustCheck(t, types.Config{Importer: importer.Default()}, "p", reduced.Files).Scope().Names()
	if want := strings.Fields("Fake T TestF doer fake idle path unused"); !slices.Equal(names, want) {
		t.Errorf("declares %q, want %q", names, want)
	}
	if want := []string{"fmt", "net/url"}; !slices.Equal(reduced.Imports, want) {
		t.Errorf("imports %q, want %q", reduced.Imports, want)
	}
	if !reduced.Files[0].Whole || !reduced.Files[1].Whole {
		t.Error("a file that is read was cut down")
	}
}

func TestReadFileKeepsWhatItUses(t *testing.T) {
	reduced, err := outline.Of([]outline.File{
		{Name: "a.go", Content: []byte("package p\nimport \"net/url\"\nfunc F() string { return url.PathEscape(first[int]().name()) }")},
		{Name: "b.go", Content: []byte("//go:build go1.21\n\npackage p\nimport \"os\"\ntype t int\nfunc (t) name() string { return os.Args[0] }\nfunc first[T any]() t { return 0 }")},
	}, scope.Dependency, path.Base)
	if err != nil {
		t.Fatal(err)
	}
	if !reduced.Read || !slices.Equal(reduced.Imports, []string{"net/url"}) {
		t.Errorf("Read = %t, Imports = %q", reduced.Read, reduced.Imports)
	}
	// b.go has generics only by its build constraint.
	reduced.Files[0].Content = append([]byte("//go:build go1.21\n\n"), reduced.Files[0].Content...)
	mustCheck(t, types.Config{Importer: importer.Default(), GoVersion: "go1.17"}, "p", reduced.Files)
}

var patterns = flag.String("packages", "std", "the patterns whose packages, and their dependencies, TestRealPackages outlines")

// The vet tool has no second chance if an outline does not compile.
func TestRealPackages(t *testing.T) {
	if testing.Short() {
		*patterns = "sort"
	}
	listing, err := golist.Command{Env: append(os.Environ(), "CGO_ENABLED=0")}.List(t.Context(), strings.Fields(*patterns))
	if err != nil {
		t.Fatal(err)
	}
	originals := map[string]*types.Package{"unsafe": types.Unsafe}
	outlines := map[string]*types.Package{"unsafe": types.Unsafe}
	for _, p := range listing.Packages {
		if p.ForTest != "" || p.ImportPath == "unsafe" || len(p.GoFiles) == 0 || p.Error != nil {
			continue
		}
		files, err := outline.ReadFiles(p.Paths(p.GoFiles), os.ReadFile)
		if err != nil {
			t.Fatal(err)
		}
		reduced, err := outline.Of(files, scope.Dependency, func(path string) string {
			original, _ := packageMap{p, originals}.Import(path)
			return original.Name()
		})
		if err != nil {
			t.Fatal(err)
		}
		originals[p.ImportPath] = mustCheck(t, types.Config{Importer: packageMap{p, originals}, IgnoreFuncBodies: true}, p.ImportPath, files)
		outlines[p.ImportPath] = mustCheck(t, types.Config{Importer: packageMap{p, outlines}}, p.ImportPath, reduced.Files)
		requireSameAPI(t, originals[p.ImportPath], outlines[p.ImportPath])
	}
	if len(outlines) < 10 {
		t.Errorf("outlined only %d packages", len(outlines))
	}
}

func FuzzOf(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		files := []outline.File{{Name: "p.go", Content: []byte("package p\n" + source)}}
		reduced, err := outline.Of(files, scope.Standard, path.Base)
		original, originalErr := check(types.Config{}, "p", files)
		if err == nil && originalErr == nil {
			requireSameAPI(t, original, mustCheck(t, types.Config{}, "p", reduced.Files))
		}
	})
}

type packageMap struct {
	importer *golist.Package
	packages map[string]*types.Package
}

func (m packageMap) Import(path string) (*types.Package, error) {
	if mapped, ok := m.importer.ImportMap[path]; ok {
		path = mapped
	}
	return m.packages[path], nil
}

func check(config types.Config, path string, files []outline.File) (*types.Package, error) {
	fset := token.NewFileSet()
	var syntax []*ast.File
	for _, file := range files {
		parsed, err := parser.ParseFile(fset, file.Name, file.Content, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		syntax = append(syntax, parsed)
	}
	return config.Check(path, fset, syntax, nil)
}

func mustCheck(t *testing.T, config types.Config, path string, files []outline.File) *types.Package {
	t.Helper()
	pkg, err := check(config, path, files)
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return pkg
}

func requireSameAPI(t *testing.T, original, reduced *types.Package) {
	t.Helper()
	for _, name := range original.Scope().Names() {
		want, got := original.Scope().Lookup(name), reduced.Scope().Lookup(name)
		if got == nil && want.Exported() {
			t.Fatalf("lost %s", want)
		}
		if got != nil && describe(got) != describe(want) {
			t.Fatalf("got  %s\nwant %s", describe(got), describe(want))
		}
	}
}

func describe(object types.Object) string {
	text := fmt.Sprint(object, object.Type().Underlying())
	switch object := object.(type) {
	case *types.Const:
		text += object.Val().ExactString()
	case *types.TypeName:
		for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
			if method.Obj().Exported() {
				text += "\n" + method.String()
			}
		}
	}
	return text
}
