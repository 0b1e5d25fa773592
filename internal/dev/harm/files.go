package harm

import (
	"fmt"
	"go/format"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

const (
	modulePath = "generated"

	// A package's habits and readers hold fixes back, so a crowded one would tempt too little.
	programsPerPackage = 5

	// ForeignTag is the build tag under which the files that are meant for Windows can be run on any system.
	ForeignTag = "foreign"

	foreignConstraint = "//go:build windows || " + ForeignTag + "\n\n"
)

func packageName(number int) string { return fmt.Sprintf("g%03d", number/programsPerPackage) }

// hidesURL reports whether the package declares the name url, in a file of another configuration.
func hidesURL(pkg string) bool { return strings.HasSuffix(pkg, "7") }

func (p *Program) render(d *draft) error {
	directory := path.Join("programs", p.pkg)
	names := map[section]string{
		entry:    p.Name + ".go",
		ordinary: p.Name + "_more.go",
		foreign:  p.Name + "_foreign.go",
		library:  "lib/" + p.Name + ".go",
	}
	p.Files = make(map[string]string)
	for _, s := range slices.Sorted(maps.Keys(d.sections)) {
		name := path.Join(directory, names[s])
		text := goFile(path.Base(path.Dir(name)), addComments(d, d.sections[s]), path.Join(modulePath, directory, "lib"))
		if hidesURL(p.pkg) {
			text = strings.Replace(urlQualifier.ReplaceAllString(text, "net$0"), `"net/url"`, `neturl "net/url"`, 1)
		}
		if s == foreign {
			text = foreignConstraint + text
		}
		formatted, err := format.Source([]byte(text))
		if err != nil {
			return fmt.Errorf("generated %s: %w\n%s", name, err, text)
		}
		p.Files[name] = string(formatted)
	}
	return nil
}

// addComments puts comments at the ends of some lines, and among the arguments of some encoders and decoders.
func addComments(d *draft, code string) string {
	lines := strings.Split(code, "\n")
	for i, line := range lines {
		if d.oneIn(10) {
			line = strings.Replace(line, "scape(", fmt.Sprintf("scape( /* aside %d */ ", i), 1)
		}
		if line != "" && d.oneIn(10) {
			line += fmt.Sprintf(" // remark %d", i)
		}
		lines[i] = line
	}
	return strings.Join(lines, "\n")
}

var (
	urlQualifier = regexp.MustCompile(`\burl\.[A-Z]`)
	qualifier    = regexp.MustCompile(`\b(\w+)\.[A-Z]`)
	importable   = strings.Fields(`bytes cmp container/list context crypto/sha256 encoding/hex encoding/json errors fmt html io iter
		log maps net/http net/url os path path/filepath reflect regexp slices strconv strings sync sync/atomic ` + modulePath + "/trial")
)

// goFile returns a file with the declarations, which imports those that it mentions of the usual and the extra packages.
func goFile(pkg, declarations string, extra ...string) string {
	mentioned := make(map[string]bool)
	for _, match := range qualifier.FindAllStringSubmatch(declarations, -1) {
		mentioned[match[1]] = true
	}
	var specs strings.Builder
	for _, importPath := range slices.Concat(importable, extra) {
		if mentioned[path.Base(importPath)] {
			fmt.Fprintf(&specs, "%q\n", importPath)
		}
	}
	if specs.Len() > 0 {
		declarations = "import (\n" + specs.String() + ")\n\n" + declarations
	}
	return "package " + pkg + "\n\n" + declarations
}

// Module returns the files of a module with the programs under programs/, and at its root a command that prints
// trial.Report. The caller copies package trial to trial/, and builds the command with [ForeignTag].
func Module(programs []Program) map[string]string {
	files := map[string]string{"go.mod": "module " + modulePath + "\n\ngo 1.26.0\n"}
	var packages, entries []string
	for _, p := range programs {
		maps.Copy(files, p.Files)
		if hidesURL(p.pkg) {
			files[path.Join("programs", p.pkg, "url_windows.go")] = goFile(p.pkg, "var url string\n")
		}
		packages = append(packages, path.Join(modulePath, "programs", p.pkg))
		entries = append(entries, p.entry+",")
	}
	files["main.go"] = goFile("main", fmt.Sprintf(mainDeclarations, strings.Join(entries, "\n")), slices.Compact(packages)...)
	return files
}

const mainDeclarations = `var programs = []trial.Program{
%s
}

func main() {
	if err := trial.Report(os.Stdout, programs); err != nil {
		panic(err)
	}
}
`
