package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"time"
)

// A Key names an entry.
type Key [sha256.Size]byte

// KeyOf derives a key from parts. Where one part ends and the next begins matters.
func KeyOf[Part string | []byte](parts ...Part) Key {
	h := sha256.New()
	var buffer []byte
	for _, part := range parts {
		buffer = binary.AppendUvarint(buffer, uint64(len(part)))
		if content, ok := any(part).([]byte); ok {
			h.Write(buffer)
			h.Write(content)
			buffer = buffer[:0]
		} else {
			buffer = append(buffer, part...)
		}
	}
	h.Write(buffer)
	return Key(h.Sum(nil))
}

func (k Key) String() string { return hex.EncodeToString(k[:]) }

// A Cache is a directory of entries, which any number of processes may share.
// It never fails: an entry that was not written whole, or was damaged since, is
// absent. A nil Cache holds nothing.
type Cache struct{ dir string }

// Open returns the cache in dir, or nil if dir is empty.
func Open(dir string) *Cache {
	if dir == "" {
		return nil
	}
	_ = os.MkdirAll(dir, 0o700) // if this fails, so does every Put
	return &Cache{dir}
}

func (c *Cache) path(key Key) string { return filepath.Join(c.dir, key.String()+entrySuffix) }

// Put stores fields under key, and reports whether it could.
func (c *Cache) Put(key Key, fields ...[]byte) bool {
	if c == nil {
		return false
	}
	size := crc32.Size
	for _, field := range fields {
		size += binary.MaxVarintLen64 + len(field)
	}
	data := make([]byte, crc32.Size, size)
	for _, field := range fields {
		data = append(binary.AppendUvarint(data, uint64(len(field))), field...)
	}
	binary.LittleEndian.PutUint32(data, checksum(key, data[crc32.Size:]))
	// The checksum exposes a partial or interleaved write, so no lock or rename is needed.
	// Facts and fixes hold the program's string constants, so only the owner may read them.
	return os.WriteFile(c.path(key), data, 0o600) == nil
}

// Get returns the fields stored under key, or nil.
func (c *Cache) Get(key Key) [][]byte {
	if c == nil {
		return nil
	}
	data, err := read(c.path(key))
	if err != nil || len(data) < crc32.Size || binary.LittleEndian.Uint32(data) != checksum(key, data[crc32.Size:]) {
		return nil
	}
	var fields [][]byte
	for data = data[crc32.Size:]; len(data) > 0; {
		size, n := binary.Uvarint(data)
		if n <= 0 || size > uint64(len(data)-n) {
			return nil
		}
		end := n + int(size)
		fields, data = append(fields, data[n:end:end]), data[end:]
	}
	return fields
}

// read returns a file's content, and records its use in its modification time.
func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if now := time.Now(); now.Sub(info.ModTime()) > trimInterval {
		_ = os.Chtimes(path, now, now) // a read-only cache is not trimmed either
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, err
}

func checksum(key Key, data []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key[:]), crc32.IEEETable, data)
}
