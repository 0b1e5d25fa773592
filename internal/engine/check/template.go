package check

import (
	"strings"

	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// isInTemplate reports whether a fault's value is written as only a template writes one.
func isInTemplate(f fault.Fault) bool { return strings.IndexAny(f.Value, ".$") == 0 }

// templateEncoder says how a template gets at an encoder. Only one is predefined.
func templateEncoder(kind urltext.Kind) string {
	if kind == urltext.QueryEscape {
		return "urlquery"
	}
	return kind.String() + ", in Go or through a FuncMap"
}

// IsEscapedByHTMLTemplate reports whether the last step on a value's way is html/template's own.
func IsEscapedByHTMLTemplate(f fault.Fault) bool {
	return len(f.Codings) > 0 && f.Codings[len(f.Codings)-1].Function == "html/template"
}
