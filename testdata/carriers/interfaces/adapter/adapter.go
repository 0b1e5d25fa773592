// Package adapter implements another package's interface with an unexported type.
package adapter

import (
	"net/http"

	"carriers/interfaces/port"
)

type pages struct{ base string }

func New(base string) port.Pages { return &pages{base} }

func (p *pages) Open(path string) { http.Get(p.base + path) }
