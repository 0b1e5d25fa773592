package cache

import (
	"io/fs"
	"strconv"
	"time"
)

// Stamp returns a stand-in for the content of a file that is [Settled].
func Stamp(info fs.FileInfo) string {
	return strconv.FormatInt(info.Size(), 36) + "@" + strconv.FormatInt(info.ModTime().UnixNano(), 36)
}

// Settled reports whether a file was last changed so long before a moment
// that any later change must give it a different modification time.
func Settled(info fs.FileInfo, moment time.Time) bool {
	tick := 100 * time.Millisecond
	if info.ModTime().Nanosecond() == 0 {
		tick = 2 * time.Second // the coarsest file system's
	}
	return moment.Sub(info.ModTime()) > tick
}
