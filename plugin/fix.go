package plugin

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// canApply reports whether golangci-lint can be trusted with the fix for a finding.
// It would drop edits to other files and apply the rest. And it looks for nolint
// comments only at the finding, while a fix may carry the edits of other findings.
func canApply(pass *analysis.Pass, finding token.Pos, fix analysis.SuggestedFix) bool {
	source := pass.Fset.File(finding)
	if slices.ContainsFunc(fix.TextEdits, func(edit analysis.TextEdit) bool { return pass.Fset.File(edit.Pos) != source }) {
		return false
	}
	for _, file := range pass.Files {
		if pass.Fset.File(file.FileStart) != source {
			continue
		}
		silencing := slices.DeleteFunc(slices.Clone(file.Comments), func(group *ast.CommentGroup) bool {
			return !slices.ContainsFunc(group.List, silences)
		})
		for node, groups := range ast.NewCommentMap(pass.Fset, file, silencing) {
			first := source.Line(min(node.Pos(), groups[0].Pos()))
			last := source.Line(max(node.End(), groups[len(groups)-1].End()))
			if slices.ContainsFunc(fix.TextEdits, func(edit analysis.TextEdit) bool {
				return source.Line(edit.Pos) <= last && first <= source.Line(edit.End)
			}) {
				return false
			}
		}
	}
	return true
}

// silences reports whether comment is a nolint directive that covers this linter.
func silences(comment *ast.Comment) bool {
	text, _, _ := strings.Cut(strings.TrimLeft(comment.Text, "/ "), "//")
	list, isList := strings.CutPrefix(text, "nolint:")
	if !isList {
		return text == "nolint" || strings.HasPrefix(text, "nolint ")
	}
	return slices.ContainsFunc(strings.Split(list, ","), func(name string) bool {
		name = strings.ToLower(strings.TrimSpace(name))
		return name == linterName || name == "all"
	})
}
