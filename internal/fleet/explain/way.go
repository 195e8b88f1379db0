package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
)

// way is the part of a Source that has been walked so far.
type way struct {
	Source
	use  moment // at which the value was used
	part excerpt
	// printing is the last that was passed. A map or a list that it was computed from may be its data.
	printing printing
	seen     map[*history]bool
}

// excerpt is the line of a longer text that is to be explained.
type excerpt struct {
	text string // without the whitespace around it
	line int    // its index in the text, which tells it from equal lines
}

// then adds a step, unless the way has it already or it adds nothing to the one before.
func (w way) then(step Step) way {
	for i, known := range w.Steps {
		if known.Place == step.Place && known.Kind == step.Kind && known.Name == step.Name {
			if len(known.Reads) < len(step.Reads) {
				w.Steps = slices.Clone(w.Steps)
				w.Steps[i] = step
			}
			if step.Kind != Set {
				return w
			}
		}
	}
	w.Steps = append(slices.Clip(w.Steps), step)
	return w
}

// sourcesOf follows a scalar back.
func (r *Run) sourcesOf(h *history, w way) []Source {
	if h == nil || r.cancelled() != nil {
		return nil
	}
	if w.seen[h] {
		w.repeated = true
		return []Source{w.Source}
	}
	w.seen[h] = true
	w.Value, w.secret = r.scalarData(h, w.secret)
	for _, e := range slices.Backward(h.carriers) {
		if w.use.follows(e.moment) {
			w = w.then(Step{placeOf(e.Pos), Passed, cmp.Or(e.function, e.Name), r.readsOf(e, h)})
		}
	}
	w.Overrode = r.appendOverridden(slices.Clip(w.Overrode), h, w)
	w.AlsoSet = appendRepeats(slices.Clip(w.AlsoSet), h)
	if h.made != nil {
		return r.sourcesOfResult(h, w)
	}
	return r.sourcesOfMember(h, w)
}

// sourcesOfResult follows what an expression made to its operands.
func (r *Run) sourcesOfResult(h *history, w way) (sources []Source) {
	e := h.made
	if h.captured != nil {
		return r.sourcesInText(capturedLine(h.captured, w), Step{Kind: Set}, w)
	}
	if h.isConstant() {
		return []Source{w.then(Step{Place: placeOf(e.Pos), Kind: Set}).Source}
	}
	if e.Kind == value.Lookup && len(e.operands) == 0 {
		return []Source{w.then(Step{Place: placeOf(e.Pos), Kind: Given, Name: e.Name}).Source}
	}
	w = w.then(Step{placeOf(e.Pos), Computed, cmp.Or(e.function, e.Name), r.readsOf(e, h)})
	w.use = e.moment
	for i, operand := range e.operands {
		own := r.historyOf(operand)
		switch {
		case own.isConstant() && placeOf(own.made.Pos) == placeOf(e.Pos):
			// The step names its line.
		case own.isConstant() && e.Kind == value.Call && i > 0 && !hasWord(value.Show(h.value), value.Show(operand)):
			// It is only an option.
		case own != nil:
			sources = append(sources, r.sourcesOf(own, w)...)
		case i > 0 || e.Name != "get":
			sources = append(sources, r.sourcesWithin(operand, w)...)
		}
	}
	return orElse(sources, w)
}

// capturedLine is the line of a macro's or a block's text that became the excerpt.
func capturedLine(text *source.Text, w way) stretch {
	whole := stretch{text, 0, len(text.String)}
	if lines := whole.lines(); w.printing.text != nil && len(lines) == len(w.printing.whole.lines()) && w.part.line < len(lines) {
		return lines[w.part.line] // whatever a filter has done to it since
	}
	return whole.lineWith(w.part, 0)
}

// sourcesOfMember follows what was found in a map or a list into the text that it was loaded from.
func (r *Run) sourcesOfMember(h *history, w way) []Source {
	step := Step{Place: placeOf(h.origin.Pos()), Kind: Set}
	if h.data != "" {
		step.Kind, step.Name = StepKind(h.data), r.masker.Mask(h.path)
	}
	if !h.origin.Known() {
		return []Source{w.then(step).Source}
	}
	text := h.origin.Text
	original := h.origin.Original()
	if original.Value == nil {
		return r.sourcesInText(r.stretchOf(h, w.part), step, w)
	}
	if index := text.PieceAt(h.origin.Offset); index >= 0 {
		w.use = r.printings[text.Pieces[index].Site]
	}
	if h.data == "" {
		step.Kind = Reloaded
	}
	if step.Place != "" {
		w = w.then(step)
	}
	earlier := value.Entry{Key: h.key, Value: original.Value, Origin: original.Origin}
	if h.isKey {
		earlier.Value = value.Bare(h.key)
	}
	return orElse(r.sourcesOf(r.historyOf(r.followMember(earlier, h.isKey, nil)), w), w)
}

