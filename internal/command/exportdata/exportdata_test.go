package exportdata_test

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"testing"

	"github.com/urlenclint/urlenclint/internal/command/exportdata"
)

const low = `package low
import "unsafe"
type Config struct{ Host string "json"; port int; hidden }
type hidden struct{ p unsafe.Pointer }
func Hidden() hidden
type Getter interface{ Get(path string) error; private() }
type List[E any] struct{ next *List[E]; Item E }
func (l *List[X]) Push(item X) *List[X]
type Number interface{ ~int | float64 }`

const high = `package high
import "low"
const (Yes, Text, Small, Huge, Third, Tiny, Both = true, "a\xff", -3, 1 << 200, 1.0 / 3, 1e-5000, 2 - 3i; Typed rune = 'x')
var (Hidden = low.Hidden(); Table map[[2]byte]<-chan []*low.List[error]; Any any; Call func(string, ...int) (n int))
type Own low.Config
type Fetcher low.Getter
type Node struct{ Next *Again; Children Nodes; low.Getter; A, B int "b" }
type Again Node
type Nodes = []Node
type Cycle = []loop
type loop struct{ all Cycle }
type Pair[K comparable, V low.Number] = map[K]low.List[V]
type Ordered[T Ordered[T]] interface{ Less(T) bool }
type Both2 interface{ low.Getter; error; Also() Both2 }
var Pairs Pair[string, int]
var Boxed low.List[interface{ Both2 }]
func Sum[S ~[]E, E low.Number](values S) E { panic(0) }
func (n *Node) Walk(visit func(Nodes) bool)
func (Again) hidden()
func unreached(unused)
type unused int`

type packages map[string]*types.Package

func (p packages) Import(path string) (*types.Package, error) { return p.get(path), nil }

func (p packages) get(path string) *types.Package { return p[path] }

func (p packages) check(t *testing.T, source string) *types.Package {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := (&types.Config{Importer: p}).Check(file.Name.Name, fset, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	p[pkg.Path()] = pkg
	return pkg
}

func describe(object types.Object) []string {
	lines := []string{object.String(), object.Type().Underlying().String()}
	if c, ok := object.(*types.Const); ok {
		lines = append(lines, fmt.Sprint(c.Val().Kind(), c.Val().ExactString()))
	}
	if _, ok := object.(*types.TypeName); ok {
		for _, t := range []types.Type{object.Type(), types.NewPointer(object.Type())} {
			for method := range types.NewMethodSet(t).Methods() {
				lines = append(lines, method.Obj().String())
			}
		}
	}
	return lines
}

func roundTrip(t *testing.T) (checked, read packages) {
	checked, read = packages{"unsafe": types.Unsafe}, packages{}
	for _, source := range []string{low, high} {
		pkg := checked.check(t, source)
		data, _, err := exportdata.Write(pkg)
		if err != nil {
			t.Fatal(err)
		}
		if read[pkg.Path()], err = exportdata.Read(data, pkg.Path(), pkg.Name(), read.get); err != nil {
			t.Fatal(err)
		}
		if again, _, _ := exportdata.Write(read[pkg.Path()]); !bytes.Equal(again, data) {
			t.Errorf("%s is written differently once it has been read", pkg.Path())
		}
	}
	return checked, read
}

func TestDeclarationsSurvive(t *testing.T) {
	checked, read := roundTrip(t)
	for path, pkg := range read {
		for _, name := range checked[path].Scope().Names() {
			want, got := checked[path].Scope().Lookup(name), pkg.Scope().Lookup(name)
			switch unreached := name == "unreached" || name == "unused"; {
			case unreached != (got == nil):
				t.Errorf("%s is %v", name, got)
			case got != nil && !slices.Equal(describe(got), describe(want)):
				t.Errorf("got  %q\nwant %q", describe(got), describe(want))
			}
		}
	}
	read.check(t, `package app
import ("high"; "low")
var _ = high.Hidden == low.Hidden()
var _ = low.Config(high.Own{})
var _ low.Getter = high.Fetcher(nil)
var _ *low.List[error] = (<-high.Table[[2]byte{}])[0].Push(nil)
var _ int = high.Sum([]int{high.Pairs[""].Item})
var _ high.Both2 = high.Boxed.Item.Also()`)
}

func TestDefinedTypesShareTheirFields(t *testing.T) {
	_, read := roundTrip(t)
	underlying := func(path, name string) types.Type { return read[path].Scope().Lookup(name).Type().Underlying() }
	if underlying("high", "Own") != underlying("low", "Config") || underlying("high", "Node") != underlying("high", "Again") {
		t.Error("a fact about a field would hold for only one of the types")
	}
}

func TestDamageIsNoPanic(t *testing.T) {
	checked, read := roundTrip(t)
	data, paths, _ := exportdata.Write(checked["high"])
	if !slices.Equal(paths, []string{"low"}) {
		t.Errorf("it refers to %q", paths)
	}
	if _, err := exportdata.Read(data, "high", "high", packages{}.get); err == nil {
		t.Error("a missing import went unnoticed")
	}
	if _, err := exportdata.Read(data[:len(data)-1], "high", "high", read.get); err == nil {
		t.Error("a missing byte went unnoticed")
	}
}
