package highstate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// Chunk is one call of a state function: one name, of one module, under one ID.
type Chunk struct {
	ID, SLS, Env    string
	State, Function string // as "file" and "managed"
	Name            string
	// Data is every argument, with Salt's bookkeeping.
	// Chunks share values, so the caller must not change it.
	Data *value.Dict
	Pos  source.Pos // of the ID

	home      *unit
	arguments []value.Value // the maps that Data was made from, in order

	declared     int // its place among the chunks before they were sorted
	order        float64
	writtenOrder float64 // before its place among names counts, or its sign; infinite if it has none
}

// tag is the key of the chunk's result.
func (c *Chunk) tag() string { return strings.Join([]string{c.State, c.ID, c.Name, c.Function}, "_|-") }

// label decides between chunks of the same order.
func (c *Chunk) label() string { return c.State + c.Name + c.Function }

// PosOf is where an argument was written, or else where the ID was.
func (c Chunk) PosOf(argument string) source.Pos { return c.placeOf(argument).or(c.Pos) }

// Declaration is the map in which an argument was written, which knows its place, or nil.
func (c Chunk) Declaration(argument string) *value.Dict { return c.placeOf(argument).in }

func (c Chunk) placeOf(argument string) place {
	for _, given := range slices.Backward(c.arguments) {
		if dictOf(given).Get(argument) != nil {
			return place{dictOf(given), value.Str(argument)}
		}
	}
	return place{}
}

// Chunks lists the states by their order, after extend, exclude, names, use and the _in requisites.
// It follows no requisite. With an error, it still lists those that are well formed.
func (r *Result) Chunks() ([]Chunk, error) {
	if !r.lowered {
		l := &lowering{Result: r, high: r.extendableCopy(r.high)}
		l.applyExtensions()
		l.add(r.verify(l.high))
		l.reverseRequisites()
		l.applyExclusions()
		r.chunks = l.makeChunks()
		r.chunkErr, r.lowered = l.err(), true
	}
	return r.chunks, r.chunkErr
}

func (l *lowering) makeChunks() []Chunk {
	chunks := make([]Chunk, 0, l.high.Len())
	for id, body := range l.high.All() {
		if isInternal(id) {
			continue
		}
		for module := range modulesOf(body) {
			chunks = l.appendChunks(chunks, state{id, module, dictOf(body)})
		}
	}
	return l.sortChunks(chunks)
}

func (l *lowering) appendChunks(chunks []Chunk, s state) []Chunk {
	data, function, names := l.flatten(s)
	if function == nil {
		return chunks
	}
	common := Chunk{Data: data, Pos: l.posOfID(s.id), home: l.homeOf(s.id), arguments: s.arguments()}
	if len(names) == 0 {
		return append(chunks, l.finish(common, function))
	}
	for i, entry := range l.distinct(names) {
		chunk := common
		chunk.Data = data.Clone()
		if err := l.rename(&chunk, entry); err != nil {
			l.add(source.Place(placeOf(entry).or(common.PosOf("names")), err))
			continue
		}
		chunk.Data.Set(l.text("name_order"), value.Int(i+1))
		chunks = append(chunks, l.finish(chunk, function))
	}
	return chunks
}

// flatten puts a state's arguments in one map, in which the last of each name wins.
func (l *lowering) flatten(s state) (data *value.Dict, function value.Value, names []value.Value) {
	data = &value.Dict{}
	data.Reserve(len(s.arguments()) + 6)
	data.SetAt(l.text("state"), s.module, s.body.OriginOf(s.module))
	data.SetAt(l.text("name"), s.id, l.originOfID(s.id))
	for _, key := range []string{slsKey, envKey} {
		if v := s.body.Get(key); v != nil {
			data.Set(l.text(key), v)
		}
	}
	if includers := l.includersOf(s.id); includers != nil {
		data.Set(l.text(includersKey), includers)
	}
	data.Set(l.text(idKey), s.id)
	for _, argument := range s.arguments() {
		if isText(argument) {
			function = argument
		}
		for e := range dictOf(argument).Entries() {
			switch name := textOf(e.Key); {
			case name == "names":
				more, err := l.rt.Collect(e.Value)
				names = append(names, more...)
				if err != nil {
					l.add(source.Place(e.Origin.Pos(), err))
				}
			case name == "name" && !isText(e.Value):
				data.SetAt(e.Key, s.id, e.Origin)
			case name != "state":
				data.Put(e)
			}
		}
	}
	return data, function, names
}

// distinct drops the repeats from a list of names.
func (l *lowering) distinct(entries []value.Value) []value.Value {
	var kept []value.Value
	alike := map[string][]value.Value{}
	for _, entry := range entries {
		name := cmp.Or(placeOf(entry).key, entry)
		similar := alike[l.show(name)]
		if !slices.ContainsFunc(similar, func(other value.Value) bool { same, _ := l.rt.Equal(entry, other); return same }) {
			kept, alike[l.show(name)] = append(kept, entry), append(similar, entry)
		}
	}
	return kept
}

// rename gives a chunk one entry of its names, which may have arguments of its own.
func (l *lowering) rename(chunk *Chunk, entry value.Value) error {
	if dictOf(entry) == nil {
		chunk.Data.Set(l.text("name"), entry)
		return nil
	}
	name, listed := firstPair(entry)
	own, err := l.rt.Collect(cmp.Or(listed, value.None))
	if err != nil || slices.ContainsFunc(own, func(argument value.Value) bool { return dictOf(argument) == nil }) {
		return value.TypeError.New("the name '%s' has a colon, but no list of arguments after it", l.show(name))
	}
	chunk.Data.Set(l.text("name"), name)
	for _, argument := range own {
		chunk.Data.Update(dictOf(argument))
	}
	chunk.arguments = slices.Concat(chunk.arguments, own)
	return nil
}

func (l *lowering) finish(c Chunk, function value.Value) Chunk {
	c.Data.Set(l.text("fun"), function)
	c.ID, c.SLS, c.Env = l.show(c.Data.Get(idKey)), l.show(c.Data.Get(slsKey)), l.show(c.Data.Get(envKey))
	c.State, c.Function, c.Name = l.show(c.Data.Get("state")), textOf(function), l.show(c.Data.Get("name"))
	if _, isUnicode := c.Data.Get("name").(value.Str); isUnicode && l.rt.States.ByteFormatting && !value.IsASCII(c.Name) {
		l.add(source.Place(c.PosOf("name"), value.UnicodeError.New("Salt %s cannot encode the name '%s', which is not ASCII", l.rt.Release.Salt, c.Name)))
	}
	return c
}
