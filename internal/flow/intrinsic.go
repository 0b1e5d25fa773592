package flow

import (
	"go/ast"
	"go/types"
	"strings"
	"sync"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// An intrinsic interprets a standard function that makes one value from others.
// It returns the results as a list, or nil to leave the call to the function's model.
type intrinsic func(w *walker, c *call) *term.Term

// An intrinsicTable maps "path Type.Method" to its intrinsic.
type intrinsicTable map[string]intrinsic

// define adds the same intrinsic for each name in each package. Both are separated by spaces.
func (t intrinsicTable) define(paths, names string, f intrinsic) {
	for path := range strings.FieldsSeq(paths) {
		for name := range strings.FieldsSeq(names) {
			t[path+" "+name] = f
		}
	}
}

var (
	intrinsicsOnce sync.Once
	allIntrinsics  intrinsicTable
)

func intrinsics() intrinsicTable {
	intrinsicsOnce.Do(func() {
		t := intrinsicTable{}
		t.defineStrings()
		t.defineTests()
		t.defineFormatting()
		t.defineCollections()
		t.defineIterators()
		t.defineURLs()
		t.defineBodies()
		t.defineFlags()
		t.defineTemplates()
		t.defineLibraries()
		allIntrinsics = t
	})
	return allIntrinsics
}

func always(value *term.Term) intrinsic {
	return func(w *walker, _ *call) *term.Term { return term.List(value, w.opaque()) }
}

func firstArgument(w *walker, c *call) *term.Term { return term.List(c.arg(0), w.opaque()) }

func receiver(w *walker, c *call) *term.Term {
	if c.recv == nil {
		return nil
	}
	return term.List(c.recv, w.opaque())
}

// step returns the intrinsic that applies a step to its first argument.
func step(s urltext.Step) intrinsic {
	return func(_ *walker, c *call) *term.Term { return term.List(term.Apply(s, c.arg(0), c.site(c.argExpr(0)))) }
}

func (t intrinsicTable) defineCollections() {
	t.define("slices", "Clone Clip Grow Compact Values Collect", firstArgument)
	t.define("maps", "Clone", firstArgument)
	t.define("sync", "OnceFunc OnceValue OnceValues", firstArgument)
	t.define("slices", "Sorted SortedFunc DeleteFunc", func(_ *walker, c *call) *term.Term {
		return term.List(term.Some(term.Elem(c.arg(0))))
	})
	t.define("slices", "Concat", func(_ *walker, c *call) *term.Term {
		lists, ok := term.Items(c.arg(0))
		if !ok {
			return nil
		}
		items := make([]*term.Term, len(lists))
		for i, list := range lists {
			items[i] = term.Spread(list.Value)
		}
		return term.List(term.List(items...))
	})
	t.define("maps", "Keys", func(_ *walker, c *call) *term.Term { return term.List(term.Some(term.Key(c.arg(0)))) })
	t.define("maps", "Values", func(_ *walker, c *call) *term.Term { return term.List(term.Some(term.Elem(c.arg(0)))) })
	t.define("cmp", "Or", func(_ *walker, c *call) *term.Term { return term.List(term.Index(c.arg(0), term.Unknown)) })
	t.define("sort", "Strings Slice SliceStable", always(term.Zero))
	t.define("slices", "Sort SortFunc", always(term.Zero))
	t.define("errors", "New", always(term.NonNil))
	t.define("os", "Exit", func(w *walker, _ *call) *term.Term {
		w.dead = true
		return term.List()
	})
}

// write interprets the Write methods of buffers and hashes. It returns nil for any other call.
func (w *walker) write(c *call) *term.Term {
	if c.recvExpr == nil || len(c.args) != 1 {
		return nil
	}
	text := c.args[0]
	switch c.fn.Name() {
	case "WriteByte", "WriteRune":
		text = character(text)
	case "Write", "WriteString":
	default:
		return nil
	}
	if !w.writeTo(c.recvExpr, text, c.node) {
		return nil
	}
	return term.List(w.opaque(), term.Zero)
}

// writeTo writes text to the writer e, and reports whether that is a buffer or a hash.
func (w *walker) writeTo(e ast.Expr, text *term.Term, node ast.Node) bool {
	if e == nil {
		return false
	}
	switch t := w.typeOf(e); {
	case isWriter(t):
		if isInterface(t) && text.HasCoding() {
			w.leaves(text, "", node) // it may be no buffer that anything reads back
		}
		at := w.referent(e)
		w.store(at, term.Concat(w.deref(w.load(at)), text))
		w.afterWrite(e, node)
	case isHash(w.methodOf(t, "Sum")):
		w.emit(term.ToHash, "a hash", 0, text, node)
	default:
		return false
	}
	return true
}

func isHash(sum *types.Func) bool { return sum != nil && sum.Signature().Params().Len() == 1 }
