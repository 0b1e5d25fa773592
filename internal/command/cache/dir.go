// Package cache stores byte strings on disk, under keys derived from content.
package cache

import (
	"os"
	"path/filepath"
)

// DefaultDir returns $URLENCLINT_CACHE, or else a folder in the user's cache
// directory. It returns "" if the variable is "off" or the user has no such directory.
func DefaultDir() string {
	switch dir := os.Getenv("URLENCLINT_CACHE"); dir {
	case "off":
		return ""
	case "":
		base, err := os.UserCacheDir()
		if err != nil {
			return ""
		}
		return filepath.Join(base, "urlenclint")
	default:
		return dir
	}
}
