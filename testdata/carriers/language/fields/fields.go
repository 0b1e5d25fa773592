// Package fields stores only numbers in its fields, but importers can store anything in one of them.
package fields

import (
	"net/http"
	"strconv"
)

type Note struct{ Title, label string }

func Numbered(n int) *Note { return &Note{Title: strconv.Itoa(n), label: strconv.Itoa(n)} }

func (n *Note) Exported()   { http.Get("https://example.com/?a=" + n.Title) } // want urlconcat
func (n *Note) Unexported() { http.Get("https://example.com/?a=" + n.label) }
