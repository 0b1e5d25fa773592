// Package carriers moves a wrongly escaped value through each kind of Go construct.
package carriers

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"evidence/lib"
)

const root = "https://example.com/items/"

func Pointer(s string) {
	e := url.QueryEscape(s) // want "wrongescape"
	p := &e
	http.Get(root + *p)
}

func fill(into *string, s string) { *into = url.QueryEscape(s) } // want "wrongescape"

func OutParameter(s string) {
	var e string
	fill(&e, s)
	http.Get(root + e)
}

func Array(s string) {
	var parts [2]string
	parts[1] = url.QueryEscape(s) // want "wrongescape"
	http.Get(root + parts[1])
}

func MapByKey(s string) {
	m := make(map[string]string)
	m["raw"] = s
	m["wire"] = url.QueryEscape(s) // want "wrongescape"
	http.Get(root + m["wire"])
}

func MapOfSlices(s string) {
	m := map[string][]string{}
	m["k"] = append(m["k"], url.QueryEscape(s)) // want "wrongescape"
	for _, v := range m["k"] {
		http.Get(root + v)
	}
}

type inner struct{ text string }
type outer struct {
	*inner
	list []inner
}

func Embedded(s string) {
	o := outer{inner: &inner{}}
	o.text = url.QueryEscape(s) // want "wrongescape"
	http.Get(root + o.inner.text)
}

func SliceOfStructs(s string) {
	o := &outer{list: make([]inner, 1)}
	o.list[0].text = url.QueryEscape(s) // want "wrongescape"
	http.Get(root + o.list[0].text)
}

func Interface(s string) {
	var v any = url.QueryEscape(s) // want "wrongescape"
	http.Get(root + v.(string))
}

type segment string

func (s segment) String() string { return url.QueryEscape(string(s)) } // want "wrongescape"

func Stringer(s string) { http.Get(fmt.Sprintf("%s%s", root, segment(s))) }

type wrapped struct{ text string }

func (w wrapped) String() string { return w.text }

func StructStringer(s string) {
	http.Get(fmt.Sprintf("%s%v", root, wrapped{url.QueryEscape(s)})) // want "wrongescape"
}

type escaper func(string) string

func (e escaper) apply(s string) string { return e(s) }

func FuncType(s string) {
	http.Get(root + escaper(url.QueryEscape).apply(s)) // want "wrongescape"
}

var table = map[string]func(string) string{"query": url.QueryEscape, "path": url.PathEscape} // want "wrongescape"

func FuncTable(s string)      { http.Get(root + table["query"](s)) }
func FuncTableRight(s string) { http.Get(root + table["path"](s)) }

func Captured(s string) {
	var e string
	set := func() { e = url.QueryEscape(s) } // want "wrongescape"
	set()
	http.Get(root + e)
}

func thunk(s string) func() string { return func() string { return s } }

func ReturnedClosure(s string) {
	http.Get(root + thunk(url.QueryEscape(s))()) // want "wrongescape"
}

func with(s string, use func(string)) { use(s) }

func Callback(s string) {
	with(url.QueryEscape(s), func(e string) { http.Get(root + e) }) // want "wrongescape"
}

func CallbackWrites(s string) {
	var target string
	with(url.QueryEscape(s), func(e string) { target = root + e }) // want "wrongescape"
	http.Get(target)
}

func Deferred(s string) (link string) {
	defer func() { http.Get(root + url.QueryEscape(s)) }() // want "wrongescape"
	return ""
}

var shared string

func store(s string) { shared = url.QueryEscape(s) } // want "wrongescape"
func load() string   { return shared }

func Global(s string) {
	store(s)
	http.Get(root + load())
}

func Repeated(s string) {
	for range 2 {
		s = url.PathEscape(s) // want "doubleescape"
	}
	http.Get(root + s)
}

func CountedLoop(parts []string) {
	target := "https://example.com"
	for i := 0; i < len(parts); i++ {
		target += "/" + url.QueryEscape(parts[i]) // want "wrongescape"
	}
	http.Get(target)
}

func InPlace(parts []string) {
	for i := range parts {
		parts[i] = url.QueryEscape(parts[i]) // want "wrongescape"
	}
	http.Get(root + strings.Join(parts, "/"))
}

func write(w io.Writer, s string) { fmt.Fprintf(w, "/%s", url.QueryEscape(s)) } // want "wrongescape"

func Writer(s string) {
	b := new(bytes.Buffer)
	b.WriteString("https://example.com")
	write(b, s)
	http.Get(b.String())
}

type builder struct{ b strings.Builder }

func (b *builder) add(s string) *builder { b.b.WriteString(s); return b }
func (b *builder) done() string          { return b.b.String() }

func Chained(s string) {
	http.Get(new(builder).add(root).add(url.QueryEscape(s)).done()) // want "wrongescape"
}

func Bytes(s string) {
	b := append([]byte(root), url.QueryEscape(s)...) // want "wrongescape"
	http.Get(string(b))
}

func mapped[T, U any](in []T, f func(T) U) []U {
	out := make([]U, 0, len(in))
	for _, v := range in {
		out = append(out, f(v))
	}
	return out
}

