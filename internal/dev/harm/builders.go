package harm

import (
	"strings"

	"github.com/urlenclint/urlenclint/internal/dev/harm/trial"
)

// A builder puts the text in a URL.
type builder struct {
	snippet
	want    string // see [trial.Program]
	subtree bool
	request bool // it yields a *http.Request, not text
}

const (
	wantSegment  = "https://h.example/files/VALUE"
	wantInner    = "https://h.example/files/VALUE/raw"
	wantSubtree  = "https://h.example/pubVALUE"
	wantQuery    = "https://h.example/find?q=VALUE"
	wantPaged    = "https://h.example/find?q=VALUE&page=1"
	wantFragment = "https://h.example/guide#VALUE"
	wantPassword = "https://me:VALUE@h.example/files"
)

// pasters join the constant HEAD, the text and the constant TAIL.
var pasters = []snippet{
	{"concatenation", `"HEAD" + IN + "TAIL"`},
	{"concatenation", `"HEAD" + IN + "TAIL"`},
	{"Sprintf", `fmt.Sprintf("HEAD%sTAIL", IN)`},
	{"Sprintf of bytes", `fmt.Sprintf("HEAD%sTAIL", []byte(IN))`},
	{"Sprintf with a shared operand", `
		line$ := fmt.Sprintf("HEAD%[1]sTAIL\x00%[1]s", IN)
		link$, label$, _ := strings.Cut(line$, "\x00")
		trial.See(label$)
		link$`},
	{"Sprintf with a slice of operands", `
		operands$ := []any{IN}
		link$ := fmt.Sprintf("HEAD%vTAIL", operands$...)
		TAP fmt.Sprint(operands$...)
		link$`},
	{"Builder", `
		var link$ strings.Builder
		link$.WriteString("HEAD")
		link$.WriteString(IN)
		link$.WriteString("TAIL")
		link$.String()`},
	{"Join", `
		parts$ := []string{"HEAD", IN, "TAIL"}
		link$ := strings.Join(parts$, "")
		TAP parts$[1]
		link$`},
	{"Replace", `strings.Replace("HEAD{title}TAIL", "{title}", IN, 1)`},
	{"variable named url", `
		link$(IN)
		-- beside --
		func link$(title string) string {
			url := "HEAD"
			url += title + "TAIL"
			TAP title
			return url
		}`},
	{"field with a getter", `
		c$ := client${title: IN}
		TAP c$.Title()
		c$.link()
		-- beside --
		type client$ struct{ title string }
		func (c client$) Title() string { return c.title }
		func (c client$) link() string { return "HEAD" + c.title + "TAIL" }`},
	{"shared piece", `
		piece$ := IN + "TAIL"
		TAP piece$
		"HEAD" + piece$`},
}

// valuePasters format a value that is not a string, or is nil.
var valuePasters = []snippet{
	{"String method", `
		fmt.Sprintf("HEAD%sTAIL", label$("<"+IN))
		-- beside --
		type label$ string
		func (l label$) String() string {
			trial.See("String")
			return string(l[1:])
		}`},
	{"nil URL", `
		var next$ *url.URL
		if IN != "" {
			next$ = &url.URL{Path: IN}
		}
		fmt.Sprintf("HEAD%vTAIL", next$)`},
	{"nil error", `
		var err$ error
		if IN != "" {
			err$ = errors.New(IN)
		}
		fmt.Sprintf("HEAD%vTAIL", err$)`},
	{"nil Stringer", `
		var title$ fmt.Stringer
		if IN != "" {
			title$ = bytes.NewBufferString(IN)
		}
		fmt.Sprintf("HEAD%sTAIL", title$)`},
	{"any", `
		var title$ any = len(IN)
		if IN != "" {
			title$ = IN
		}
		fmt.Sprintf("HEAD%vTAIL", title$)`},
	{"precision", `fmt.Sprintf("HEAD%.8sTAIL", IN)`},
}

