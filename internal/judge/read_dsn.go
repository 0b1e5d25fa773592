package judge

import (
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/model"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/urltext"
	"github.com/urlenclint/urlenclint/internal/urltext/literal"
)

// asDSN reads a data source name as its driver would.
func (r reader) asDSN(t template.Template) {
	switch dialect, skeleton := model.Dialect(r.use.Text), t.Skeleton(); {
	case dialect.IsMySQL():
		r.asMySQL(t)
	case template.Scheme(skeleton) != "":
		r.asURL(t, template.InURL)
	case strings.Contains(strings.ToLower(skeleton), "password=") && !strings.ContainsAny(skeleton, "?&"):
		r.all(t, urltext.Verbatim)
	case dialect == model.SQLiteName && len(t) == 1:
		r.all(t, urltext.Verbatim)
	default:
		r.unread(t)
	}
}

// asMySQL reads user:password@tcp(host)/name?parameters, whose credentials are never decoded.
func (r reader) asMySQL(t template.Template) {
	skeleton := t.Skeleton()
	made := r.newText(t, template.Locate(t, template.InPath, false))
	made.syntax, made.isURLText = literal.MySQLDSN, true
	at, offset := strings.LastIndexByte(skeleton, '@'), 0
	network := max(at, strings.IndexByte(skeleton, ')'))
	for i, place := range made.Layout.Places {
		switch {
		case offset < at && template.Scheme(skeleton) == "":
			r.place(made, i, template.Place{Component: urltext.Verbatim})
		case place.InQuery:
			r.place(made, i, place)
		case made.Dialect() == model.MySQLEscapedName && offset > network+1 && place.Last && skeleton[offset-1] == '/':
			r.place(made, i, place)
		}
		offset += t[i].Len()
	}
}
