package engine

import (
	"errors"
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/engine/directive"
	"github.com/urlenclint/urlenclint/internal/flow/markup"
)

var errOnlyIgnore = errors.New("only urlenclint:ignore works in a template")

// addTemplateDirectives reads comments such as {{/* urlenclint:ignore urlconcat reason */}}.
func addTemplateDirectives(set *directive.Set, comments []markup.Comment) {
	for _, c := range comments {
		comment := &ast.Comment{Slash: c.Pos, Text: "//" + c.Text}
		if !directive.Is(comment.Text) {
			continue
		}
		d, err := directive.Parse(comment.Text)
		if err == nil && d.Verb != directive.Ignore {
			err = errOnlyIgnore
		}
		if err != nil {
			set.Problems = append(set.Problems, directive.Problem{Comment: comment, Err: err})
		}
		for _, check := range d.Checks {
			set.Silences = append(set.Silences, directive.Silence{Comment: comment, Check: check, From: c.From, To: c.To})
		}
	}
}

// inTemplateFile reports whether the driver shows a finding at pos in a template file.
func inTemplateFile(pass *analysis.Pass, pos token.Pos) bool {
	files, file := markup.FilesOf(pass), pass.Fset.File(pos)
	return files != nil && file != nil && files.Shows(file)
}
