package harm

// A source is where a program gets its text.
type source struct {
	snippet
	parameters string
	arguments  string // in terms of t, a *trial.Trial
	means      string // the text that is meant, in terms of the probe IN; "" for the probe itself
	encoded    bool
	unread     bool // see [Program.Unread]
}

func fromRequest(name, code string) source {
	return source{snippet: snippet{name, code}, parameters: "r *http.Request", arguments: "t.Request(t.Text)"}
}

func (s source) meaning(means string) source {
	s.means = means
	return s
}

func (s source) stillEncoded() source {
	s.encoded = true
	return s
}

// escapedOutOfView makes a source whose text was escaped by code that the analysis does not see.
func (s source) escapedOutOfView(arguments string) source {
	s.name += ", escaped out of view"
	s.arguments, s.unread = arguments, true
	return s
}

var (
	parameter   = source{snippet: snippet{"parameter", "title"}, parameters: "title string", arguments: "t.Text"}
	formValue   = fromRequest("FormValue", `r.FormValue("q")`)
	queryValue  = fromRequest("Query", `r.URL.Query().Get("q")`)
	pathValue   = fromRequest("PathValue", `r.PathValue("name")`)
	pathTail    = fromRequest("tail of Path", `strings.TrimPrefix(r.URL.Path, "/files/")`)
	requestPath = fromRequest("Path", `r.URL.Path`).meaning(`"/files/" + IN`)
	escapedTail = fromRequest("tail of EscapedPath", `strings.TrimPrefix(r.URL.EscapedPath(), "/files/")`).stillEncoded()
	queryTail   = fromRequest("tail of RawQuery", `strings.TrimPrefix(r.URL.RawQuery, "q=")`).stillEncoded()
	targetTail  = fromRequest("tail of RequestURI", `
		_, query$, _ := strings.Cut(r.RequestURI, "?q=")
		query$`).stillEncoded()
	callback = source{snippet: snippet{"callback", "title()"}, parameters: "title func() string"}
	listed   = source{
		snippet:    snippet{"caller's slice", "defer func() { trial.See(titles) }()\ntitles[0]"},
		parameters: "titles ...string",
		arguments:  "t.Text",
	}
)

var (
	plainSources   = []source{parameter, parameter, formValue, formValue, queryValue, pathValue, listed}
	decodedSources = []source{formValue, queryValue, pathValue, pathTail}
	encodedSources = []source{escapedTail, queryTail, targetTail}
	escapedSources = []source{
		parameter.escapedOutOfView("t.Escaped()"),
		callback.escapedOutOfView("t.Escaped"),
		listed.escapedOutOfView("t.Escaped()"),
	}
	constantSources = []source{
		{snippet: snippet{"literal", `"New York"`}, means: `"New York"`},
		{snippet: snippet{"constant", "city$\n-- ordinary --\nconst city$ = \"New York\""}, means: `"New York"`},
		{snippet: snippet{"table", "Cities$[0]\n-- beside --\nvar Cities$ = []string{\"New York\", \"Paris\"}"}, means: `"New York"`},
		{snippet: snippet{"constant of another package", "lib.City$\n-- library --\nconst City$ = \"R&D: a+b\""}, means: `"R&D: a+b"`},
	}
)

// An edit changes the text on its way. Moving an encoder past it changes what it does.
type edit struct {
	snippet
	means string // what it does to the text that is meant
}

func plainEdit(name, code string) edit { return edit{snippet{name, code}, code} }

var plainEdits = []edit{
	plainEdit("Clean", `path.Clean(IN)`),
	plainEdit("rooted Clean", `path.Clean("/" + IN)`),
	plainEdit("Base", `path.Base(IN)`),
	plainEdit("slice", `IN[:min(len(IN), 9)]`),
	plainEdit("TrimSpace", `strings.TrimSpace(IN)`),
	plainEdit("TrimSuffix", `strings.TrimSuffix(IN, " b")`),
	plainEdit("ToUpper", `strings.ToUpper(IN)`),
	plainEdit("ReplaceAll", `strings.ReplaceAll(IN, " ", "-")`),
	plainEdit("Split", `strings.Split(IN, "?")[0]`),
	plainEdit("default", `cmp.Or(IN, "all")`),
}

var codedEdits = []edit{
	{snippet{"plus to %20", `strings.ReplaceAll(IN, "+", "%20")`}, "IN"},
	{snippet{"plus to dash", `strings.ReplaceAll(IN, "+", "-")`}, `strings.ReplaceAll(IN, " ", "-")`},
	{snippet{"pluses trimmed", `strings.Trim(IN, "+")`}, `strings.Trim(IN, " ")`},
	{snippet{"cut at a colon", `strings.Split(IN, ":")[0]`}, "IN"},
	{snippet{"truncated", `IN[:min(len(IN), 12)]`}, "IN"},
	{snippet{"guarded", `
		if strings.ContainsAny(IN, "&=@") {
			return ""
		}
		IN`}, "IN"},
}
