package highstate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileedit"
)

// disk follows a run's files through its states, in the order that they run.
type disk struct {
	*effects
	accumulators accumulators
	listed       map[*value.Dict][]*File // by the Data of their chunks
	present      map[string]*presentFile
	// empty is the paths at and below which there is nothing but what is present.
	empty []string
	// blank is the files there that a state has created with nothing in them. Each is present only once it is edited.
	blank []string
}

// presentFile is a file that the run has written.
type presentFile struct {
	*File
	// doubted is set if a real minion could have other contents by now, so that an edit which fails here may not fail there.
	doubted bool
}

// hideAs makes a file that of a state which gave it some contents, if the state hides them.
func (f *File) hideAs(c Chunk) {
	if HidesChanges(c.Data) {
		f.Chunk = c
	}
}

// changesFiles reports whether a state acts on what a file already holds.
func (c *Chunk) changesFiles() bool {
	switch c.State {
	case "file":
		return fileedit.Has(c.Call()) || c.merges() ||
			slices.Contains([]string{"absent", "copy", "decode", "patch", "rename"}, c.Function)
	case "ini":
		return true
	}
	return false
}

// touches reports whether a state creates its file if that is missing, and gives it no contents.
func (c *Chunk) touches() bool {
	given := func(argument string) bool { return !value.IsNone(c.Data.Get(argument)) }
	return c.Call() == "file.touch" || c.Call() == "file.managed" && !isOff(c.Data, "create") &&
		!slices.ContainsFunc([]string{"source", "contents", "contents_pillar", "contents_grains"}, given)
}

// afterRun is what the states leave of the files that they would each write alone.
func (r *Result) afterRun(chunks []Chunk, alone []File, accumulators accumulators) []File {
	if !sharePaths(alone) && !slices.ContainsFunc(chunks, func(c Chunk) bool { return c.changesFiles() }) {
		return alone
	}
	d := &disk{
		effects: r.newEffects(), accumulators: accumulators, listed: map[*value.Dict][]*File{}, present: map[string]*presentFile{},
		empty: []string{"/tmp", "/var/tmp"}, // no package puts files there
	}
	for _, file := range alone {
		d.list(file)
	}
	for _, s := range d.steps {
		g := d.gateOf(s)
		result := d.run(s.Chunk, g)
		result.changes = min(result.changes, g.open)
		if g.open == no {
			result = g.effect
		}
		d.record(s, result)
	}
	files := alone[:0]
	for _, chunk := range chunks {
		for _, file := range d.listed[chunk.Data] {
			files = append(files, *file)
		}
	}
	return files
}

func sharePaths(files []File) bool {
	seen := make(map[string]bool, len(files))
	for i := range files {
		seen[files[i].Path] = true
	}
	return len(seen) < len(files)
}

func (d *disk) run(c *Chunk, g gate) effect {
	if g.open == yes && c.touches() && d.lacks(cleanPath(c.Name)) {
		d.blank = append(d.blank, cleanPath(c.Name))
	}
	if c.writesFiles() {
		return d.writeAll(c, g)
	}
	if !c.changesFiles() {
		if g.open != no && c.State != "test" && (c.State != "file" || c.Function == "symlink" || c.Function == "hardlink") {
			d.empty = nil // it could write anywhere
		}
		return presumedEffect(c)
	}
	f := d.newFileState(*c, d.accumulators)
	if err := cmp.Or(f.prepare(), f.checkAbsolute()); err != nil {
		return d.failEdit(f, g, err)
	}
	switch {
	case fileedit.Has(c.Call()):
		return d.edit(f, g)
	case c.Call() == "file.absent":
		return d.remove(f, g)
	case c.Call() == "file.copy":
		return d.copy(f, g)
	}
	d.empty = nil
	for _, touched := range []string{f.path(), cleanPath(textOf(f.arg("source")))} {
		if file := d.present[touched]; file != nil && g.open != no {
			d.leaveOut(f, file, c.Call()+" is not carried out")
		}
	}
	return effect{changes: perhaps}
}

func (d *disk) list(file File) *File {
	d.listed[file.Chunk.Data] = append(d.listed[file.Chunk.Data], &file)
	return &file
}

// leaveOut notes that a file is shown without what a state may do to it.
func (d *disk) leaveOut(f *fileState, file *presentFile, reason string) effect {
	file.doubted = true
	d.list(File{Path: file.Path, Chunk: f.chunk, Skipped: "it is shown without what '" + f.chunk.ID + "' does: " + reason})
	return effect{changes: perhaps}
}

