package flow_test

import (
	"testing"

	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/dev/wanted"
)

const carriers = "../../testdata/carriers/"

func TestCarriers(t *testing.T) {
	for _, folder := range []string{"interfaces", "input", "language"} {
		t.Run(folder, func(t *testing.T) { wanted.Check(t, driver.Config{Dir: carriers + folder}) })
	}
}
