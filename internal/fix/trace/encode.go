package trace

import "encoding/json"

// Encode returns the promise as a fact holds it, or nil if there is none.
func (p *Promise) Encode() []byte {
	if p == nil {
		return nil
	}
	encoded, _ := json.Marshal(p) // it holds only numbers, flags and ASCII text
	return encoded
}

// DecodePromise is the inverse of [Promise.Encode]. What cannot be read promises nothing.
func DecodePromise(encoded []byte) *Promise {
	var p *Promise
	if len(encoded) == 0 || json.Unmarshal(encoded, &p) != nil {
		return nil
	}
	return p
}
