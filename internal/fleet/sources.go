package fleet

import (
	"cmp"
	"maps"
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
	// KeptLinks stands among those of a file.recurse that keeps links.
	KeptLinks = "(kept links)"
)

// IsSource reports whether the file is not one that a state writes, but one that it reads, named by its URL.
func (f *File) IsSource() bool { return strings.HasPrefix(f.Path, saltScheme) }

// addSources adds the files of the roots that a state names and that gave no managed file, such as
// the script of a cmd.script. An edit to one changes what the minion does.
func (o *Outcome) addSources(result *highstate.Result, chunks []highstate.Chunk, tree *fileroots.Tree) {
	failed, added := map[string]bool{}, map[string]int{}
	hasFile := make([]bool, len(o.States))
	for _, file := range o.Files {
		hasFile[file.State] = true
	}
	for _, failure := range o.Failures {
		failed[failure.State] = true
	}
	for i := range o.States {
		state := &o.States[i]
		if hasFile[i] {
			continue
		}
		for _, url := range saltURLs(state.Arguments) {
			file, env, err := tree.Fetch(state.env(), url)
			if err != nil {
				continue
			}
			path, text := strings.TrimSuffix(saltScheme+file.Name+"?saltenv="+env, "?saltenv=base"), source.Verbatim(file)
			if state.renders(url) && !failed[state.ID] {
				text, err = result.RenderSource(chunks[i], url, file)
			}
			if err != nil {
				o.fail(Failure{Stage: FileStage, SLS: state.SLS, State: state.ID, File: path, Subject: state.ID}, err)
				continue
			}
			o.addSource(File{Path: path, Contents: text.String, State: i, Text: text, Template: file}, added)
		}
	}
	slices.SortStableFunc(o.Files, func(a, b File) int { return a.State - b.State })
}

// addSource lists a source once, and again for each state that makes another text of it.
func (o *Outcome) addSource(file File, added map[string]int) {
	state := &o.States[file.State]
	for at, again := added[file.Path]; again; at, again = added[file.Path] {
		if o.Files[at].Contents == file.Contents {
			if state.Hidden() {
				o.Files[at].State = file.State
			}
			return
		}
		file.Path += " for " + state.Name
	}
	added[file.Path], o.Files = len(o.Files), append(o.Files, file)
}

// renders reports whether a URL among the state's arguments is that of a Jinja template.
func (s *State) renders(url string) bool {
	engine, _ := value.AsString(s.Arguments.Get("template"))
	if s.Arguments.Get("template") == nil && s.Module == "file" {
		// These render their sources unless they are told not to.
		return slices.Contains([]string{"append", "prepend", "blockreplace"}, s.Function) && s.names(url, "source", "sources")
	}
	if s.Module == "module" && s.Name == "cp.get_template" {
		return cmp.Or(engine, "jinja") == "jinja" && s.names(url, "path")
	}
	return engine == "jinja" && s.names(url, "source", "sources", "name")
}

func (s *State) names(url string, arguments ...string) bool {
	return slices.ContainsFunc(arguments, func(name string) bool { return slices.Contains(appendURLs(nil, s.Arguments.Get(name)), url) })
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
		if !strings.EqualFold(mode, "keep") || file.Text == nil || !isExecutable(tree, state.env(), file.Text.PosAt(0)) {
			continue
		}
		paths, _ := value.AsSequence(state.Arguments.Get(executableSources))
		state.Arguments.Set(value.Str(executableSources), value.NewList(append(paths, value.Str(file.Path))...))
	}
}

// addKeptLinks notes where each link below a file.recurse leads, if the state copies it as a link.
func (o *Outcome) addKeptLinks(tree *fileroots.Tree) {
	for i := range o.States {
		state := &o.States[i]
		if state.Function != "recurse" || !value.Truthy(state.Arguments.Get("keep_symlinks")) {
			continue
		}
		links := &value.Dict{}
		for _, url := range appendURLs(nil, state.Arguments.Get("source")) {
			folder, env, _ := fileroots.ParseURL(url)
			targets := tree.Symlinks(cmp.Or(env, state.env()), folder)
			for _, name := range slices.Sorted(maps.Keys(targets)) {
				if strings.HasPrefix(name, strings.TrimSuffix(folder, "/")+"/") {
					links.Set(value.Str(name), value.Str(targets[name]))
				}
			}
		}
		if links.Len() > 0 {
			state.Arguments.Set(value.Str(KeptLinks), links)
		}
	}
}

func isExecutable(tree *fileroots.Tree, env string, written source.Pos) bool {
	return written.Known() && tree.Stat(env, written.File.Name).Executable
}
