package saltfilters

import (
	"cmp"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja/builtins"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
)

// saltEncodingFilters turn text into bytes. Despite their names, the json_ ones do only that.
func saltEncodingFilters(d *dialect.Dialect) []value.Builtin {
	if !d.SaltFilters.EncodeTakesOptions {
		return []value.Builtin{
			builtins.Define("to_bytes", saltToBytes, "s", "encoding?"),
			builtins.Define("json_decode_dict", saltEncodeDict, "data"),
			builtins.Define("json_decode_list", saltEncodeList, "data"),
		}
	}
	params := value.Params{"data", "encoding?", "errors?", "keep?", "preserve_dict_class?", "preserve_tuples?"}
	return []value.Builtin{
		builtins.Define("to_bytes", saltToBytes, "s", "encoding?", "errors?"),
		builtins.Define("json_decode_dict", saltEncodeDict, params...),
		builtins.Define("json_encode_dict", saltEncodeDict, params...),
		builtins.Define("json_decode_list", saltEncodeList, params...),
		builtins.Define("json_encode_list", saltEncodeList, params...),
	}
}

func saltToBytes(rt *value.Runtime, args value.Args) (value.Value, error) {
	encodings, several := value.AsSequence(args.At(1))
	if !several || !rt.SaltFilters.EncodeTakesOptions {
		encodings = []value.Value{args.At(1)}
	}
	if len(encodings) == 0 {
		return nil, value.ValueError.New("the list of encodings is empty")
	}
	switch data := args.At(0).(type) {
	case value.Bytes, value.ByteStr:
		return data, nil
	}
	text, err := convert.Text(args.At(0), "the input of to_bytes")
	if err != nil {
		return nil, err
	}
	for i := 0; ; i++ {
		data, err := saltEncodeAs(rt, text, encodings[i], args.At(2))
		if i+1 == len(encodings) || !value.Caught(err, value.UnicodeError) {
			return rt.Binary(data), err
		}
	}
}

func saltEncodeAs(rt *value.Runtime, text string, encoding, onError value.Value) (string, error) {
	if value.IsNone(encoding) || !rt.SaltFilters.EncodeTakesOptions && !value.Truthy(encoding) {
		encoding = value.Str("utf-8")
	}
	codec, err := convert.Text(encoding, "the encoding")
	if err != nil {
		return "", err
	}
	policy, err := convert.Text(cmp.Or[value.Value](onError, value.Str("strict")), "errors")
	if err != nil {
		return "", err
	}
	return rt.Encode(text, codec, policy)
}

func saltEncodeDict(rt *value.Runtime, args value.Args) (value.Value, error) {
	if _, ok := args.At(0).(*value.Dict); !ok {
		return nil, convert.WrongType(args.At(0), "the input", "a map")
	}
	return saltEncode(rt, args.At(0), args)
}

func saltEncodeList(rt *value.Runtime, args value.Args) (value.Value, error) {
	if list, ok := args.At(0).(*value.List); ok {
		return saltEncode(rt, list, args)
	}
	items, err := rt.Collect(args.At(0))
	if err != nil {
		return nil, err
	}
	return saltEncode(rt, value.NewList(items...), args)
}

func saltEncode(rt *value.Runtime, data value.Value, args value.Args) (value.Value, error) {
	options := convert.Conversion{
		Keep:          value.Truthy(args.At(3)),
		KeepDictClass: value.Truthy(args.At(4)),
		KeepTuples:    value.Truthy(args.At(5)),
		SkipTuples:    !rt.SaltFilters.EncodeTakesOptions,
	}
	var err error
	if !value.IsNone(args.At(1)) {
		options.Encoding, err = convert.Text(args.At(1), "the encoding")
	}
	if err == nil && args.At(2) != nil {
		options.Errors, err = convert.Text(args.At(2), "errors")
	}
	if err != nil {
		return nil, err
	}
	return convert.Encode(rt, data, options)
}
