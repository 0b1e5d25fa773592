// Package service declares what it needs, and sees no implementation.
package service

import (
	"net/http"
	"net/url"
)

type Backend interface {
	Get(path string)
	Put(path string)
	Post(path string)
	Patch(path string)
	Delete(path string)
}

type Service struct{ backend Backend }

func New(b Backend) *Service { return &Service{b} }

func (s *Service) Page(escaped string) { s.backend.Get("/pages/" + escaped) }

type Namer interface{ Segment(string) string }

func Profile(n Namer, text string) { http.Get("https://example.com/u/" + n.Segment(text)) }

func Visitor(n Namer, r *http.Request) {
	http.Get("https://example.com/?u=" + n.Segment(r.FormValue("u")))
}

func (s *Service) Title(title string)      { s.backend.Get("pages/" + url.QueryEscape(title)) }
func (s *Service) TitleRight(title string) { s.backend.Get("pages/" + url.PathEscape(title)) }