func GenericMap(s string) {
	http.Get(root + path.Join(mapped([]string{"a", s}, url.QueryEscape)...)) // want "wrongescape"
}

type holder[T ~string] struct{ v T }

func (h holder[T]) get() string { return string(h.v) }

func GenericType(s string) {
	http.Get(root + holder[segment]{segment(url.QueryEscape(s))}.get()) // want "wrongescape"
}

func Switch(s string, n int) {
	var e string
	switch n {
	case 0:
		e = "none"
	default:
		e = url.QueryEscape(s) // want "wrongescape"
	}
	http.Get(root + e)
}

func Iterator(s string) {
	for e := range slices.Values([]string{url.QueryEscape(s)}) { // want "wrongescape"
		http.Get(root + e)
	}
}

func Channel(s string) {
	c := make(chan string, 1)
	c <- url.QueryEscape(s) // want "wrongescape"
	http.Get(root + <-c)
}

func Goroutine(s string) {
	var e string
	var wg sync.WaitGroup
	wg.Go(func() { e = url.QueryEscape(s) }) // want "wrongescape"
	wg.Wait()
	http.Get(root + e)
}

func recursive(s string, n int) string {
	if n > 0 {
		return recursive(s, n-1)
	}
	return s
}

func Recursion(s string) { http.Get(root + recursive(url.QueryEscape(s), 2)) } // want "wrongescape"

func Replacer(s string) {
	http.Get(strings.NewReplacer("{a}", "x", "{b}", url.QueryEscape(s)).Replace(root + "{a}/{b}")) // want "wrongescape"
}

func MethodValue(s string) {
	get := lib.Box{Text: url.QueryEscape(s)}.Get // want "wrongescape"
	http.Get(root + get())
}

func OtherEscaper(s string)  { http.Get(root + lib.Query(s)) }                      // want "wrongescape"
func OtherVariable(s string) { http.Get(root + lib.Escape(s)) }                     // want "wrongescape"
func OtherGeneric(s string)  { http.Get(root + lib.Same(url.QueryEscape(s))) }      // want "wrongescape"
func OtherBuilder(s string)  { lib.Get(lib.Cat(root, url.QueryEscape(s))) }         // want "wrongescape"
func OtherTemplate(s string) { http.Get("https://example.com/" + lib.Item(s)) }     // want "wrongescape"
func OtherStruct(s string)   { http.Get(root + lib.Hide(s).String()) }              // want "wrongescape"
func OtherPrintf(s string)   { lib.Getf("%s%s?x=%d", root, url.QueryEscape(s), 1) } // want "wrongescape"
func OtherEach(s string)     { lib.Get(root + lib.Each(url.QueryEscape, s)[0]) }    // want "wrongescape"

func OtherSetter(s string) {
	box := &lib.Box{}
	box.Set(url.QueryEscape(s)) // want "wrongescape"
	http.Get(root + box.Get())
}

func InPlaceThenEach(all []string, values url.Values) {
	for i := range all {
		all[i] = url.QueryEscape(all[i]) // want "doubleescape"
	}
	for _, a := range all {
		values.Add("a", a)
	}
}

func InInterface(name string) (link any) {
	link = &url.URL{Path: "/users/" + url.PathEscape(name)} // want "doubleescape"
	return link
}

func NextPass(fetch func(string) (next string)) {
	marker := ""
	for {
		address := root + "?limit=1"
		if marker != "" {
			address += "&marker=" + url.PathEscape(marker) // want "wrongescape"
		}
		http.Get(address)
		if marker = fetch(address); marker == "" {
			return
		}
	}
}

func NextAddress(folders []string) {
	address := root
	for _, folder := range folders {
		http.Get(address)
		address = root + url.QueryEscape(folder) // want "wrongescape"
	}
}

func rewritten(route string, rules map[string]string) string {
	route = strings.ReplaceAll(route, "{year}", rules["year"]+"/"+rules["years"])
	route = strings.ReplaceAll(route, "{month}", rules["month"]+"/"+rules["months"])
	route = strings.ReplaceAll(route, "{day}", rules["day"]+"/"+rules["days"])
	route = strings.ReplaceAll(route, "{hour}", rules["hour"]+"/"+rules["hours"])
	route = strings.ReplaceAll(route, "{minute}", rules["minute"]+"/"+rules["minutes"])
	route = strings.ReplaceAll(route, "{second}", rules["second"]+"/"+rules["seconds"])
	route = strings.ReplaceAll(route, "{page}", rules["page"]+"/"+rules["pages"])
	route = strings.ReplaceAll(route, "{module}", rules["module"]+"/"+rules["modules"])
	route = strings.ReplaceAll(route, "{category}", rules["category"]+"/"+rules["categorys"])
	route = strings.ReplaceAll(route, "{title}", rules["title"]+"/"+rules["titles"])
	return route
}

func ResultTooLarge(q string, rules map[string]string) string {
	return rewritten("/search?q="+url.PathEscape(q), rules) // want "wrongescape"
}
