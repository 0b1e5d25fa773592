package driver

import (
	"context"
	"go/token"
	"go/types"
	"hash/crc32"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/command/cache"
	"github.com/urlenclint/urlenclint/internal/command/golist"
	"github.com/urlenclint/urlenclint/internal/command/goversion"
)

// A run is the state of one call of Run.
type run struct {
	config        Config
	factAnalyzers []*analysis.Analyzer
	goCommand     golist.Command
	settings      golist.Settings
	flagOverlay   map[string][]byte
	sizes         types.Sizes
	cache         *cache.Cache
	salt          string // stands for this program and the build configuration in every key

	units   graph
	fset    *token.FileSet // holds the files of the units in flight
	facts   *sync.Map      // weak.Pointer[types.Package] → func() factIndex
	pairing sync.Mutex     // guards every unit's twin

	cores *cores

	progress      sync.Mutex
	done, started int
}

func newRun(config Config) *run {
	return &run{
		config:        config,
		factAnalyzers: withFacts(config.Analyzers),
		goCommand:     golist.Command{Dir: config.Dir, Env: config.Env, Flags: config.BuildFlags, Overlay: config.Overlay},
		cache:         cache.Open(config.CacheDir),
		facts:         new(sync.Map),
		fset:          token.NewFileSet(),
		cores:         &cores{free: runtime.GOMAXPROCS(0)},
	}
}

// list learns the build configuration and its packages.
func (r *run) list(ctx context.Context) (golist.Listing, error) {
	var program cache.Key
	var identified sync.WaitGroup
	if r.cache != nil {
		identified.Go(func() {
			var err error
			if program, err = programKey(); err != nil {
				r.cache = nil // another build's results could not be told from ours
			}
		})
	}
	settings, err := r.goCommand.Settings(ctx)
	identified.Wait()
	if err != nil {
		return golist.Listing{}, err
	}
	if err := goversion.Check(settings["GOVERSION"]); err != nil {
		return golist.Listing{}, err
	}
	if r.flagOverlay, err = r.goCommand.FlagOverlay(settings); err != nil {
		return golist.Listing{}, err
	}
	r.goCommand = r.goCommand.Over(r.flagOverlay, settings)
	r.settings, r.sizes = settings, types.SizesFor("gc", settings["GOARCH"])
	// Tags and the like matter only through the files that they select.
	r.salt = cache.KeyOf(program.String(), settings["GOVERSION"], settings["GOARCH"], names(r.factAnalyzers)).String()
	return r.goCommand.Recall(ctx, r.config.Patterns, settings, r.cache, r.salt)
}

var programKey = sync.OnceValues(func() (cache.Key, error) {
	path, err := os.Executable()
	if err != nil {
		return cache.Key{}, err
	}
	file, err := os.Open(path)
	if err != nil {
		return cache.Key{}, err
	}
	defer file.Close()
	// Two checksums tell builds apart, and a cryptographic hash would be a tenth of a small run.
	first, second := crc32.NewIEEE(), crc32.New(crc32.MakeTable(crc32.Castagnoli))
	_, err = io.Copy(io.MultiWriter(first, second), file)
	return cache.KeyOf(first.Sum(nil), second.Sum(nil)), err
})

func names(analyzers []*analysis.Analyzer) string {
	list := make([]string, len(analyzers))
	for i, a := range analyzers {
		list[i] = a.Name
	}
	slices.Sort(list)
	return strings.Join(list, ",")
}

// await returns when the units are done, and starts those that nothing has needed yet.
func (r *run) await(ctx context.Context, units []*unit) {
	for _, u := range units {
		u.start.Do(func() {
			r.advance(0, 1)
			go func() {
				u.outcome = r.evaluate(ctx, u)
				r.advance(1, 0)
				close(u.done)
			}()
		})
	}
	for _, u := range units {
		<-u.done
	}
}

func (r *run) advance(done, started int) {
	if r.config.Progress == nil {
		return
	}
	r.progress.Lock()
	defer r.progress.Unlock()
	r.done += done
	r.started += started
	if done > 0 {
		r.config.Progress(r.done, r.started)
	}
}
