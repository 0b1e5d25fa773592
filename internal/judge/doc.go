// Package judge replays each use of text with the answers that the evidence gives,
// gives each fault to one check, and finds its cause.
//
//urlenclint:ignore doubleescape,escapeleak,urljoin it makes these mistakes on purpose, to get witnesses
package judge
