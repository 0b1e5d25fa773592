package literal_test

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/internal/urltext/literal"
)

type fault struct {
	syntax   literal.Syntax
	text     string
	kind     literal.Kind
	span     string // of the first problem
	repaired string // "" if no repair is certain
}

var faults = []fault{
	{literal.URL, "https://h/a%2520b", literal.DoubleEncoded, "%2520", "https://h/a%20b"},
	{literal.URL, "/a%252520b%2520c", literal.DoubleEncoded, "%252520", "/a%20b%20c"},
	{literal.URL, "/%252520", literal.DoubleEncoded, "%252520", "/%20"},
	{literal.URL, "/?q=%252520", literal.DoubleEncoded, "%252520", "/?q=%20"},
	{literal.URL, "/caf%25C3%25A9", literal.DoubleEncoded, "%25C3%25A9", "/caf%C3%A9"},
	{literal.URL, "x/s?to=a%2540b.example", literal.DoubleEncoded, "%2540", "x/s?to=a%40b.example"},
	{literal.URL, "/?next=https%253A%252F%252Fh", literal.DoubleEncoded, "%253A%252F%252F", "/?next=https%3A%2F%2Fh"},
	{literal.URL, "/?next=%2Fa%252520b", literal.DoubleEncoded, "%252520", "/?next=%2Fa%2520b"},
	{literal.URL, "/?q=a%2Bb%2526c", literal.DoubleEncoded, "%2526", ""},
	{literal.URL, "/{id}/a%2520b", literal.DoubleEncoded, "%2520", "/{id}/a%20b"},
	{literal.Form, "off=50%2525", literal.DoubleEncoded, "%2525", "off=50%25"},
	{literal.URL, "https://h/100%", literal.BadEscape, "%", "https://h/100%25"},
	{literal.URL, "https://h/50%off", literal.BadEscape, "%", "https://h/50%25off"},
	{literal.URL, "https://h/100% sure", literal.BadEscape, "%", "https://h/100%25 sure"},
	{literal.URL, "https://h/?like=%shoe%", literal.BadEscape, "%", "https://h/?like=%25shoe%25"},
	{literal.URL, "https://h/?like=%face%", literal.NotUTF8, "%fa", ""},
	{literal.URL, "https://h/a%2", literal.BadEscape, "%", ""},
	{literal.URL, "https://h/caf%u00e9", literal.BadEscape, "%u00e9", ""},
	{literal.URL, "postgres://u:50%!@h/db", literal.BadEscape, "%", "postgres://u:50%25!@h/db"},
	{literal.URL, "http://[fe80::1%eth0]:80/", literal.BadEscape, "%", "http://[fe80::1%25eth0]:80/"},
	{literal.URL, "http://[fe80::a%veth0]/", literal.BadEscape, "%", "http://[fe80::a%25veth0]/"},
	{literal.URL, "http://[fe80::1%12]/", literal.BadEscape, "%", "http://[fe80::1%2512]/"},
	{literal.URL, "https://h/?q=a  b c", literal.RawSpace, "  ", "https://h/?q=a%20%20b%20c"},
	{literal.URL, "https://h/?q=a ", literal.RawSpace, " ", ""},
	{literal.URL, "https://h/?a=1& b=2", literal.RawSpace, " ", ""},
	{literal.Query, "q=x y", literal.RawSpace, " ", "q=x%20y"},
	{literal.URL, "https://h/caf%E9", literal.NotUTF8, "%E9", ""},
	{literal.URL, "https://h/?city=M%FCnchen", literal.NotUTF8, "%FC", ""},
	{literal.URL, "https://h/%E6%97%A5%E6%9C", literal.NotUTF8, "%E6%9C", ""},
	{literal.URL, "https://h/cafe%CC%81", literal.NotNFC, "e%CC%81", ""},
	{literal.URL, "https://h/cafe\u0301", literal.NotNFC, "e\u0301", ""},
	{literal.URL, "https://b%C3%BCcher.example/", literal.EncodedHost, "b%C3%BCcher.example", ""},
	{literal.URL, "https://h%3A8080/", literal.EncodedHost, "h%3A8080", "https://h:8080/"},
	{literal.MySQLDSN, "u:p@tcp(h)/db?loc=America/Argentina/Salta", literal.DSNParameter, "/", "u:p@tcp(h)/db?loc=America%2FArgentina%2FSalta"},
	{literal.MySQLDSN, "x?parseTime=true&loc=Asia/Tokyo", literal.DSNParameter, "/", "x?parseTime=true&loc=Asia%2FTokyo"},
	{literal.MySQLDSN, "/db?time_zone='+01:00'", literal.DSNParameter, "+", "/db?time_zone='%2B01:00'"},
	{literal.MySQLDSN, "/db?loc=Asia%252FTokyo", literal.DoubleEncoded, "%252F", "/db?loc=Asia%2FTokyo"},
}

