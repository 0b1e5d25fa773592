package cache

import "encoding/binary"

// AppendFields appends fields to data so that [Fields] can part them again.
func AppendFields[Field string | []byte](data []byte, fields ...Field) []byte {
	for _, field := range fields {
		data = append(binary.AppendUvarint(data, uint64(len(field))), field...)
	}
	return data
}

// Fields returns what [AppendFields] has put in data, without copying it, or nil if data is cut short.
func Fields(data []byte) (fields [][]byte) {
	for len(data) > 0 {
		size, n := binary.Uvarint(data)
		if n <= 0 || size > uint64(len(data)-n) {
			return nil
		}
		end := n + int(size)
		fields, data = append(fields, data[n:end:end]), data[end:]
	}
	return fields
}
