package flow

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

var (
	rawBody   = term.Source{Origin: term.FromBody, Alphabet: urltext.Anything()}
	formValue = term.Source{Origin: term.FromRequest, State: term.Plain, Alphabet: urltext.Anything()}
)

func (t intrinsicTable) defineBodies() {
	// A reader stands for the text that it yields.
	t.define("io", "ReadAll LimitReader TeeReader", readsBody(0))
	t.define("io/ioutil", "ReadAll", readsBody(0))
	t.define("bufio compress/gzip", "NewReader", readsBody(0))
	t.define("net/http", "MaxBytesReader", readsBody(1))
	t.define("io", "Copy CopyN", func(w *walker, c *call) *term.Term { return w.copyBody(c.argExpr(0), c.arg(1), c.node) })
	t.define("bytes", "Buffer.ReadFrom", func(w *walker, c *call) *term.Term { return w.copyBody(c.recvExpr, c.arg(0), c.node) })
	const formats = "encoding/json encoding/xml gopkg.in/yaml.v2 gopkg.in/yaml.v3 github.com/goccy/go-json github.com/json-iterator/go"
	t.define(formats, "NewDecoder", readsBody(0))
	t.define(formats, "Decoder.Decode", func(w *walker, c *call) *term.Term { return w.decodeInto(c, 0, c.recv) })
	decodesFirst := func(w *walker, c *call) *term.Term { return w.decodeInto(c, 1, c.arg(0)) }
	t.define(formats+" encoding/json/v2 sigs.k8s.io/yaml", "Unmarshal", decodesFirst)
	t.define("encoding/json/v2", "UnmarshalRead", decodesFirst)
	t.define("github.com/go-chi/render", "DecodeJSON DecodeXML DecodeForm", decodesFirst)
	t.define("github.com/gorilla/schema github.com/go-playground/form github.com/go-playground/form/v4", "Decoder.Decode",
		func(w *walker, c *call) *term.Term { return w.decodeInto(c, 0, c.arg(1)) })

	t.define("github.com/go-chi/render", "Bind Decode", binds(1))
	const gin = "github.com/gin-gonic/gin"
	for format := range strings.FieldsSeq("JSON XML YAML TOML Query Uri With") {
		t.define(gin, "Context.Bind"+format+" Context.ShouldBind"+format, binds(0))
	}
	t.define(gin, "Context.Bind Context.ShouldBind Context.MustBindWith Context.ShouldBindBodyWith Context.ShouldBindBodyWithJSON "+
		"Context.ShouldBindBodyWithXML Context.ShouldBindBodyWithYAML Context.ShouldBindBodyWithTOML", binds(0))
	const echo4, echo5 = "github.com/labstack/echo github.com/labstack/echo/v4", "github.com/labstack/echo/v5"
	t.define(echo4+" "+echo5, "Context.Bind", binds(0))
	t.define(echo4, "DefaultBinder.Bind", binds(0))
	t.define(echo4, "DefaultBinder.BindBody DefaultBinder.BindQueryParams DefaultBinder.BindPathParams", binds(1))
	t.define(echo5, "DefaultBinder.Bind BindBody BindQueryParams BindPathValues", binds(1))
	const fiber2, fiber3 = "github.com/gofiber/fiber/v2", "github.com/gofiber/fiber/v3"
	t.define(fiber2, "Ctx.BodyParser Ctx.QueryParser Ctx.ParamsParser", binds(0))
	t.define(fiber3, "Bind.Body Bind.JSON Bind.XML Bind.Form Bind.Query Bind.URI Bind.All", binds(0))
	const hertz = "github.com/cloudwego/hertz/pkg/app"
	t.define(hertz, "RequestContext.Bind RequestContext.BindAndValidate RequestContext.BindJSON RequestContext.BindForm RequestContext.BindQuery", binds(0))

	t.define(gin, "Context.GetRawData", returnsBody)
	t.define(fiber2+" "+fiber3, "Ctx.Body Ctx.BodyRaw", returnsBody)
	t.define(hertz, "RequestContext.Body RequestContext.GetRawData", returnsBody)
	t.define("github.com/valyala/fasthttp", "RequestCtx.PostBody", returnsBody)
	t.define(strings.Join([]string{gin, echo4, echo5}, " "), "Context.MultipartForm", returnsForm)
	t.define(fiber2+" "+fiber3, "Ctx.MultipartForm", returnsForm)
	t.define(hertz, "RequestContext.MultipartForm", returnsForm)
	t.define("github.com/valyala/fasthttp", "RequestCtx.MultipartForm", returnsForm)
}

// mayBeBody reports whether text is part of a request, or a parameter for which a caller may pass that.
func mayBeBody(text *term.Term) bool {
	return text != nil && (text.Origin() == term.FromBody || text.Origin() == term.FromRequest || text.Bare().Op == term.OpParam)
}

