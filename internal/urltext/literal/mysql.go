package literal

import (
	"fmt"
	"strings"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// dsnParameters returns where the author of a MySQL DSN meant its parameters to
// start, or len(dsn). The driver looks only after the last slash, since a
// password may hold any byte.
func dsnParameters(dsn string) int {
	slash := strings.LastIndexByte(dsn, '/')
	// Unless it follows the address, the last slash may be in a parameter.
	if before := byteOr0(dsn, slash-1); slash > 0 && before != ')' && before != '@' {
		question := strings.LastIndexByte(dsn[:slash], '?')
		if rest := dsn[question+1 : slash]; question >= 0 && strings.Contains(rest, "=") && !strings.Contains(rest, "@") {
			return question + 1
		}
	}
	if question := strings.IndexByte(dsn[slash+1:], '?'); question >= 0 && !strings.Contains(dsn[slash+1:], "@tcp") {
		return slash + 1 + question + 1
	}
	return len(dsn)
}

// dsnParameter checks what is particular to the driver, and reports whether it decodes f.
func (s *scanner) dsnParameter(f field) bool {
	if f.Component != urltext.QueryValue || f.key == "charset" || f.key == "collation" {
		return false
	}
	isZone := f.key == "loc" || strings.EqualFold(f.key, "time_zone")
	for i := range len(f.raw) {
		p := Problem{Kind: DSNParameter, Start: i, End: i + 1, Repair: escapeAll(f.raw[i : i+1]), Certain: true}
		switch {
		case f.raw[i] == '/':
			p.Detail = fmt.Sprintf(`the MySQL driver takes the "/" in parameter %q for the one before the database name; it is written "%%2F"`, f.key)
		case f.raw[i] == '+' && isZone:
			p.Detail = fmt.Sprintf(`the MySQL driver reads the "+" in parameter %q as a space; it is written "%%2B"`, f.key)
		default:
			continue
		}
		s.report(f, p)
	}
	return true
}
