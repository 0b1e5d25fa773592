package markup

import (
	"slices"
	"strings"
	"unicode"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// A state is a stretch of markup. In the examples, ^ marks a place in it.
type state uint8

const (
	inText      state = iota // ^<a>
	inTag                    // <a ^href="x">
	inName                   // <a h^ref="x">
	beforeValue              // <a href=^"x">
	inValue                  // <a href="^x">
	inComment                // <!-- ^ -->
	inRawText                // <script>^</script>
)

// A urlPart says on which side of a URL's first "?" or "#" the text is. Only after it does html/template escape.
type urlPart uint8

const (
	beforeQuery urlPart = iota
	afterQuery
	eitherPart // branches disagree
)

const space = " \t\n\f\r"

// wordEnds are the bytes that end a link in prose, in a script or in a configuration file.
const wordEnds = space + "\"'`<>()|"

// A place is where in the markup the output has got to.
type place struct {
	state     state
	element   string
	attribute string
	quote     byte // 0 if the value has none
}

// A context is a place, and the word that is being written there: a URL attribute's whole value, or else any run of text.
type context struct {
	place
	part urlPart
	word []*term.Term
	// wordNumber differs between any two words.
	wordNumber int
	// first is the word's first action, or nil.
	first *action
}

func (p place) kind() attributeKind {
	if p.state != inValue {
		return otherAttribute
	}
	return kindOf(p.attribute)
}

// inLink reports whether the word is all of an attribute that holds a URL.
func (p place) inLink() bool { return p.kind() != otherAttribute && !isScripted(p.attribute) }

func isNameRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' }

// text takes constant text.
func (r *run) text(text string) {
	for text != "" {
		text = transitions[r.state](r, text)
	}
}

// A transition takes the start of some text, and returns the rest.
var transitions = [...]func(*run, string) string{
	inText:      (*run).inText,
	inTag:       (*run).inTag,
	inName:      (*run).inName,
	beforeValue: (*run).beforeValue,
	inValue:     (*run).inValue,
	inComment:   (*run).inComment,
	inRawText:   (*run).inRawText,
}

func (r *run) inText(text string) string {
	before, after, found := strings.Cut(text, "<")
	if r.words(before); !found {
		return ""
	}
	r.endWord()
	if rest, ok := strings.CutPrefix(after, "!--"); ok {
		r.state = inComment
		return rest
	}
	// <https://h/> and <a@b> are not tags.
	rest := strings.TrimLeftFunc(after, isNameRune)
	if len(rest) == len(after) || rest != "" && !strings.ContainsAny(rest[:1], space+"/>") {
		return after
	}
	r.place = place{state: inTag, element: strings.ToLower(after[:len(after)-len(rest)])}
	return rest
}

func (r *run) inTag(text string) string {
	text = strings.TrimLeft(text, space+"/")
	switch {
	case text == "":
		return ""
	case text[0] == '=':
		r.state = beforeValue
		return text[1:]
	case text[0] != '>':
		r.state, r.attribute = inName, ""
		return text
	case slices.Contains([]string{"script", "style", "textarea", "title"}, r.element):
		r.place = place{state: inRawText, element: r.element}
	default:
		r.place = place{}
	}
	return text[1:]
}

func (r *run) inName(text string) string {
	end := strings.IndexAny(text, space+"/=>")
	if end < 0 {
		r.attribute += text
		return ""
	}
	r.state, r.attribute = inTag, r.attribute+text[:end]
	return text[end:]
}

func (r *run) beforeValue(text string) string {
	if text = strings.TrimLeft(text, space); text == "" {
		return ""
	}
	if r.state = inValue; text[0] == '"' || text[0] == '\'' {
		r.quote = text[0]
		return text[1:]
	}
	return text
}

func (r *run) inValue(text string) string {
	ends := space + ">"
	if r.quote != 0 {
		ends = string(r.quote)
	}
	end := strings.IndexAny(text, ends)
	if end < 0 {
		r.value(text)
		return ""
	}
	r.value(text[:end])
	r.endWord()
	if r.quote != 0 {
		end++
	}
	r.place = place{state: inTag, element: r.element}
	return text[end:]
}

// asBrowserReads undoes the one entity that links need, and drops what a browser drops from a URL.
var asBrowserReads = strings.NewReplacer("&amp;", "&", "\n", "", "\r", "", "\t", "")

func (r *run) value(text string) {
	if r.kind() == escapedLink && strings.ContainsAny(text, "?#") {
		r.part = afterQuery
	}
	if !r.inLink() {
		r.words(text)
		return
	}
	if text = asBrowserReads.Replace(text); len(r.word) == 0 {
		text = strings.TrimLeft(text, space)
	}
	r.extend(text)
}

func (r *run) inComment(text string) string {
	_, rest, ended := strings.Cut(text, "-->")
	if ended {
		r.endWord()
		r.place = place{}
	}
	return rest
}

func (r *run) inRawText(text string) string {
	for from := 0; ; from += len("</") {
		i := strings.Index(text[from:], "</")
		if i < 0 {
			r.words(text)
			return ""
		}
		from += i
		if name := text[from+len("</"):]; strings.EqualFold(name[:min(len(name), len(r.element))], r.element) {
			r.words(text[:from])
			r.endWord()
			r.place = place{}
			return name
		}
	}
}

// words takes text in which a link ends at a space, a quote or a bracket.
func (r *run) words(text string) {
	first := strings.IndexAny(text, wordEnds)
	if first < 0 {
		r.extend(strings.ReplaceAll(text, "&amp;", "&"))
		return
	}
	r.words(text[:first])
	part := r.part
	r.endWord()
	r.part = part // the attribute goes on
	r.words(text[strings.LastIndexAny(text, wordEnds)+1:])
}

func (r *run) extend(text string) {
	if text != "" {
		r.word = append(slices.Clip(r.word), term.Const(text, nil))
	}
}

func (r *run) endWord() {
	switch {
	case r.first == nil:
	case r.inLink():
		r.Use(term.ToRedirect, "a template's link", term.Concat(r.word...), r.first.node)
	default:
		r.Use(term.ToOutside, "", term.Concat(r.word...), r.first.node)
	}
	r.wordsSoFar++
	r.context = context{place: r.place, wordNumber: r.wordsSoFar}
}

// join returns the context after one of two branches that both started in before.
func (r *run) join(before, a, b context) context {
	if a.state != b.state || a.kind() != b.kind() {
		// Mostly one branch ends inside an optional attribute's name.
		if a.state == inName {
			a.state = inTag
		}
		a.word, a.first = []*term.Term{term.Structure}, nil
		return a
	}
	joined := a
	if a.part != b.part {
		joined.part = eitherPart
	}
	if a.first == nil {
		joined.first = b.first
	}
	shared := 0
	if a.wordNumber == before.wordNumber && b.wordNumber == before.wordNumber {
		shared = len(before.word)
	} else {
		r.wordsSoFar++
		joined.wordNumber = r.wordsSoFar
	}
	if len(a.word) > shared || len(b.word) > shared {
		joined.word = append(slices.Clip(a.word[:shared]), term.Either(0, term.Concat(a.word[shared:]...), term.Concat(b.word[shared:]...)))
	}
	return joined
}
