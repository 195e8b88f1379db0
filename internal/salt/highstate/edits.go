package highstate

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/format/serialize"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/catalogue"
	"github.com/saltrender/saltrender/internal/salt/fileedit"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/source"
)

const unseenReason = "edits a file that no earlier state writes whole"

// edit carries out file.append, file.replace and their kin.
func (d *disk) edit(f *fileState, g gate) effect {
	state, templates, err := f.editState()
	if err != nil {
		return d.failEdit(f, g, err)
	}
	file := d.present[f.path()]
	before := ""
	if file != nil {
		before = file.Contents
	}
	after, err := state.Apply(f.rt, before)
	if fault, isOfArgument := errors.AsType[*fileedit.ArgumentError](err); isOfArgument && !convert.Refused(err) {
		return d.failEdit(f, g, f.placed(fault.Argument, fault))
	}
	startsEmpty := file == nil && d.lacks(f.path()) && (state.Creates(f.rt) || slices.Contains(d.blank, f.path()))
	if startsEmpty && g.open == yes && !convert.Refused(err) {
		d.write(d.list(f.file(&output{text: &source.Text{}}, nil)), g)
		file = d.present[f.path()]
	}
	switch {
	case file == nil:
		if startsEmpty && g.open != no {
			d.empty = nil
		}
		d.listUnseen(f, templates)
		return effect{changes: perhaps}
	case g.open == no && g.effect.failure == "" || after == before && err == nil && !file.doubted:
		return effect{changes: no, certain: g.open == yes}
	case g.open != yes:
		return d.leaveOut(f, file, g.reason)
	case convert.Refused(err), err != nil && file.doubted:
		return d.leaveOut(f, file, err.Error())
	case file.Text.String != before:
		return d.leaveOut(f, file, "the file has an encoding")
	case isWindowsPath(f.name):
		return d.leaveOut(f, file, "edits have rules of their own on Windows")
	}
	file.Contents, file.Text = after, file.Text.Edited(after, f.siteOf("name"), templates)
	file.hideAs(f.chunk)
	if err != nil {
		return d.failEdit(f, g, err)
	}
	return effect{changes: max(answerOf(after != before), perhaps), certain: !file.doubted}
}

// listUnseen notes an edit that cannot be carried out, with what its templates give.
func (d *disk) listUnseen(f *fileState, templates []*source.Text) {
	skipped := d.list(f.file(nil, skip("'"+f.chunk.ID+"' "+unseenReason)))
	if len(templates) > 0 {
		skipped.Text = source.Concat(templates)
		skipped.Contents = skipped.Text.String
	}
}

// failEdit lists a failure, or what keeps us from knowing the result.
func (d *disk) failEdit(f *fileState, g gate, err error) effect {
	file := d.present[f.path()]
	reason, skipped := errors.AsType[skip](err)
	if _, isOfCall := errors.AsType[*catalogue.Fault](err); file == nil && (isOfCall || convert.Refused(err)) {
		reason, skipped = skip(err.Error()), true
	}
	switch {
	case !fileedit.Has(f.chunk.Call()) && file == nil:
		d.empty = nil
	case skipped && file != nil:
		d.leaveOut(f, file, string(reason))
	case skipped:
		d.empty = nil
		d.list(f.file(nil, reason))
	default:
		d.list(f.file(nil, err))
		return effect{failure: f.chunk.ID, fromEdit: g.open == yes}
	}
	return effect{changes: perhaps}
}

// editState is the call of an editing function, and the templates that it reads.
func (f *fileState) editState() (state fileedit.State, templates []*source.Text, err error) {
	state = fileedit.State{Function: f.chunk.Call(), Arguments: f.args}
	if err := f.bindArguments(); err != nil {
		return state, nil, err
	}
	if templates, err = f.editTemplates(); err != nil {
		return state, nil, err
	}
	for _, template := range templates {
		state.Sources = append(state.Sources, template.String)
	}
	if f.chunk.Function == "blockreplace" {
		state.Accumulated, err = f.accumulatedLines()
	}
	return state, templates, err
}

