package generate

import "fmt"

// declareService declares an interface with several methods, of which Run does the work, and a type that implements it.
func declareService(b *block, work step) (iface, implementation, run string) {
	iface, implementation, run = b.global("Service"), b.global("service"), b.global("run")
	if b.file == &b.lib {
		run = b.global("Run")
	}
	methods := run + "(s string) string"
	b.declare("type %s struct{}", implementation)
	b.declare("func (%s) %s(s string) string %s", implementation, run, b.body(work, "s"))
	for range pick(b.draft, 0, 5) {
		other := b.global("Other")
		methods += "\n" + other + "()"
		b.declare("func (%s) %s() {}", implementation, other)
	}
	b.declare("type %s interface {\n%s\n}", iface, methods)
	return iface, implementation, run
}

// outOfSight returns an expression for a value of type typ, which only running the program shows to be value.
func outOfSight(b *block, typ, value string) string {
	name := b.global("hidden")
	b.declare("var %s sync.Map", name)
	b.declare("func init() {\n%s.Store(0, %s)\n}", name, value)
	loaded := b.local("v")
	b.line("%s, _ := %s.Load(0)", loaded, name)
	return fmt.Sprintf("%s.(%s)", loaded, typ)
}

func interfaceField(b *block, in string, work step) string {
	iface, implementation, run := declareService(b, work)
	owner := b.global("owner")
	field := pick(b.draft, "next", iface)
	if field == iface {
		b.declare("type %s struct {\n%s\n}", owner, iface)
	} else {
		b.declare("type %s struct {\nnext %s\n}", owner, iface)
	}
	return fmt.Sprintf("%s.%s.%s(%s)", outOfSight(b, owner, fmt.Sprintf("%s{%s: %s{}}", owner, field, implementation)), field, run, in)
}

func mockedInterface(b *block, in string, work step) string {
	iface, implementation, run := declareService(b, work)
	mock := b.global("mock")
	b.declare("type %s struct {\n%s\ncalls int\n}", mock, iface)
	b.declare("func (m *%s) %s(string) string {\nm.calls++\nreturn \"\"\n}", mock, run)
	return fmt.Sprintf("%s.%s(%s)", outOfSight(b, iface, implementation+"{}"), run, in)
}

func decorator(b *block, in string, work step) string {
	iface, implementation, run := declareService(b, work)
	counter := b.global("counter")
	b.declare("type %s struct {\n%s\ncalls int\n}", counter, iface)
	b.declare("func (c *%[1]s) %[2]s(s string) string {\nc.calls++\nreturn c.%[3]s.%[2]s(s)\n}", counter, run, iface)
	value := fmt.Sprintf("&%s{%s: %s{}}", counter, iface, implementation)
	if b.oneIn(2) {
		return fmt.Sprintf("%s(%s).%s(%s)", iface, value, run, in)
	}
	return fmt.Sprintf("%s.%s(%s)", outOfSight(b, iface, value), run, in)
}

func typeConstraint(b *block, in string, work step) string {
	iface, implementation, run := declareService(b, work)
	caller := b.global("call")
	b.declare("func %s[T %s](t T, s string) string {\nreturn t.%s(s)\n}", caller, iface, run)
	return fmt.Sprintf("%s(%s{}, %s)", caller, implementation, in)
}

func hiddenImplementation(b *block, in string, work step) string {
	lib, qualifier := b.library()
	iface, implementation, run := declareService(lib, work)
	lib.declare("func New%[1]s() %[1]s {\nreturn %[2]s{}\n}", iface, implementation)
	return fmt.Sprintf("%sNew%s().%s(%s)", qualifier, iface, run, in)
}
