package output

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
)

// lineHashes returns the primaryLocationLineHash of each line, which GitHub's code
// scanning follows an alert by. It must be the one that the upload-sarif action
// computes: the action warns of any other, and earlier uploads have the action's.
//
// That is a polynomial hash of the 100 UTF-16 units from the line's start, blanks
// aside. After the text come one end mark, and zeros. A count tells equal hashes apart.
func lineHashes(content string) []string {
	const (
		window  = 100
		radix   = 37
		endMark = 0xFFFF
	)
	content = strings.NewReplacer("\r\n", "\n", "\r", "\n", " ", "", "\t", "").Replace(content)
	units := append(utf16.Encode([]rune(content)), endMark)
	padded := slices.Concat(units, make([]uint16, window))
	var hashes []string
	seen := map[uint64]int{}
	for start := range units {
		if start > 0 && units[start-1] != '\n' {
			continue
		}
		var hash uint64
		for _, unit := range padded[start : start+window] {
			hash = hash*radix + uint64(unit)
		}
		seen[hash]++
		hashes = append(hashes, fmt.Sprintf("%x:%d", hash, seen[hash]))
	}
	return hashes
}
