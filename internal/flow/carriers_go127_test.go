//go:build go1.27

package flow_test

import "testing"

func TestCarriersOfGo127(t *testing.T) { holdToWants(t, "carriers/go127") }
