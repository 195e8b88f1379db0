package highstate

import (
	"slices"

	"github.com/saltrender/saltrender/internal/value"
)

// accumulators is the file.accumulated states of a run, by the file that each adds to.
type accumulators struct {
	byFile map[string][]Chunk // in the order of the run
	turns  map[*value.Dict]int
}

func (c Chunk) accumulates() bool { return c.State == "file" && c.Function == "accumulated" }

func (r *Result) accumulators(chunks []Chunk) accumulators {
	if !slices.ContainsFunc(chunks, Chunk.accumulates) {
		return accumulators{}
	}
	ordered, turns := r.turns()
	all := accumulators{byFile: map[string][]Chunk{}, turns: turns}
	for _, chunk := range ordered {
		if file := textOf(chunk.Data.Get("filename")); chunk.accumulates() && !value.IsNone(chunk.Data.Get("text")) && precedesFile(chunk) {
			all.byFile[file] = append(all.byFile[file], chunk)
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
	var byName *value.Dict
	for _, chunk := range f.accumulators.byFile[f.name] {
		if f.accumulators.turns[chunk.Data] > f.accumulators.turns[f.chunk.Data] {
			break
		}
		if byName == nil {
			byName = &value.Dict{}
		}
		texts, _ := byName.Get(chunk.Name).(*value.List)
		texts = appended(texts)
		byName.Set(f.text(chunk.Name), texts)
		for _, text := range oneOrMany(chunk.Data.Get("text")) {
			known, err := f.rt.Contains(texts, text)
			if err != nil {
				return nil, err
			}
			if !known {
				texts.Append(text)
			}
		}
	}
	if byName == nil {
		return nil, nil
	}
	// Salt keeps them in a file between states, so they come back as plain data.
	return f.rt.Adopt(byName, value.Adoption{}), nil
}
