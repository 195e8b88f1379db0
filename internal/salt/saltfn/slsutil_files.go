package saltfn

import (
	"path"
	"slices"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
)

func (m *Minion) hasFile(env, name string) bool {
	return slices.Contains(m.Files.Files(env, name), name)
}

func (m *Minion) hasDir(env, name string) bool { return slices.Contains(m.Files.Dirs(env, name), name) }

func (m *Minion) hasPath(env, name string) bool { return m.hasFile(env, name) || m.hasDir(env, name) }

func existence(has func(m *Minion, env, name string) bool) body {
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
	names, err := namesToFind(args.At(1))
	r.keep(err)
	env, err := m.fileEnv(args.Or(2, value.Str("base")))
	r.keep(err)
	if r.err != nil {
		return nil, r.err
	}
	if folder != "" && !m.hasPath(env, folder) {
		return nil, value.SaltError.New("slsutil.findup: the starting path %q is not in the state tree", folder)
	}
	for ; ; folder = convert.Dirname(folder) {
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

func namesToFind(given value.Value) ([]string, error) {
	items := []value.Value{given}
	if list, ok := given.(*value.List); ok {
		items = list.Items
	}
	return convert.Texts(items, "each file name")
}
