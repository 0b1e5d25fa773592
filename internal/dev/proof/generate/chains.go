package generate

import (
	"fmt"
	"strings"

	"github.com/urlenclint/urlenclint/internal/dev/proof/receiver"
)

// A codec is an encoder or a decoder. Its value is its name in reports.
type codec string

const (
	queryEscape   codec = "QueryEscape"
	pathEscape    codec = "PathEscape"
	strictEscape  codec = "strict"
	escapedPath   codec = "EscapedPath"
	userEscape    codec = "User"
	queryUnescape codec = "QueryUnescape"
	pathUnescape  codec = "PathUnescape"
)

func (c codec) write(b *block, in string) string {
	switch c {
	case strictEscape:
		return `strings.ReplaceAll(neturl.QueryEscape(` + in + `), "+", "%20")`
	case escapedPath:
		return "(&neturl.URL{Path: " + in + "}).EscapedPath()"
	case userEscape:
		return "neturl.User(" + in + ").String()"
	case queryUnescape, pathUnescape:
		return b.try(fmt.Sprintf("neturl.%s(%s)", c, in))
	default:
		return fmt.Sprintf("neturl.%s(%s)", c, in)
	}
}

// A chain is the codecs that a value goes through, in order.
type chain []codec

func (c chain) String() string {
	if len(c) == 0 {
		return "none"
	}
	names := make([]string, len(c))
	for i, link := range c {
		names[i] = string(link)
	}
	return strings.Join(names, ">")
}

func anyEncoder(d *draft) codec {
	return pick(d, queryEscape, queryEscape, pathEscape, pathEscape, strictEscape, escapedPath, userEscape)
}

func anyDecoder(d *draft) codec { return pick(d, queryUnescape, pathUnescape) }

// usualChain is what a careful programmer would write. It only balances the sample: running a program decides if it is right.
func usualChain(d *draft, place receiver.Place, builderEncodes bool) chain {
	switch {
	case builderEncodes:
		return nil
	case d.oneIn(4):
		return chain{strictEscape}
	case place == receiver.QueryValue || place == receiver.FormValue:
		return chain{queryEscape}
	case place == receiver.User || place == receiver.Password:
		return chain{userEscape}
	default:
		return chain{pathEscape}
	}
}

func encoderChain(d *draft, usual chain) chain {
	switch n := d.IntN(100); {
	case n < 30:
		return usual
	case n < 48:
		return nil
	case n < 76:
		return chain{anyEncoder(d)}
	case n < 90:
		return chain{anyEncoder(d), anyEncoder(d)}
	case n < 96:
		return append(chain{pick(d, queryEscape, pathEscape, strictEscape), anyDecoder(d)}, usual...)
	default:
		return chain{pick(d, queryEscape, pathEscape), anyDecoder(d), anyEncoder(d)}
	}
}

// decoderChain never leaves encoded text as it is: nothing in such a program would say that it is meant to be plain.
func decoderChain(d *draft, from source) chain {
	var decoders chain
	if from.encoded {
		decoders = chain{anyDecoder(d)}
	}
	if from.encoded && d.oneIn(4) || !from.encoded && !d.oneIn(3) {
		decoders = append(decoders, anyDecoder(d))
	}
	return decoders
}

// A spacing is how one link of a chain hands its result to the next.
type spacing string

const (
	nested     spacing = "nested"
	separate   spacing = "separate statements"
	reassigned spacing = "one variable reassigned"
)

func (s spacing) join(links []step) step {
	return func(b *block, value string) string {
		if s == reassigned && len(links) > 0 {
			value = b.let(value)
		}
		for _, link := range links {
			switch result := link(b, value); s {
			case reassigned:
				b.line("%s = %s", value, result)
			case separate:
				value = b.let(result)
			case nested:
				value = result
			}
		}
		return value
	}
}
