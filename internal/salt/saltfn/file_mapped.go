package saltfn

import (
	"cmp"
	"errors"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
)

// mappedPath is a path of the host that lies in a folder of the checkout.
type mappedPath struct {
	*Minion
	tree         *fileroots.Tree
	onHost, name string
}

// AnswerFromCheckout answers a call that only reads a path of the host, if a folder here stands for that path.
// It is nil, with no error, for any other call.
func (m *Minion) AnswerFromCheckout(function string, args value.Args) (value.Value, error) {
	onHost, _ := value.AsString(cmp.Or(args.At(0), args.Keyword("path")))
	tree, name := m.Files.OnHost(onHost)
	if tree == nil || len(args.Positional) > 1 {
		return nil, nil
	}
	p := mappedPath{m, tree, onHost, name}
	switch function {
	case "file.file_exists":
		return value.Bool(p.is("f", name)), nil
	case "file.directory_exists":
		return value.Bool(p.is("d", name)), nil
	case "file.read":
		return p.read(value.Truthy(args.Keyword("binary")))
	case "file.readdir":
		return p.readdir()
	case "file.find":
		return p.find(args.Keywords), nil
	}
	return nil, nil
}

// is tests a name for one of find's types, f or d.
func (p mappedPath) is(kind, name string) bool {
	if kind == "f" {
		_, err := p.tree.Read("base", name)
		return !errors.Is(err, fs.ErrNotExist)
	}
	return p.tree.Stat("base", name).IsFolder
}

func (p mappedPath) read(binary bool) (value.Value, error) {
	file, err := p.tree.Read("base", p.name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, value.SaltError.New("there is no file %s", p.onHost)
	case err != nil, binary:
		return nil, err
	}
	text, err := p.Runtime.Decode(strings.ReplaceAll(file.Text, "\r\n", "\n"), "utf-8", "strict")
	return value.Str(text), err
}

// below lists, sorted, the paths from the folder of all that lies in it.
func (p mappedPath) below() (names []string) {
	prefix := strings.TrimPrefix(p.name+"/", "./")
	for _, name := range slices.Concat(p.tree.Files("base", prefix), p.tree.Dirs("base", prefix)) {
		if rest, inside := strings.CutPrefix(name, prefix); inside {
			names = append(names, rest)
		}
	}
	slices.Sort(names)
	return names
}

func (p mappedPath) readdir() (value.Value, error) {
	if !p.is("d", p.name) {
		return nil, value.SaltError.New("%s is not a folder", p.onHost)
	}
	names := slices.DeleteFunc(p.below(), func(name string) bool { return strings.Contains(name, "/") })
	return value.ListOf(append([]string{".", ".."}, names...), fileName), nil
}

// find is nil for a glob, or for a test other than name, type and depth.
func (p mappedPath) find(keywords []value.Keyword) value.Value {
	options := map[string]value.Value{"name": value.Str("*"), "type": nil, "print": value.Str("path"), "mindepth": value.Int(0), "maxdepth": value.Int(math.MaxInt32)}
	for _, keyword := range keywords {
		if _, known := options[keyword.Name]; !known && keyword.Name != "path" {
			return nil
		}
		options[keyword.Name] = keyword.Value
	}
	least, hasLeast := options["mindepth"].(value.Int)
	most, hasMost := options["maxdepth"].(value.Int)
	kind, shown := value.Show(options["type"]), value.Show(options["print"])
	if !hasLeast || !hasMost || !slices.Contains([]string{"", "f", "d"}, kind) || shown != "path" && shown != "name" || strings.ContainsAny(p.onHost, "*?[") {
		return nil
	}
	var found []string
	take := func(depth int, name, onHost string) {
		fits := p.is(cmp.Or(kind, "f"), name) || kind == "" && p.is("d", name)
		if _, base := path.Split(onHost); fits && int(least) <= depth && depth <= int(most) && pyre.Fnmatch(base, value.Show(options["name"])) {
			found = append(found, map[string]string{"path": onHost, "name": base}[shown])
		}
	}
	take(0, p.name, p.onHost)
	for _, rest := range p.below() {
		take(strings.Count(rest, "/")+1, path.Join(p.name, rest), strings.TrimSuffix(p.onHost, "/")+"/"+rest)
	}
	slices.Sort(found)
	return value.ListOf(found, fileName)
}
