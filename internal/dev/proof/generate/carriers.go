package generate

import "fmt"

// A carrier is a language feature that a value passes through.
type carrier struct {
	name    string
	hold    step                                        // hands the value on unchanged
	apply   func(b *block, in string, work step) string // runs a step inside the feature
	exports bool                                        // the step runs in an exported function of another package
}

// container makes a carrier from code that stores and loads a value of any type: the text, or a function for it.
func container(name string, store func(b *block, typ, value string) string) carrier {
	return carrier{
		name: name,
		hold: func(b *block, in string) string { return store(b, "string", in) },
		apply: func(b *block, in string, work step) string {
			return store(b, "func(string) string", b.function(work)) + "(" + in + ")"
		},
	}
}

// wrapper makes a carrier from code that runs a step.
func wrapper(name string, apply func(b *block, in string, work step) string) carrier {
	return carrier{name: name, hold: func(b *block, in string) string { return apply(b, in, unchanged) }, apply: apply}
}

func exported(c carrier) carrier {
	c.exports = true
	return c
}

func carriers() []carrier {
	return []carrier{
		container("variable", variable),
		container("struct value", structValue),
		container("struct pointer", structPointer),
		container("slice", slice),
		container("map", mapEntry),
		container("package variable", packageVariable),
		wrapper("branch", branch),
		wrapper("loop", loop),
		wrapper("constructor and method", constructor),
		wrapper("closure", closure),
		wrapper("function", func(b *block, in string, work step) string { return b.helper("pass", work) + "(" + in + ")" }),
		wrapper("function value", functionValue),
		wrapper("method", method),
		wrapper("interface", interfaceValue),
		wrapper("generic", generic),
		wrapper("named type", namedType),
		wrapper("printf wrapper", func(b *block, in string, work step) string {
			return fmt.Sprintf(`%s("%%s", %s)`, printfWrapper(b, work), in)
		}),
		wrapper("variadic wrapper", func(b *block, in string, work step) string {
			return variadicWrapper(b, work) + "(" + in + ")"
		}),
		exported(wrapper("other package", otherPackage)),
		wrapper("interface field", interfaceField),
		wrapper("interface with a mock", mockedInterface),
		wrapper("decorator", decorator),
		wrapper("type constraint", typeConstraint),
		exported(wrapper("hidden implementation", hiddenImplementation)),
		wrapper("iterator", iterator),
		wrapper("function table", functionTable),
		wrapper("sync.Once", once),
		wrapper("long switch", longSwitch),
		container("long map", longMap),
	}
}

func variable(b *block, typ, value string) string {
	if b.oneIn(2) {
		return b.let(value)
	}
	name := b.local("v")
	b.line("var %[1]s %[2]s\n%[1]s = %[3]s", name, typ, value)
	return name
}

func declareBox(b *block, typ string) string {
	box := b.global("box")
	b.declare("type %s struct {\nheld %s\ncount int\n}", box, typ)
	return box
}

func structValue(b *block, typ, value string) string {
	name := b.let(fmt.Sprintf("%s{held: %s}", declareBox(b, typ), value))
	if b.oneIn(2) {
		name = b.let(name)
	}
	return name + ".held"
}

func structPointer(b *block, typ, value string) string {
	box := declareBox(b, typ)
	name := b.let("&" + box + "{count: 1}")
	if b.oneIn(2) {
		b.line("%s.held = %s", name, value)
	} else {
		setter := b.global("fill")
		b.declare("func %s(b *%s, v %s) {\nb.held = v\n}", setter, box, typ)
		b.line("%s(%s, %s)", setter, name, value)
	}
	return name + ".held"
}

func slice(b *block, typ, value string) string {
	if b.oneIn(2) {
		return b.let(fmt.Sprintf("[]%s{%s}", typ, value)) + "[0]"
	}
	name := b.local("list")
	b.line("var %[1]s []%[2]s\n%[1]s = append(%[1]s, %[3]s)", name, typ, value)
	return name + "[0]"
}

