package pin

import (
	"go/types"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/urlenclint/urlenclint/internal/flow/model"
	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// A pin runs one major version of one package.
type pin struct {
	functions map[string]any
	run       func(*call) // nil if the package's rows say nothing about encoding
}

// pins are keyed by import path.
var pins = sync.OnceValue(func() map[string]pin {
	all := standardPins()
	maps.Copy(all, serverPins())
	maps.Copy(all, clientPins())
	maps.Copy(all, dsnPins())
	return all
})

var loadTypes = sync.OnceValues(func() ([]*packages.Package, error) {
	return packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, BuildFlags: buildFlags()}, slices.Sorted(maps.Keys(pins()))...)
})

// typesOf returns the declarations of a pinned package.
func typesOf(t *testing.T, importPath string) *types.Package {
	t.Helper()
	loaded, err := loadTypes()
	must(t, err)
	i := slices.IndexFunc(loaded, func(pkg *packages.Package) bool { return pkg.PkgPath == importPath })
	if i < 0 {
		t.Fatalf("%s has no pin", importPath)
	}
	return loaded[i].Types
}

// declarations finds a name in each pinned package that covered accepts. There must be one.
func declarations(t *testing.T, name string, covered func(importPath string) bool) []declaration {
	t.Helper()
	loaded, err := loadTypes()
	must(t, err)
	var found []declaration
	for _, pkg := range loaded {
		if d := declared(pkg.Types, name); d.object != nil && covered(pkg.PkgPath) {
			d.version = model.VersionOf(pkg.Types)
			found = append(found, d)
		}
	}
	if len(found) == 0 && !*older {
		t.Errorf("no pinned version of the package declares %s", name)
	}
	return found
}

// A declaration is a name from the table in one pinned package.
type declaration struct {
	path        string
	owner       string // the type, or "" for a function or variable
	member      string
	inInterface bool
	object      types.Object
	version     model.Version
}

func declared(pkg *types.Package, name string) declaration {
	owner, member, isMember := strings.Cut(name, ".")
	object := pkg.Scope().Lookup(owner)
	if !isMember || object == nil {
		return declaration{path: pkg.Path(), member: name, object: object}
	}
	d := declaration{path: pkg.Path(), owner: owner, member: member, inInterface: types.IsInterface(object.Type())}
	// The engine knows a promoted member by the type that declares it.
	if found, index, _ := types.LookupFieldOrMethod(object.Type(), true, pkg, member); len(index) == 1 {
		d.object = found
	}
	return d
}

func TestRows(t *testing.T) {
	for _, library := range model.Libraries() {
		if library.Read != "" {
			continue
		}
		for _, row := range library.Rows {
			for name := range strings.FieldsSeq(row.Names) {
				t.Run(library.Path+"."+name, func(t *testing.T) {
					covered := func(importPath string) bool {
						return samePackage(importPath, library.Path) && slices.Contains(model.Lookup(importPath, name), row)
					}
					for _, d := range declarations(t, name, covered) {
						if row.Versions.Include(d.version) {
							holdState(t, d, row.State)
							holdSink(t, d, row)
						}
					}
				})
			}
		}
	}
}

// samePackage keeps two libraries that share rows from vouching for each other.
func samePackage(importPath, modelPath string) bool {
	elements := strings.Split(importPath, "/")
	return !slices.ContainsFunc(strings.Split(modelPath, "/"), func(e string) bool { return !slices.Contains(elements, e) })
}

// The text in every part of an incoming request. Its comma is escaped where it need not be, which gives the URL a RawPath.
const (
	sent        = "x y+z%41,"
	sentInPath  = "x%20y+z%2541%2C"
	sentInQuery = "x+y%2Bz%2541%2C"
)

func holdState(t *testing.T, d declaration, state term.State) {
	t.Helper()
	if state == term.Unstated {
		return
	}
	inPath, inQuery := strings.TrimSuffix(sentInPath, "%2C"), strings.TrimSuffix(sentInQuery, "%2C")
	spellings := map[term.State][]string{
		term.Plain: {sent}, term.PathEncoded: {inPath}, term.QueryEncoded: {inQuery}, term.Encoded: {inPath, inQuery},
	}[state]
	got := newCall(t, d).run().text()
	if !slices.ContainsFunc(spellings, func(want string) bool { return strings.Contains(got, want) }) {
		t.Errorf("%s gives %q; the row's state needs one of %q", d.path, got, spellings)
	}
}

// A trial is text to give to a sink, and the sign that the sink took it as the model says.
type trial struct {
	probe   string
	arrived func(arrival) bool
}

const (
	plain      = "a b+c%41&d/e" + endOfProbe
	encoded    = "a%20b+c%2541&d%2Fe" + endOfProbe // plain, as a path segment or as userinfo
	asPair     = "k=a+b%2Bc%2541%26d%2Fe" + endOfProbe
	asURL      = schemeMark + "://" + hostMark + "/p/" + encoded
	asDSN      = schemeMark + "://" + encoded + ":" + encoded + "@" + hostMark + "/0"
	asMySQLDSN = "u:" + plain + "@tcp(" + hostMark + ")/db"
	asFile     = "a%20b+c"
	asHost     = "[fe80::1%en0]"
)

