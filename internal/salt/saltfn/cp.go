package saltfn

import (
	"cmp"
	"encoding/hex"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/digest"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source"
)

func cpFunctions() []function {
	return []function{
		{name: "cp.list_master", params: value.Params{"saltenv?", "prefix?"}, run: listing((*fileroots.Tree).Files)},
		{name: "cp.list_master_dirs", params: value.Params{"saltenv?", "prefix?"}, run: listing((*fileroots.Tree).Dirs)},
		{name: "cp.list_states", params: value.Params{"saltenv?"}, run: cpListStates},
		{name: "cp.get_file_str", params: value.Params{"path", "saltenv?"}, run: cpGetFileStr},
		{name: "cp.hash_file", params: value.Params{"path", "saltenv?"}, run: cpHashFile},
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

// fileName is unicode in every release, because the file server decodes it.
func fileName(name string) value.Value { return value.Str(name) }

func listing(list func(t *fileroots.Tree, env, prefix string) []string) body {
	return func(m *Minion, args value.Args) (value.Value, error) {
		r := reader{Args: args}
		prefix := r.text(1, "the prefix", "")
		env, err := m.fileEnv(args.At(0))
		r.keep(err)
		if r.err != nil {
			return nil, r.err
		}
		return value.ListOf(list(m.Files, env, prefix), fileName), nil
	}
}

func cpListStates(m *Minion, args value.Args) (value.Value, error) {
	env, err := m.fileEnv(args.At(0))
	if err != nil {
		return nil, err
	}
	if m.Runtime.Functions.StatesInFileOrder {
		return value.ListOf(m.Files.StatesInFileOrder(env), fileName), nil
	}
	return value.ListOf(m.Files.States(env), fileName), nil
}

func cpGetFileStr(m *Minion, args value.Args) (value.Value, error) {
	r := reader{Args: args}
	url := r.text(0, "the path", "")
	_, err := convert.Stringify(m.Runtime, args.At(0))
	r.keep(err)
	if rules := &m.Runtime.Functions; rules.UnicodeLiterals && (value.Truthy(args.At(1)) || !rules.FilesFollowSaltenv) {
		r.text(1, "saltenv", "")
	}
	env, err := m.fileEnv(args.At(1))
	r.keep(err)
	if r.err != nil {
		return nil, r.err
	}
	file, known, err := m.fetch(m.Files.Rebuilt(url), env)
	switch {
	case err != nil:
		return nil, err
	case !known:
		return m.Runtime.Host.Call("cp.get_file_str", args)
	case file == nil:
		return value.Bool(false), nil
	}
	m.cacheHash(file)
	if m.Runtime.Python.ByteStrings {
		return value.ByteStr(file.Text), nil
	}
	text, err := m.Runtime.Decode(file.Text, "utf-8", "strict")
	return value.Str(text), err
}

func cpHashFile(m *Minion, args value.Args) (value.Value, error) {
	r := reader{Args: args}
	url := r.text(0, "the path", "")
	env, err := m.fileEnv(args.At(1))
	if err := cmp.Or(r.err, err); err != nil {
		return nil, err
	}
	file, known, err := m.fetch(url, env)
	switch {
	case err != nil:
		return nil, err
	case !known:
		return m.Runtime.Host.Call("cp.hash_file", args)
	case file == nil:
		return m.literal(""), nil
	}
	algorithm := value.Show(m.Opts.Get("hash_type"))
	sum, err := digest.Sum(algorithm, file.Text)
	hashed := m.Runtime.NewDict(value.Plain)
	hashed.Set(m.literal("hash_type"), m.literal(algorithm))
	hsum := m.Runtime.Native(hex.EncodeToString(sum))
	if m.cacheHash(file) {
		hsum = m.literal(hex.EncodeToString(sum))
	}
	hashed.Set(m.literal("hsum"), hsum)
	return hashed, err
}

// cacheHash reports whether the file server had a file's hash already. From its cache, it gives unicode in Python 2.
func (m *Minion) cacheHash(file *source.File) (cached bool) {
	if slices.Contains(m.hashed, file) {
		return true
	}
	m.hashed = append(m.hashed, file)
	return false
}

// fetch reads a salt:// URL or an absolute path that is mapped or below a root; the file is nil if there is none.
// Anything else is on the host or the network, so it is not known.
func (m *Minion) fetch(url, env string) (file *source.File, known bool, err error) {
	absolute := strings.TrimPrefix(url, "file://")
	switch mapped, name := m.Files.OnHost(absolute); {
	case strings.HasPrefix(url, "salt://"):
		file, _, err = m.Files.Fetch(env, url)
	case mapped != nil:
		file, err = mapped.Read("base", name)
	default:
		file = m.belowRoot(absolute)
		return file, file != nil, nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, true, nil
	}
	return file, true, err
}

// belowRoot is the file at an absolute path, if that is the file that its name would serve, or else nil.
func (m *Minion) belowRoot(absolute string) *source.File {
	for _, root := range m.Files.AllRoots() {
		folder, err := filepath.Abs(root.Path)
		name, below := strings.CutPrefix(path.Clean(absolute), filepath.ToSlash(folder)+"/")
		if err != nil || !below {
			continue
		}
		if file, err := m.Files.Read(root.Env, name); err == nil && file.Path == filepath.Join(root.Path, name) {
			return file
		}
	}
	return nil
}
