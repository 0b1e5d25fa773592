// Package urltext replays what a program does to a string, and what its receiver
// reads, with the real net/url. It knows nothing of Go code.
//
//urlenclint:ignore wrongunescape,escapeleak it makes these mistakes on purpose, to see what arrives
package urltext
