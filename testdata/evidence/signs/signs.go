// Package signs has raw values with and without a sign of being free text.
package signs

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"
)

type Client struct{ base, email string }

func NewClient(email string) *Client { return &Client{base: "https://api.example", email: email} }

func (c *Client) get(path string) { http.Get(c.base + path) }

func (c *Client) Search(query string)      { c.get("/search?q=" + query) } // want "urlconcat"
func (c *Client) Label(label string)       { c.get("/labels/" + label) }
func (c *Client) Item(id string)           { c.get("/items/" + id) }
func (c *Client) Volume(name string)       { c.get("/volumes/" + name) }
func (c *Client) Tagged(tag string)        { c.get("/servers?tag_name=" + tag) }
func (c *Client) Status(ref string)        { c.get("/statuses/" + ref) }
func (c *Client) Own()                     { c.get("/users/" + c.email + "/drive") }
func (c *Client) Parent(parentHref string) { c.get("/list?parent=" + parentHref) }

func (c *Client) Environment(environment string) {
	c.get("/environments/" + url.PathEscape(environment))
}
func (c *Client) Drop(environment string) { c.get("/environments/" + environment) }

func (c *Client) contents(path string) { c.get("/contents/" + path) }

// One helper that many callers reach has one finding.
func (c *Client) File(filePath string) { c.contents(filePath) }
func (c *Client) Dir(dirPath string)   { c.contents(dirPath + "/") }

func User(name string) { http.Get("https://example.com/users/" + name) } // want "urlconcat"

func Origins(r *http.Request, data []byte, t time.Time, err error) {
	const root = "https://example.com/?v="
	encoded := base64.StdEncoding.EncodeToString(data)
	object, _ := json.Marshal(data)
	http.Get(root + encoded)                // want "urlconcat"
	http.Get(root + string(object))         // want "urlconcat"
	http.Get(root + t.Format(time.RFC3339)) // want "urlconcat"
	http.Get(root + t.UTC().Format(time.RFC3339))
	http.Get(root + t.Format(time.DateOnly))
	http.Get(root + os.Args[1])       // want "urlconcat"
	http.Get(root + r.FormValue("v")) // want "urlconcat"
	http.Get(root + err.Error())
	http.Get(fmt.Sprintf("%s%s", root, r.URL)) // want "urlconcat"
	http.Get(root + r.Header.Get("X-Trace"))
}

func Nested(s string) {
	callback := "https://app.example/done?state=" + url.QueryEscape(s)
	http.Get("https://login.example/?next=" + callback) // want "urlconcat"
	http.Get("https://login.example/?next=" + url.QueryEscape(callback))
}

func Pairs(params map[string]string) {
	var pairs []string
	for key, value := range params {
		pairs = append(pairs, key+"="+value) // want "urlconcat"
	}
	http.Get("https://example.com/?" + strings.Join(pairs, "&"))
}

func Form(password string) {
	http.Post("https://example.com/", "application/x-www-form-urlencoded", strings.NewReader("password="+password)) // want "urlconcat"
}

func search(query string) { http.Get("https://example.com/?q=" + query) }

// Callers that are all in view speak for the parameter.
func Constant() { search("latest") }

func Prebuilt(query string) { http.Get("https://example.com/?q=" + query) }
func Escapes(s string)      { Prebuilt(url.QueryEscape(s)) }

func (c *Client) Binding(vhost, source, destination string) {
	c.get("/bindings/" + url.PathEscape(vhost) + "/" + url.PathEscape(source) + "/" + destination) // want "urlconcat"
}

func (c *Client) Job(project, job string) {
	c.get("/projects/" + url.PathEscape(project) + "/jobs/" + job)
}

type settings struct{ Filter string }

func load(data []byte, into any) { json.Unmarshal(data, into) }

func Configured(data []byte) {
	s := &settings{}
	load(data, s)
	http.Get("https://example.com/?q=" + s.Filter) // want "urlconcat"
}

// A branch on which the value is lost does not excuse the one on which it is raw.
func EitherEncoder(base, title string, encode func(string) string) {
	if encode != nil {
		title = encode(title)
	}
	http.Get(base + "/pages/" + title) // want "urlconcat"
}

func ResourceByName(name string) (*url.URL, error) { return url.Parse("v2/volumes?name=" + name) }
