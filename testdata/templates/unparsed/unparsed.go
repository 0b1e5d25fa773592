// Package unparsed hands its files to a renderer that is out of view.
package unparsed

import (
	"embed"
	"io/fs"
)

//go:embed ui
var ui embed.FS

func Mount(renderer func(fs.FS)) { renderer(ui) }
