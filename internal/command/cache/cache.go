package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"time"
)

// A Key names an entry.
type Key [sha256.Size]byte

// KeyOf derives a key from parts. Where one part ends and the next begins matters.
func KeyOf[Part string | []byte](parts ...Part) Key {
	h := sha256.New()
	var buffer [256]byte
	for _, part := range parts {
		h.Write(binary.AppendUvarint(buffer[:0], uint64(len(part))))
		for len(part) > 0 {
			n := copy(buffer[:], part)
			h.Write(buffer[:n])
			part = part[n:]
		}
	}
	return Key(h.Sum(buffer[:0]))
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
	data := AppendFields(make([]byte, crc32.Size, size), fields...)
	binary.LittleEndian.PutUint32(data, checksum(key, data[crc32.Size:]))
	// The checksum exposes a partial or interleaved write, so no lock or rename is needed.
	file, err := open(c.path(key), os.O_WRONLY|os.O_CREATE|os.O_TRUNC)
	if err != nil {
		return false
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close()) == nil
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
	return Fields(data[crc32.Size:])
}

// read returns a file's content, and records its use in its modification time.
func read(path string) ([]byte, error) {
	data, info, err := readFile(path)
	if err != nil {
		return nil, err
	}
	if now := time.Now(); now.Sub(info.ModTime()) > trimInterval {
		_ = os.Chtimes(path, now, now) // a read-only cache is not trimmed either
	}
	return data, nil
}

func checksum(key Key, data []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key[:]), crc32.IEEETable, data)
}
