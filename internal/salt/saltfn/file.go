package saltfn

import (
	"cmp"
	"strings"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
)

func fileFunctions() []function {
	return []function{
		{name: "file.basename", params: value.Params{"path"}, run: onPath(basename)},
		{name: "file.dirname", params: value.Params{"path"}, run: onPath(convert.Dirname)},
		{name: "file.normpath", params: value.Params{"path"}, run: onPath(convert.NormalPath)},
		{name: "file.join", params: value.Params{"*"}, run: fileJoin},
	}
}

func onPath(change func(string) string) body {
	return func(m *Minion, args value.Args) (value.Value, error) {
		name, err := convert.Text(args.At(0), "a path")
		return m.textLike(change(name), args.At(0)), cmp.Or(err, refuseMarkup(args.Positional))
	}
}

// refuseMarkup refuses paths with which Python's own code would escape text and return Markup.
func refuseMarkup(paths []value.Value) error {
	for _, path := range paths {
		if _, isMarkup := path.(value.Markup); isMarkup {
			return value.Unsupported.New("a path must be a plain string, and the output of |json, |yaml, |safe or |e is Markup").
				WithAdvice("make it a plain string first, as in (text ~ '')")
		}
	}
	return nil
}

// textLike is text made from these values: on Python 2, unicode only if one of them is.
func (m *Minion) textLike(text string, sources ...value.Value) value.Value {
	for _, v := range sources {
		switch v.(type) {
		case value.Str, value.Markup:
			return value.Str(text)
		}
	}
	return m.Runtime.Native(text)
}

func basename(name string) string { return name[strings.LastIndexByte(name, '/')+1:] }

func fileJoin(m *Minion, args value.Args) (value.Value, error) {
	if len(args.Positional) == 0 {
		return nil, value.TypeError.New("file.join needs at least one path")
	}
	parts, err := convert.Texts(args.Positional, "each part of a path")
	if err != nil {
		return nil, err
	}
	var joined []byte
	first := 0
	for i, part := range parts {
		if strings.HasPrefix(part, "/") {
			joined, first = joined[:0], i
		} else if len(joined) > 0 && joined[len(joined)-1] != '/' {
			joined = append(joined, '/')
		}
		if err := m.Runtime.Budget.AllowBytes(len(joined) + len(part)); err != nil {
			return nil, err
		}
		joined = append(joined, part...)
	}
	return m.textLike(string(joined), args.From(first)...), refuseMarkup(args.Positional)
}