func mapEntry(b *block, typ, value string) string {
	if b.oneIn(2) {
		return b.let(fmt.Sprintf(`map[string]%s{"k": %s}`, typ, value)) + `["k"]`
	}
	entry := b.let("make(map[string]"+typ+")") + `["k"]`
	b.line("%s = %s", entry, value)
	return entry
}

func packageVariable(b *block, typ, value string) string {
	name := b.global("shared")
	if typ != "string" {
		b.declare("var %s = %s", name, value)
		return name
	}
	b.declare("var %s string", name)
	b.line("%s = %s", name, value)
	if b.oneIn(2) {
		return name
	}
	getter := b.global("load")
	b.declare("func %s() string {\nreturn %s\n}", getter, name)
	return getter + "()"
}

func branch(b *block, in string, work step) string {
	const unknownButTrue = "os.Getpid() > 0"
	in, out := b.let(in), b.local("v")
	b.line("var %s string", out)
	taken := b.assignment(out, work, in)
	switch b.IntN(3) {
	case 0:
		b.line("if %s {\n%s\n}", unknownButTrue, taken)
	case 1:
		b.line("if %s {\n%s\n} else {\n%s\n}", unknownButTrue, taken, b.assignment(out, work, in))
	default:
		b.line("switch {\ncase %s:\n%s\ndefault:\n%s = \"none\"\n}", unknownButTrue, taken, out)
	}
	return out
}

func loop(b *block, in string, work step) string {
	list := b.let("[]string{" + in + "}")
	if b.oneIn(3) {
		i := b.local("i")
		element := list + "[" + i + "]"
		b.line("for %s := range %s {\n%s\n}", i, list, b.assignment(element, work, element))
		return list + "[0]"
	}
	out, item := b.local("v"), b.local("item")
	b.line("var %s string", out)
	if b.oneIn(2) {
		b.line("for _, %s := range %s {\n%s\n}", item, list, b.assignment(out, work, item))
	} else {
		i := b.local("i")
		b.line("for %[1]s := 0; %[1]s < len(%[2]s); %[1]s++ {\n%[3]s\n}", i, list, b.assignment(out, work, list+"["+i+"]"))
	}
	return out
}

// declareHolder declares a type that takes a string when it is made and gives it back from Text. It returns the constructor.
func declareHolder(b *block, work step) string {
	typ := b.global("Holder")
	onStore, onLoad := work, step(unchanged)
	if b.oneIn(2) {
		onStore, onLoad = onLoad, onStore
	}
	b.declare("type %s struct {\nheld string\n}", typ)
	store := &block{draft: b.draft, file: b.file, onError: "return &" + typ + "{}"}
	held := onStore(store, "s")
	b.declare("func New%[1]s(s string) *%[1]s {\n%[2]sreturn &%[1]s{held: %[3]s}\n}", typ, &store.statements, held)
	b.declare("func (h *%s) Text() string %s", typ, b.body(onLoad, "h.held"))
	return "New" + typ
}

func constructor(b *block, in string, work step) string {
	return b.let(declareHolder(b, work)+"("+in+")") + ".Text()"
}

func closure(b *block, in string, work step) string {
	in = b.let(in)
	if b.oneIn(2) {
		return b.let("func() string "+b.body(work, in)) + "()"
	}
	out := b.local("v")
	inside := &block{draft: b.draft, file: b.file, onError: "return"}
	b.line("var %s string", out)
	b.line("%s()", b.let("func() {\n"+inside.assignment(out, work, in)+"\n}"))
	return out
}

func functionValue(b *block, in string, work step) string {
	if b.oneIn(2) {
		return b.let(b.helper("pass", work)) + "(" + in + ")"
	}
	caller := b.global("call")
	b.declare("func %s(f func(string) string, s string) string {\nreturn f(s)\n}", caller)
	return fmt.Sprintf("%s(%s, %s)", caller, b.function(work), in)
}

