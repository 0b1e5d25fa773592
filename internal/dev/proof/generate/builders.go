package generate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urlenclint/urlenclint/internal/dev/proof/receiver"
)

// A layout is the text around the value.
type layout struct {
	place     receiver.Place
	bare      bool   // a query or a form alone, with no URL around it
	origin    string // the scheme and host, or "" in a relative URL
	hasBase   bool   // the scheme and host are read at run time, and origin is ""
	directory string // the first path segment; each program has its own, so that none is a sibling of another
	key       string
	trailer   string // the path after a value in a path
	more      string // the query after the value
}

const baseExpression = `os.Getenv("` + receiver.OriginVariable + `")`

func (l layout) around() (before, after string) {
	start := l.origin + "/" + l.directory
	switch {
	case l.bare:
		return l.key + "=", l.more
	case l.place == receiver.QueryValue:
		return start + "?" + l.key + "=", l.more
	case l.place == receiver.Fragment:
		return start + "#", ""
	case l.place == receiver.User:
		return "https://", ":secret@" + receiver.Host + "/" + l.directory
	case l.place == receiver.Password:
		return "https://admin:", "@" + receiver.Host + "/" + l.directory
	default:
		return start + "/", l.trailer
	}
}

// parts are the expressions to concatenate.
func (l layout) parts(value string) []string {
	before, after := l.around()
	parts := []string{strconv.Quote(before), value}
	if l.hasBase {
		parts = slices.Insert(parts, 0, baseExpression)
	}
	if after != "" {
		parts = append(parts, strconv.Quote(after))
	}
	return parts
}

// template is the quoted text with a marker for the value, and without a base.
func (l layout) template(marker string) string {
	before, after := l.around()
	return strconv.Quote(before + marker + after)
}

// printf is a format and its arguments.
func (l layout) printf(b *block, value string) string {
	format := l.template(pick(b.draft, "%s", "%s", "%v"))
	if l.hasBase {
		return `"%s` + format[1:] + ", " + baseExpression + ", " + value
	}
	return format + ", " + value
}

func (l layout) afterBase(rest string) string {
	if l.hasBase {
		return baseExpression + " + " + rest
	}
	return rest
}

func (l layout) afterOrigin(rest string) string {
	if l.origin != "" {
		return strconv.Quote(l.origin) + " + " + rest
	}
	return l.afterBase(rest)
}

// segments are the arguments for a function that joins a path.
func (l layout) segments(first, value string) string {
	list := strconv.Quote(first+l.directory) + ", " + value
	if l.trailer != "" {
		list += ", " + strconv.Quote(l.trailer[1:])
	}
	return list
}

// A builder puts a value in its layout. Exactly one of build and escapeAndBuild is set.
type builder struct {
	name           string
	encodes        bool
	build          func(b *block, l layout, value string) string
	escapeAndBuild func(b *block, l layout, value string, escape step) string
}

func builders(l layout) []builder {
	all := []builder{
		{name: "+", build: func(_ *block, l layout, value string) string { return strings.Join(l.parts(value), " + ") }},
		{name: "+=", build: appendAssign},
		{name: "Sprintf", build: func(b *block, l layout, value string) string { return "fmt.Sprintf(" + l.printf(b, value) + ")" }},
		{name: "Fprintf", build: fprintf},
		{name: "Appendf", build: func(b *block, l layout, value string) string {
			return "string(" + b.let("fmt.Appendf(nil, "+l.printf(b, value)+")") + ")"
		}},
		writer("strings.Builder"),
		writer("bytes.Buffer"),
		{name: "strings.Join", build: join},
		{name: "strings.Replace", build: replace},
		{name: TextTemplate, build: textTemplate},
		{name: "escaping printf wrapper", escapeAndBuild: func(b *block, l layout, value string, escape step) string {
			return l.afterBase(fmt.Sprintf("%s(%s, %s)", printfWrapper(b, escape), l.template("%s"), value))
		}},
	}
	var special []builder
	if !l.bare && !l.hasBase {
		special = append(special, builder{name: "url.URL", encodes: l.place != receiver.QueryValue, build: urlFields})
	}
	switch l.place {
	case receiver.QueryValue, receiver.FormValue:
		special = append(special, builder{name: "url.Values", encodes: true, build: values})
	case receiver.Segment:
		special = append(special,
			builder{name: "path.Join", build: func(_ *block, l layout, value string) string {
				return l.afterOrigin("path.Join(" + l.segments("/", value) + ")")
			}},
			builder{name: "url.JoinPath", build: joinPath},
			builder{name: "escaping variadic wrapper", escapeAndBuild: func(b *block, l layout, value string, escape step) string {
				return l.afterOrigin(`"/" + ` + variadicWrapper(b, escape) + "(" + l.segments("", value) + ")")
			}},
		)
	default:
	}
	return slices.Concat(all, special, special) // twice, since they fit fewer layouts
}

