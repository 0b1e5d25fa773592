package pieces

import (
	"fmt"
	"net/http"
	"net/url"
	"os/exec"
	"regexp"
	"strings"
)

// A cut leaves what precedes it in place.
func BeforeCut(name, host string) {
	_, rest, _ := strings.Cut("set/"+host+":1", "/")
	http.Get("https://example.com/" + url.QueryEscape(name) + "/" + rest) // want wrongescape
	http.Get("https://example.com/" + rest + "/" + url.QueryEscape(name))
}

// The branch whose format is not known does not excuse the one that is.
func EditedFormat(statement string, tooling bool) {
	format := "https://example.com/query?q=%s"
	if tooling {
		format = strings.Replace(format, "query", "tooling/query", 1)
	}
	http.Get(fmt.Sprintf(format, url.PathEscape(statement))) // want wrongescape
}

func Printed(name string) {
	fmt.Println("Open", "https://example.com/files/"+url.QueryEscape(name)) // want wrongescape
	fmt.Println("Open", "https://example.com/files/"+url.PathEscape(name))
}

func Opened(name string) {
	open("https://example.com/files/" + url.QueryEscape(name)) // want wrongescape
	open("https://example.com/files/" + url.PathEscape(name))
}

func open(link string) { exec.Command("xdg-open", link).Start() }

func Captures(r *http.Request) {
	form := url.Values{}
	form.Set("word", regexp.MustCompile(`k=([\w-]+)`).FindStringSubmatch(r.RequestURI)[1])
	form.Set("rest", regexp.MustCompile(`k=([^&]+)`).FindStringSubmatch(r.RequestURI)[1]) // want doubleescape
}

// Where the placeholder stands is not known, and a URL needs one more layer as a value.
func Callback(hook, host string) {
	callback := url.QueryEscape("https://" + host + "/done?id=1")
	http.Get(strings.Replace(hook, "__CALLBACK__", callback, 1))
}
