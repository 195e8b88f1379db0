package fileroots

import (
	"cmp"
	"strings"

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
// It forgives the extra slash that salt://{{ slspath }}/file has at the top of a root.
func (t *Tree) Fetch(env, url string) (file *source.File, from string, err error) {
	name, named, _ := ParseURL(url)
	name, escaped := strings.CutPrefix(strings.TrimPrefix(name, "/"), "|")
	if !escaped {
		name, _, _ = strings.Cut(name, "?")
	}
	from = cmp.Or(named, env)
	if strings.Contains(name, "../") {
		return nil, from, &NotFoundError{from, name}
	}
	file, err = t.Read(from, name)
	return file, from, err
}
