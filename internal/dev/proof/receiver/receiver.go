// Package receiver is the oracle of the property test. It hands a program one text after another and reads
// what arrives at the other end. It is copied next to the generated programs, so it imports only the standard library.
package receiver

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
)

// Origin is where the programs send their URLs.
const Origin = "https://" + Host

// Host is Origin's host. Nothing is ever sent to it: the transport is in memory.
const Host = "example.test"

// OriginVariable is the environment variable from which a program can read Origin as an unknown base URL.
const OriginVariable = "BASE_URL"

// A Program is a generated function and the way to read its result.
type Program struct {
	Name     string
	Alphabet Alphabet
	Place    Place
	Key      string // the query or form key that holds the text
	Trailer  string // the path after the text
	Call     func(*Trial)
}

// Report writes a JSON object that maps each program to the first text it garbles, or to "" if it is right.
func Report(w io.Writer, programs []Program) error {
	if err := os.Setenv(OriginVariable, Origin); err != nil {
		return err
	}
	witnesses := make(map[string]string)
	for _, program := range programs {
		witnesses[program.Name] = program.witness()
	}
	return json.NewEncoder(w).Encode(witnesses)
}

func (p Program) witness() string {
	for _, probe := range probes() {
		meant, possible := p.Alphabet.meant(probe)
		if !possible {
			continue
		}
		os.Args = []string{p.Name, probe}
		trial := &Trial{Text: probe}
		p.Call(trial)
		arrived, err := p.read(trial)
		if err != nil {
			return fmt.Sprintf("%q fails: %v", meant, err)
		}
		if arrived != meant {
			return fmt.Sprintf("%q arrives as %q", meant, arrived)
		}
	}
	return ""
}
