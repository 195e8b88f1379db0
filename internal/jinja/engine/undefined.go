package engine

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

const (
	longestOwnerText = 60
	keysListed       = 8
)

// watch notes where an undefined value is first met, since it fails only where it is used.
func (f *frame) watch(v value.Value, at int) value.Value {
	if undefined, ok := v.(*value.Undefined); ok && !undefined.Pos.Known() {
		undefined.Pos = f.fn.file.At(at)
	}
	return v
}

// lookedUp is result for an attribute or an item of the expression in a span.
func (f *frame) lookedUp(v value.Value, err error, owner syntax.Span, at int) (value.Value, error) {
	if undefined, ok := v.(*value.Undefined); ok && !undefined.Pos.Known() {
		undefined.OwnerText = f.fn.file.Text[owner.Start:owner.End]
	}
	return f.result(v, err, at)
}

// explainUndefined moves the failure of an undefined value to where it was looked up, and says what may be wrong.
func (f *frame) explainUndefined(err *source.Error) *source.Error {
	failure, ok := errors.AsType[*value.Exception](err.Err)
	if !ok || failure.Undefined == nil || f.context == nil { // there is no context while folding
		return err
	}
	u, used := failure.Undefined, err.Pos
	err.Pos = cmp.Or(u.Pos, used)
	if err.Pos.File != used.File || err.Pos.Line() != used.Line() {
		err = err.WithNote(used, "used at")
	}
	name, named := value.AsString(u.Name)
	switch {
	case !named:
		if _, isView := u.Owner.(*value.DictView); isView {
			err.Hint = "in Python 3, keys(), values() and items() cannot be indexed: use | first, or | list before the index"
		}
	case u.Owner == nil:
		f.explainVariable(err, name)
	default:
		err.Hint = f.memberHint(u, name)
		if u.Reason == "" && u.OwnerText != "" && len(u.OwnerText) <= longestOwnerText && !strings.Contains(u.OwnerText, "\n") {
			reworded := *failure
			reworded.Message = describeAbsence(u, name)
			err.Err = &reworded
		}
		if strings.Contains(u.OwnerText, "pillar") {
			err.Kind = source.MissingPillarKey
		}
	}
	return err
}

// describeAbsence names the owner as the template wrote it, where Jinja says 'dict object'.
func describeAbsence(u *value.Undefined, name string) string {
	switch u.Owner.(type) {
	case *value.Dict:
		return fmt.Sprintf("%s has no key '%s'", u.OwnerText, name)
	case value.NoneType:
		return fmt.Sprintf("%s is None, so it has no attribute '%s'", u.OwnerText, name)
	}
	return fmt.Sprintf("%s, of type %s, has no attribute '%s'", u.OwnerText, u.Owner.Type(), name)
}

func (f *frame) memberHint(u *value.Undefined, name string) string {
	switch owner := u.Owner.(type) {
	case *module:
		return source.DidYouMean(name, owner.exports)
	case *loopObject:
		return cmp.Or(source.DidYouMean(name, strings.FieldsSeq(loopAttributes)), "Jinja's loop has "+loopAttributes)
	case *value.Namespace:
		return source.DidYouMean(name, owner.Attrs.Names())
	case *value.Dict:
		return f.keyHint(u, owner, name)
	}
	return cmp.Or(source.DidYouMean(name, f.rt.MethodNames(u.Owner)), standInHint(u.Owner))
}

// standInHint is for the values that often stand where data was expected.
func standInHint(v value.Value) string {
	if _, uncalled := v.(value.Callable); uncalled {
		return "this is a function: call it with (), or use ['name'] for a key that is named like a method"
	}
	if text, isText := value.AsString(v); value.IsNone(v) || isText && text == "" {
		return "a key may be missing or empty: give the lookup a default, such as {} or []"
	}
	return ""
}

func (f *frame) keyHint(u *value.Undefined, d *value.Dict, name string) string {
	var written string // from the name on
	if u.Pos.Known() {
		_, written = u.Pos.SplitLine()
	}
	for key := range d.Names() {
		if strings.HasPrefix(key, name+"-") && strings.HasPrefix(written, key) {
			return fmt.Sprintf("a hyphen after a dot is read as minus: write ['%s']", key)
		}
	}
	if first, _, isPath := strings.Cut(name, ":"); isPath && (d.Get(first) != nil || u.OwnerText == "pillar") {
		return "only functions such as salt['pillar.get'] read a path with colons"
	}
	switch name {
	case "iteritems", "iterkeys", "itervalues":
		return fmt.Sprintf("Python 3 has no %s(): write %s()", name, strings.TrimPrefix(name, "iter"))
	case "has_key":
		return "Python 3 has no has_key(): write key in map"
	}
	if strings.HasPrefix(written, name+"(") {
		return source.DidYouMean(name, f.rt.MethodNames(d))
	}
	return cmp.Or(source.DidYouMean(name, d.Names()), listKeys(d))
}

func listKeys(d *value.Dict) string {
	if d.Len() == 0 {
		return "it is empty"
	}
	if keys := slices.Sorted(d.Names()); len(keys) == d.Len() && len(keys) <= keysListed {
		return "its keys are: " + strings.Join(keys, ", ")
	}
	return ""
}

// definition is a tag that assigns a name.
type definition struct {
	name  string
	at    int
	scope *scope
}

func (f *frame) explainVariable(err *source.Error, name string) {
	err.Hint = f.importHint(name, err.Pos.File)
	if err.Hint != "" {
		return
	}
	index := slices.IndexFunc(f.fn.definitions, func(d definition) bool { return d.name == name })
	if index < 0 || f.fn.file != err.Pos.File {
		inLibrary := func(lib *value.Library) bool { return lib.Globals[name] != nil }
		err.Hint = cmp.Or(releaseHint(f.rt, inLibrary), pythonHint(name), source.DidYouMean(name, f.names()))
		return
	}
	d, use := f.fn.definitions[index], err.Pos.Offset
	note := source.Note{Pos: f.fn.file.At(d.at)}
	switch {
	case use < d.scope.at || use >= d.scope.end:
		note.Text = "it is set in another scope, at"
		err.Hint = "what a loop, a macro or a block sets ends with it: to carry a value out, change a list or a map with {% do %}"
	case use < d.at:
		note.Text = "it is set only later, at"
	case note.Pos.Line() != err.Pos.Line():
		note.Text = "this line would have set it, had it run:"
	default:
		return
	}
	err.Notes = append(err.Notes, note)
}

// importHint is for a name that some template which led here has, but did not pass on.
func (f *frame) importHint(name string, file *source.File) string {
	for _, caller := range slices.Backward(f.active) {
		if caller.fn.file == file || !slices.Contains(caller.variableNames(), name) && caller.context.assigned[name] == nil {
			continue
		}
		hint := fmt.Sprintf("%s sets '%s', but a template that it imports sees that only 'with context'", caller.fn.file.Path, name)
		if f.rt.Jinja.FunctionScope {
			return hint + ", and in this Salt never through 'from'"
		}
		return hint
	}
	return ""
}

// variableNames lists the variables that have a value in this call, or in those that it was defined in.
func (f *frame) variableNames() (names []string) {
	for ; f != nil; f = f.outer {
		for _, v := range f.fn.variables {
			if found := f.get(v); v.name != "" && found != nil && found != (missing{}) && !value.IsUndefined(found) {
				names = append(names, v.name)
			}
		}
	}
	return names
}

// names yields all those that have a value here.
func (f *frame) names() iter.Seq[string] {
	return slices.Values(slices.AppendSeq(f.variableNames(), f.everything().Names()))
}
