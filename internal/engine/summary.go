package engine

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// Summary is the fact on a function or package variable, or on whatever a directive describes.
type Summary struct {
	Encoded []byte
	// Quirks are those of a declared receiver.
	Quirks urltext.Quirks
	// Promise is what fixes may count on a function for, encoded, or nil.
	Promise []byte
}

// AFact marks Summary as a fact.
func (*Summary) AFact() {}

func (*Summary) String() string { return "summary" }

// MarshalBinary also spares hosts from describing and compiling the type again for each import.
func (s *Summary) MarshalBinary() ([]byte, error) {
	return slices.Concat(binary.AppendUvarint([]byte{byte(s.Quirks)}, uint64(len(s.Encoded))), s.Encoded, s.Promise), nil
}

var errCorruptFact = errors.New("corrupt fact")

// UnmarshalBinary is the inverse of [Summary.MarshalBinary].
func (s *Summary) UnmarshalBinary(data []byte) error {
	rest := bytes.NewBuffer(data)
	quirks, _ := rest.ReadByte() // if this fails, so does the next
	size, err := binary.ReadUvarint(rest)
	if err != nil || size > uint64(rest.Len()) {
		return errCorruptFact
	}
	// An empty part stays nil.
	*s = Summary{append([]byte(nil), rest.Next(int(size))...), urltext.Quirks(quirks), append([]byte(nil), rest.Bytes()...)}
	return nil
}
