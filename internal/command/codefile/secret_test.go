package codefile

import (
	"regexp"
	"strings"
	"testing"
)

// The secrets are between « and ».
var statements = []string{
	`get("https://admin:«S3»@h.example/a%2520b")`,
	`get("https://admin:" + url.QueryEscape("«S3/x y»") + "@h.example/")`,
	"get(\"https://admin:\" +\r\n\"«S3»\" +\r\n\"@h.example/\")",
	`get("/?access_token=" + "«S3»" + "&q=" + q)`,
	`get(fmt.Sprintf("postgres://%s:%s@%s/100%%", "admin", "«S3»", host))`,
	`const user, pw = "admin", "«S3»"`,
	`c.APIKey = []byte("«S3»")`,
	`q.Set("token", url.QueryEscape("«S3»"))`,
	`u := url.URL{User: url.UserPassword("admin", "«S3»"), Path: "/a"}`,
	`v := url.Values{"client_secret": []string{"«S3»"}, "key": {"name"}}`,
	`get(base) // was https://admin:«S3»@h.example/`,

	`get("https://" + user + ":" + password + "@h.example/?token=" + token + "#top")`,
	`get(base) //urlenclint:ignore urlconcat it is a number`,
	`token := os.Getenv("TOKEN")`,
	`secretsURL := "https://h.example/secrets"`,
	`get("http://localhost:" + "8080" + "/a")`,
}

func TestSecretsAreMasked(t *testing.T) {
	const head = "package p\nfunc _() {\n"
	for _, statement := range statements {
		code := strings.NewReplacer("«", "", "»", "").Replace(statement)
		want := regexp.MustCompile("«.*?»").ReplaceAllString(statement, "xxxxx")
		if got := SecretsOf(head+code+"\n}\n").Masked(len(head), len(head)+len(code)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func FuzzSecretsOf(f *testing.F) {
	for _, statement := range statements {
		f.Add(statement, 3)
	}
	f.Fuzz(func(t *testing.T, statement string, cut int) {
		content := "package p\nfunc _() {\n" + statement
		end := min(max(cut, 0), len(content))
		for _, span := range SecretsOf(content).Between(end, len(content)) {
			if span.Start < end || span.End <= span.Start || span.End > len(content) {
				t.Fatalf("span %v after %d in %d bytes", span, end, len(content))
			}
			end = span.End
		}
	})
}
