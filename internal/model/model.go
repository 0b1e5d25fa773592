// Package model holds what the engine knows about libraries.
package model

// HandlesURLs reports whether importing this package suggests that code builds or reads URLs.
func HandlesURLs(importPath string) bool {
	return importPath == "net/url" || importPath == "net/http"
}
