package harm

import "slices"

// A chain is the encoders or decoders that the text meets, in order.
type chain []snippet

var (
	queryEscape = snippet{"QueryEscape", `url.QueryEscape(IN)`}
	pathEscape  = snippet{"PathEscape", `url.PathEscape(IN)`}
	escapeValue = snippet{"QueryEscape as a value", "escape$ := url.QueryEscape\nescape$(IN)"}
	escapedPath = snippet{"EscapedPath", `(&url.URL{Path: IN}).EscapedPath()`}
	homeMade    = snippet{"home-made escaper", `strings.ReplaceAll(IN, " ", "%20")`}
	htmlEscape  = snippet{"HTML escaper", `html.EscapeString(IN)`}
	byteByByte  = snippet{"escaper of every byte", `
		var escaped$ string
		for _, b := range []byte(IN) {
			escaped$ += fmt.Sprintf("%%%02X", b)
		}
		escaped$`}
	plusToSpace = snippet{"plus to space", `strings.ReplaceAll(IN, "+", " ")`}
	parseLate   = snippet{"decoded, then parsed", `
		decoded$, err := url.QueryUnescape("q=" + IN)
		if err != nil {
			return ""
		}
		TAP decoded$
		values$, _ := url.ParseQuery(decoded$)
		values$.Get("q")`}
)

// unescape returns a chain for each way of dealing with a decoder's error.
func unescape(decoder string) []chain {
	call := "url." + decoder + "(IN)"
	return []chain{
		{{decoder, "plain$, err := " + call + "\nif err != nil {\nreturn \"\"\n}\nplain$"}},
		{{decoder + ", error dropped", "plain$, _ := " + call + "\nplain$"}},
		{{decoder + " if it works", "text$ := IN\nif plain, err := url." + decoder + "(text$); err == nil {\ntext$ = plain\n}\ntext$"}},
		{{decoder + " with a shared error", "plain$, err$ := " + call + `
			if err$ != nil {
				return ""
			}
			_, err$ = strconv.Atoi("x")
			trial.See(err$)
			plain$`}},
		{{decoder + " whose error is seen", "plain$, err$ := " + call + "\ntrial.See(err$ == nil)\nplain$"}},
	}
}

// A fault is a family of programs. Some of its members are right, and only look wrong.
type fault struct {
	name      string
	weight    int
	sources   []source
	chains    []chain
	builders  []builder // none in a program that only reads
	reader    *fault    // the other end of a pair
	unedited  bool      // the builders read the request themselves, so an edit of the text would be lost
	fails     bool      // even a plain word may be garbled
	peerMeans string    // what a receiver out of view wants in the place of the text IN
}

var (
	noCoder        = []chain{nil}
	queryEscaped   = []chain{{queryEscape}}
	pathPasters    = paste(pasters, wantSegment, wantInner)
	queryPasters   = paste(pasters, wantQuery, wantPaged)
	otherPasters   = paste(pasters, wantFragment, wantPassword)
	allPasters     = slices.Concat(pathPasters, queryPasters, queryPasters, otherPasters, rawFieldBuilders)
	segmentPasters = paste(pasters, wantSegment)
	queryUnescaped = unescape("QueryUnescape")
	pathUnescaped  = unescape("PathUnescape")
)

func reads(s source, chains ...chain) *fault { return &fault{sources: []source{s}, chains: chains} }

