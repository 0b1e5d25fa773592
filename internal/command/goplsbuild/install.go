package goplsbuild

import (
	"debug/buildinfo"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// The default name is not "gopls", which editors overwrite when they update their tools.
const defaultName = "gopls-urlenclint"

// outputPath returns the absolute path of the file that -o names, or of the default.
func outputPath(flagValue string, tools toolchain) (string, error) {
	if flagValue != "" {
		if os.IsPathSeparator(flagValue[len(flagValue)-1]) {
			return "", fmt.Errorf("%q names a folder; give -o a file's name", flagValue)
		}
		return filepath.Abs(flagValue)
	}
	dir := tools.GOBIN
	if dir == "" {
		gopath := filepath.SplitList(tools.GOPATH)
		if len(gopath) == 0 {
			return "", errors.New("neither GOBIN nor GOPATH is set; name a file with -o")
		}
		dir = filepath.Join(gopath[0], "bin")
	}
	if tools.GOHOSTOS == "windows" {
		return filepath.Join(dir, defaultName+".exe"), nil
	}
	return filepath.Join(dir, defaultName), nil
}

// checkReplaceable accepts a path that is free or holds a gopls that this package built.
func checkReplaceable(path string) error {
	existing, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fmt.Errorf("%w; name another file with -o", err)
	case existing.Mode().IsRegular():
		if info, err := buildinfo.ReadFile(path); err == nil && info.Path == generatedModule {
			return nil
		}
	}
	return fmt.Errorf("%q exists and was not built by urlenclint; name another file with -o, or remove it first", path)
}

// install puts program at path in one step, so that an editor may be running the old one.
func install(program, path string) error {
	// The build took a while: something else may have been put there since it began.
	if err := checkReplaceable(path); err != nil {
		return err
	}
	if err := replaceFile(program, path); err != nil {
		return fmt.Errorf("%w; name a file that you can write to with -o", err)
	}
	return nil
}

func replaceFile(source, path string) error {
	content, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(filepath.Dir(path), ".urlenclint-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(staging) }()
	staged := filepath.Join(staging, "gopls")
	if err := os.WriteFile(staged, content, 0o777); err != nil {
		return err
	}
	return os.Rename(staged, path)
}
