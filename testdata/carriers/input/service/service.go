// Package service cannot see where its structs are filled.
package service

import (
	"net/http"
	"net/url"
)

type Filter struct{ Company, Town string }

func Find(f Filter)      { http.Get("https://example.com/?name=" + f.Company) }
func FindRight(f Filter) { http.Get("https://example.com/?b=" + url.QueryEscape(f.Company)) }

func (f *Filter) Near() { http.Get("https://example.com/?name=" + f.Town) }
