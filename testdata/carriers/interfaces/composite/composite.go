// Package composite has a list of implementations that is one itself.
package composite

import (
	"net/http"
	"net/url"
)

type Notifier interface{ Notify(text string) }

type sms struct{}

func (sms) Notify(text string) { http.PostForm("https://example.com/", url.Values{"a": {text}}) }

type all []Notifier

func (list all) Notify(text string) {
	for _, n := range list {
		n.Notify(text)
	}
}

var everyone Notifier = all{sms{}}

func Alert(a string)      { everyone.Notify(url.QueryEscape(a)) } // want doubleescape
func AlertRight(a string) { everyone.Notify(a) }
