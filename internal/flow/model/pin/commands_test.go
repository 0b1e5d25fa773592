package pin

import (
	"testing"

	"github.com/spf13/cobra"
)

// TestCommandLineIsAsTyped backs testdata/any/commands: nothing escapes or decodes a flag or an argument.
func TestCommandLineIsAsTyped(t *testing.T) {
	const typed = "a b&c%2F+"
	var flag, argument string
	command := &cobra.Command{Run: func(_ *cobra.Command, rest []string) { argument = rest[0] }}
	command.Flags().StringVar(&flag, "flag", "", "")
	command.SetArgs([]string{"--flag", typed, typed})
	if err := command.Execute(); err != nil || flag != typed || argument != typed {
		t.Errorf("got the flag %q and the argument %q: %v", flag, argument, err)
	}
}
