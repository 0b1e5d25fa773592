// Package proof tests the built urlenclint against programs whose behaviour is known from running them:
// generated ones, the cases in testdata/cases, and the examples on each check's page.
//
// To study a failure of the property test, keep its programs:
//
//	go test ./internal/dev/proof -run Property -v -seed 7 -programs 200 -keep /tmp/programs
//
// To rewrite testdata/cases/known.txt and docs/checks.md:
//
//	go test ./internal/dev/proof -run 'Cases|Pages' -update
package proof
