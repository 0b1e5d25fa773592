// Package port declares an interface for another package to implement.
package port

type Pages interface{ Open(path string) }
