// Package urltext says what URL text means: its scheme, parts, layers and secrets.
// It replays what a program does to a string, and what its receiver reads, with
// the real net/url. It knows nothing of Go code.
//
//urlenclint:ignore urlconcat,escapeleak,doubleunescape it makes these mistakes on purpose, to see what arrives
package urltext
