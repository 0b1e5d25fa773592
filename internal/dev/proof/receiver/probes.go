package receiver

import (
	"encoding/base64"
	"encoding/hex"
	"strconv"
	"strings"
)

// Plain is the first probe. No encoder changes it, so a program that garbles it was generated wrongly.
const Plain = "abc"

// An Alphabet says how a program derives the text it means to send from the probe it is given.
type Alphabet string

// The alphabets.
const (
	FreeText Alphabet = "free text"
	FileName Alphabet = "file name"
	Base64   Alphabet = "base64"
	Hex      Alphabet = "hex"
	Decimal  Alphabet = "decimal"
)

func (a Alphabet) meant(probe string) (text string, possible bool) {
	switch a {
	case FileName:
		return probe, !strings.Contains(probe, "/")
	case Base64:
		return base64.StdEncoding.EncodeToString([]byte(probe)), true
	case Hex:
		return hex.EncodeToString([]byte(probe)), true
	case Decimal:
		return strconv.Itoa(len(probe)), true
	default:
		return probe, true
	}
}

// probes leaves out "", "." and "..", which no encoder can protect in a path.
func probes() []string {
	const plusAndSlashInBase64 = ">>>???x"
	texts := []string{Plain}
	for c := ' '; c <= '~'; c++ {
		texts = append(texts, "a"+string(c)+"b")
	}
	return append(texts, "a%41b", "a%2541b", "é", plusAndSlashInBase64)
}
