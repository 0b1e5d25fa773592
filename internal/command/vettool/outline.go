package vettool

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"go/token"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/urlenclint/urlenclint/internal/command/outline"
	"github.com/urlenclint/urlenclint/internal/engine/scope"
)

// useOutline swaps a dependency's files for its outline, written in dir.
//
// Not even the standard library can be skipped outright: unitchecker takes
// the types of imports from the files that it wrote for them, with their facts.
func useOutline(request *unitchecker.Config, dir string) error {
	kind := kindOf(request)
	if kind == scope.Local {
		return nil
	}
	files, err := outline.ReadFiles(request.GoFiles, os.ReadFile)
	if err != nil {
		return err
	}
	names := map[string]string{"unsafe": "unsafe"}
	var unnamed error
	reduced, err := outline.Of(files, kind, func(importPath string) string {
		if _, known := names[importPath]; !known {
			var err error
			names[importPath], err = packageName(request.PackageVetx[request.ImportMap[importPath]])
			unnamed = errors.Join(unnamed, err)
		}
		return names[importPath]
	})
	if err != nil || unnamed != nil {
		return nil // unitchecker will say what is wrong
	}

	request.GoFiles = nil
	for i, file := range reduced.Files {
		if !file.Whole {
			file.Name = filepath.Join(dir, fmt.Sprintf("outline%d_%s", i, filepath.Base(file.Name)))
			if err := os.WriteFile(file.Name, file.Content, 0o666); err != nil {
				return err
			}
		}
		request.GoFiles = append(request.GoFiles, file.Name)
	}
	// unitchecker reads every one of these, used or not.
	needed := map[string]string{}
	for _, importPath := range reduced.Imports {
		path := request.ImportMap[importPath]
		if facts, ok := request.PackageVetx[path]; ok {
			needed[path] = facts
		}
	}
	request.PackageVetx = needed
	return nil
}

// packageName returns the name of the package that unitchecker described in a file. Nothing else in a
// request gives it, and importing the package for it would cost more than an outline saves.
//
// The format is private to x/tools, but the file was written by this very program. Whatever
// is not as expected is an error, after which the importer is checked whole, and is only slower.
// After a header come the export data's version, the sizes of its strings and declarations,
// those two sections, and an index of packages that starts with this one, under an empty path.
func packageName(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var header struct {
		Magic        [4]byte
		Types, Facts uint32
	}
	if err := binary.Read(file, binary.LittleEndian, &header); err != nil || string(header.Magic[:]) != "vetx" {
		return "", errUnknownFormat
	}
	data := io.NewSectionReader(file, int64(binary.Size(header)), int64(header.Types))
	var failure error
	// numbersAt also returns the offset of what follows the numbers.
	numbersAt := func(offset int64, count int) ([]int64, int64) {
		buffer := make([]byte, count*binary.MaxVarintLen64)
		n, _ := data.ReadAt(buffer, offset) // a short read fails below, if it matters
		reader := bytes.NewReader(buffer[:n])
		numbers := make([]int64, count)
		for i := range numbers {
			number, err := binary.ReadUvarint(reader)
			numbers[i], failure = int64(number), errors.Join(failure, err)
		}
		return numbers, offset + int64(n-reader.Len())
	}
	textAt := func(offset int64) string {
		length, start := numbersAt(offset, 1)
		text, err := io.ReadAll(io.NewSectionReader(data, start, length[0]))
		failure = errors.Join(failure, err)
		return string(text)
	}
	sizes, texts := numbersAt(0, 3)
	index, _ := numbersAt(texts+sizes[1]+sizes[2], 3) // count, first path, first name
	ownPath, name := textAt(texts+index[1]), textAt(texts+index[2])
	if failure != nil || sizes[0] != exportVersion || ownPath != "" || !token.IsIdentifier(name) {
		return "", errUnknownFormat
	}
	return name, nil
}

const exportVersion = 3

var errUnknownFormat = errors.New("unknown format of vet facts")
