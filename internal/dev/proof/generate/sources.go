package generate

import "github.com/urlenclint/urlenclint/internal/dev/proof/receiver"

// A parameter of a program, and the argument that a receiver.Trial named t has for it.
type parameter struct{ declaration, argument string }

var (
	requestParameter = parameter{"r *http.Request", "t.Incoming()"}
	clientParameter  = parameter{"client *http.Client", "t.Client()"}
	writerParameter  = parameter{"w http.ResponseWriter", "w"}
)

// A source is where a program gets its text.
type source struct {
	name       string
	parameters []parameter
	expression string
	alphabet   receiver.Alphabet
	encoded    bool
	key        string // the query or form key to send it under, if that is the sign of free text
}

func stringParameter(kind, name string) source {
	return source{name: kind, parameters: []parameter{{name + " string", "t.Text"}}, expression: name, alphabet: receiver.FreeText}
}

func unsignedSource() source { return stringParameter("plain parameter", "v") }

func fromRequest(name, expression string, encoded bool) source {
	return source{name: name, parameters: []parameter{requestParameter}, expression: expression, alphabet: receiver.FreeText, encoded: encoded}
}

func decodedRequestText(d *draft) source {
	return pick(d,
		fromRequest("FormValue", `r.FormValue("v")`, false),
		fromRequest("Query", `r.URL.Query().Get("v")`, false),
		fromRequest("PathValue", `r.PathValue("v")`, false),
	)
}

func anyRequestText(d *draft, place receiver.Place) source {
	query := fromRequest("RawQuery", `strings.TrimPrefix(r.URL.RawQuery, "v=")`, true)
	if place == receiver.Segment { // one path put in another would leave it open whether its slashes are meant to stay
		return pick(d, decodedRequestText(d), query)
	}
	return pick(d, decodedRequestText(d), decodedRequestText(d), query,
		fromRequest("URL.Path", `strings.TrimPrefix(r.URL.Path, "/in/")`, false),
		fromRequest("EscapedPath", `strings.TrimPrefix(r.URL.EscapedPath(), "/in/")`, true),
	)
}

func derived(alphabet receiver.Alphabet, expression string) source {
	return source{name: string(alphabet), parameters: []parameter{{"data []byte", "[]byte(t.Text)"}}, expression: expression, alphabet: alphabet}
}

// signedSource has one of the signs of free text that urlconcat needs by default, or an alphabet that is safe anywhere.
func signedSource(d *draft, place receiver.Place) source {
	if d.oneIn(2) {
		switch place {
		case receiver.Segment:
			return stringParameter("telling name", pick(d, "branch", "label", "title", "email", "branchName", "fileName"))
		case receiver.QueryValue, receiver.FormValue:
			underKey := stringParameter("telling key", "v")
			underKey.key = pick(d, "q", "search", "filter", "name")
			return pick(d, underKey, stringParameter("telling name", pick(d, "query", "term", "name", "title", "email", "username")))
		case receiver.User, receiver.Password:
			return unsignedSource() // the position is the sign
		default:
		}
	}
	return pick(d, decodedRequestText(d), decodedRequestText(d), decodedRequestText(d),
		source{name: "os.Args", expression: "os.Args[1]", alphabet: receiver.FreeText},
		source{name: "file name", parameters: []parameter{{"entry fs.DirEntry", "t.Entry()"}}, expression: "entry.Name()", alphabet: receiver.FileName},
		derived(receiver.Base64, "base64.StdEncoding.EncodeToString(data)"),
		pick(d, derived(receiver.Hex, "hex.EncodeToString(data)"), derived(receiver.Decimal, "strconv.Itoa(len(data))")),
	)
}
