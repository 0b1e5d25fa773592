// Package commands takes text from cobra and pflag. No name says what it holds.
package commands

import (
	"net/http"
	"net/url"

	"github.com/spf13/cobra"
)

const root = "https://example.com/?a="

type options struct {
	company, region string
	towns           []string
}

func New() *cobra.Command {
	var o options
	command := &cobra.Command{Run: func(command *cobra.Command, rest []string) {
		_, _ = http.Get(root + o.company) // want urlconcat
		_, _ = http.Get(root + url.QueryEscape(o.region))
		_, _ = http.Get(root + o.towns[0]) // want urlconcat
		_, _ = http.Get(root + rest[0])    // want urlconcat
		street, _ := command.Flags().GetString("street")
		_, _ = http.Get(root + street) // want urlconcat
	}}
	command.Flags().StringVarP(&o.company, "company", "c", "", "")
	command.Flags().StringVar(&o.region, "region", "", "")
	command.PersistentFlags().StringSliceVar(&o.towns, "town", nil, "")
	command.Flags().String("street", "", "")
	return command
}