func TestFaults(t *testing.T) {
	for _, f := range faults {
		problems := literal.Check(f.text, f.syntax)
		if len(problems) == 0 {
			t.Errorf("%q: no problem found", f.text)
			continue
		}
		if p := problems[0]; p.Kind != f.kind || f.text[p.Start:p.End] != f.span {
			t.Errorf("%q: %v at %q, want %v at %q", f.text, p.Kind, f.text[p.Start:p.End], f.kind, f.span)
		}
		want := f.repaired
		if want == "" {
			want = f.text
		} else if left := literal.Diagnose(want, f.syntax); len(left) > 0 {
			t.Errorf("%q: the repair still has %+v", f.text, left)
		}
		if got := literal.Repaired(f.text, problems); got != want {
			t.Errorf("%q: repaired to %q, want %q", f.text, got, want)
		}
	}
}

func TestWitness(t *testing.T) {
	const want = `"%2520" arrives as "%20", not " "`
	if got := literal.Check("/a%2520b", literal.URL)[0].Detail; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDetailQuotesNoPassword(t *testing.T) {
	for _, password := range []string{"zq%zq", "zq%2520", "zq%E9", "zqe%CC%81", "zq%2F%252520"} {
		problems := literal.Diagnose("https://u:"+password+"@h/", literal.URL)
		if len(problems) != 1 || !strings.HasPrefix(problems[0].Detail, "the password ") || strings.Contains(problems[0].Detail, "zq") {
			t.Errorf("%q: %+v", password, problems)
		}
	}
}

var right = map[literal.Syntax][]string{
	literal.URL: {
		"", "https://h/a%20b?q=a+b%26c#top", "https://h/a b", "https://h/caf%C3%A9/é",
		"https://h/50%25%20off?like=%25shoe%25", "/?like=%25de", "/?like=%25de%25", "/?like=%25face",
		"/?like=%252020%25", "/?like=%252024", "/?rate=5%2541", "/?format=%25Y-%25m-%25d", "/?f=%2502d",
		"/?next=https%3A%2F%2Fh%2Fa%2520b%3Fq%3D%2526", "/?next=%2Fa%2520b", "/?state=a%3Db%2520c",
		"/?a=https%3A%2F%2Fh%2F%3Fb%3Dhttps%253A%252F%252Fi%252Fa%252520b", "/?to=mailto%3Aa%2540b",
		"/proxy/https%3A%2F%2Fh%2Fa%2520b", "/fetch/https://h/a%2520b", "/#/login?next=a%2520b",
		"http://[fe80::1%25eth0]/", "/announce?info_hash=%12%34%9A%BC%DE%F1&peer_id=ab%E9cd",
		"postgres://%2Fvar%2Frun%2Fpostgresql/db", "mongodb://%2Ftmp%2Fm.sock", "http+unix://%2Frun%2Fd.sock/info",
		"http://%2Frun%2Fd.sock/info", "sqlserver://h?app name=x", "mailto:a@b?subject=a b",
	},
	literal.Form: {"q=a b", "like=%25a%25"},
	literal.MySQLDSN: {
		"", "/", "u:p@/db", "u:p%zz/?a=b c@tcp(h:3306)/db", "u:a?b=c@tcp/db", "u:a?b=c@x/db?loc=Local",
		"u@unix(/run/mysqld.sock)/db?loc=Asia%2FTokyo&time_zone=%27%2B01%3A00%27",
		"u@tcp(h)/db?charset=utf8mb4,utf8&transaction_isolation='READ+COMMITTED'",
	},
}

func TestRightTextHasNoProblem(t *testing.T) {
	for syntax, texts := range right {
		for _, text := range texts {
			if problems := literal.Diagnose(text, syntax); len(problems) > 0 {
				t.Errorf("%q: %+v", text, problems)
			}
		}
	}
}

var excused = []string{
	"https://h/%s/%d?q=%v&r=%q", "%sapi/v1", "/%[1]s/%[1]s", "/%-8s", "/%.2f", "/%x", "/%s?q=a b", "/%d%%25", "/last%ddays",
	"http://%s:%d/", "http://[%s]:80/", "http://[fe80::%x]/", "/img/%dx%d.png", "/?since=%dd",
	"/?text={{ .Text | urlquery }}", "/%{name}", "/{name}/100%", "/%(name)s", "https://api.%(region)s.example/", "/%VERSION%/a", "/?a=<%= b %>",
	"/job/feature%252Flogin", "/?q=what%20is%20%2520", "https%3A%2F%2Fh%2F", "https://u:a%2520b@h/",
	"/?wd=%D6%D0%CE%C4", "/?id=%9A%00%FF", "/?q=caf%E9&ie=ISO-8859-1", "/%E0%A7%9F", "data:text/css,a{width:100%}",
}

func TestConstantsAreExcusedWhatLogsAreNot(t *testing.T) {
	for _, text := range excused {
		if problems := literal.Check(text, literal.URL); len(problems) > 0 {
			t.Errorf("Check(%q) = %+v", text, problems)
		}
		if len(literal.Diagnose(text, literal.URL)) == 0 {
			t.Errorf("Diagnose(%q) found nothing", text)
		}
	}
}

func TestHashesAreNotTakenForText(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	hash := make([]byte, 20)
	for range 5000 {
		_, _ = random.Read(hash)
		text := "/scrape?hash=" + url.QueryEscape(string(hash))
		if problems := literal.Check(text, literal.URL); len(problems) > 0 {
			t.Errorf("%q: %+v", text, problems)
		}
	}
}

func FuzzDiagnose(f *testing.F) {
	for _, fault := range faults {
		f.Add(fault.text, uint8(fault.syntax))
	}
	for _, text := range append(excused, right[literal.URL]...) {
		f.Add(text, uint8(literal.URL))
	}
	f.Fuzz(func(t *testing.T, text string, n uint8) {
		syntax := literal.Syntax(n % 4)
		problems, end := literal.Diagnose(text, syntax), 0
		for _, p := range problems {
			if p.Start < end || p.End <= p.Start || p.End > len(text) {
				t.Fatalf("span %d:%d after %d in %d bytes", p.Start, p.End, end, len(text))
			}
			if p.Detail == "" || strings.ContainsAny(p.Detail, "\n\r\x1b") || p.Certain && (p.Repair == "" || p.Repair == text[p.Start:p.End]) {
				t.Fatalf("%+v", p)
			}
			end = p.End
		}
		if checked := literal.Check(text, syntax); len(checked) > len(problems) {
			t.Fatalf("Check found more than Diagnose: %+v", checked)
		}
	})
}

func BenchmarkCheck(b *testing.B) {
	for _, size := range []int{100_000, 1_000_000} {
		for _, unit := range []string{"a%2520b/", "%", "25", "e%CC%81", "{a", "%1"} {
			text := "/%25" + strings.Repeat(unit, size/len(unit))
			b.Run(fmt.Sprint(size, url.QueryEscape(unit)), func(b *testing.B) {
				for b.Loop() {
					literal.Check(text, literal.URL)
				}
			})
		}
	}
}
