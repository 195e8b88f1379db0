package fileroots

import (
	"cmp"
	"path"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/source"
)

// ParseURL splits salt://a/b?saltenv=dev. The environment is empty unless the URL names one.
func ParseURL(url string) (name, env string, ok bool) {
	name, ok = strings.CutPrefix(url, "salt://")
	if before, _, retired := strings.Cut(name, "?env="); retired {
		return before, "", ok
	}
	name, env, _ = strings.Cut(name, "?saltenv=")
	return name, env, ok
}

// Fetch is the file that Salt serves for a salt:// URL, from env unless the URL names another.
func (t *Tree) Fetch(env, url string) (file *source.File, from string, err error) {
	name, from := t.locate(env, url)
	if strings.Contains(name, "../") {
		return nil, from, &NotFoundError{from, name}
	}
	file, err = t.Read(from, name)
	return file, from, err
}

// Serves reports whether the roots hold a file or a folder for a salt:// URL, without reading it.
func (t *Tree) Serves(env, url string) bool {
	name, env := t.locate(env, url)
	return !t.hides(name) && t.Stat(env, path.Clean(name)).Exists
}

// Parse is ParseURL, with the name as the release reads it.
func (t *Tree) Parse(url string) (name, env string) {
	name, env, _ = ParseURL(url)
	if t.Rules.Slashes == dialect.DropAllSlashes {
		name = strings.TrimLeft(name, "/")
	}
	return name, env
}

// Rebuilt is a URL after Salt has taken it apart and put it together again, which can cost it slashes.
// Fetch does that once, and cp.get_file_str once more.
func (t *Tree) Rebuilt(url string) string {
	rest, slashed := strings.CutPrefix(url, "salt:///")
	switch {
	case !slashed || t.Rules.Slashes != dialect.DropOneSlash:
		return url
	case t.Rules.SlashesStartHost && strings.HasPrefix(rest, "/"):
		rest = rest[min(2, len(rest)):]
	}
	return "salt://" + rest
}

func (t *Tree) locate(env, url string) (name, from string) {
	name, named := t.Parse(t.Rebuilt(url))
	name, escaped := strings.CutPrefix(name, "|")
	if !escaped {
		name, _, _ = strings.Cut(name, "?")
	}
	return name, cmp.Or(named, env)
}
