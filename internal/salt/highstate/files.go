package highstate

import (
	"cmp"
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// File is one file that a state would write. Unless it is Skipped or has an Err, Contents is its bytes.
type File struct {
	Path     string
	Contents string
	Chunk    Chunk
	Text     *source.Text // the contents before any encoding, mapped to where they were written
	Skipped  string       // why it is not shown; it still has a Text if its templates rendered
	Err      error        // why the state would fail
	Masked   bool         // Salt wrote asterisks in place of the strings of its dataset_pillar
}

// Files is the files that a run leaves on a minion that has none of them yet: those that file.managed,
// file.serialize and file.recurse write, as later states edit, copy or remove them. They come in the order
// of Chunks; of those with one path, all but the one that the run leaves are Skipped, and so is an edit
// that cannot be shown. The error is that of Chunks; a state's own failure is in its file's Err.
func (r *Result) Files() ([]File, error) {
	chunks, err := r.Chunks()
	accumulators := r.accumulators(chunks)
	var files []File
	for _, chunk := range chunks {
		if !chunk.writesFiles() {
			continue
		}
		if err := r.rt.Budget.Context().Err(); err != nil {
			return nil, err
		}
		files = append(files, r.newFileState(chunk, accumulators).files()...)
	}
	return r.afterRun(chunks, files, accumulators), cmp.Or(err, r.stopped(), r.minion.Files.Err(), r.nothing)
}

func (c *Chunk) writesFiles() bool {
	return c.State == "file" && slices.Contains([]string{"managed", "serialize", "recurse"}, c.Function)
}

// HidesChanges reports whether a state's arguments ask that its file's contents never be shown.
func HidesChanges(arguments *value.Dict) bool {
	return isOff(arguments, "show_changes") || isOff(arguments, "show_diff")
}

// fileState is one call of a file state.
type fileState struct {
	*job
	chunk   Chunk
	args    *value.Dict // its own copy, since templates can change what they are given
	name    string
	env     string
	content value.Value // what contents or dataset gave, or their kin

	accumulators accumulators
}

// skip is why a file is passed over. It travels as an error, but is none.
type skip string

func (s skip) Error() string { return string(s) }

func (j *job) newFileState(chunk Chunk, accumulators accumulators) *fileState {
	return &fileState{job: j, chunk: chunk, name: chunk.Name, accumulators: accumulators}
}

// files is what the state would write if it were the only one.
func (f *fileState) files() []File {
	err := f.prepare()
	switch {
	case err != nil:
		return []File{f.file(nil, err)}
	case f.chunk.Function == "recurse":
		return f.recurse()
	case f.chunk.Function == "serialize":
		return []File{f.file(f.serialize())}
	}
	return []File{f.file(f.managed())}
}

// output is the bytes of a file, and the text that they encode.
type output struct {
	bytes  string
	text   *source.Text
	masked bool
}

func (f *fileState) path() string { return cleanPath(f.name) }

func (f *fileState) file(out *output, err error) File {
	file := File{Path: f.path(), Chunk: f.chunk}
	if reason, skipped := err.(skip); skipped { //nolint:errorlint // a skip is never wrapped
		file.Skipped = string(reason)
	} else if err != nil {
		file.Err = source.Place(f.chunk.Pos, err)
	} else {
		file.Contents, file.Text, file.Masked = out.bytes, out.text, out.masked
	}
	return file
}

// arg is an argument, or nil if it is absent or None.
func (f *fileState) arg(name string) value.Value {
	if v := f.args.Get(name); v != value.None {
		return v
	}
	return nil
}

// isOff reports whether an argument that is true by default has been turned off.
func (f *fileState) isOff(name string) bool { return isOff(f.args, name) }

func isOff(arguments *value.Dict, name string) bool {
	return arguments.Get(name) != nil && !value.Truthy(arguments.Get(name))
}

func (f *fileState) failAt(argument, format string, args ...any) *source.Error {
	return source.Errorf(f.chunk.PosOf(argument), format, args...)
}

// placed gives err the position of an argument, unless it has one.
func (f *fileState) placed(argument string, err error) error {
	if err == nil {
		return nil
	}
	return source.Place(f.chunk.PosOf(argument), err)
}

// encoded turns the contents that an argument gave into bytes, by the state's encoding.
func (f *fileState) encoded(argument string, contents value.Value) (*output, error) {
	if binary, isBinary := contents.(value.Bytes); isBinary {
		return &output{bytes: string(binary), text: f.printedAt(argument, string(binary))}, f.refuseEncodingOfBytes()
	}
	text := f.printedAt(argument, textOf(contents))
	if f.chunk.Function != "serialize" || f.rt.Python.ByteStrings || value.Truthy(f.arg("encoding")) {
		text = f.withOwnLineEnds(text)
	}
	out := &output{bytes: text.String, text: text}
	_, isBytes := contents.(value.ByteStr)
	codec, handling := f.arg("encoding"), cmp.Or(textOf(f.arg("encoding_errors")), "strict")
	var err error
	switch {
	case value.Truthy(codec) && isBytes && !value.IsASCII(out.bytes):
		err = f.refuseEncodingOfBytes()
	case value.Truthy(codec):
		out.bytes, err = f.rt.Encode(out.bytes, f.show(codec), handling)
		err = f.placed("encoding", err)
	case !isBytes && f.rt.States.ByteFormatting && !value.IsASCII(out.bytes):
		err = f.placed(argument, value.UnicodeError.New("Salt %s cannot encode contents that are not ASCII", f.rt.Release.Salt).WithAdvice("add encoding: utf-8"))
	case !isBytes:
		out.bytes, err = f.rt.UTF8(out.bytes)
		err = f.placed(argument, err)
	}
	return out, err
}

func (f *fileState) refuseEncodingOfBytes() error {
	if !value.Truthy(f.arg("encoding")) {
		return nil
	}
	return f.placed("encoding", value.UnicodeError.New("the contents are already bytes, which Salt %s cannot encode again", f.rt.Release.Salt))
}

// printedAt is text that maps, as a whole, to an argument.
func (f *fileState) printedAt(argument, text string) *source.Text {
	site := f.siteOf(argument)
	site.Value = f.content
	return &source.Text{String: text, Pieces: []source.Piece{{Site: site}}}
}

func (f *fileState) siteOf(argument string) *source.Site {
	pos := f.chunk.PosOf(argument)
	return &source.Site{Pos: pos, End: pos.Offset, Printed: true}
}