// readsBody returns the intrinsic of a function whose result yields the same text as argument i.
func readsBody(i int) intrinsic {
	return func(w *walker, c *call) *term.Term {
		if !mayBeBody(c.arg(i)) {
			return nil
		}
		return term.List(c.arg(i).Bare(), w.opaque())
	}
}

// copyBody puts a request's body in a buffer. It returns nil for any other copy.
func (w *walker) copyBody(buffer ast.Expr, text *term.Term, node ast.Node) *term.Term {
	if buffer == nil || !text.IsBound() || !isWriter(w.typeOf(buffer)) {
		return nil
	}
	w.writeTo(buffer, text.Bare(), node)
	return w.opaque()
}

func returnsBody(w *walker, c *call) *term.Term {
	return term.List(term.Leaf(&rawBody, uint64(w.fresh()), c.site(nil)), w.opaque())
}

func returnsForm(w *walker, c *call) *term.Term {
	return term.List(term.BoundValue(uint64(w.fresh()), c.site(nil)), w.opaque())
}

// binds returns the intrinsic of a function that fills argument i from the request.
func binds(i int) intrinsic {
	return func(w *walker, c *call) *term.Term {
		w.fn.impure = true
		w.fill(c.argExpr(i), term.BoundValue(uint64(w.fresh()), c.site(nil)), c.node)
		return w.opaque()
	}
}

// decodeInto fills argument i from text, if that may be a request's body.
func (w *walker) decodeInto(c *call, i int, text *term.Term) *term.Term {
	// A type's own decoding method is called by reflection, and generated code has thousands.
	if !mayBeBody(text) || strings.HasPrefix(w.fn.name, "Unmarshal") && w.fn.signature.Recv() != nil {
		return nil
	}
	w.fn.impure = true
	w.fill(c.argExpr(i), term.Decoded(text, c.site(nil)), c.node)
	return w.opaque()
}

// fill stores value in what target points to. If that is a parameter of type any, the callers will.
func (w *walker) fill(target ast.Expr, value *term.Term, at ast.Node) {
	if address, ok := target.(*ast.UnaryExpr); ok {
		target = address.X
	}
	if target == nil || rootIdent(target) == nil {
		return
	}
	if name, ok := target.(*ast.Ident); ok && w.fn.signature != nil && w.fn.inline == nil && isInterface(w.typeOf(name)) && !isWriter(w.typeOf(name)) {
		param, _ := w.Info.Uses[name].(*types.Var)
		if i := slices.Index(parametersOf(w.fn.signature), param); i >= 0 && !isTypeParam(param.Type()) {
			if w.fn.filled == nil {
				w.fn.filled = map[int]*term.Term{}
			}
			w.fn.filled[i] = value
			return
		}
	}
	w.store(w.referent(target), value)
	w.afterWrite(target, at)
}

func isTypeParam(t types.Type) bool {
	_, ok := t.(*types.TypeParam)
	return ok
}

// requestField returns the body or the multipart form of the request x, or nil for any other field.
func requestField(x *term.Term, owner types.Type, field *types.Var, e ast.Expr) *term.Term {
	isBody := field.Name() == "Body"
	if !isBody && field.Name() != "MultipartForm" || !isNamed(owner, "net/http", "Request") {
		return nil
	}
	// A program makes the requests that it sends, but may also limit the body of one that it has received.
	if stored := x.Stored(field.Name()); stored != nil || x.LiteralFields() != nil {
		return stored
	}
	var site *term.Site
	if e != nil {
		site = &term.Site{Node: e}
	}
	if isBody {
		return term.Leaf(&rawBody, x.Identity(), site)
	}
	return term.BoundValue(x.Identity(), site)
}

// tagged returns the text in a field with what its tag says of it.
func tagged(value *term.Term, tag reflect.StructTag) *term.Term {
	has := func(key string) bool { return tag.Get(key) != "" }
	// Whether a route's parameters are decoded is up to the router's settings, and a header's spelling to the sender.
	if bound := value.Bare(); value.IsBound() && slices.ContainsFunc([]string{"uri", "param", "params", "path", "header", "cookie"}, has) {
		value = term.At(term.Leaf(&rawBody, bound.Hash(), bound.Site), value.Text, 0, nil)
	} else if value.IsBound() && !has("json") && slices.ContainsFunc([]string{"form", "query", "schema"}, has) {
		value = term.At(term.Leaf(&formValue, bound.Hash(), bound.Site), value.Text, 0, nil)
	}
	for rule := range strings.SplitSeq(tag.Get("validate")+","+tag.Get("binding"), ",") {
		switch name, _, _ := strings.Cut(rule, "="); name {
		case "alpha", "alphanum", "numeric", "number", "hexadecimal", "boolean", "uuid", "uuid3", "uuid4", "uuid5", "ulid", "oneof",
			"hostname", "hostname_rfc1123", "fqdn", "ipv4", "md5", "sha256", "mongodb", "jwt", "base64rawurl":
			return term.Apply(urltext.Step{Kind: urltext.Keep, Alphabet: urltext.Word()}, value, nil)
		}
	}
	return value
}
