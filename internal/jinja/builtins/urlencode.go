package builtins

import (
	"net/url"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

func urlencodeFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	input := args.At(0)
	iterable, err := IsIterable(rt, input)
	if err != nil {
		return nil, err
	}
	if _, isString := value.AsString(input); isString || !iterable {
		return textResult(quoteForURL(rt, input, false))
	}
	if isMapping(input) {
		if input, err = rt.CallMethod(input, "items"); err != nil {
			return nil, err
		}
	}
	pairs, err := rt.Collect(input)
	if err != nil {
		return nil, err
	}
	var query strings.Builder
	for _, pair := range pairs {
		if err := writeQueryField(rt, &query, pair); err != nil {
			return nil, err
		}
	}
	return value.Str(strings.TrimPrefix(query.String(), "&")), nil
}

func writeQueryField(rt *value.Runtime, query *strings.Builder, pair value.Value) error {
	parts, err := rt.Collect(pair)
	if err != nil {
		return err
	}
	if len(parts) != 2 {
		return value.ValueError.New("urlencode: cannot unpack %d values into a name and a value", len(parts))
	}
	name, err := quoteForURL(rt, parts[0], rt.Builtins.QueryNamesAsValues)
	if err != nil {
		return err
	}
	content, err := quoteForURL(rt, parts[1], true)
	if err != nil {
		return err
	}
	query.WriteString("&" + name + "=" + content)
	return rt.Budget.AllowBytes(query.Len())
}

// quoteForURL percent-encodes the text of v. In a query, a space becomes a plus sign.
func quoteForURL(rt *value.Runtime, v value.Value, inQuery bool) (string, error) {
	data, err := bytesForURL(rt, v)
	if err == nil {
		err = rt.Budget.AllowBytes(len(data) * len("%00"))
	}
	if err != nil {
		return "", err
	}
	quoted := url.QueryEscape(data)
	if !inQuery {
		quoted = strings.ReplaceAll(quoted, "+", "%20")
	}
	if !inQuery || !rt.Builtins.QueryEscapesSlashes {
		quoted = strings.ReplaceAll(quoted, "%2F", "/")
	}
	if !rt.Python.Library.URLsKeepTilde {
		quoted = strings.ReplaceAll(quoted, "~", "%7E")
	}
	return quoted, nil
}

func bytesForURL(rt *value.Runtime, v value.Value) (string, error) {
	switch v := v.(type) {
	case value.ByteStr:
		return string(v), nil
	case value.Bytes:
		return string(v), nil
	}
	text, err := rt.Unicode(v)
	if err != nil {
		return "", err
	}
	return rt.Encode(text, "utf-8", "strict")
}
