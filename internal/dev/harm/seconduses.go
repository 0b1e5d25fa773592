package harm

import (
	"slices"
	"strings"
)

// A stage is a value on the way from the source to the receiver.
type stage string

const (
	nowhere  stage = "nothing"
	rawValue stage = "raw value"
	coded    stage = "coded value"
	inside   stage = "builder's value"
	wholeURL stage = "whole URL"
)

var secondUses = []snippet{
	{"markup", `fmt.Fprintf(trial.Page, "<b>%s</b>\n", IN)`},
	{"written markup", `trial.Page.Write([]byte("<p title='" + IN + "'>\n"))`},
	{"header", `trial.Page.Header().Set("X-Item$", IN)`},
	{"cookie", `trial.Page.Header().Set("Set-Cookie", "item="+IN+"; Path=/")`},
	{"SQL text", `trial.See("SELECT id FROM items WHERE slug = '" + IN + "'")`},
	{"hash", `trial.See(sha256.Sum256([]byte(IN)))`},
	{"length", `trial.See(len(IN))`},
	{"branch on length", `
		if len(IN) > 4 {
			trial.See("long")
		}`},
	{"comparison", `trial.See(IN == "a+b", IN < "a%")`},
	{"switch", `
		switch IN {
		case "a b", "a+b", "New York", "a%40b%3Ac":
			trial.See("known")
		}`},
	{"search", `trial.See(strings.ContainsAny(IN, "+ @"))`},
	{"bytes", `
		for _, b := range []byte(IN) {
			if b == '%' {
				trial.See("percent")
			}
		}`},
	{"JSON", `json.NewEncoder(trial.Page).Encode(struct{ Item string }{IN})`},
	{"printed struct", `fmt.Fprintf(trial.Page, "%+v\n", &struct{ item string }{IN})`},
}

// These uses are faults in themselves for text that was encoded by someone else.
var namingUses = []snippet{
	{"map key", `trial.See(map[string]int{IN: 1})`},
	{"lookup", `trial.See(map[string]int{"a b": 1, "a+b": 2, "New York": 3, "a%40b%3Ac": 4}[IN])`},
	{"file name", `trial.See(filepath.Join("cache", IN+".json"))`},
}

// A log of a whole URL should follow its repair, so these are for its parts.
var partUses = []snippet{
	{"log", `log.Printf("item %s", IN)`},
	{"error text", `trial.See(fmt.Errorf("no item %q", IN))`},
	{"other URL, pasted", `trial.Follow(http.NewRequest("GET", "https://o$.example/?ref="+IN, nil))`},
	{"other URL, escaped", `trial.Follow(http.NewRequest("GET", "https://o$.example/?ref="+url.QueryEscape(IN), nil))`},
}

// Routes lead a value to a second use.
var routes = []snippet{
	{"defer", `
		defer func() {
			«IN»
		}()`},
	{"function", `
		use$(IN)
		-- ordinary --
		func use$(item string) {
			«item»
		}`},
	{"another package", `
		lib.Use$(IN)
		-- library --
		func Use$(item string) {
			«item»
		}`},
	{"observers", `
		for _, observe := range observers$ {
			observe(IN)
		}
		-- beside --
		var observers$ []func(string)
		func init() {
			observers$ = append(observers$, func(item string) {
				«item»
			})
		}`},
	{"variable read in another configuration", `
		last$ = IN
		flush$()
		-- beside --
		var last$ string
		var flush$ = func() {}
		-- foreign --
		func init() {
			flush$ = func() {
				«last$»
			}
		}`},
}

// tap gives the value second uses if it is at the stage that has them, and returns an expression for it.
func (b *block) tap(value string, at stage) string {
	if at != b.tapped {
		return value
	}
	// An expression that is repeated reads the same field, or calls the same helper, twice. A repeated builder makes another URL.
	if strings.Contains(value, "<-") || !b.oneIn(3) || at == wholeURL {
		value = b.bind(value)
	}
	for range pick(b.draft, 1, 1, 1, 2) {
		b.secondUse(value, at)
	}
	return value
}

func (b *block) secondUse(value string, at stage) {
	uses := secondUses
	if !b.encoded {
		uses = slices.Concat(uses, namingUses)
	}
	if at == rawValue || at == coded {
		uses = slices.Concat(uses, partUses)
	}
	use := pick(b.draft, uses...)
	b.note("second use of "+string(at), use.name)
	var last string
	switch way := b.IntN(3); {
	case way == 0 || b.section != entry: // holders and routes refer to the entry's package, and to lib
		last = use.write(b, value)
	case way == 1:
		unread := b.unread // the text that is sent does not come this way
		last = use.write(b, b.hold(value, "second use"))
		b.unread = unread || strings.HasPrefix(use.name, "other URL") && b.unread
	default:
		route := pick(b.draft, routes...)
		b.note("route", route.name)
		// A library that makes a URL of the value is fixed with its importers out of view.
		b.unread = b.unread || strings.Contains(route.code, "-- library --") && strings.HasPrefix(use.name, "other URL")
		last = b.expand(route.code, value, use.write)
	}
	b.lines = append(b.lines, last)
}
