package driver

import (
	"errors"
	"go/scanner"
	"go/token"
	"go/types"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/urlenclint/urlenclint/internal/command/golist"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

func problemAt(position token.Position, message string) Problem {
	return Problem{File: position.Filename, Line: position.Line, Column: position.Column, Message: urltext.Mask(message)} // the type checker quotes constants
}

func syntaxProblems(err error) []Problem {
	list, _ := errors.AsType[scanner.ErrorList](err)
	var problems []Problem
	for _, e := range list {
		problems = append(problems, problemAt(e.Pos, e.Msg))
	}
	return problems
}

func typeProblems(errs []types.Error) []Problem {
	var problems []Problem
	for _, e := range errs {
		// A leading tab marks a note to the error before.
		problems = append(problems, problemAt(e.Fset.Position(e.Pos), strings.TrimPrefix(e.Msg, "\t")))
	}
	return problems
}

// listProblem converts an error of the go command, which ran in dir.
func listProblem(e *golist.Error, dir string) Problem {
	problem := Problem{Message: strings.TrimSpace(e.Err)}
	if e.Pos == "" {
		return problem
	}
	problem.File = e.Pos
	for range 2 {
		if i := strings.LastIndexByte(problem.File, ':'); i >= 0 {
			if n, err := strconv.Atoi(problem.File[i+1:]); err == nil {
				problem.File, problem.Line, problem.Column = problem.File[:i], n, problem.Line
			}
		}
	}
	if !filepath.IsAbs(problem.File) {
		if file, err := filepath.Abs(filepath.Join(dir, problem.File)); err == nil {
			problem.File = file
		}
	}
	return problem
}
