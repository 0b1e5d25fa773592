package evidence

import (
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow"
)

var guessedKinds = [...]words.Kinds{
	flow.HoldsURL:   words.URL,
	flow.HoldsLink:  words.Link,
	flow.HoldsQuery: words.Query,
	flow.Logs:       words.Logger,
	flow.OnlyLogs:   words.LogPackage,
	flow.Validates:  words.Validator,
	flow.Fills:      words.Filler,
}

// NewGuesser returns the interpreter's source of guesses, for one package.
func NewGuesser() flow.Guesser {
	known := map[string]words.Kinds{}
	return func(name string, guess flow.Guess) bool {
		if guess == flow.Accesses {
			return isAccessor(name)
		}
		kinds, ok := known[name]
		if !ok {
			kinds = words.Of(name)
			known[name] = kinds
		}
		return kinds.Has(guessedKinds[guess])
	}
}

func isAccessor(name string) bool {
	switch name {
	case "Query", "ByName", "String":
		return true
	}
	return strings.HasPrefix(name, "Get") || strings.HasSuffix(name, "Value") || strings.Contains(name, "Param")
}
