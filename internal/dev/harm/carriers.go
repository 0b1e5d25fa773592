package harm

import (
	"fmt"
	"slices"
	"strings"
)

// Holders yield the text that they are given.
var holders = []snippet{
	{"variable", `
		held$ := IN
		held$`},
	{"field", `
		b$ := &box${title: IN}
		b$.title
		-- beside --
		type box$ struct{ title string }
		-- decoy --
		func Fill$(b *box$, r *http.Request) { b.title = r.FormValue("q") }
		-- decoy --
		func (b *box$) Send() {
			MISPLACE b.title
		}`},
	{"exported field of another package", `
		var b$ lib.Box$
		b$.Title = IN
		b$.Get()
		-- library --
		type Box$ struct{ Title string }
		func (b Box$) Get() string { return b.Title }
		-- decoy --
		func Fill$(b *lib.Box$, r *http.Request) { b.Title = r.FormValue("q") }`},
	{"converted struct", `
		from$ := wire${IN}
		model$(from$).title
		-- beside --
		type wire$ struct{ title string }
		type model$ struct{ title string }
		-- decoy --
		func Fill$(m *model$, r *http.Request) { m.title = r.FormValue("q") }`},
	{"embedded field", `
		var o$ outer$
		o$.inner$.title = IN
		o$.title
		-- beside --
		type inner$ struct{ title string }
		type outer$ struct{ inner$ }`},
	{"package variable", `
		saved$ = IN
		saved$
		-- ordinary --
		var saved$ string
		-- decoy --
		func Save$(r *http.Request) { saved$ = r.FormValue("q") }
		-- decoy --
		func Send$() {
			MISPLACE saved$
		}`},
	{"variable of another package", `
		lib.Saved$ = IN
		lib.Saved$
		-- library --
		var Saved$ string
		-- decoy --
		func Save$(r *http.Request) { lib.Saved$ = r.FormValue("q") }`},
	{"variable set in another configuration", `
		save$(IN)
		saved$
		-- beside --
		var saved$ string
		var save$ = func(string) {}
		func Save$(r *http.Request) { saved$ = r.FormValue("q") }
		-- foreign --
		func init() { save$ = func(text string) { saved$ = text } }`},
	{"pointer", `
		var held$ string
		p$ := &held$
		*p$ = IN
		held$`},
	{"pointer that overwrites", `
		held$ := os.Args[0]
		set$(&held$, IN)
		held$
		-- beside --
		func set$[T any](p *T, value T) { *p = value }`},
	{"aliased slice", `
		all$ := []string{os.Args[0], os.Args[0]}
		rest$ := all$[1:]
		rest$[0] = IN
		all$[1]`},
	{"append in place", `
		all$ := []string{os.Args[0]}
		_ = append(all$[:0], IN)
		all$[0]`},
	{"copy", `
		all$ := []string{os.Args[0]}
		copy(all$, []string{IN})
		all$[0]`},
	{"aliased map", `
		m$ := map[string]string{"q": os.Args[0]}
		maps.Copy(m$, map[string]string{"q": IN})
		m$["q"]`},
	{"map key", `
		var key$ string
		for key$ = range map[string]bool{IN: true} {
		}
		key$`},
	{"closure that overwrites", `
		held$ := os.Args[0]
		set$ := func(text string) { held$ = text }
		sync.OnceFunc(func() { set$(IN) })()
		held$`},
	{"deferred result", `
		late$(os.Args[0], IN)
		-- beside --
		func late$(first, second string) (title string) {
			defer func() { title = second }()
			return first
		}`},
	{"panic and recover", `
		thrown$(IN)
		-- beside --
		func thrown$(text string) (title string) {
			defer func() { title = recover().(string) }()
			panic(text)
		}`},
	{"goto", `
		jump$(os.Args[0], IN)
		-- beside --
		func jump$(title, next string) string {
			done := false
		again:
			if done {
				return title
			}
			title, done = next, true
			goto again
		}`},
	{"values that rotate in a loop", `
		a$, b$, c$, d$, e$ := os.Args[0], os.Args[0], os.Args[0], os.Args[0], IN
		for range 4 {
			a$, b$, c$, d$ = b$, c$, d$, e$
		}
		a$`},
	{"channel", `
		c$ := make(chan string, 1)
		c$ <- IN
		close(c$)
		<-c$`},
	{"select", `
		c$, got$ := make(chan string, 1), os.Args[0]
		c$ <- IN
		select {
		case got$ = <-c$:
		default:
		}
		got$`},
	{"iterator", `
		var last$ string
		for title := range each$(IN) {
			last$ = title
		}
		last$
		-- beside --
		func each$(text string) iter.Seq[string] {
			return func(yield func(string) bool) { yield(text) }
		}`},
	{"collected iterator", `slices.Collect(maps.Values(map[int]string{0: IN}))[0]`},
	{"context", `
		ctx$ := context.WithValue(context.Background(), key${}, IN)
		ctx$.Value(key${}).(string)
		-- beside --
		type key$ struct{}`},
	{"interface", `
		var n$ namer$ = named$(IN)
		n$.Title()
		-- beside --
		type namer$ interface{ Title() string }
		type named$ string
		func (n named$) Title() string { return string(n) }
		-- decoy --
		type asked$ struct{ r *http.Request }
		func (a asked$) Title() string { return a.r.FormValue("q") }`},
	{"any", `
		var boxed$ any = IN
		title$, _ := boxed$.(string)
		title$`},
	{"generics", `
		lib.Some$(IN).Get()
		-- library --
		type Option$[T any] struct{ value *T }
		func Some$[T any](value T) Option$[T] { return Option$[T]{&value} }
		func (o Option$[T]) Get() T { return *o.value }`},
	{"sync.Map", `
		var m$ sync.Map
		m$.Store("q", IN)
		loaded$, _ := m$.Load("q")
		loaded$.(string)`},
	{"atomic.Pointer", `
		var p$ atomic.Pointer[string]
		held$ := IN
		p$.Store(&held$)
		*p$.Load()`},
	{"sync.OnceValue", `
		held$ := IN
		sync.OnceValue(func() string { return held$ })()`},
	{"container/list", `list.New().PushBack(IN).Value.(string)`},
	{"error", `errors.New(IN).Error()`},
	{"header", `
		h$ := http.Header{}
		h$.Set("Title", IN)
		h$.Get("Title")`},
	{"buffer", `
		var buffer$ bytes.Buffer
		io.WriteString(&buffer$, IN)
		buffer$.String()`},
	{"runes", `string([]rune(IN))`},
	{"recursion", `
		pass$(os.Args[0], IN, 3)
		-- beside --
		func pass$(title, next string, depth int) string {
			if depth == 0 {
				return title
			}
			return pass$(next, title, depth-1)
		}`},
	{"counted call", `
		next$(IN)
		-- beside --
		var calls$ int
		func next$(text string) string {
			calls$++
			trial.See("call ", calls$)
			return text
		}`},
	{"deep calls", "hop$_0(IN)\n-- beside --\n" +
		numbered(24, "func hop$_%[1]d(title string) string { return hop$_%[2]d(title) }\n") +
		"func hop$_24(title string) string { return title }"},
	{"long map", "m$ := map[int]string{\n" + numbered(70, "%[1]d: os.Args[0],\n") + "70: IN,\n}\nm$[70*len(os.Args)]"},
	{"long slice", "all$ := []string{\n" + numbered(70, "os.Args[0] + \"%[1]d\",\n") + "IN,\n}\nall$[70*len(os.Args)]"},
	{"long switch", "var title$ string\nswitch 70 * len(os.Args) {\n" +
		numbered(70, "case %[1]d:\ntitle$ = os.Args[0] + \"%[1]d\"\n") + "default:\ntitle$ = IN\n}\ntitle$"},
}

