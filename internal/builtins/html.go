package builtins

import (
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/value"
)

// htmlFilters write and read HTML and URLs.
func htmlFilters(d *dialect.Dialect) []value.Builtin {
	urlize := []string{"value", "trim_url_limit?", "nofollow?", "target?", "rel?", "extra_schemes?"}
	return []value.Builtin{
		define("e", escapeFilter, "s", "/"),
		define("escape", escapeFilter, "s", "/"),
		define("forceescape", forceescapeFilter, "value"),
		define("safe", safeFilter, "value"),
		define("striptags", striptagsFilter, "value"),
		define("urlencode", urlencodeFilter, "value"),
		define("urlize", urlizeFilter, either(d.Builtins.ChecksLinks, urlize, urlize[:4])...),
		define("xmlattr", xmlattrFilter, "d", "autospace?"),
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
	if rt.Autoescape {
		return value.Markup(html)
	}
	return value.Str(html)
}

func escapeFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	return rt.Escape(args.At(0))
}

func forceescapeFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	text, err := rt.Text(args.At(0))
	if err != nil {
		return nil, err
	}
	return rt.Escape(value.Str(text))
}

func safeFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	text, err := rt.Unicode(args.At(0))
	return value.Markup(text), err
}

func xmlattrFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	attributes, ok := args.At(0).(*value.Dict)
	if !ok {
		return nil, wrongType("xmlattr: the input", "a mapping", args.At(0))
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
	return markupIfEscaping(rt, strings.TrimPrefix(html.String(), either(leadingSpace, "", " "))), err
}

func writeXMLAttribute(rt *value.Runtime, html *strings.Builder, name, v value.Value) error {
	if rt.Builtins.ChecksAttributeNames {
		text, err := requireString("xmlattr: a name", name)
		if err != nil {
			return err
		}
		if strings.ContainsAny(text, " \t\n\v\f\r/>=") {
			return value.ValueError.New("xmlattr: invalid character in attribute name %q", text)
		}
	}
	escapedName, err := rt.Escape(name)
	if err != nil {
		return err
	}
	escaped, err := rt.Escape(v)
	if err != nil {
		return err
	}
	html.WriteString(" " + string(escapedName) + `="` + string(escaped) + `"`)
	return rt.AllowBytes(html.Len())
}
