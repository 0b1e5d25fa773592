// Package pin checks every row of package model by running the library that the row describes.
// It is a module of its own so that users of urlenclint never download these libraries.
//
// The table drives the test. For each name in a row, the harness calls that function or method, or sets that field,
// with a probe as the argument that the row names, and requires what arrives to fit the row's sink or state.
// A pin only sets the scene for one package: it makes the values whose methods are called, and delivers the result.
//
// Where versions of a library differ, older.mod has one from before the change. The same tests run against it with
//
//	go test -modfile=older.mod . -older
package pin