// paste returns a builder for each way of pasting text into each URL.
func paste(ways []snippet, wants ...string) []builder {
	var builders []builder
	for _, want := range wants {
		head, tail, _ := strings.Cut(want, trial.Placeholder)
		for _, way := range ways {
			way.code = strings.NewReplacer(` + "TAIL"`, concatenated(tail), "HEAD", head, "TAIL", tail).Replace(way.code)
			builders = append(builders, builder{snippet: way, want: want, subtree: want == wantSubtree})
		}
	}
	return builders
}

func concatenated(tail string) string {
	if tail == "" {
		return ""
	}
	return ` + "` + tail + `"`
}

func build(want string, ways ...snippet) []builder {
	builders := make([]builder, len(ways))
	for i, way := range ways {
		builders[i] = builder{snippet: way, want: want, subtree: want == wantSubtree}
	}
	return builders
}

var valuesBuilders = build(wantQuery,
	snippet{"Values literal", `"https://h.example/find?" + url.Values{"q": {IN}}.Encode()`},
	snippet{"Values.Set", `
		query$ := url.Values{}
		query$.Set("q", IN)
		TAP query$.Get("q")
		"https://h.example/find?" + query$.Encode()`},
	snippet{"Values with a shared slice", `
		all$ := []string{IN}
		query$ := url.Values{"q": all$}
		TAP all$[0]
		"https://h.example/find?" + query$.Encode()`},
	snippet{"Values from a map", `
		options$, query$ := map[string]string{"q": IN}, url.Values{}
		for key, value := range options$ {
			query$.Add(key, value)
		}
		TAP fmt.Sprint(options$)
		"https://h.example/find?" + query$.Encode()`},
)

var pathFieldBuilders = build(wantSegment,
	snippet{"URL literal", `(&url.URL{Scheme: "https", Host: "h.example", Path: "/files/" + IN}).String()`},
	snippet{"Path assigned", `
		u$ := url.URL{Scheme: "https", Host: "h.example"}
		u$.Path = "/files/" + IN
		TAP u$.Path
		u$.String()`},
	snippet{"Path of an alias", `
		u$, _ := url.Parse("https://h.example/files/")
		alias$ := u$
		alias$.Path += IN
		TAP u$.Path
		u$.String()`},
	snippet{"Path of a call", `
		u$, _ := url.Parse("https://h.example")
		current$ := func() *url.URL {
			trial.See("current")
			return u$
		}
		current$().Path = "/files/" + IN
		u$.String()`},
	snippet{"Path that is copied", `
		u$ := url.URL{Path: "/files/" + IN}
		"https://h.example" + u$.Path`},
	snippet{"Path edited afterwards", `
		u$ := url.URL{Scheme: "https", Host: "h.example", Path: "/" + IN}
		u$.Path = "/files" + u$.Path
		u$.String()`},
)

var otherFieldBuilders = []builder{
	{want: wantFragment, snippet: snippet{"Fragment", `
		u$ := url.URL{Scheme: "https", Host: "h.example", Path: "/guide", Fragment: IN}
		TAP u$.Fragment
		u$.String()`}},
	{want: wantPassword, snippet: snippet{"UserPassword", `
		u$ := url.URL{Scheme: "https", Host: "h.example", Path: "/files", User: url.UserPassword("me", IN)}
		TAP u$.User.String()
		u$.String()`}},
}

var rawFieldBuilders = []builder{
	{want: wantQuery, snippet: snippet{"RawQuery", `
		u$ := url.URL{Scheme: "https", Host: "h.example", Path: "/find", RawQuery: "q=" + IN}
		TAP u$.RawQuery
		u$.String()`}},
	{want: wantSegment, snippet: snippet{"JoinPath", `
		link$, _ := url.JoinPath("https://h.example", "files", IN)
		link$`}},
	{want: wantQuery, request: true, snippet: snippet{"form body", `
		form$ := "q=" + IN
		TAP form$
		request$, _ := http.NewRequest("POST", "https://h.example/find", strings.NewReader(form$))
		request$.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		request$`}},
}