func appendAssign(b *block, l layout, value string) string {
	parts := l.parts(value)
	name := b.let(parts[0])
	for _, part := range parts[1:] {
		b.line("%s += %s", name, part)
	}
	return name
}

func fprintf(b *block, l layout, value string) string {
	name := b.local("out")
	b.line("var %s %s", name, pick(b.draft, "strings.Builder", "bytes.Buffer"))
	b.line("fmt.Fprintf(&%s, %s)", name, l.printf(b, value))
	return name + ".String()"
}

func writer(typ string) builder {
	return builder{name: typ, build: func(b *block, l layout, value string) string {
		name := b.local("out")
		b.line(pick(b.draft, "var %s %s", "%s := new(%s)", "%s := &%s{}"), name, typ)
		for _, part := range l.parts(value) {
			b.line("%s.WriteString(%s)", name, part)
		}
		return name + ".String()"
	}}
}

func join(b *block, l layout, value string) string {
	switch {
	case l.place == receiver.Segment:
		return l.afterOrigin(`strings.Join([]string{` + l.segments("/", value) + `}, "/")`)
	case l.key != "":
		pairs := b.let(`[]string{"page=1"}`)
		b.line("%[1]s = append(%[1]s, %[2]q+%[3]s)", pairs, l.key+"=", value)
		return l.withQuery(`strings.Join(` + pairs + `, "&")`)
	default:
		return "strings.Join([]string{" + strings.Join(l.parts(value), ", ") + `}, "")`
	}
}

func (l layout) withQuery(query string) string {
	if l.bare {
		return query
	}
	return l.afterBase(strconv.Quote(l.origin+"/"+l.directory+"?") + " + " + query)
}

func replace(b *block, l layout, value string) string {
	return l.afterBase(fmt.Sprintf(pick(b.draft,
		`strings.Replace(%[1]s, "{v}", %[2]s, 1)`,
		`strings.ReplaceAll(%[1]s, "{v}", %[2]s)`,
		`strings.NewReplacer("{v}", %[2]s).Replace(%[1]s)`,
	), l.template("{v}"), value))
}

// TextTemplate is the [Builder] trait of a program whose URL is written by a template.
const TextTemplate = "text/template"

func textTemplate(b *block, l layout, value string) string {
	parsed, out := b.global("link"), b.local("out")
	action := pick(b.draft, "{{.Held}}", "{{$v := .Held}}{{$v}}", "{{.Held | print}}")
	b.declare(`var %s = template.Must(template.New("").Parse(%s))`, parsed, l.template(action))
	b.line("var %s %s", out, pick(b.draft, "strings.Builder", "bytes.Buffer"))
	b.line("%s.Execute(&%s, %s)", parsed, out, fmt.Sprintf(pick(b.draft, "struct{ Held string }{%s}", `map[string]any{"Held": %s}`), value))
	return l.afterBase(out + ".String()")
}

func joinPath(b *block, l layout, value string) string {
	base := strconv.Quote(l.origin + "/")
	if l.hasBase {
		base = baseExpression
	}
	if b.oneIn(2) {
		return b.try("neturl.JoinPath(" + base + ", " + l.segments("", value) + ")")
	}
	return b.try("neturl.Parse("+base+")") + ".JoinPath(" + l.segments("", value) + ").String()"
}

func values(b *block, l layout, value string) string {
	if b.oneIn(3) {
		return l.withQuery(b.let(fmt.Sprintf("neturl.Values{%q: {%s}}", l.key, value)) + ".Encode()")
	}
	name := b.let("neturl.Values{}")
	b.line("%s.%s(%q, %s)", name, pick(b.draft, "Set", "Add"), l.key, value)
	return l.withQuery(name + ".Encode()")
}

func urlFields(b *block, l layout, value string) string {
	var fields []string
	if l.origin != "" {
		fields = append(fields, `Scheme: "https"`, "Host: "+strconv.Quote(receiver.Host))
	}
	if l.place != receiver.Segment {
		fields = append(fields, "Path: "+strconv.Quote("/"+l.directory))
	}
	var field string
	switch l.place {
	case receiver.QueryValue:
		l.bare = true
		field, value = "RawQuery", strings.Join(l.parts(value), " + ")
	case receiver.Fragment:
		field = "Fragment"
	case receiver.User:
		field, value = "User", "neturl.User("+value+")"
	case receiver.Password:
		field, value = "User", `neturl.UserPassword("admin", `+value+")"
	default:
		l.origin = ""
		field, value = "Path", strings.Join(l.parts(value), " + ")
	}
	literal := pick(b.draft, "", "&") + "neturl.URL{%s}"
	if b.oneIn(2) {
		return b.let(fmt.Sprintf(literal, strings.Join(append(fields, field+": "+value), ", "))) + ".String()"
	}
	name := b.let(fmt.Sprintf(literal, strings.Join(fields, ", ")))
	b.line("%s.%s = %s", name, field, value)
	return name + ".String()"
}
