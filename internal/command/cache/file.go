package cache

import (
	"bytes"
	"io/fs"
	"os"
	"syscall"
)

// ReadFile is [os.ReadFile] with half the system calls, which are most of a run that finds all its results in the cache.
func ReadFile(path string) ([]byte, error) {
	content, _, err := readFile(path)
	return content, err
}

func readFile(path string) ([]byte, fs.FileInfo, error) {
	file, err := open(path, os.O_RDONLY)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, nil, err
	}
	content := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = content.ReadFrom(file)
	return content.Bytes(), info, err
}

// open asks for O_NONBLOCK, which means nothing to a regular file. Package os would otherwise set it, and then take it back.
// Facts and fixes hold the program's string constants, so only the owner may read a new file.
func open(path string, flags int) (*os.File, error) {
	return os.OpenFile(path, flags|syscall.O_NONBLOCK, 0o600)
}
