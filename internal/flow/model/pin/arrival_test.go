package pin

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"time"

	"github.com/valyala/fasthttp"
)

// An arrival is what the other end received.
type arrival struct {
	url                 url.URL
	fetched, redirected bool
	form                url.Values
	header              http.Header
	text                string // a response's body, credentials, or the bytes on a connection
}

func (a arrival) String() string {
	return fmt.Sprintf("URL %q, form %v, header %v, text %q", &a.url, a.form, a.header, a.text)
}

func (c *call) record(change func(*arrival)) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	change(&c.arrival)
}

func (c *call) arrived() (a arrival) {
	c.record(func(recorded *arrival) { a = *recorded })
	return a
}

func (c *call) recordRequest(_ http.ResponseWriter, r *http.Request) {
	if r.ParseForm() != nil {
		return
	}
	user, password, _ := r.BasicAuth()
	c.record(func(a *arrival) {
		*a = arrival{url: *r.URL, fetched: true, form: r.PostForm, header: r.Header, text: user + ":" + password}
	})
}

func (c *call) recordLink(link string) {
	if u, err := url.Parse(link); err == nil {
		c.record(func(a *arrival) { a.url = *u })
	}
}

func (c *call) recordText(text ...string) {
	c.record(func(a *arrival) { a.text = strings.Join(text, " ") })
}

func (c *call) recordResponse(response *http.Response) {
	body, err := io.ReadAll(response.Body)
	must(c.t, err)
	must(c.t, response.Body.Close())
	c.record(func(a *arrival) {
		a.header, a.text, a.redirected = response.Header, string(body), response.Header.Get("Location") != ""
		for _, cookie := range response.Cookies() {
			a.form, _ = url.ParseQuery("k=" + cookie.Value)
		}
	})
	c.recordLink(response.Header.Get("Location"))
}

// send delivers a request to the recording server.
func (c *call) send(r *http.Request) {
	if r == nil { // the library refused to make it
		return
	}
	r.RequestURI = ""
	r.Header.Set("Content-Type", formType)
	if response, err := http.DefaultClient.Do(r); err == nil {
		must(c.t, response.Body.Close())
	}
}

func (c *call) target() string { return "/p/" + c.segment + "?k=" + sentInQuery }

// link is a URL of the recording server, with the sent text in its path and query.
func (c *call) link() string { return "http://" + c.host + c.target() }

// incoming is a request as a server gets it, with the sent text everywhere.
func (c *call) incoming() *http.Request {
	r := httptest.NewRequest(http.MethodPost, c.target(), strings.NewReader("k="+sentInQuery+"&k[k]="+sentInQuery))
	r.URL.RawQuery += "&k[k]=" + sentInQuery
	r.Header.Set("Content-Type", formType)
	r.Header.Set("Cookie", "k="+sentInQuery)
	r.Header.Set("Referer", c.link())
	return r
}

func (c *call) serve(handler http.Handler) {
	recorder := httptest.NewRecorder()
	handler.ServeHTTP(recorder, c.incoming())
	c.recordResponse(recorder.Result())
}

func (c *call) serveFast(handler fasthttp.RequestHandler) {
	var wire bytes.Buffer
	must(c.t, c.incoming().Write(&wire))
	var request fasthttp.Request
	must(c.t, request.Read(bufio.NewReader(&wire)))
	var ctx fasthttp.RequestCtx
	ctx.Init(&request, nil, nil)
	handler(&ctx)
	response, err := http.ReadResponse(bufio.NewReader(strings.NewReader(ctx.Response.String())), nil)
	must(c.t, err)
	c.recordResponse(response)
}

// listen points the probe at a server that greets one client, records what it says up to the end of the probe, and hangs up.
func (c *call) listen(scheme, greeting string) {
	listener, err := new(net.ListenConfig).Listen(c.t.Context(), "tcp", "127.0.0.1:0")
	must(c.t, err)
	c.t.Cleanup(func() { _ = listener.Close() })
	c.scheme, c.host = scheme, listener.Addr().String()
	go func() {
		conn, err := listener.Accept()
		_ = listener.Close()
		if err != nil {
			return
		}
		defer func() { _ = conn.Close() }()
		_ = conn.SetDeadline(time.Now().Add(10 * time.Second))
		_, err = io.WriteString(conn, greeting)
		var heard []byte
		for buffer := make([]byte, 1024); err == nil && !bytes.Contains(heard, []byte(endOfProbe)); {
			var n int
			n, err = conn.Read(buffer)
			heard = append(heard, buffer[:n]...)
		}
		c.recordText(string(heard))
	}()
}
