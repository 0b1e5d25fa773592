package target

import (
	"path/filepath"
	"testing"
)

func TestGlob(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "svc", "legacy", "api", "client_gen.go")
	for pattern, want := range map[string]bool{
		"legacy":                  true,
		"legacy/":                 true,
		"*_gen.go":                true,
		"svc/legacy":              true,
		"./svc/*/api":             true,
		"./svc/...":               true,
		"**/api/**":               true,
		"svc/**/legacy/**/*.go":   true,
		"**":                      true,
		filepath.Join(dir, "svc"): true,

		"leg":         false,
		"./legacy":    false,
		"legacy/api":  false,
		"svc/*.go":    false,
		"**/svc/api":  false,
		"svc/legacy2": false,
	} {
		glob, err := ParseGlob(pattern)
		if got := glob.matches(dir, file); err != nil || got != want {
			t.Errorf("%s: matches is %t, error %v", pattern, got, err)
		}
	}
	for _, pattern := range []string{"", "a/[b"} {
		if _, err := ParseGlob(pattern); err == nil {
			t.Errorf("%q is accepted", pattern)
		}
	}
}