var staleRawPathBuilders = build(wantSubtree,
	snippet{"prefix added", `
		u$, err := url.Parse("https://h.example" + r.URL.EscapedPath())
		if err != nil {
			return ""
		}
		u$.Path = "/pub" + u$.Path
		TAP u$.RawPath
		u$.String()`},
	snippet{"request's URL edited", `
		u$ := *r.URL
		u$.Scheme, u$.Host, u$.RawQuery = "https", "h.example", ""
		TAP IN
		u$.Path = "/pub" + u$.Path
		TAP u$.RawPath
		u$.String()`},
	snippet{"request edited in place", `
		r.URL.Scheme, r.URL.Host, r.URL.RawQuery = "https", "h.example", ""
		r.URL.Path = strings.Replace(r.URL.Path, "/files/", "/pub/files/", 1)
		TAP r.URL.Path
		r.URL.String()`},
	snippet{"RawPath read", `
		raw$ := r.URL.RawPath
		TAP raw$
		"https://h.example/pub" + cmp.Or(raw$, IN)`},
	snippet{"RawPath alone", `
		u$ := url.URL{Scheme: "https", Host: "h.example"}
		u$.RawPath = "/pub" + IN
		TAP u$.Path
		u$.String()`},
)

var lostQueryBuilders = []builder{
	{want: wantQuery, snippet: snippet{"own URL", `
		u$, _ := url.Parse("https://h.example/find")
		u$.Query().Set("q", IN)
		TAP u$.RawQuery
		u$.String()`}},
	{want: wantQuery, snippet: snippet{"shared URL", `
		trial.See(base$.RawQuery)
		u$ := base$
		u$.Query().Add("q", IN)
		u$.String()
		-- beside --
		var base$ = &url.URL{Scheme: "https", Host: "h.example", Path: "/find"}`}},
	{want: wantQuery, snippet: snippet{"URL of a call", `
		u$, _ := url.Parse("https://h.example/find")
		current$ := func() *url.URL {
			trial.See("current")
			return u$
		}
		current$().Query().Set("q", IN)
		u$.String()`}},
	{want: wantQuery, snippet: snippet{"and appended by hand", `
		u$, _ := url.Parse("https://h.example/find")
		u$.Query().Set("q", IN)
		u$.String() + "?q=" + url.QueryEscape(IN)`}},
	{want: wantQuery + "&tags=a;b", snippet: snippet{"beside a pair that Go drops", `
		u$, _ := url.Parse("https://h.example/find?tags=a;b&q=" + url.QueryEscape(IN))
		u$.Query().Del("page")
		u$.String()`}},
}

var joinBuilders = build(wantSegment,
	snippet{"path.Join", `path.Join("https://h.example/files", IN)`},
	snippet{"filepath.Join", `"https://h.example" + filepath.Join("/files", IN)`},
	snippet{"shared filepath.Join", `
		file$ := filepath.Join("/files", IN)
		TAP file$
		"https://h.example" + file$`},
	snippet{"path.Join, mended afterwards", `strings.Replace(path.Join("https://h.example/files", IN), ":/", "://", 1)`},
	snippet{"path.Join of a counted base", `
		path.Join(base$(), "files", IN)
		-- beside --
		func base$() string {
			trial.See("base")
			return "https://h.example"
		}`},
	snippet{"path.Join that is also cut", `
		joined$ := path.Join("https://h.example/files", IN)
		trial.See(strings.TrimPrefix(joined$, "https:/h.example"))
		joined$`},
)

var questionMarkBuilders = []builder{
	{want: wantQuery, snippet: snippet{"in RawQuery", `
		query$ := "?q=" + IN
		u$ := url.URL{Scheme: "https", Host: "h.example", Path: "/find", RawQuery: query$}
		TAP query$
		u$.String()`}},
	{want: wantQuery, snippet: snippet{"in a RawQuery that is pasted", `
		u$ := url.URL{Scheme: "https", Host: "h.example", Path: "/find"}
		u$.RawQuery = "?q=" + IN
		"https://h.example" + u$.Path + u$.RawQuery`}},
	{want: wantQuery, snippet: snippet{"in a shared constant", `
		var u$ url.URL
		u$.RawQuery = start$ + "x"
		"https://h.example/find" + start$ + IN
		-- beside --
		const start$ = "?q="`}},
	{want: wantPaged, snippet: snippet{"second", `
		tail$ := "?q=" + IN
		TAP tail$
		"https://h.example/find?page=1" + tail$`}},
	{want: wantQuery, snippet: snippet{"second for another caller", `
		search$("https://h.example/find", IN)
		-- beside --
		func search$(base, text string) string { return base + "?q=" + text }
		func Paged$() (*http.Request, error) {
			return http.NewRequest("GET", search$("https://h.example/find?page=1", "x"), nil)
		}`}},
}

