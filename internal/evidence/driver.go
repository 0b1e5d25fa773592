package evidence

import (
	"github.com/urlenclint/urlenclint/internal/flow/model"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// These rules know the drivers and clients that do not read a URL as net/url does.

// Dialect returns how a driver reads the text. Text that Go code parses, or that is part of a value, has none.
func (t *Text) Dialect() model.Dialect {
	switch {
	case t.Nested, t.Sink != term.ToDSN && t.Sink != term.ToOutside:
		return model.AnyDialect
	case t.Sink == term.ToDSN && model.Dialect(t.Use.Text) != model.AnyDialect:
		return model.Dialect(t.Use.Text)
	}
	return model.DialectOfScheme(t.Layout.Scheme)
}

var _ = register(Rule{
	Name:     "driver-quirks",
	Doc:      "pgx keeps \"+\" in a query from version 5.11 on, and the MongoDB driver reads it as a space in a database's name.",
	Question: AskQuirks, Rank: Declared,
	Claim: func(o *Operand) *Claim {
		quirks := o.Dialect().Reader(o.Component).Quirks
		return claimIf(quirks != 0, Quirks(quirks), "it is read by "+string(o.Dialect()))
	},
})

var _ = register(Rule{
	Name:     "driver-unknown",
	Doc:      "Where drivers or their versions differ, the reader is not known: of an escaped host, and of \"+\" for a space in a PostgreSQL URL's query.",
	Question: AskReader, Rank: Declared,
	Claim: func(o *Operand) *Claim {
		switch dialect := o.Dialect(); {
		case o.Index < len(o.Layout.Places) && o.Layout.Places[o.Index].Component == urltext.Host:
			return claimIf(dialect.MayDecodeHost() && o.Encoders() == 1, noReader, "the host may be the path of a socket")
		case dialect == model.LibpqOrNetURL && o.InQuery:
			return claimIf(o.Took(urltext.QueryEscape, urltext.FormEncode) && o.Encoders() == 1, noReader, "drivers differ on \"+\" in the query")
		case dialect == model.Libpq:
			// Their values are not in view, and are mostly constants such as sslmode=disable.
			return claimIf(o.IsWholeQuery() && o.Encoders() == 1, noReader, "only a space would harm these settings")
		}
		return nil
	},
})

var _ = register(Rule{
	Name:     "client-decodes-slashes",
	Doc:      "fasthttp decodes %2F in a path before it sends it, so no escaping keeps a slash inside a segment.",
	Question: AskExtent, Rank: Declared,
	Claim: func(o *Operand) *Claim {
		isRaw := o.Component.InPath() && !o.Hole.Has(urltext.Kind.Codes)
		return claimIf(isRaw && o.Use.Attr&term.DecodesSlashes != 0, Segments, "its client decodes them")
	},
})
