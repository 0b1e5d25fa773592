package proof

import (
	"os"
	"testing"
)

// TestLibraryPins runs the module that checks package model against the real libraries.
func TestLibraryPins(t *testing.T) {
	if testing.Short() {
		t.Skip("downloads and builds every modelled library")
	}
	const pins module = projectRoot + "/internal/flow/model/pin"
	// Listing the folders makes go test's cache notice a change in them.
	for _, folder := range []string{".", ".."} {
		_, err := os.ReadDir(pins.path(folder))
		must(t, err)
	}
	if output, err := pins.goCommand("test", "./..."); err != nil {
		t.Fatalf("%v%s", err, output)
	}
}
