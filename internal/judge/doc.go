// Package judge replays each use of a string, and works out what is to blame where the text does not come back.
package judge
