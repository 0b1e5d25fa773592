package flow

// A Guess is something that only a name can suggest. The interpreter asks for one where it has
// no code to read, and to decide which uses are worth handing to the judge.
type Guess uint8

// The guesses.
const (
	HoldsURL   Guess = iota // the variable, field or function holds or returns a URL
	HoldsLink               // one that a reader will follow
	HoldsQuery              // a whole query or form
	Logs                    // the function writes a log line, or makes an error
	OnlyLogs                // all the package's functions do
	Validates               // the function checks or cleans its argument
	Fills                   // it writes through its pointer arguments
	Accesses                // it returns what is stored under its argument
)

// A Guesser reports whether a name suggests something.
type Guesser func(name string, guess Guess) bool
