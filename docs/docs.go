// Package docs holds the pages of the manual that "urlenclint explain" prints from.
package docs

import _ "embed" // for the pages

// Directives has a section for each directive, under a heading that is its name.
//
//go:embed directives.md
var Directives string
