package serialize

import (
	"github.com/saltrender/saltrender/internal/format/jsonio"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// JSON is json.dumps as Salt calls it: through salt.utils.json, in the releases that have that.
func JSON(rt *value.Runtime, v value.Value, options jsonio.Options) (string, error) {
	if rt.Serializers.JSON.EncodesFirst {
		var err error
		if v, err = convert.Encode(rt, v, convert.Conversion{}); err != nil {
			return "", err
		}
	}
	return jsonio.Dump(rt, v, options)
}

// JSONOptions reads the keyword arguments of json.dumps. ascii is the default of ensure_ascii.
func JSONOptions(rt *value.Runtime, keywords []value.Keyword, ascii bool) (jsonio.Options, error) {
	o := readOptions("json", keywords)
	options := jsonio.Options{
		SortKeys:  o.flag("sort_keys", false),
		Indent:    o.get("indent"),
		ASCII:     o.flag("ensure_ascii", ascii),
		SkipKeys:  o.flag("skipkeys", false),
		RefuseNaN: !o.flag("allow_nan", true),
	}
	if separators := o.texts(rt, "separators"); len(separators) == 2 {
		options.Separators = (*[2]string)(separators)
	} else if separators != nil {
		o.fail(value.ValueError.New("the json option separators needs 2 strings, not %d", len(separators)))
	}
	if standIn := o.get("default"); !value.IsNone(standIn) {
		options.Default = func(v value.Value) (value.Value, error) { return rt.Call(standIn, value.ArgsOf(v)) }
	}
	o.get("check_circular")
	o.unsupported("cls", "fp")
	if rt.Python.ByteStrings && o.text("encoding", "utf-8") != "utf-8" {
		o.unsupported("encoding")
	}
	return options, o.finish()
}

func dumpJSON(rt *value.Runtime, v value.Value, keywords []value.Keyword) (value.Value, error) {
	options, err := JSONOptions(rt, keywords, rt.Serializers.JSON.ASCII)
	if err != nil {
		return nil, err
	}
	text, err := JSON(rt, v, options)
	if !rt.Serializers.JSON.EncodesFirst {
		return rt.NativeIfASCII(text), err
	}
	return rt.Native(text), err
}

func loadJSON(rt *value.Runtime, v value.Value, _ []value.Keyword) (value.Value, error) {
	text, err := textToLoad(v)
	if err != nil {
		return nil, err
	}
	return jsonio.Load(rt, text)
}

// dumpPython prints data that has been through JSON, which leaves only plain types.
func dumpPython(rt *value.Runtime, v value.Value, keywords []value.Keyword) (value.Value, error) {
	text, err := JSON(rt, v, jsonio.Options{ASCII: rt.Serializers.JSON.ASCII})
	if err != nil {
		return nil, err
	}
	if v, err = jsonio.Load(rt, &source.Text{String: text}); err != nil {
		return nil, err
	}
	if rt.Serializers.Pretty.MapsHoldBytes {
		if v, err = encodeMaps(rt, v); err != nil {
			return nil, err
		}
	}
	p, err := printerFor(rt, keywords)
	if err != nil {
		return nil, err
	}
	text, err = p.format(v)
	return rt.Native(text), err
}

// encodeMaps turns the text within maps into bytes, and leaves any other.
func encodeMaps(rt *value.Runtime, v value.Value) (_ value.Value, err error) {
	switch v := v.(type) {
	case *value.Dict:
		return convert.Encode(rt, v, convert.Conversion{})
	case *value.List:
		for i := 0; i < len(v.Items) && err == nil; i++ {
			v.Items[i], err = encodeMaps(rt, v.Items[i])
		}
	}
	return v, err
}

func printerFor(rt *value.Runtime, keywords []value.Keyword) (*printer, error) {
	o, p := readOptions("python", keywords), newPrinter(rt)
	p.indent, p.width, p.depth = o.number("indent", p.indent), o.number("width", p.width), o.number("depth", 0)
	if p.indent < 0 || p.width == 0 || p.depth <= 0 && !value.IsNone(o.get("depth")) {
		o.fail(value.ValueError.New("the python serializer needs indent >= 0, width != 0 and depth > 0"))
	}
	o.fail(rt.Budget.AllowBytes(p.indent))
	if rt.Serializers.Pretty.FillsLines {
		p.compact, p.unsorted = o.flag("compact", false), !o.flag("sort_dicts", true)
		o.unsupported("underscore_numbers")
	}
	return p, o.finish()
}
