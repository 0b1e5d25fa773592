package term

import (
	"fmt"
	"testing"
)

// BenchmarkRewriteEqualTerms shows that the time for each term does not grow with the number of others that equal it.
func BenchmarkRewriteEqualTerms(b *testing.B) {
	for _, count := range []int{1_000, 10_000} {
		terms := make([]*Term, count)
		for i := range terms {
			terms[i] = Concat(Const("/a/", nil), Param(1, 0, "a"), Const("/b/", nil), Param(1, 0, "a"))
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				r := Substitution(1, []*Term{Unknown})
				for _, t := range terms {
					r.Rewrite(t)
				}
				r.Release()
			}
		})
	}
}
