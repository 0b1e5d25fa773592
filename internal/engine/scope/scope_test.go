package scope

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
)

func TestEveryStandardPackageIsKnown(t *testing.T) {
	list, err := exec.Command("go", "list", "-find", "std").Output()
	if err != nil {
		t.Fatal(err)
	}
	for path := range strings.FieldsSeq(string(list)) {
		if Of(path, "", "") != Standard {
			t.Errorf("standardRoots lacks the root of %s", path)
		}
	}
}

func TestOfPassWithoutModule(t *testing.T) {
	for _, test := range []struct {
		path, file string
		want       Kind
	}{
		{"net/http", "/usr/lib/go/src/net/http/client.go", Standard},
		{"shop/links", "/b/execroot/_main/links/links.go", Local},
		{"shop/links", "/b/execroot/_main/src/shop/links/links.go", Local},
		{"database/store", "/b/execroot/_main/database/store/store.go", Local},
		{"shop/external/pay", "/b/execroot/_main/shop/external/pay/pay.go", Local},
		{"example.com/sdk", "/b/execroot/_main/external/com_example_sdk/sdk.go", Dependency},
		{"example.com/sdk", "external/com_example_sdk/sdk.go", Dependency},
		{"example.com/sdk", "bazel-out/k8-fastbuild/bin/external/com_example_sdk/generated.go", Dependency},
	} {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, test.file, "package p", 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := OfPass(&analysis.Pass{Fset: fset, Files: []*ast.File{file}, Pkg: types.NewPackage(test.path, "p")}); got != test.want {
			t.Errorf("%s in %s: got kind %d, want %d", test.path, test.file, got, test.want)
		}
	}
}
