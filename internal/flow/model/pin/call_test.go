package pin

import (
	"context"
	"fmt"
	"go/types"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
)

const (
	schemeMark  = "SCHEME"
	hostMark    = "HOST"
	endOfProbe  = "END"
	fileContent = "the file was found"
	formType    = "application/x-www-form-urlencoded"
)

// A call is one use of a declaration.
type call struct {
	declaration
	pin pin
	t   *testing.T

	probe    string // given as argument probeArg, or stored in the field; "" when the result is what counts
	probeArg int
	tag      string // if set, the probe is a field of a struct, with this tag
	scheme   string // fills the probe's schemeMark
	host     string // fills the probe's hostMark; always a loopback address of this test
	segment  string // the path parameter k of the incoming request
	builder  string
	settings []string

	used      bool
	result    any
	err       error
	pathValue string

	mutex   sync.Mutex
	arrival arrival
}

func newCall(t *testing.T, d declaration) *call {
	t.Helper()
	return &call{declaration: d, pin: pins()[d.path], t: t, scheme: "http", segment: sentInPath}
}

// run lets the package's pin make the call, in a folder with one file and with a server that records what it gets.
func (c *call) run() *call {
	c.t.Chdir(c.t.TempDir())
	must(c.t, os.WriteFile(asFile, []byte(fileContent), 0o600))
	server := httptest.NewServer(http.HandlerFunc(c.recordRequest))
	defer server.Close()
	c.host = server.Listener.Addr().String()
	if c.pin.run != nil {
		c.pin.run(c)
	}
	if !c.used {
		c.t.Fatalf("the pin of %s never used %s", c.path, c.member)
	}
	return c
}

// text prints the result.
func (c *call) text() string {
	if data, isBytes := c.result.([]byte); isBytes {
		return string(data)
	}
	return fmt.Sprint(c.result)
}

// use calls the declaration, or sets or reads it if it is a field, and returns the first result.
// The receiver is picked from the values; so is any argument that has the type of one.
func (c *call) use(values ...any) any {
	target := c.find(values)
	if !target.IsValid() {
		c.t.Errorf("the pin of %s has nothing that provides %s", c.path, c.member)
		return nil
	}
	c.used = true
	if signature, callable := c.object.Type().(*types.Signature); callable {
		c.invoke(target, signature, values)
	} else {
		if c.probe != "" {
			target.Set(c.probeAs(target.Type()))
		}
		c.result = target.Interface()
	}
	return c.result
}

func (c *call) find(values []any) reflect.Value {
	if c.owner == "" {
		return reflect.ValueOf(c.pin.functions[c.member])
	}
	for _, value := range values {
		if found := member(value, c.member); found.IsValid() && (c.inInterface || typeName(value) == c.owner) {
			return found
		}
	}
	return reflect.Value{}
}

func typeName(value any) string { return reflect.Indirect(reflect.ValueOf(value)).Type().Name() }

func member(value any, name string) reflect.Value {
	v := reflect.ValueOf(value)
	if method := v.MethodByName(name); method.IsValid() || reflect.Indirect(v).Kind() != reflect.Struct {
		return method
	}
	return reflect.Indirect(v).FieldByName(name)
}

func (c *call) invoke(function reflect.Value, signature *types.Signature, values []any) {
	args := make([]reflect.Value, function.Type().NumIn())
	for i := range args {
		typ := function.Type().In(i)
		if c.probe != "" && i == c.probeArg {
			args[i] = c.probeAs(typ)
		} else {
			args[i] = c.filler(signature.Params().At(i).Name(), typ, values)
		}
	}
	for i, result := range apply(function, args) {
		if err, failed := result.Interface().(error); failed {
			c.err = err
		} else if i == 0 {
			c.result = result.Interface()
		}
	}
}

func apply(function reflect.Value, args []reflect.Value) []reflect.Value {
	if function.Type().IsVariadic() {
		return function.CallSlice(args)
	}
	return function.Call(args)
}

func (c *call) probeAs(typ reflect.Type) reflect.Value {
	text := strings.NewReplacer(schemeMark, c.scheme, hostMark, c.host).Replace(c.probe)
	if c.tag != "" {
		field := reflect.StructField{Name: "K", Type: reflect.TypeFor[string](), Tag: reflect.StructTag(c.tag + `:"k"`)}
		holder := reflect.New(reflect.StructOf([]reflect.StructField{field})).Elem()
		holder.Field(0).SetString(text)
		return holder
	}
	if strings.HasSuffix(c.member, "Any") { // it prints its argument
		return reflect.ValueOf(text)
	}
	// The list is a key and a value for a function that takes pairs.
	list := []string{"k", text}
	if _, isField := c.object.(*types.Var); isField {
		list = list[1:]
	}
	return assignable(typ, []byte(text), text, list, map[string]string{"k": text}, url.Values{"k": {text}}, strings.NewReader(text))
}

// filler is a harmless argument for a parameter that the row does not speak of.
func (c *call) filler(name string, typ reflect.Type, values []any) reflect.Value {
	text := "k"
	switch name {
	case "url", "URL", "base", "target":
		text = c.link()
	case "query":
		text = "k=" + sentInQuery
	case "method":
		text = http.MethodPost
	case "contentType", "bodyType":
		text = formType
	case "driverName":
		text = "postgres"
	case "code", "statusCode":
		return assignable(typ, http.StatusFound)
	case "body", "rawBody", "requestData":
		return reflect.Zero(typ)
	}
	return assignable(typ, slices.Concat([]any{text}, values, []any{context.Background(), os.FileMode(0o700)})...)
}

// assignable returns the first candidate that can have this type, or else the type's zero.
func assignable(typ reflect.Type, candidates ...any) reflect.Value {
	for _, candidate := range candidates {
		if v := reflect.ValueOf(candidate); v.Type().AssignableTo(typ) {
			return v
		}
	}
	return reflect.Zero(typ)
}

// newRouter calls the builder under test, or the given one if a row is under test.
func newRouter[R any](c *call, usual any, values ...any) R {
	if c.builder != "" {
		usual = c.pin.functions[c.builder]
	}
	function := reflect.ValueOf(usual)
	if !function.IsValid() {
		c.t.Fatalf("the pin of %s lacks the function %s", c.path, c.builder)
	}
	args := make([]reflect.Value, function.Type().NumIn())
	for i := range args {
		args[i] = assignable(function.Type().In(i), values...)
	}
	return as[R](c, apply(function, args)[0].Interface())
}

// configure makes the settings under test.
func (c *call) configure(target any) {
	for _, setting := range c.settings {
		name, value, isField := strings.Cut(setting, "=")
		name, owned := strings.CutPrefix(name, typeName(target)+".")
		switch found := member(target, name); {
		case !owned || !found.IsValid():
			c.t.Fatalf("%T has no setting %s", target, setting)
		case isField && found.Kind() == reflect.Func:
			found.Call([]reflect.Value{reflect.ValueOf(value == "true")})
		case isField:
			found.SetBool(value == "true")
		default:
			found.Call(nil)
		}
	}
}

func as[T any](c *call, value any) T {
	typed, ok := value.(T)
	if !ok {
		c.t.Fatalf("%s of %s gave %T, want %T (error: %v)", c.member, c.path, value, typed, c.err)
	}
	return typed
}
