package engine

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
)

// Every SLS of a formula starts with {% from "map.jinja" import map with context %}, which is most of its work.
// Such an import is run once, and later ones get a copy of the result while they would read the same.

const (
	// A quicker import is not worth the checks.
	leastStepsKept = 40
	// Noting this many of the minion's values costs about one step.
	valuesPerStep = 60
	// mostWasted is how many more results than hits an import may have before no more are kept.
	mostWasted = 2
	// Keeping a result costs about this many steps. A tag that has lost that a few times over stops trying.
	stepsToKeep = 300
	mostDebt    = 4 * stepsToKeep
)

// Imports holds the results of one minion's imports, for renders that have the same Load. It belongs to one goroutine.
type Imports struct {
	// Salt is the salt object, and Data lists all that it and the minion's variables hold.
	Salt value.Value
	Data func() []*value.Dict

	checkpoint *value.Checkpoint // of the data that the results were made from
	histories  map[importKey]*importHistory
}

type importKey struct {
	template *template
	names    string
}

type importHistory struct {
	results []*importResult
	runs    int
	wasted  int
}

// importResult is what an import gave, with what it read, and what else it left in its render.
type importResult struct {
	exports *value.Stencil
	keptBy  *fromImport

	variables     map[string]*outerVariable
	locationFirst *layer
	loads         map[string]*loadedTemplate // nil for one that was not found

	locationLast *layer
	serialized   serialization
	callSite     source.Origin
	reads        account.Reads
	steps        int64
}

// fromImport is a from tag with context.
type fromImport struct {
	names []string
	key   string // the names, joined
	// debt is the steps that keeping its results has cost, less those that it has saved, for all minions.
	debt atomic.Int64
}

// run gives the values that the tag imports.
func (i *fromImport) run(f *frame, t *loadedTemplate, given *layer) ([]value.Value, error) {
	kept, rt := f.Imports, f.rt
	again := t.imported // then it finds what it loads in the render already
	t.imported = true
	if kept == nil || again || f.recording != nil || rt.Env.Observer != nil || rt.Env.Tracer != nil || rt.LoadedYamlex {
		return i.afresh(f, t, given)
	}
	history := kept.historyOf(importKey{t.template, i.key})
	if result := kept.find(f, history, given); result != nil {
		history.wasted--
		t.repeats.Store(true)
		result.keptBy.debt.Add(-result.steps)
		return result.repeat(f)
	}
	history.runs++
	steps, mayRepeat := t.steps.Load(), history.runs > 1 || t.repeats.Load()
	if mayRepeat && steps >= leastStepsKept && history.wasted < mostWasted && i.debt.Load() < mostDebt {
		history.wasted++
		i.debt.Add(stepsToKeep)
		if kept.checkData(int(steps) * valuesPerStep) {
			return i.record(f, t, given, history)
		}
	}
	return i.afresh(f, t, given)
}

func (i *fromImport) afresh(f *frame, t *loadedTemplate, given *layer) ([]value.Value, error) {
	before := f.rt.Budget.Spent()
	m, err := f.makeModule(t, given)
	if err != nil {
		return nil, err
	}
	if t.steps.Load() == 0 {
		t.steps.Store(f.rt.Budget.Spent() - before)
	}
	values := make([]value.Value, len(i.names))
	for n, name := range i.names {
		values[n] = m.imported(f.rt, name)
	}
	return values, nil
}

func (kept *Imports) historyOf(key importKey) *importHistory {
	if kept.histories == nil {
		kept.histories = map[importKey]*importHistory{}
	}
	if kept.histories[key] == nil {
		kept.histories[key] = &importHistory{}
	}
	return kept.histories[key]
}

// isCurrent drops every result once the minion's data has changed.
func (kept *Imports) isCurrent() bool {
	if kept.checkpoint != nil && !kept.checkpoint.Describes(kept.Data()) {
		kept.checkpoint = nil
		for _, history := range kept.histories {
			history.results = nil
		}
	}
	return kept.checkpoint != nil
}

// checkData makes sure of a checkpoint, unless the data has more values than this.
func (kept *Imports) checkData(most int) bool {
	if !kept.isCurrent() {
		kept.checkpoint = value.NewCheckpoint(kept.Data(), most)
	}
	return kept.checkpoint != nil
}

func (kept *Imports) find(f *frame, history *importHistory, given *layer) *importResult {
	for _, result := range history.results {
		if result.fits(f, given) && kept.isCurrent() {
			return result
		} else if kept.checkpoint == nil {
			break
		}
	}
	return nil
}

// fits reports whether the import would find the same in this render.
func (result *importResult) fits(f *frame, given *layer) bool {
	for name := range f.loaded {
		if _, loads := result.loads[name]; loads {
			return false
		}
	}
	for name, variable := range result.variables {
		if !variable.fits(f.outerVariable(given, name)) || f.hasSourceMap(given.find(name)) {
			return false
		}
	}
	return slices.Equal(f.location.values, result.locationFirst.values)
}

func (result *importResult) repeat(f *frame) ([]value.Value, error) {
	for name, t := range result.loads {
		if t != nil {
			f.loaded[name] = new(*t)
		}
	}
	f.location, f.rt.Env.CallSite = result.locationLast, result.callSite
	f.latest, f.serialized = source.Text{}, cmp.Or(result.serialized, f.serialized)
	f.rt.Account.Repeat(&result.reads)
	return result.exports.Copy(nil), f.rt.Budget.Steps(int(result.steps))
}