func isAtOrBelow(name, folder string) bool {
	rest, found := strings.CutPrefix(name, folder)
	return found && (rest == "" || rest[0] == '/')
}

// lacks reports whether there is sure to be no file at a path.
func (d *disk) lacks(name string) bool {
	return d.present[name] == nil && slices.ContainsFunc(d.empty, func(folder string) bool { return isAtOrBelow(name, folder) })
}

// writeAll takes in the files of a state. It shows them whether or not the state is sure to run, unless an edit keeps it from running.
func (d *disk) writeAll(c *Chunk, g gate) (result effect) {
	for _, file := range d.listed[c.Data] {
		if (g.effect.fromEdit || g.open == no && g.certain) && file.Err == nil {
			file.Skipped = g.reason
			continue
		}
		if c.merges() && file.Err == nil && file.Skipped == "" {
			d.merge(file)
		}
		switch earlier := d.present[file.Path]; {
		case file.Err != nil:
			result.failure = c.ID
		case file.Skipped == "":
			result.changes = max(result.changes, d.write(file, g))
		case c.Data.Get("source") == nil && c.Data.Get("dataset") == nil && c.Data.Get("contents") == nil:
			result.changes = max(result.changes, perhaps) // it only sets the file's owner and mode
		default:
			result.changes, d.empty = max(result.changes, perhaps), nil
			if earlier != nil {
				earlier.doubted = true
			}
		}
	}
	return result
}

// write puts a file in the place of any earlier one, which is then Skipped, and says whether that changes anything.
func (d *disk) write(file *File, g gate) answer {
	c, earlier := file.Chunk, d.present[file.Path]
	keeps := c.Function != "serialize" && isOff(c.Data, "replace")
	written := &presentFile{File: file, doubted: g.open != yes || keeps && !d.lacks(file.Path)}
	if earlier == nil && keeps && slices.Contains(d.blank, file.Path) {
		file.Skipped = "'" + c.ID + "' does not replace the empty file that an earlier state created"
		return no
	}
	if earlier == nil {
		d.present[file.Path] = written
		return yes
	}
	if keeps {
		file.Skipped = "'" + c.ID + "' does not replace what '" + earlier.Chunk.ID + "' wrote"
	} else {
		earlier.Skipped, d.present[file.Path] = "'"+c.ID+"' replaces what '"+earlier.Chunk.ID+"' wrote", written
	}
	switch {
	case !keeps && file.Contents != earlier.Contents:
		return yes
	case earlier.doubted || cmp.Or(c.Data.Get("mode"), c.Data.Get("user"), c.Data.Get("group")) != nil:
		return perhaps
	}
	return no
}

// remove is file.absent.
func (d *disk) remove(f *fileState, g gate) effect {
	result := effect{changes: perhaps}
	removes := func(name string) bool { return g.open != no && isAtOrBelow(name, f.path()) }
	if d.lacks(f.path()) && !slices.ContainsFunc(d.blank, removes) {
		result.changes = no
	}
	d.blank = slices.DeleteFunc(d.blank, removes)
	for name, file := range d.present {
		switch {
		case !removes(name):
		case g.open == perhaps:
			result = d.leaveOut(f, file, g.reason)
		default:
			file.Skipped, result.changes = "'"+f.chunk.ID+"' removes it", yes
			delete(d.present, name)
		}
	}
	slices.SortFunc(d.listed[f.chunk.Data], func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	if g.open == yes {
		d.empty = append(d.empty, f.path())
	}
	return result
}

// copy is file.copy.
func (d *disk) copy(f *fileState, g gate) effect {
	original, target := d.present[cleanPath(textOf(f.arg("source")))], d.present[f.path()]
	forced := value.Truthy(f.arg("force"))
	reason := ""
	switch {
	case g.open == no || !forced && (target != nil || slices.Contains(d.blank, f.path())):
		return effect{changes: no}
	case g.open == perhaps:
		reason = g.reason
	case original == nil:
		reason = "it copies something that no state here writes whole"
	case value.Truthy(f.arg("subdir")):
		reason = "with subdir, the copy's path depends on the minion"
	case !forced && !d.lacks(f.path()):
		reason = "without force, it is copied only if the minion lacks it"
	default:
		copied := d.list(File{Path: f.path(), Chunk: f.chunk, Contents: original.Contents, Text: original.Text})
		copied.hideAs(original.Chunk)
		d.write(copied, g)
		d.present[f.path()].doubted = original.doubted
		return effect{changes: yes}
	}
	d.empty = nil
	if target != nil {
		return d.leaveOut(f, target, reason)
	}
	d.list(f.file(nil, skip(reason)))
	return effect{changes: perhaps}
}