var formatBuilders = []builder{
	{want: wantPaged, snippet: snippet{"before a verb", `
		format$ := "https://h.example/find?q=" + IN + "&page=%d"
		TAP format$
		fmt.Sprintf(format$, 1)`}},
	{want: wantPaged, snippet: snippet{"in the call", `fmt.Sprintf("https://h.example/find?q="+IN+"&page=%[1]d", 1)`}},
	{want: wantQuery, snippet: snippet{"without operands", `fmt.Sprintf("https://h.example/find?q=" + IN)`}},
	{want: wantQuery, snippet: snippet{"with its percents doubled", `
		fmt.Sprintf("https://h.example/find?q=" + strings.NewReplacer("%", "%%").Replace(IN))`}},
	{want: wantQuery + "&in=a%20b", snippet: snippet{"constant escape", `
		TAP format$
		fmt.Sprintf(format$, IN)
		-- beside --
		const format$ = "https://h.example/find?q=%s&in=a%20b"`}},
	{want: wantPaged, snippet: snippet{"wrapper", `
		linkf$("find?q="+IN+"&page=%d", 1)
		-- beside --
		func linkf$(format string, operands ...any) string {
			TAP format
			return "https://h.example/" + fmt.Sprintf(format, operands...)
		}`}},
}

var literalBuilders = []builder{
	{want: wantQuery + "&in=New+York", snippet: snippet{"space", `
		TAP head$
		head$ + IN
		-- beside --
		const head$ = "https://h.example/find?in=New York&q="`}},
	{want: wantQuery + "&in=New+York", snippet: snippet{"space that is replaced", `
		strings.Replace("https://h.example/find?in=New Haven&q=", "New Haven", "New+York", 1) + IN`}},
	{want: wantQuery + "&in=a%20b", snippet: snippet{"two layers", `
		head$ := "https://h.example/find?in=a%2520b&q="
		TAP head$
		head$ + IN`}},
	{want: wantQuery + "&in=a%20b", snippet: snippet{"two layers, one removed", `
		head$, _ := url.PathUnescape("https://h.example/find?in=a%2520b&q=")
		head$ + IN`}},
	{want: wantQuery + "&off=5%25", snippet: snippet{"bare percent", `
		TAP Head$
		Head$ + IN
		-- beside --
		var Head$ = "https://h.example/find?off=5%&q="`}},
}

// signedBuilders escape the text themselves, once for the URL and once for its signature.
var signedBuilders = []builder{
	{want: wantSegment, request: true, snippet: snippet{"escaped again", `
		request$, _ := http.NewRequest("GET", "https://h.example/files/"+url.QueryEscape(IN), nil)
		request$.Header.Set("Signature", fmt.Sprintf("%x", sha256.Sum256([]byte("/files/"+url.QueryEscape(IN)))))
		request$`}},
	{want: wantSegment, request: true, snippet: snippet{"escaped again in a helper", `
		request$, _ := http.NewRequest("GET", "https://h.example/files/"+url.QueryEscape(IN), nil)
		request$.Header.Set("Signature", stamp$(IN))
		request$
		-- ordinary --
		func stamp$(object string) string {
			digest := sha256.New()
			fmt.Fprintf(digest, "/files/%s", url.QueryEscape(object))
			return hex.EncodeToString(digest.Sum(nil))
		}`}},
	{want: wantQuery, request: true, snippet: snippet{"signed in another package", `
		request$, _ := http.NewRequest("GET", "https://h.example/find?q="+url.PathEscape(IN), nil)
		request$.Header.Set("Signature", lib.Stamp$(IN))
		request$
		-- library --
		func Stamp$(text string) string {
			return fmt.Sprintf("%x", sha256.Sum256([]byte("/find?q="+url.PathEscape(text))))
		}`}},
}
