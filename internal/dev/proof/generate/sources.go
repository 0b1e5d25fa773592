package generate

import (
	"fmt"

	"github.com/urlenclint/urlenclint/internal/dev/proof/receiver"
)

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
	prepare    func(b *block) string // if set, it writes statements and returns the expression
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

// jsonBody is never given to a decoder: JSON takes no layer off, so nothing would say that the decoder is one too many.
var jsonBody = source{name: "JSON body", parameters: []parameter{{"posted *http.Request", "t.Posted()"}}, prepare: decodeBody, alphabet: receiver.FreeText}

func decodeBody(b *block) string {
	name := b.local("v")
	b.line("var %s struct{ Held string }", name)
	call := fmt.Sprintf("json.NewDecoder(posted.Body).Decode(&%s)", name)
	if b.oneIn(2) {
		lib, qualifier := b.library()
		helper := lib.global("Take")
		lib.declare("func %s(r *http.Request, into any) error {\nreturn json.NewDecoder(r.Body).Decode(into)\n}", helper)
		call = fmt.Sprintf("%s%s(posted, &%s)", qualifier, helper, name)
	}
	b.line("if err := %s; err != nil {\n%s\n}", call, b.onError)
	return name + ".Held"
}

func bindFlag(b *block) string {
	box, set := b.let("&"+declareBox(b, "string")+"{}"), b.let(`flag.NewFlagSet("", flag.ContinueOnError)`)
	b.line(`%s.StringVar(&%s.held, "held", "", "")`, set, box)
	b.line("if err := %s.Parse([]string{\"-held\", os.Args[1]}); err != nil {\n%s\n}", set, b.onError)
	return box + ".held"
}

func (s source) write(b *block) string {
	if s.prepare != nil {
		return s.prepare(b)
	}
	return s.expression
}

// called returns the source, kept in a variable whose name ends in a noun.
func (s source) called(noun string) source {
	named := s
	named.prepare = func(b *block) string {
		value, name := s.write(b), b.local("v")+noun
		b.line("%s := %s", name, value)
		return name
	}
	return named
}

func anyRequestText(d *draft, place receiver.Place) source {
	query := pick(d,
		fromRequest("RawQuery", `strings.TrimPrefix(r.URL.RawQuery, "v=")`, true),
		fromRequest("RawQuery", `strings.TrimPrefix(r.URL.RawQuery, "v=")`, true),
		fromRequest("piece of RequestURI", `strings.SplitN(r.RequestURI, "?v=", 2)[1]`, true),
	)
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
			return stringParameter("telling name", pick(d, "title", "pageTitle"))
		case receiver.QueryValue, receiver.FormValue:
			return stringParameter("telling name", pick(d, "query", "term", "title", "email", "branch", "fileName"))
		case receiver.User, receiver.Password:
			return unsignedSource() // the position is the sign
		default:
		}
	}
	input := pick(d, decodedRequestText(d), decodedRequestText(d), decodedRequestText(d), jsonBody,
		source{name: "os.Args", expression: "os.Args[1]", alphabet: receiver.FreeText},
		source{name: "flag", prepare: bindFlag, alphabet: receiver.FreeText},
	)
	// Neither the key nor the name is a sign for anything but input.
	if place == receiver.QueryValue || place == receiver.FormValue {
		input.key = "name"
	} else {
		input = input.called("Branch")
	}
	fileName := source{name: "file name", parameters: []parameter{{"entry fs.DirEntry", "t.Entry()"}}, expression: "entry.Name()", alphabet: receiver.FileName}
	return pick(d, input, input, input, input, input, input, fileName.called("Title"),
		derived(receiver.Base64, "base64.StdEncoding.EncodeToString(data)"),
		pick(d, derived(receiver.Hex, "hex.EncodeToString(data)"), derived(receiver.Decimal, "strconv.Itoa(len(data))")),
	)
}
