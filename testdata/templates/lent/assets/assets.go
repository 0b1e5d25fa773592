// Package assets only embeds. The handlers do not import it.
package assets

import "embed"

//go:embed *.html
var Files embed.FS
