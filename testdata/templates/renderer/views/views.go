// Package views only embeds, so its files are the business of the package that parses them.
package views

import "embed"

//go:embed *.html
var Files embed.FS