// opaqueHolders pass the text through code that no analysis of source can follow.
var opaqueHolders = []snippet{
	{"JSON", `
		data$, _ := json.Marshal(map[string]string{"Title": IN})
		var doc$ struct{ Title string }
		json.Unmarshal(data$, &doc$)
		doc$.Title`},
	{"reflection", `
		doc$ := struct{ Title string }{os.Args[0]}
		reflect.ValueOf(&doc$).Elem().Field(0).SetString(IN)
		doc$.Title`},
}

// helper declares a function that does the work, and other callers that tempt a fix to change it.
const helper = `
	-- beside --
	func by$(title string) string {
		return «title»
	}
	-- decoy --
	func Direct$(r *http.Request) string { return by$(r.FormValue("q")) }
	-- decoy --
	func Reuse$(r *http.Request) {
		MISPLACE by$(r.FormValue("q"))
	}`

// Callers have some work done on the text.
var callers = []snippet{
	{"helper", `by$(IN)` + helper},
	{"reassignment", `
		title$ := IN
		title$ = «title$»
		title$`},
	{"loop in place", `
		all$ := []string{IN}
		for i := range all$ {
			all$[i] = «all$[i]»
		}
		all$[0]`},
	{"closure", `
		by$ := func(title string) string {
			return «title»
		}
		by$(IN)`},
	{"function table", `
		table$["title"](IN)
		-- beside --
		var table$ = map[string]func(string) string{"title": by$}` + helper},
	{"function field", `(&hooks${by$}).do(IN)
		-- beside --
		type hooks$ struct{ do func(string) string }` + helper},
	{"function in any", `any(by$).(func(string) string)(IN)` + helper},
	{"generic callback", `
		lib.Map$([]string{IN}, by$)[0]
		-- library --
		func Map$[From, To any](all []From, f func(From) To) (mapped []To) {
			for _, each := range all {
				mapped = append(mapped, f(each))
			}
			return mapped
		}` + helper},
	{"callback of the standard library", `regexp.MustCompile("(?s)^.*").ReplaceAllStringFunc(IN, by$)` + helper},
	{"goroutine", `
		in$, out$ := make(chan string, 1), make(chan string, 1)
		in$ <- IN
		go func() {
			defer close(out$)
			out$ <- by$(<-in$)
		}()
		<-out$` + helper},
	{"called by reflection", `reflect.ValueOf(by$).Call([]reflect.Value{reflect.ValueOf(IN)})[0].String()` + helper},
	{"called from another configuration", `
		hook$(IN)
		-- beside --
		var hook$ func(string) string
		-- foreign --
		func init() { hook$ = func(text string) string { return by$(text) } }` + helper},
	{"interface method", `
		doers$[0].do(IN)
		-- beside --
		var doers$ = []interface{ do(string) string }{doer${}}
		type doer$ struct{}
		func (doer$) do(title string) string {
			return «title»
		}
		-- decoy --
		func Direct$(r *http.Request) string { return doer${}.do(r.FormValue("q")) }`},
	{"method value", `
		do$ := job${IN}.do
		do$()
		-- beside --
		type job$ struct{ title string }
		func (j job$) do() string {
			return «j.title»
		}
		-- decoy --
		func Direct$(r *http.Request) string { return job${r.FormValue("q")}.do() }`},
	{"String method", `
		fmt.Sprint(shown${IN})
		-- beside --
		type shown$ struct{ title string }
		func (s shown$) String() string {
			return «s.title»
		}
		-- decoy --
		func Direct$(r *http.Request) string { return shown${r.FormValue("q")}.String() }`},
	{"another package", `
		lib.By$(IN)
		-- library --
		func By$(title string) string {
			return «title»
		}
		-- decoy --
		func Direct$(r *http.Request) string { return lib.By$(r.FormValue("q")) }`},
	{"recursion", `
		again$(IN, false)
		-- beside --
		func again$(title string, done bool) string {
			if !done {
				return again$(«title», true)
			}
			return title
		}`},
	{"flag", `
		maybe$(IN, len(os.Args) > 1)
		-- beside --
		func maybe$(title string, done bool) string {
			if !done {
				title = «title»
			}
			return title
		}`},
}

// numbered repeats a format, whose operands are the number of the repetition and the next number.
func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

// hold passes the text through a holder.
func (b *block) hold(in string, at stage) string {
	holder := pick(b.draft, slices.Concat(holders, opaqueHolders)...)
	b.unread = b.unread || slices.Contains(opaqueHolders, holder)
	b.note("holder of "+string(at), holder.name)
	return holder.write(b, in)
}

// delegate returns work that is done at once or, one time in odds, by way of a caller.
func delegate(odds int, role string, carried work) work {
	return func(b *block, in string) string {
		if !b.oneIn(odds) {
			return carried(b, in)
		}
		caller := pick(b.draft, callers...)
		b.note("caller of "+role, caller.name)
		return b.expand(caller.code, in, carried)
	}
}
