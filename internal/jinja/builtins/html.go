package builtins

import (
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
)

// htmlFilters write and read HTML and URLs.
func htmlFilters(d *dialect.Dialect) []value.Builtin {
	urlize := []string{"value", "trim_url_limit?", "nofollow?", "target?"}
	if d.Builtins.LinkRelations {
		urlize = append(urlize, "rel?")
	}
	if d.Builtins.ChecksLinks {
		urlize = append(urlize, "extra_schemes?")
	}
	return []value.Builtin{
		Define("e", escapeFilter, "s", "/"),
		Define("escape", escapeFilter, "s", "/"),
		Define("forceescape", forceescapeFilter, "value"),
		Define("safe", safeFilter, "value"),
		Define("striptags", striptagsFilter, "value"),
		Define("urlencode", urlencodeFilter, "value"),
		Define("urlize", urlizeFilter, urlize...),
		Define("xmlattr", xmlattrFilter, "d", "autospace?"),
	}
}

// isEscaped reports whether v is HTML already: Markup, or an imported template.
func isEscaped(v value.Value) bool {
	switch v.(type) {
	case value.Markup, value.Sourced:
		return true
	}
	return false
}

// markupIfEscaping is HTML that a filter wrote, marked as such only in an autoescape block.
func markupIfEscaping(rt *value.Runtime, html string) value.Value {
	if rt.Env.Autoescape {
		return value.Markup(html)
	}
	return value.Str(html)
}

func escapeFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	return rt.Env.Escape(args.At(0))
}

func forceescapeFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	text, err := rt.Env.Text(args.At(0))
	if err != nil {
		return nil, err
	}
	return rt.Env.Escape(value.Str(text))
}

func safeFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	text, err := rt.Unicode(args.At(0))
	return value.Markup(text), err
}

func xmlattrFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	attributes, ok := args.At(0).(*value.Dict)
	if !ok {
		return nil, convert.WrongType(args.At(0), "xmlattr: the input", "a mapping")
	}
	var html strings.Builder
	for name, v := range attributes.All() {
		if value.IsNone(v) || value.IsUndefined(v) {
			continue
		}
		if err := writeXMLAttribute(rt, &html, name, v); err != nil {
			return nil, err
		}
	}
	leadingSpace, err := args.Flag(1, true)
	return markupIfEscaping(rt, strings.TrimPrefix(html.String(), Either(leadingSpace, "", " "))), err
}

func writeXMLAttribute(rt *value.Runtime, html *strings.Builder, name, v value.Value) error {
	if rt.Builtins.ChecksAttributeNames {
		text, err := convert.Text(name, "xmlattr: a name")
		if err != nil {
			return err
		}
		if strings.ContainsAny(text, " \t\n\v\f\r/>=") {
			return value.ValueError.New("xmlattr: invalid character in attribute name %q", text)
		}
	}
	escapedName, err := rt.Env.Escape(name)
	if err != nil {
		return err
	}
	escaped, err := rt.Env.Escape(v)
	if err != nil {
		return err
	}
	html.WriteString(" " + string(escapedName) + `="` + string(escaped) + `"`)
	return rt.Budget.AllowBytes(html.Len())
}
