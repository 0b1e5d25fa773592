//go:build go1.27

package flow_test

import (
	"testing"

	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/dev/wanted"
)

func TestCarriersOfGo127(t *testing.T) { wanted.Check(t, driver.Config{Dir: carriers + "go127"}) }
