// Package atomicfile replaces files so that a reader, or a crash, sees all of
// the old content or all of the new.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A Staged file waits beside the file that it will replace.
type Staged struct {
	temporary, target string
}

// Stage prepares to give path new content. An existing file keeps its mode and,
// if the user may set it, its owner. A symbolic link stays, and its target changes.
func Stage(path string, content []byte) (Staged, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	mode := fs.FileMode(0o666)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return Staged{}, err
	case !old.Mode().IsRegular():
		return Staged{}, fmt.Errorf("%s is not a regular file", path)
	default:
		mode = old.Mode().Perm()
	}
	staged := Staged{temporary: filepath.Join(filepath.Dir(path), temporaryName()), target: path}
	file, err := os.OpenFile(staged.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err == nil {
		err = errors.Join(fill(file, content, old), file.Close())
	}
	if err != nil {
		staged.Discard()
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathError.Err // the temporary name would only confuse
		}
		return Staged{}, fmt.Errorf("writing %s: %w", path, err)
	}
	return staged, nil
}

func fill(file *os.File, content []byte, old fs.FileInfo) error {
	if _, err := file.Write(content); err != nil {
		return err
	}
	if old != nil {
		keepOwner(file, old)
		if err := file.Chmod(old.Mode()); err != nil {
			return err
		}
	}
	return file.Sync()
}

// Commit puts the new content in place.
func (s Staged) Commit() error { return os.Rename(s.temporary, s.target) }

// Discard drops the new content. After Commit it does nothing.
func (s Staged) Discard() { _ = os.Remove(s.temporary) }

// Write stages and commits one file.
func Write(path string, content []byte) error {
	Sweep([]string{path})
	staged, err := Stage(path, content)
	if err != nil {
		return err
	}
	defer staged.Discard()
	return staged.Commit()
}
