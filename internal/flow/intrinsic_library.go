package flow

import (
	"github.com/urlenclint/urlenclint/internal/flow/model"
	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// defineLibraries covers the functions whose row depends on an argument.
func (t intrinsicTable) defineLibraries() {
	t.define(model.OapiRuntime, "StyleParamWithLocation", func(w *walker, c *call) *term.Term {
		return w.styledParameter(c, c.arg(3), c.arg(4))
	})
	t.define(model.OapiRuntime, "StyleParamWithOptions", func(w *walker, c *call) *term.Term {
		if options := c.arg(4); term.Field(options, "AllowReserved", nil).Op == term.OpZero {
			return w.styledParameter(c, term.Field(options, "ParamLocation", nil), c.arg(3))
		}
		return nil
	})
}

// styledParameter interprets what the clients that oapi-codegen generates do to each parameter.
func (w *walker) styledParameter(c *call, location, value *term.Term) *term.Term {
	number, _ := location.Int()
	row, escapes := model.StyledParameter(number)
	if !escapes {
		return nil
	}
	w.emit(row.Sink, "oapi-codegen's runtime", 0, value, c.node)
	return term.List(modelledText(row, value.Identity(), c.node), w.opaque())
}