// sourcesInText ends at a stretch's place in a template, unless something was printed there.
func (r *Run) sourcesInText(s stretch, step Step, w way) (sources []Source) {
	step.Place = placeOf(s.pos())
	w = w.then(step)
	for _, p := range s.printings() {
		sources = append(sources, r.sourcesOfPrinting(p, w)...)
	}
	return orElse(sources, w)
}

func (r *Run) sourcesOfPrinting(p printing, w way) []Source {
	if own := p.excerpt(); w.part.text == "" || own.text == w.part.text || !strings.Contains(own.text, w.part.text) {
		w.part = own
	}
	w.use, w.printing = r.printings[p.site], p
	if value.HasMembers(p.site.Value) {
		return r.sourcesWithin(p.site.Value, w)
	}
	return r.sourcesOf(r.historyOf(p.site.Value), w)
}

// sourcesWithin follows the members of a map or a list that went into the last printing.
func (r *Run) sourcesWithin(container value.Value, w way) (sources []Source) {
	members, isData := r.membersOnLine(w.printing, container)
	if !isData {
		members = r.membersShown(container, w.part.text)
	}
	for _, h := range members {
		sources = append(sources, r.sourcesOf(h, w)...)
	}
	return sources
}

// listed leaves out the repeats.
func listed(sources []Source) []Source {
	return slices.DeleteFunc(append([]Source{}, sources...), func(from Source) bool { return from.repeated })
}

// orElse is the sources, or else the end of the way itself.
func orElse(sources []Source, w way) []Source {
	if len(sources) == 0 && len(w.Steps) > 0 {
		return []Source{w.Source}
	}
	return sources
}

// readsOf lists the keys by which an evaluation came to give a scalar: those that chose, and those for which it stood in.
func (r *Run) readsOf(e *evaluation, h *history) (reads []Read) {
	for _, grain := range r.grainsIn(e) {
		reads = append(reads, r.read(account.Grains, grain.path))
	}
	for _, key := range e.keys {
		if _, isSet := entriesOn(r.whole(key.Data), key.Path); e.chooses() || !isSet && h.data == "" && key.Path != "" {
			reads = append(reads, r.read(key.Data, key.Path))
		}
	}
	return slices.Compact(reads)
}

func (r *Run) whole(data account.Data) *value.Dict {
	if data == account.Grains {
		return r.session.Grains()
	}
	return r.pillar
}

func (r *Run) read(data account.Data, path string) Read {
	read := Read{Data: data, Key: r.masker.Mask(path)}
	if entries, found := entriesOn(r.whole(data), path); found {
		last := entries[len(entries)-1]
		read.Value, read.Place = r.maskedData(last.Value, path), placeOf(last.Origin.Pos())
	}
	return read
}

// appendOverridden adds what a scalar replaced on its way, and what that had replaced.
func (r *Run) appendOverridden(all []Overridden, h *history, w way) []Overridden {
	if h.isKey {
		return all
	}
	for _, old := range slices.Backward(slices.Concat(r.overrides[h.origin], h.overrode)) {
		if !w.use.follows(old.moment) && old.time > r.pillarDone {
			continue
		}
		earlier := r.historyOf(r.followMember(old.Entry, false, nil))
		overridden := Overridden{r.replacedData(old.Entry, h.path, w.secret), placeOf(firstPos(old.Entry, earlier))}
		if earlier == h || slices.Contains(all, overridden) || overridden.Place == placeOf(h.origin.First().Pos()) {
			continue
		}
		all = append(all, overridden)
		if earlier != nil {
			all = r.appendOverridden(all, earlier, w)
		}
	}
	return all
}

func appendRepeats(places []Place, key *history) []Place {
	for _, earlier := range key.repeats {
		if place := placeOf(firstPos(value.Entry{}, earlier)); place != "" && place != placeOf(firstPos(value.Entry{}, key)) && !slices.Contains(places, place) {
			places = appendRepeats(append(places, place), earlier)
		}
	}
	return places
}

// firstPos is where an entry's value was first written. Its history may be nil.
func firstPos(e value.Entry, h *history) source.Pos {
	switch {
	case h == nil:
		return e.Origin.First().Pos()
	case h.made != nil:
		return h.made.Pos
	}
	return h.origin.First().Pos()
}

func (h *history) isConstant() bool {
	return h != nil && h.made != nil && h.made.Kind == value.Constant
}
