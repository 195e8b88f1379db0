package fleet

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/source"
)

const (
	saltScheme = "salt://"
	// executableSources stands among the arguments of a state that keeps its sources' modes.
	executableSources = "(executable sources)"
)

// IsSource reports whether the file is not one that a state writes, but one that it reads, named by its URL.
func (f *File) IsSource() bool { return strings.HasPrefix(f.Path, saltScheme) }

// addSources adds, unrendered, the files of the roots that a state names and that gave no managed
// file, such as the script of a cmd.script. An edit to one changes what the minion does.
func (o *Outcome) addSources(tree *fileroots.Tree) {
	rendered, added := make([]bool, len(o.States)), map[string]int{}
	for _, file := range o.Files {
		rendered[file.State] = true
	}
	for i := range o.States {
		if rendered[i] {
			continue
		}
		for _, url := range saltURLs(o.States[i].Arguments) {
			file, env, err := tree.Fetch(o.States[i].env(), url)
			if err != nil {
				continue
			}
			url = strings.TrimSuffix(saltScheme+file.Name+"?saltenv="+env, "?saltenv=base")
			if at, again := added[url]; !again {
				added[url], o.Files = len(o.Files), append(o.Files, File{Path: url, Contents: file.Text, State: i, Text: source.Verbatim(file)})
			} else if o.States[i].Hidden() {
				o.Files[at].State = i
			}
		}
	}
	slices.SortStableFunc(o.Files, func(a, b File) int { return a.State - b.State })
}

func (s *State) env() string {
	env, _ := value.AsString(cmp.Or(s.Arguments.Get("saltenv"), s.Arguments.Get("__env__")))
	return cmp.Or(env, "base")
}

// saltURLs finds them in all the arguments but the requisites.
func saltURLs(arguments *value.Dict) (urls []string) {
	for key, argument := range arguments.All() {
		if name, _ := value.AsString(key); !IsRequisite(name) {
			urls = appendURLs(urls, argument)
		}
	}
	return urls
}

// appendURLs finds them as an argument, in its list, or on either side of a pair in that list.
func appendURLs(urls []string, argument value.Value) []string {
	take := func(v value.Value) {
		if text, _ := value.AsString(v); strings.HasPrefix(text, saltScheme) {
			urls = append(urls, text)
		}
	}
	take(argument)
	items, _ := value.AsSequence(argument)
	for _, item := range items {
		take(item)
		pair, _ := item.(*value.Dict)
		for left, right := range pair.All() {
			take(left)
			take(right)
		}
	}
	return urls
}

// MissingSources lists the salt:// sources that no root holds, of the states that render no file.
func (o *Outcome) MissingSources(tree *fileroots.Tree) (failures []Failure) {
	for i := range o.States {
		state := &o.States[i]
		if state.Module == "file" && slices.Contains([]string{"managed", "recurse"}, state.Function) {
			continue
		}
		for _, name := range []string{"source", "sources", "name"} {
			argument := state.Arguments.Get(name)
			if name == "name" && (state.Module != "cmd" || !strings.HasSuffix(state.Function, "script") || state.Arguments.Get("source") != nil) {
				continue
			}
			missing := slices.DeleteFunc(appendURLs(nil, argument), func(url string) bool { return tree.Serves(state.env(), url) })
			// Of a list under source, any one will do.
			if alternatives, _ := value.AsSequence(argument); len(missing) == 0 || name == "source" && len(missing) < len(alternatives) {
				continue
			}
			_, env, _ := fileroots.ParseURL(missing[0])
			cause := &highstate.MissingSourceError{URL: strings.Join(missing, " or "), Env: cmp.Or(env, state.env())}
			failures = append(failures, Failure{Stage: FileStage, SLS: state.SLS, State: state.ID, Err: source.Place(state.posOf(name), cause)})
		}
	}
	return failures
}

func (s *State) posOf(argument string) source.Pos {
	return cmp.Or(s.Arguments.PosOf(value.Str(argument)), s.Pos)
}

// addKeptModes notes, for each state with mode: keep, the one bit of its sources' modes that Git stores.
func (o *Outcome) addKeptModes(tree *fileroots.Tree) {
	for _, file := range o.Files {
		state := &o.States[file.State]
		mode, _ := value.AsString(cmp.Or(state.Arguments.Get("mode"), state.Arguments.Get("file_mode")))
		if !strings.EqualFold(mode, "keep") || file.Text == nil || !isExecutable(tree.Roots(state.env()), file.Text.PosAt(0)) {
			continue
		}
		paths, _ := value.AsSequence(state.Arguments.Get(executableSources))
		state.Arguments.Set(value.Str(executableSources), value.NewList(append(paths, value.Str(file.Path))...))
	}
}

func isExecutable(roots []fileroots.Root, written source.Pos) bool {
	for i := 0; written.Known() && i < len(roots); i++ {
		if info, err := fs.Stat(roots[i].FS, written.File.Name); err == nil {
			return info.Mode()&0o100 != 0
		}
	}
	return false
}
