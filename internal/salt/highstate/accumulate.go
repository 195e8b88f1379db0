package highstate

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
)

// accumulators is the file.accumulated states of a run.
type accumulators struct {
	states []Chunk // in the order of the run
	files  map[string]bool
	turns  map[*value.Dict]int
}

func (c Chunk) accumulates() bool { return c.State == "file" && c.Function == "accumulated" }

func (r *Result) accumulators(chunks []Chunk) accumulators {
	if !slices.ContainsFunc(chunks, Chunk.accumulates) {
		return accumulators{}
	}
	ordered, turns := r.turns()
	all := accumulators{files: map[string]bool{}, turns: turns}
	for _, chunk := range ordered {
		if file := textOf(chunk.Data.Get("filename")); chunk.accumulates() && !value.IsNone(chunk.Data.Get("text")) && precedesFile(chunk) {
			all.states, all.files[file] = append(all.states, chunk), true
		}
	}
	return all
}

// precedesFile is false for what Salt calls an orphaned accumulator.
func precedesFile(chunk Chunk) bool {
	return slices.ContainsFunc(slices.Concat(itemsOf(chunk.Data.Get("require_in")), itemsOf(chunk.Data.Get("watch_in"))),
		func(requisite value.Value) bool { return dictOf(requisite).Get("file") != nil })
}

// accumulated is the template variable accumulator: by name, the texts that earlier states added to the file.
func (f *fileState) accumulated() (value.Value, error) {
	if !f.accumulators.files[f.name] {
		return nil, nil
	}
	byName := f.rt.NewDict(value.Plain)
	for _, chunk := range f.accumulators.states {
		if f.accumulators.turns[chunk.Data] > f.accumulators.turns[f.chunk.Data] {
			break
		}
		own := textOf(chunk.Data.Get("filename")) == f.name
		if own {
			if err := f.accumulate(byName, chunk); err != nil {
				return nil, err
			}
		}
		// Each state saves them all to a file. They come back as plain data, in Python 2 in a new order.
		if own || f.rt.Python.HashOrder {
			byName = dictOf(f.rt.Adopt(byName, value.Adoption{}))
		}
	}
	if byName.Len() == 0 {
		return nil, nil
	}
	return byName, nil
}

func (j *job) accumulate(byName *value.Dict, chunk Chunk) error {
	texts, _ := byName.Get(chunk.Name).(*value.List)
	texts = appended(texts)
	byName.Set(j.text(chunk.Name), texts)
	for _, text := range oneOrMany(chunk.Data.Get("text")) {
		known, err := j.rt.Contains(texts, text)
		if err != nil {
			return err
		}
		if !known {
			texts.Append(text)
		}
	}
	return nil
}
