package plugin

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/analyzer"
)

// disableSetting lists checks to leave out. Every other setting is one of the analyzers' flags.
const disableSetting = "disable"

// configure returns fresh analyzers for the checks that the settings leave on.
func configure(raw any) ([]*analysis.Analyzer, error) {
	options := new(analyzer.Options)
	flags := flag.NewFlagSet(linterName, flag.ContinueOnError)
	analyzer.RegisterFlags(flags, options)

	settings, err := register.DecodeSettings[map[string]json.RawMessage](raw)
	if err != nil {
		return nil, fmt.Errorf("settings must be a mapping with the keys %s", settingNames(flags))
	}
	var disabled []string
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		value := settings[name]
		switch {
		case name == disableSetting:
			if json.Unmarshal(value, &disabled) != nil {
				return nil, fmt.Errorf("setting %q must be a list of checks, not %s", name, value)
			}
		case flags.Lookup(name) == nil:
			return nil, fmt.Errorf("unknown setting %q; the settings are %s", name, settingNames(flags))
		case flags.Set(name, string(value)) != nil:
			return nil, fmt.Errorf("setting %q must be true or false, not %s", name, value)
		}
	}
	return without(analyzer.New(options), disabled)
}

func settingNames(flags *flag.FlagSet) string {
	names := []string{disableSetting}
	flags.VisitAll(func(f *flag.Flag) { names = append(names, f.Name) })
	return strings.Join(names, ", ")
}

func without(checks []*analysis.Analyzer, disabled []string) ([]*analysis.Analyzer, error) {
	names := make([]string, len(checks))
	for i, check := range checks {
		names[i] = check.Name
	}
	for _, name := range disabled {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("unknown check %q in %q; the checks are %s", name, disableSetting, strings.Join(names, ", "))
		}
	}
	return slices.DeleteFunc(checks, func(check *analysis.Analyzer) bool {
		return slices.Contains(disabled, check.Name)
	}), nil
}
