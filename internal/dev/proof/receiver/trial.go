package receiver

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
)

// A Trial is one call of a program. Some methods make the program's arguments, and the others take its results.
type Trial struct {
	Text string

	text string
	url  *url.URL
	form url.Values
	err  error
}

// Incoming is a request that holds the text, rightly encoded, after /in/ and as the query value v.
func (t *Trial) Incoming() *http.Request {
	r := httptest.NewRequest(http.MethodGet, "/in/"+url.PathEscape(t.Text)+"?v="+url.QueryEscape(t.Text), nil)
	mux := http.NewServeMux()
	mux.HandleFunc("/in/{v}", func(http.ResponseWriter, *http.Request) {})
	mux.ServeHTTP(httptest.NewRecorder(), r)
	return r
}

// Posted is a request whose body is a JSON object with the text in its member Held.
func (t *Trial) Posted() *http.Request {
	body, err := json.Marshal(map[string]string{"Held": t.Text})
	if err != nil {
		panic(err)
	}
	return httptest.NewRequest(http.MethodPost, "/in", bytes.NewReader(body))
}

// Entry is a file whose name is the text.
func (t *Trial) Entry() fs.DirEntry { return entry{name: t.Text} }

type entry struct {
	fs.DirEntry
	name string
}

func (e entry) Name() string { return e.name }

// Client sends its requests to the trial.
func (t *Trial) Client() *http.Client { return &http.Client{Transport: t} }

// RoundTrip implements http.RoundTripper.
func (t *Trial) RoundTrip(r *http.Request) (*http.Response, error) {
	t.Request(r, nil)
	return httptest.NewRecorder().Result(), t.err
}

// Sent takes the result of a program that used Client.
func (t *Trial) Sent(err error) { t.err = err }

// Request writes a request in wire format and reads it back as a server would.
func (t *Trial) Request(sent *http.Request, err error) {
	if t.err = err; err != nil {
		return
	}
	var wire bytes.Buffer
	if t.err = sent.Write(&wire); t.err != nil {
		return
	}
	var got *http.Request
	if got, t.err = http.ReadRequest(bufio.NewReader(&wire)); t.err != nil {
		return
	}
	t.err = got.ParseForm()
	t.url, t.form = got.URL, got.PostForm
	// Basic authentication cannot carry a colon in a user name however it is escaped, so userinfo skips the wire.
	t.url.Host, t.url.User = got.Host, sent.URL.User
}

// Redirect runs a handler and reads the Location that it sets.
func (t *Trial) Redirect(handler func(http.ResponseWriter)) {
	recorder := httptest.NewRecorder()
	handler(recorder)
	t.Link(recorder.Header().Get("Location"), nil)
}

// Parsed prints a URL and reads it back.
func (t *Trial) Parsed(u *url.URL, err error) {
	if t.err = err; err == nil {
		t.Link(u.String(), nil)
	}
}

// Link reads a URL, which may be relative to Origin.
func (t *Trial) Link(link string, err error) {
	if t.err = err; err != nil {
		return
	}
	if t.url, t.err = url.Parse(link); t.err == nil && !t.url.IsAbs() {
		t.url.Host = Host
	}
}

// Decoded takes the text from a program that only decodes.
func (t *Trial) Decoded(text string, err error) { t.text, t.err = text, err }
