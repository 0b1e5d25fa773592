package fix

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/gocode"
)

// besideSafe returns a test of whether an unsafe fix can be applied with any of the safe ones.
//
// The safe fixes are written as if there were no others. Mostly their edits are among those of all the fixes, which
// fit together. But one may remove an import that an unsafe fix needs. In that file, an unsafe fix that has
// anything to do with the imports or the safe fixes waits for the next run.
func besideSafe(pass *analysis.Pass, safe, all []analysis.TextEdit) func([]analysis.TextEdit) bool {
	type edit struct {
		from, to token.Pos
		text     string
	}
	together := map[edit]bool{}
	for _, e := range all {
		together[edit{e.Pos, e.End, string(e.NewText)}] = true
	}
	unsettled := map[*token.File]bool{}
	for _, e := range safe {
		if !together[edit{e.Pos, e.End, string(e.NewText)}] {
			unsettled[pass.Fset.File(e.Pos)] = true
		}
	}
	return func(edits []analysis.TextEdit) bool {
		return !slices.ContainsFunc(edits, func(e analysis.TextEdit) bool {
			touches := func(other analysis.TextEdit) bool { return other.Pos <= e.End && e.Pos <= other.End }
			return unsettled[pass.Fset.File(e.Pos)] && (!isInDeclaration(pass, e.Pos) || slices.ContainsFunc(safe, touches))
		})
	}
}

// isInDeclaration reports whether pos is inside a declaration that is no import.
func isInDeclaration(pass *analysis.Pass, pos token.Pos) bool {
	decl := gocode.DeclarationAt(pass.Files, pos)
	general, isGeneral := decl.(*ast.GenDecl)
	return decl != nil && (!isGeneral || general.Tok != token.IMPORT)
}