func (f *fileState) editTemplates() (templates []*source.Text, err error) {
	argument, urls := "source", []value.Value{f.arg("source")}
	switch {
	case !slices.Contains([]string{"append", "prepend", "blockreplace"}, f.chunk.Function):
		return nil, nil
	case !value.Truthy(f.arg("source")):
		argument, urls = "sources", itemsOf(f.arg("sources"))
	case value.Truthy(f.arg("sources")):
		return nil, f.failAt("sources", "source cannot be used together with sources")
	}
	if f.args.Get("template") == nil {
		f.args.Set(f.text("template"), f.text("jinja"))
	}
	for _, url := range urls {
		if !strings.Contains(f.show(url), "salt://") {
			return nil, skip("its source is not a salt:// URL")
		}
		file, err := f.readSource(url)
		if err != nil {
			return nil, f.placed(argument, err)
		}
		text, err := f.template(file, &value.Dict{})
		if err != nil {
			return nil, err
		}
		if text.String == "" {
			return nil, f.failAt(argument, "%s renders to nothing, which fails %s", textOf(url), f.chunk.Call())
		}
		templates = append(templates, text)
	}
	return templates, nil
}

// accumulatedLines is what the accumulators that name this state gave, or all that the file's gave if none does.
func (f *fileState) accumulatedLines() (lines []value.Value, err error) {
	accumulated, err := f.accumulated()
	byName := dictOf(accumulated)
	var names []string
	for _, c := range f.accumulators.states {
		precedes := func(requisite value.Value) bool { return textOf(dictOf(requisite).Get("file")) == f.chunk.ID }
		if byName.Get(c.Name) != nil && textOf(c.Data.Get("filename")) == f.name && !slices.Contains(names, c.Name) &&
			slices.ContainsFunc(slices.Concat(itemsOf(c.Data.Get("require_in")), itemsOf(c.Data.Get("watch_in"))), precedes) {
			names = append(names, c.Name)
		}
	}
	for name := range byName.Names() {
		if names == nil || slices.Contains(names, name) {
			lines = append(lines, itemsOf(byName.Get(name))...)
		}
	}
	return lines, err
}

func (c *Chunk) merges() bool {
	return c.State == "file" && c.Function == "serialize" && value.Truthy(c.Data.Get("merge_if_exists"))
}

// merge makes what a file.serialize would write alone into what it writes over the file that is there.
func (d *disk) merge(file *File) {
	earlier := d.present[file.Path]
	if earlier == nil {
		if !d.lacks(file.Path) {
			file.Skipped = "'" + file.Chunk.ID + "' " + unseenReason
		}
		return
	}
	f := d.newFileState(file.Chunk, d.accumulators)
	if f.prepare() == nil { // as it was for the file alone
		*file = f.file(f.serializeOver(earlier.File))
		file.hideAs(earlier.Chunk)
	}
}

func (f *fileState) serializeOver(earlier *File) (*output, error) {
	format, formatErr := f.format()
	_, dataset, datasetErr := f.dataset()
	if value.Truthy(f.arg("deserializer_opts")) {
		return nil, skip("it has deserializer_opts")
	}
	existing, err := serialize.Load(f.rt, format, f.text(earlier.Contents), nil)
	if err := cmp.Or(formatErr, datasetErr, err); err != nil {
		return nil, f.placed("merge_if_exists", err)
	}
	if existing == value.None {
		return f.serialize()
	}
	merged, err := saltdata.Merge(f.rt, existing, dataset, saltdata.Strategy{Name: "recurse"})
	if err != nil {
		return nil, f.placed("merge_if_exists", err)
	}
	if same, err := f.rt.Equal(existing, merged); same || err != nil {
		return &output{bytes: earlier.Contents, text: earlier.Text}, err
	}
	f.args.Delete(value.Str("dataset_pillar"))
	f.args.Set(f.text("dataset"), merged)
	return f.serialize()
}
