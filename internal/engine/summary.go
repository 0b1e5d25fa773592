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
	// Hosts would describe and compile any nested type again for each import.
	Promise []byte
}

// AFact marks Summary as a fact.
func (*Summary) AFact() {}

func (*Summary) String() string { return "summary" }

// Pack encodes the fact for the command. It is no MarshalBinary, with which a host's gob would copy each fact once more.
func (s *Summary) Pack() []byte {
	return slices.Concat(binary.AppendUvarint([]byte{byte(s.Quirks)}, uint64(len(s.Encoded))), s.Encoded, s.Promise)
}

var errCorruptFact = errors.New("corrupt fact")

// Unpack is the inverse of [Summary.Pack].
func (s *Summary) Unpack(data []byte) error {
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
