package words

import "testing"

func TestOf(t *testing.T) {
	for name, want := range map[string]Kinds{
		"userID":             Identifier,
		"defaultBranch":      Ref,
		"branchName":         Ref,
		"displayName":        Name | Member,
		"titleStr":           Prose,
		"URLPath":            Path | AboutURL,
		"slacktest":          TestSupport,
		"latest":             0,
		"imageURLs":          URL,
		"escapedTitle":       Encoded | Prose,
		"continuation-token": Cursor | Identifier,
		"Warnf":              Logger,
		"e2e":                TestSupport,
		"identity":           0,
		"":                   0,
		"*":                  0,
	} {
		if got := Of(name); got != want {
			t.Errorf("Of(%q) = %b, want %b", name, got, want)
		}
	}
}

func TestNoun(t *testing.T) {
	for name, want := range map[string]string{"project": "project", "projectName": "project", "srcProjectStr": "project", "Name": "name", "_": ""} {
		if got := Noun(name); got != want {
			t.Errorf("Noun(%q) = %q, want %q", name, got, want)
		}
	}
}
