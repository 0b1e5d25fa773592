package urltext

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"
)

const random = "ZQ4fZQ9aZQ1cZQ7eZQ"

// In these URLs, every secret holds ZQ.
var urlsWithSecrets = []string{
	"https://u:ZQ@example.com/", "//u:ZQ@h", "redis://:ZQ@h:6379", "https://me@a.example:ZQ@h/", "https://u:ZQ@[::1]/",
	"https://u:ZQ/ZQ@h/", "https://u:ZQ?ZQ#ZQ@h/", "https://u:ZQ@ZQ/ZQ@h/", "https://u:1/ZQ@h/", "https://u:ZQ ZQ%ZQ@h/",
	"https://u:ZQ", "u:ZQ@tcp(h:3306)/db", "jdbc:mysql://u:ZQ@h/db", "sip:u:ZQ@example.com", "https:/u:ZQ@h/", "https:///u:ZQ@h/",
	"/?dsn=u:ZQ@h/db", "/?proxy=user:ZQ@proxy.example", "/?next=//u:ZQ@h", "/fetch/https://u:ZQ@h/", "/fetch/https:/u:ZQ@h/",
	"https://u:ZQ://ZQ@h/", "https://" + random + "@example.com/r.git", "https://" + random + ":x-oauth-basic@example.com/",
	"mongodb://u:ZQ@a.example:1,b.example:2/db",

	"/?user=a&Password=ZQ/ZQ#ZQ", "/?db_pass=ZQ", "/#client_secret=ZQ", "sqlserver://h;pwd=ZQ", "/?user[password]=ZQ", "/?p%61ss=ZQ",
	"/?password2=ZQ", "/?password_confirmation=ZQ", "/?secret_key=ZQ", "host=h password=ZQ",
	"/cb?access_token=ZQ", "/?accessToken=ZQ", "/?X-Amz-Signature=ZQ&X-Amz-Credential=ZQ", "/?sv=1&sig=ZQ+ZQ/ZQ=", "/?api-key=ZQ",
	"/?APIKEY=ZQ", "/a;jsessionid=ZQ", "/?key=" + random, "/cb?code=" + random, "/reset/eyJhbGciOiZQ.eyJZQ.ZQ/done",

	`/?d={"password":"ZQ"}`, `/?d={"a":{"token":+"ZQ\"ZQ"}}`, `/?d={'secret': 'ZQ'}`, `/?d={"secrets":["ZQ","ZQ"]}`,
	`/?d="{\"password\":\"ZQ\\\"ZQ\"}"`, `/?d={"password":"ZQ`,
}

func maskURL(text string) string {
	secrets, _ := URLSecrets(text)
	return MaskSpans(text, secrets)
}

func TestNoSecretIsLeft(t *testing.T) {
	for _, text := range urlsWithSecrets {
		for range 3 {
			if masked := maskURL(text); strings.Contains(masked, "ZQ") {
				t.Errorf("%q is masked as %q", text, masked)
			}
			if masked := Mask(fmt.Sprintf("get(%q + x)", text)); strings.Contains(masked, "ZQ") {
				t.Errorf("%q in Go is masked as %s", text, masked)
			}
			text = "https://example.com/?next=" + url.QueryEscape(text)
		}
	}
}

func TestWhatIsNoSecretIsShown(t *testing.T) {
	for _, text := range []string{
		"http://localhost:5173/@vite/client", "https://example.com:8443/?to=a@b.example", "mailto:a@b.example", "ssh://git@h:22/r",
		"otpauth://totp/Issuer:a@b", "http://[::1]:80/a@b", "/?next=http%3A%2F%2Fh%3A80&a=b", "/?passage=1&bypass=2", "/a/b:c@d",
		"/?at=12:30&to=a@b.example", "https://example.com/?at=a:b&to=a@b.example", "git@github.com:golang/go.git",
		"sip:alice@atlanta.com", "sip:alice@atlanta.com:5060", "XMPP:romeo@example.net", "/?resource=acct:joe@example.com",
		"/?resource=acct%3Ajoe%40localhost", "/?q=is:open+reporter:joe@example.com", "/?who=from:joe@example.com",
		"http://api:8080/users/joe@example.com", "http://api:81/users/joe@example.com", "http://api:81/?to=joe@example.com",
		"mongodb://h1:27017,h2:27017/db", "/?secretName=db&token_type=bearer&max_tokens=5&SignatureMethod=HmacSHA256",
		"/?key=reports/2027/summary.pdf&code=US", `/?d={"token":null,"name":"a"}`,
	} {
		if got := maskURL(text); got != text {
			t.Errorf("%q is shown as %q", text, got)
		}
	}
}

func TestMask(t *testing.T) {
	// The secrets are between « and ».
	for _, text := range []string{
		`http.Get("https://u:«p w»@example.com/?token=«abc»&q=" + q) // mail a@b.example`,
		"get(`/?sig=«abc»`, name)",
		`get("https://" + user + ":" + password + "@h/?token=" + token + "&a=1")`,
		`fmt.Sprintf("postgres://%s:%s@%s:%d/?password=%[2]s", user, password, host, port)`,
		`get("/?token={token}&secret=${SECRET}&sig={{.Sig}}")`,
		`values := url.Values{"token": {token}, "password": password}`,
		`post("{\"password\":\"«abc»\",\"pin_token\":«1234»,\"name\":\"joe\"}")`,
		`token = parts[i:j] + "@" + host`,
		`the URL https://u:«abc»@h/?token=«abc» is wrong: "a:b" arrives as "a@b"`,
		"sip:alice:«abc»@atlanta.com",
		"«/%" + strings.Repeat("25", MaxLayers+1) + "»",
	} {
		want := regexp.MustCompile("«.*?»").ReplaceAllString(text, Masked)
		if got := Mask(strings.NewReplacer("«", "", "»", "").Replace(text)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func FuzzSecrets(f *testing.F) {
	for _, text := range urlsWithSecrets {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, s := range Secrets(text) {
			if s.Start < end || s.End <= s.Start || s.End > len(text) {
				t.Fatalf("span %v after %d in %d bytes", s, end, len(text))
			}
			end = s.End
		}
	})
}

func BenchmarkMask(b *testing.B) {
	for _, unit := range []string{"a=", "=a:", ":/", "://a:1/", "/", `"key":`, "key=", "eyJ", `\`} {
		for _, size := range []int{20_000, 200_000} {
			text := strings.Repeat(unit, size/len(unit)) + "&a=@"
			b.Run(fmt.Sprint(url.QueryEscape(unit), size), func(b *testing.B) {
				for b.Loop() {
					Mask(text)
				}
			})
		}
	}
}
