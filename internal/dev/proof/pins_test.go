package proof

import (
	"os"
	"testing"

	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

// TestLibraryPins runs the module that checks package model against the real libraries.
func TestLibraryPins(t *testing.T) {
	if testing.Short() {
		t.Skip("downloads and builds every modelled library")
	}
	const pins testmodule.Module = projectRoot + "/internal/flow/model/pin"
	// Listing the folders makes go test's cache notice a change in them.
	for _, folder := range []string{".", ".."} {
		_, err := os.ReadDir(pins.Path(folder))
		must(t, err)
	}
	if output, err := pins.Go("test", "./..."); err != nil {
		t.Fatalf("%v%s", err, output)
	}
	if output, err := pins.Go("test", "-modfile=older.mod", ".", "-older"); err != nil {
		t.Fatalf("with the older versions: %v%s", err, output)
	}
}