func trials(sink term.Sink) []trial {
	inPath := func(a arrival) bool { return strings.Contains(a.url.Path, plain) }
	inSegment := func(a arrival) bool { return inPath(a) && strings.Contains(a.url.EscapedPath(), "%2Fe") }
	inValues := func(values url.Values) bool {
		return slices.ContainsFunc(slices.Collect(maps.Values(values)), func(list []string) bool { return slices.Contains(list, plain) })
	}
	inQuery := func(a arrival) bool { return inValues(a.url.Query()) }
	inText := func(a arrival) bool { return strings.Contains(a.text, plain) }
	switch sink {
	case term.ToURL:
		return []trial{{asDSN, inText}, {asURL, inPath}}
	case term.ToRequest:
		return []trial{{asURL, func(a arrival) bool { return a.fetched && inPath(a) }}}
	case term.ToRedirect:
		return []trial{{asURL, func(a arrival) bool { return a.redirected && inPath(a) }}}
	case term.ToDSN:
		return []trial{{asDSN, inText}, {asMySQLDSN, inText}}
	case term.ToQuery, term.ToRawQuery:
		return []trial{{asPair, inQuery}}
	case term.ToBody:
		return []trial{{asPair, func(a arrival) bool { return inValues(a.form) }}}
	case term.ToRawPath, term.ToJoinPath, term.ToOpaque:
		return []trial{{"/" + encoded, inSegment}}
	case term.ToValue:
		return []trial{{plain, func(a arrival) bool { return inQuery(a) || inValues(a.form) }}}
	case term.ToSegment:
		return []trial{{plain, inSegment}}
	case term.ToPath, term.ToPathField:
		return []trial{{plain, func(a arrival) bool { return inPath(a) && !inSegment(a) }}}
	case term.ToFragment:
		return []trial{{plain, func(a arrival) bool { return a.url.Fragment == plain }}}
	case term.ToUserinfo:
		return []trial{{plain, func(a arrival) bool {
			password, _ := a.url.User.Password()
			return a.url.User.Username() == plain || password == plain
		}}}
	case term.ToHost:
		return []trial{{asHost, func(a arrival) bool { return a.url.Host == asHost }}}
	case term.ToHeader:
		return []trial{{plain, func(a arrival) bool { return inValues(url.Values(a.header)) }}}
	case term.ToBasicAuth:
		return []trial{{plain, inText}}
	case term.ToFile:
		return []trial{{asFile, func(a arrival) bool { return a.text == fileContent }}}
	default:
		return nil
	}
}

func holdSink(t *testing.T, d declaration, row model.Row) {
	t.Helper()
	if row.Sink == term.NoSink {
		return
	}
	if signature, callable := d.object.Type().(*types.Signature); callable && row.Arg >= signature.Params().Len() {
		t.Errorf("%s has no argument %d", d.path, row.Arg)
		return
	}
	if row.Sink == term.ToHash || row.Sink == term.ToBase64 { // these say what a function is for, not how it treats an escape
		return
	}
	if len(trials(row.Sink)) == 0 {
		t.Errorf("no trial for sink %d", row.Sink)
	}
	for i, trial := range trials(row.Sink) {
		c := newCall(t, d)
		c.probe, c.probeArg, c.tag = trial.probe, row.Arg, row.Tag
		if got := c.run().arrived(); trial.arrived(got) {
			if isURL := trial.probe == asURL; isURL && row.DecodesSlashes == strings.Contains(got.url.EscapedPath(), "%2Fe") {
				t.Errorf("%s sends the path %s, but DecodesSlashes is %t", d.path, got.url.EscapedPath(), row.DecodesSlashes)
			}
			return
		} else if i == len(trials(row.Sink))-1 {
			t.Errorf("%s does not take %q as the row's sink says: %v (error: %v)", d.path, trial.probe, got, c.err)
		}
	}
}

// TestSettings shows that each setting which voids a row does change what arrives.
func TestSettings(t *testing.T) {
	for _, library := range model.Libraries() {
		for _, row := range library.Rows {
			if row.Unless == "" {
				continue
			}
			for name := range strings.FieldsSeq(row.Names) {
				for _, d := range declarations(t, name, func(importPath string) bool { return samePackage(importPath, library.Path) }) {
					c, trial := newCall(t, d), trials(row.Sink)[0]
					c.probe, c.probeArg, c.settings = trial.probe, row.Arg, []string{"Client." + row.Unless + "=true"}
					if got := c.run().arrived(); !got.fetched || trial.arrived(got) {
						t.Errorf("%s of %s with %s: %v", name, d.path, row.Unless, got)
					}
				}
			}
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
