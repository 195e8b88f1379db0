package saltfn

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fileroots"
	"github.com/saltrender/saltrender/internal/saltdata"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/value"
)

func cpFunctions() []function {
	return []function{
		{name: "cp.list_master", params: value.Params{"saltenv?", "prefix?"}, run: listing((*fileroots.Tree).Files)},
		{name: "cp.list_master_dirs", params: value.Params{"saltenv?", "prefix?"}, run: listing((*fileroots.Tree).Dirs)},
		{name: "cp.list_states", params: value.Params{"saltenv?"}, run: cpListStates},
		{name: "cp.get_file_str", params: value.Params{"path", "saltenv?"}, run: cpGetFileStr},
	}
}

// fileEnv is the environment that a function's saltenv argument selects.
func (m *Minion) fileEnv(saltenv value.Value) (string, error) {
	given, err := value.Truth(saltenv)
	switch {
	case err != nil:
		return "", err
	case !given && m.Runtime.Functions.FilesFollowSaltenv:
		configured, _ := value.AsString(m.Opts.Get("saltenv"))
		return cmp.Or(configured, "base"), nil
	case saltenv == nil:
		return "base", nil
	}
	return m.Runtime.PyStr(saltenv)
}

func listing(list func(t *fileroots.Tree, env, prefix string) []string) func(*Minion, value.Args) (value.Value, error) {
	return func(m *Minion, args value.Args) (value.Value, error) {
		r := reader{Args: args}
		prefix := r.text(1, "the prefix", "")
		env, err := m.fileEnv(args.At(0))
		if r.keep(err); r.err != nil {
			return nil, r.err
		}
		return value.ListOf(list(m.Files, env, prefix), m.literal), nil
	}
}

func cpListStates(m *Minion, args value.Args) (value.Value, error) {
	env, err := m.fileEnv(args.At(0))
	if err != nil {
		return nil, err
	}
	if m.Runtime.Functions.StatesInFileOrder {
		return value.ListOf(m.Files.StatesInFileOrder(env), m.literal), nil
	}
	return value.ListOf(m.Files.States(env), m.literal), nil
}

func cpGetFileStr(m *Minion, args value.Args) (value.Value, error) {
	r := reader{Args: args}
	url := r.text(0, "the path", "")
	env, err := m.fileEnv(args.At(1))
	if r.keep(err); r.err != nil {
		return nil, r.err
	}
	file, known, err := m.fetch(url, env)
	switch {
	case err != nil:
		return nil, err
	case !known:
		return m.Runtime.Host("cp.get_file_str", args)
	case file == nil:
		return value.Bool(false), nil
	case m.Runtime.Python.ByteStrings:
		return value.ByteStr(file.Text), nil
	}
	// Python 3 reads text with universal newlines.
	text, err := m.Runtime.Decode(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(file.Text), "utf-8", "strict")
	return value.Str(text), err
}

// fetch reads a salt:// URL or an absolute path below a root; the file is nil if there is none.
// Anything else is on the host or the network, so it is not known.
func (m *Minion) fetch(url, env string) (file *source.File, known bool, err error) {
	name, named, known := fileroots.ParseURL(url)
	if !known {
		if named, name, known = m.belowRoot(strings.TrimPrefix(url, "file://")); !known {
			return nil, false, nil
		}
	}
	file, err = m.Files.Read(cmp.Or(named, env), name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, true, nil
	}
	return file, true, err
}

// belowRoot names the file at an absolute path, if that is the file that its name would serve.
func (m *Minion) belowRoot(absolute string) (env, name string, found bool) {
	for _, env := range m.Files.Envs() {
		for _, root := range m.Files.Roots(env) {
			folder, err := filepath.Abs(root.Path)
			name, below := strings.CutPrefix(path.Clean(absolute), filepath.ToSlash(folder)+"/")
			if err != nil || !below {
				continue
			}
			if file, err := m.Files.Read(env, name); err == nil && file.Path == filepath.Join(root.Path, name) {
				return env, name, true
			}
		}
	}
	return "", "", false
}

func (m *Minion) hasFile(env, name string) bool {
	return slices.Contains(m.Files.Files(env, name), name)
}
func (m *Minion) hasDir(env, name string) bool  { return slices.Contains(m.Files.Dirs(env, name), name) }
func (m *Minion) hasPath(env, name string) bool { return m.hasFile(env, name) || m.hasDir(env, name) }

func existence(has func(m *Minion, env, name string) bool) func(*Minion, value.Args) (value.Value, error) {
	return func(m *Minion, args value.Args) (value.Value, error) {
		if undefined, ok := args.At(0).(*value.Undefined); ok && !undefined.Lenient {
			return nil, undefined.Fail()
		}
		name, _ := value.AsString(args.At(0))
		env, err := m.fileEnv(args.Or(1, value.Str("base")))
		return value.Bool(err == nil && has(m, env, name)), err
	}
}

// slsutilFindup finds the nearest of some names in a folder or above it.
func slsutilFindup(m *Minion, args value.Args) (value.Value, error) {
	r := reader{Args: args}
	var folder string
	if r.flag(0, false) {
		folder = path.Clean(r.text(0, "the starting path", ""))
	}
	names, err := fileNames(args.At(1))
	r.keep(err)
	env, err := m.fileEnv(args.Or(2, value.Str("base")))
	if r.keep(err); r.err != nil {
		return nil, r.err
	}
	if folder != "" && !m.hasPath(env, folder) {
		return nil, value.SaltError.New("slsutil.findup: the starting path %q is not in the state tree", folder)
	}
	for ; ; folder = dirname(folder) {
		for _, name := range names {
			if found := path.Join(".", folder, name); m.hasPath(env, found) {
				return value.Str(found), nil
			}
		}
		if folder == "" {
			return nil, value.SaltError.New("slsutil.findup found none of %q in the starting path or above it", names)
		}
	}
}

func fileNames(given value.Value) ([]string, error) {
	items := []value.Value{given}
	if list, ok := given.(*value.List); ok {
		items = list.Items
	}
	return saltdata.Texts(items, "each file name")
}
