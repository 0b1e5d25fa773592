package inspect

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/urlenclint/urlenclint/internal/urltext"
	"github.com/urlenclint/urlenclint/internal/urltext/literal"
)

// A diagnosis gathers what there is to say of one URL.
type diagnosis struct {
	text          string
	parts         []urltext.Part // without the empty ones
	web           bool
	inRequestLine bool

	faults, notes []Remark
	repairs       []literal.Problem // the certain ones
	// explained holds the offsets at which a remark has said more than [literal.Diagnose] can.
	explained map[int]bool
	// hasDriverHost marks a socket's path or a list of hosts, which database drivers read and url.Parse does not.
	hasDriverHost bool
}

func diagnose(text string, inRequestLine bool) *diagnosis {
	scheme := urltext.SchemeOf(text)
	d := &diagnosis{
		text:          text,
		parts:         slices.DeleteFunc(urltext.SplitURL(text), func(p urltext.Part) bool { return p.Start == p.End }),
		web:           scheme.IsWeb(),
		inRequestLine: inRequestLine,
		explained:     map[int]bool{},
	}
	d.printfFaults()
	for _, part := range d.parts {
		if part.Component == urltext.Host {
			d.host(part)
		} else {
			d.characters(part)
			d.delimiters(part)
		}
	}
	for _, p := range literal.Diagnose(text, literal.URL) {
		if d.explained[p.Start] {
			continue
		}
		d.fault(Kind(p.Kind.String()), "%s", p.Detail)
		// The key in s3://bucket/100% is never decoded, so escaping it would name another.
		if p.Certain && (d.web || scheme.IsParsed() || scheme.IsOpaque()) {
			d.repair(p.Start, p.End, p.Repair)
		}
	}
	if len(d.faults) == 0 && !d.hasDriverHost {
		if _, err := url.Parse(text); err != nil {
			d.fault(unparsable, "url.Parse refuses the URL: %v", errors.Unwrap(err))
		}
	}
	return d
}

func (d *diagnosis) fault(kind Kind, format string, args ...any) {
	d.faults = append(d.faults, Remark{kind, fmt.Sprintf(format, args...)})
}

func (d *diagnosis) note(kind Kind, format string, args ...any) {
	d.notes = append(d.notes, Remark{kind, fmt.Sprintf(format, args...)})
}

// repair gives the last fault its certain repair.
func (d *diagnosis) repair(start, end int, replacement string) {
	d.repairs = append(d.repairs, literal.Problem{Start: start, End: end, Repair: replacement, Certain: true})
}

// repaired returns the URL without faults, or "" unless each has a certain repair.
func (d *diagnosis) repaired() string {
	if len(d.faults) == 0 || len(d.repairs) < len(d.faults) {
		return ""
	}
	slices.SortFunc(d.repairs, func(a, b literal.Problem) int { return cmp.Compare(a.Start, b.Start) })
	for i := 1; i < len(d.repairs); i++ {
		if d.repairs[i].Start < d.repairs[i-1].End {
			return ""
		}
	}
	repaired := literal.Repaired(d.text, d.repairs)
	if len(diagnose(repaired, d.inRequestLine).faults) > 0 {
		return ""
	}
	return repaired
}
