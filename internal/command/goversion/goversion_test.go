package goversion

import (
	"runtime"
	"testing"
)

func TestCheck(t *testing.T) {
	for goVersion, readable := range map[string]bool{
		runtime.Version():                    true,
		Language(runtime.Version()) + ".999": true,
		"go1.21.0":                           true,
		"":                                   true,
		"go1.999rc1":                         false,
		"go1.999.1 X:jsonv2":                 false,
		"go1.999.1-X:jsonv2":                 false,
		"devel go1.999-abcdef Mon Jan 1":     false,
	} {
		if err := Check(goVersion); (err == nil) != readable {
			t.Errorf("%q: %v", goVersion, err)
		}
	}
}
