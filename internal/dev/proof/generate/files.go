package generate

import (
	"fmt"
	"go/format"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	modulePath         = "generated"
	programsPerPackage = 25
)

// A surface is how a file spells the name url, which a fix has to cope with.
type surface string

const (
	plain            surface = "plain"
	aliased          surface = "net/url aliased"
	urlDeclaredFirst surface = "var url declared first"
	urlDeclaredLast  surface = "url := built text"
	noImport         surface = "net/url not imported" // happens by itself, so it is noted and never chosen
)

func chooseSurface(d *draft, u use) surface {
	if u.bare {
		return pick(d, plain, plain, plain, aliased)
	}
	return pick(d, plain, plain, plain, aliased, urlDeclaredFirst, urlDeclaredLast)
}

func (s surface) aliases(u use) bool {
	return s == aliased || s == urlDeclaredFirst || s == urlDeclaredLast && strings.Contains(u.code, "neturl.")
}

// name puts the built text in the variable url, if the surface has one.
func (s surface) name(b *block, text string) string {
	switch s {
	case urlDeclaredFirst:
		b.line("url = %s", text)
	case urlDeclaredLast:
		b.line("url := %s", text)
	default:
		return text
	}
	return "url"
}

func (p *Program) render(d *draft, alias bool) error {
	if !strings.Contains(d.main.String(), "neturl.") {
		d.note(Surface, string(noImport))
	}
	directory := path.Join("programs", p.pkg)
	p.File = path.Join(directory, p.Name+".go")
	p.Files = make(map[string]string)
	for name, declarations := range map[string]string{p.File: d.main.String(), path.Join(directory, "lib", p.Name+".go"): d.lib.String()} {
		if declarations == "" {
			continue
		}
		text := "package " + path.Base(path.Dir(name)) + "\n\n" + imports(declarations, directory) + "\n\n" + declarations
		if !alias {
			text = strings.NewReplacer("neturl.", "url.", "neturl ", "").Replace(text)
		}
		formatted, err := format.Source([]byte(text))
		if err != nil {
			return fmt.Errorf("generated %s: %w\n%s", name, err, text)
		}
		p.Files[name] = string(formatted)
	}
	return nil
}

var qualified = regexp.MustCompile(`\b([a-z0-9]+)\.[A-Z]`)

func imports(declarations, directory string) string {
	specs := map[string]string{
		"base64": `"encoding/base64"`, "bytes": `"bytes"`, "fmt": `"fmt"`, "fs": `"io/fs"`, "hex": `"encoding/hex"`,
		"http": `"net/http"`, "neturl": `neturl "net/url"`, "os": `"os"`, "path": `"path"`, "strconv": `"strconv"`,
		"flag": `"flag"`, "iter": `"iter"`, "json": `"encoding/json"`, "slices": `"slices"`, "sync": `"sync"`,
		"strings": `"strings"`, "template": `"text/template"`, "lib": strconv.Quote(path.Join(modulePath, directory, "lib")),
	}
	var needed []string
	for _, match := range qualified.FindAllStringSubmatch(declarations, -1) {
		if spec, known := specs[match[1]]; known && !slices.Contains(needed, spec) {
			needed = append(needed, spec)
		}
	}
	switch len(needed) {
	case 0:
		return ""
	case 1:
		return "import " + needed[0]
	default:
		return "import (\n" + strings.Join(needed, "\n") + "\n)"
	}
}

// Module returns the files of a module with the programs under programs/, and at its root a command that prints
// receiver.Report. The caller copies package receiver to receiver/.
func Module(programs []Program) map[string]string {
	files := map[string]string{"go.mod": "module " + modulePath + "\n\ngo 1.26.0\n"}
	var specs, entries []string
	for _, p := range programs {
		maps.Copy(files, p.Files)
		specs = append(specs, strconv.Quote(path.Join(modulePath, path.Dir(p.File))))
		entries = append(entries, p.entry+",")
	}
	files["main.go"] = fmt.Sprintf(mainFile, modulePath, strings.Join(slices.Compact(specs), "\n\t"), strings.Join(entries, "\n\t"))
	return files
}

const mainFile = `package main

import (
	"net/http"
	"os"

	"%s/receiver"
	%s
)

var _ http.Handler // only some samples need the import

var programs = []receiver.Program{
	%s
}

func main() {
	if err := receiver.Report(os.Stdout, programs); err != nil {
		panic(err)
	}
}
`
