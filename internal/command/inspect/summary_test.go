package inspect

import (
	"fmt"
	"strconv"
	"testing"
)

func TestRoutes(t *testing.T) {
	for url, want := range map[string]string{
		"https://u:xxxxx@API.example/v2/users/42/repos?q=1#f": "api.example/v2/users/*/repos",
		"/oauth2/550e8400-e29b-41d4-a716-446655440000/":       "/oauth2/*/",
		"/files/a%2520b":           "/files/*",
		"/avatar%3Fsize=4&from=/a": "/avatar",
		"mailto:a@b":               "mailto:*",
	} {
		if got := routeOf(url); got != want {
			t.Errorf("%s: got %q, want %q", url, got, want)
		}
	}
}

func TestSummaryIsBoundedAndLosesNoCount(t *testing.T) {
	const extra = 5
	var summary Summary
	for i := range maxGroups + extra {
		faults := []Remark{{Kind: plus, Message: "first"}, {Kind: plus, Message: "second"}}
		summary.Add(Report{masked: fmt.Sprintf("//host%d/", i), URL: strconv.Itoa(i), Faults: faults})
	}
	groups := summary.Groups()
	want := Group{plus, otherRoutes, extra, Example{URL: strconv.Itoa(maxGroups), Message: "first"}}
	if len(groups) != maxGroups+1 || *groups[0] != want {
		t.Errorf("%d groups, the largest %+v", len(groups), groups[0])
	}
}
