package pin

import (
	"slices"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/internal/flow/model"
	"github.com/urlenclint/urlenclint/internal/flow/term"
)

func TestRouters(t *testing.T) {
	for _, router := range model.Routers() {
		t.Run(router.Path, func(t *testing.T) {
			covered := func(importPath string) bool {
				found, _ := model.RouterOf(importPath)
				return found.Path == router.Path
			}
			for name := range strings.FieldsSeq(router.Builders + " " + router.Overrides + " " + router.AddsPlain) {
				declarations(t, name, covered)
			}
			for name := range strings.FieldsSeq(router.Params) {
				isAccessor := func(importPath string) bool {
					found, ok := model.RouterOfParam(importPath, name)
					return ok && found.Path == router.Path
				}
				for _, accessor := range declarations(t, name, isAccessor) {
					for builder := range strings.FieldsSeq(router.Builders) {
						for _, settings := range combinations(router) {
							t.Run(strings.Join(append([]string{name, builder}, settings...), ","), func(t *testing.T) {
								holdMode(t, router, accessor, builder, settings)
							})
						}
					}
				}
			}
		})
	}
}

// combinations returns every subset of the settings that the router's modes mention.
func combinations(router model.Router) [][]string {
	var settings []string
	for _, mode := range router.Modes {
		settings = append(settings, strings.Fields(mode.Settings)...)
	}
	slices.Sort(settings)
	subsets := [][]string{nil}
	for _, setting := range slices.Compact(settings) {
		for _, subset := range subsets {
			subsets = append(subsets, append(slices.Clone(subset), setting))
		}
	}
	return subsets
}

func holdMode(t *testing.T, router model.Router, accessor declaration, builder string, settings []string) {
	t.Helper()
	mode := router.Mode(accessor.version, func(name string) bool { return name == builder || slices.Contains(settings, name) })
	route := func(segment string) *call {
		c := newCall(t, accessor)
		c.builder, c.settings, c.segment = builder, settings, segment
		return c.run()
	}
	expect := func(segment, want string) {
		if got := route(segment).text(); !strings.Contains(got, want) {
			t.Errorf("%s: the segment %q gives %q, want %q", accessor.path, segment, got, want)
		}
	}

	const usual, withRawPath = "x%20y%2541", "x%20y%2541%2C"
	switch mode.State {
	case term.Plain:
		expect(usual, "x y%41")
		expect(withRawPath, "x y%41,")
	case term.PathEncoded:
		expect(usual, usual)
		expect(withRawPath, withRawPath)
	case term.Mixed:
		expect(usual, "x y%41")
		expect(withRawPath, withRawPath)
	case term.Unstated: // the model claims nothing
		return
	default:
		t.Errorf("no trial for state %d", mode.State)
	}

	if mode.LosesPlus == "" {
		expect("a+b", "a+b")
		expect("a+b%2C", "a+b")
	} else {
		expect(mode.LosesPlus, "a b")
	}
	if c := route(withRawPath); router.SetsPathValue != (c.pathValue != "") || !strings.Contains(c.text(), c.pathValue) {
		t.Errorf("%s: PathValue gives %q beside %q, but SetsPathValue is %t", accessor.path, c.pathValue, c.text(), router.SetsPathValue)
	}
}