func declareWorker(b *block, work step) (value, methodName string) {
	typ, methodName := b.global("worker"), b.global("run")
	b.declare("type %s struct{}", typ)
	b.declare("func (%s%s) %s(s string) string %s", pick(b.draft, "", "*"), typ, methodName, b.body(work, "s"))
	return "&" + typ + "{}", methodName
}

func method(b *block, in string, work step) string {
	value, methodName := declareWorker(b, work)
	callee := b.let(value) + "." + methodName
	if b.oneIn(3) {
		callee = b.let(callee)
	}
	return callee + "(" + in + ")"
}

func interfaceValue(b *block, in string, work step) string {
	value, methodName := declareWorker(b, work)
	typ := b.global("runner")
	b.declare("type %s interface {\n%s(s string) string\n}", typ, methodName)
	if b.oneIn(2) {
		name := b.local("v")
		b.line("var %s %s = %s", name, typ, value)
		return fmt.Sprintf("%s.%s(%s)", name, methodName, in)
	}
	caller := b.global("call")
	b.declare("func %s(r %s, s string) string {\nreturn r.%s(s)\n}", caller, typ, methodName)
	return fmt.Sprintf("%s(%s, %s)", caller, value, in)
}

func generic(b *block, in string, work step) string {
	name := b.global("each")
	switch b.IntN(3) {
	case 0:
		b.declare("func %s[T ~string](v T) string %s", name, b.body(work, "string(v)"))
		return name + "(" + in + ")"
	case 1:
		b.declare("func %s[T any](f func(T) T, v T) T {\nreturn f(v)\n}", name)
		return fmt.Sprintf("%s(%s, %s)", name, b.function(work), in)
	default:
		b.declare("type %s[T any] struct {\nheld T\n}", name)
		b.declare("func (c %s[T]) get() T {\nreturn c.held\n}", name)
		return b.let(fmt.Sprintf("%s[string]{held: %s}", name, work(b, in))) + ".get()"
	}
}

func namedType(b *block, in string, work step) string {
	typ := b.global("piece")
	b.declare("type %s string", typ)
	if b.oneIn(2) {
		return "string(" + b.let(typ+"("+work(b, in)+")") + ")"
	}
	b.declare("func (p %s) text() string %s", typ, b.body(work, "string(p)"))
	return typ + "(" + in + ").text()"
}

// printfWrapper declares a function like fmt.Sprintf that first applies a step to each argument.
func printfWrapper(b *block, work step) string {
	name := b.global("expandf")
	inside := &block{draft: b.draft, file: b.file, onError: `return ""`}
	list, prologue := "args", ""
	if b.oneIn(2) {
		list, prologue = "done", "done := make([]any, len(args))\n"
	}
	each := inside.assignment(list+"[i]", work, pick(b.draft, "fmt.Sprint(arg)", "arg.(string)"))
	b.declare("func %s(format string, args ...any) string {\n%sfor i, arg := range args {\n%s\n}\nreturn fmt.Sprintf(format, %s...)\n}",
		name, prologue, each, list)
	return name
}

// variadicWrapper declares a function that applies a step to each argument and joins the results with slashes.
func variadicWrapper(b *block, work step) string {
	name := b.global("joinAll")
	inside := &block{draft: b.draft, file: b.file, onError: `return ""`}
	done := work(inside, "part")
	b.declare("func %s(parts ...string) string {\nvar done []string\nfor _, part := range parts {\n%sdone = append(done, %s)\n}\n"+
		"return strings.Join(done, \"/\")\n}", name, &inside.statements, done)
	return name
}

func otherPackage(b *block, in string, work step) string {
	lib, qualifier := b.library()
	if b.oneIn(3) {
		return qualifier + declareHolder(lib, work) + "(" + in + ").Text()"
	}
	return qualifier + lib.helper("Pass", work) + "(" + in + ")"
}