var faults = []fault{
	{
		name: "query escaper outside a query", weight: 10, sources: plainSources,
		chains: []chain{{queryEscape}, {queryEscape}, {queryEscape}, {escapeValue}}, builders: slices.Concat(pathPasters, otherPasters),
	},
	{name: "path escaper in a query", weight: 6, sources: plainSources, chains: []chain{{pathEscape}}, builders: slices.Concat(queryPasters, rawFieldBuilders)},
	{name: "other escaper", weight: 2, sources: plainSources, chains: []chain{{homeMade}, {htmlEscape}, {escapedPath}}, builders: allPasters},
	{
		name: "escaped twice by hand", weight: 4, sources: plainSources,
		chains: []chain{{queryEscape, queryEscape}, {pathEscape, pathEscape}, {pathEscape, queryEscape}}, builders: allPasters,
	},
	{name: "escaped for Values", weight: 4, sources: plainSources, chains: queryEscaped, builders: valuesBuilders},
	{
		name: "escaped for a plain field", weight: 5, sources: plainSources,
		chains: []chain{{pathEscape}, {pathEscape}, {queryEscape}}, builders: slices.Concat(pathFieldBuilders, otherFieldBuilders),
	},
	{name: "raw", weight: 10, sources: plainSources, chains: noCoder, builders: allPasters},
	{name: "raw value of another type", weight: 3, sources: plainSources, chains: noCoder, builders: paste(valuePasters, wantQuery, wantSegment)},
	{name: "constant", weight: 3, sources: constantSources, chains: []chain{nil, nil, {queryEscape}}, builders: allPasters, fails: true},
	{name: "request path pasted", weight: 5, sources: []source{requestPath}, chains: noCoder, builders: paste(pasters, wantSubtree)},
	{name: "stale RawPath", weight: 3, sources: []source{requestPath}, chains: noCoder, builders: staleRawPathBuilders, unedited: true, fails: true},
	{name: "query set on a copy", weight: 3, sources: plainSources, chains: noCoder, builders: lostQueryBuilders, fails: true},
	{name: "joined as a file path", weight: 3, sources: plainSources, chains: []chain{nil, {pathEscape}}, builders: joinBuilders, fails: true},
	{name: "question mark", weight: 3, sources: plainSources, chains: queryEscaped, builders: questionMarkBuilders, fails: true},
	{name: "encoded text in a format", weight: 3, sources: plainSources, chains: queryEscaped, builders: formatBuilders, fails: true},
	{name: "wrong literal", weight: 2, sources: plainSources, chains: queryEscaped, builders: literalBuilders, fails: true},
	{name: "decoded twice", weight: 4, sources: decodedSources, chains: slices.Concat(queryUnescaped, pathUnescaped)},
	{name: "query decoder on a path", weight: 2, sources: []source{escapedTail}, chains: queryUnescaped},
	{name: "wrong decoder on a query", weight: 2, sources: []source{queryTail, targetTail}, chains: append([]chain{{parseLate}, {parseLate}}, pathUnescaped...)},

	{name: "right query", weight: 8, sources: plainSources, chains: []chain{{queryEscape}, {queryEscape}, {byteByByte}}, builders: queryPasters},
	{name: "right path", weight: 5, sources: plainSources, chains: []chain{{pathEscape}}, builders: pathPasters},
	{name: "forwarded as it came", weight: 2, sources: encodedSources, chains: noCoder, builders: slices.Concat(pathPasters, queryPasters)},
	{name: "escaped by the caller", weight: 3, sources: escapedSources, chains: noCoder, builders: allPasters},
	{name: "signed", weight: 2, sources: plainSources, chains: noCoder, builders: signedBuilders},
	{name: "receiver decodes twice", weight: 1, sources: plainSources, chains: queryEscaped, builders: valuesBuilders, peerMeans: "url.QueryEscape(IN)"},
	{name: "sender encodes twice", weight: 1, sources: []source{formValue.escapedOutOfView("t.Request(t.Escaped())")}, chains: queryUnescaped},
	{
		name: "pair with two layers in a query", weight: 2, sources: plainSources, chains: queryEscaped,
		builders: valuesBuilders, reader: reads(formValue, queryUnescaped...),
	},
	{
		name: "pair with two layers in a path", weight: 1, sources: plainSources, chains: []chain{{pathEscape, pathEscape}},
		builders: segmentPasters, reader: reads(pathTail, pathUnescaped...),
	},
	{
		name: "pair with a form-encoded path", weight: 2, sources: plainSources, chains: queryEscaped,
		builders: segmentPasters, reader: reads(escapedTail, queryUnescaped...),
	},
	{
		name: "pair that reads a plus by hand", weight: 1, sources: plainSources, chains: queryEscaped,
		builders: segmentPasters, reader: reads(pathTail, chain{plusToSpace}),
	},
	{
		name: "pair with a path-encoded query", weight: 1, sources: plainSources, chains: []chain{{pathEscape}},
		builders: paste(pasters, wantQuery), reader: reads(queryTail, pathUnescaped...),
	},
}

func pickFault(d *draft) fault {
	var weighted []*fault
	for i := range faults {
		weighted = append(weighted, slices.Repeat([]*fault{&faults[i]}, faults[i].weight)...)
	}
	return *pick(d, weighted...)
}
