// Package options binds flags for its importers.
package options

import "flag"

type Options struct{ Town, Street, Other string }

func (o *Options) Register(set *flag.FlagSet) {
	set.StringVar(&o.Town, "town", "", "")
	set.StringVar(&o.Street, "street", "", "")
}
