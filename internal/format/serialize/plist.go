package serialize

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

const plistHeader = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
`

// plistWriter writes an XML property list as plistlib does.
type plistWriter struct {
	rt                 *value.Runtime
	out                strings.Builder
	escaper            *strings.Replacer
	level              int
	sortKeys, skipKeys bool
}

func dumpPlist(rt *value.Runtime, v value.Value, keywords []value.Keyword) (value.Value, error) {
	o := readOptions("plist", keywords)
	w := &plistWriter{
		rt: rt, sortKeys: o.flag("sort_keys", true), skipKeys: o.flag("skipkeys", false),
		escaper: strings.NewReplacer("\r\n", "\n", "\r", "\n", "&", "&amp;", "<", "&lt;", ">", "&gt;"),
	}
	o.unsupported("fp")
	if o.get("fmt") == value.Str("FMT_BINARY") {
		o.fail(value.Unsupported.New("binary property lists are not supported"))
	}
	if err := o.finish(); err != nil {
		return nil, err
	}
	w.out.WriteString(plistHeader)
	if err := w.value(v); err != nil {
		return nil, err
	}
	data, err := rt.Encode(w.out.String()+"</plist>\n", "utf-8", "strict")
	return rt.Binary(data), err
}

func loadPlist(*value.Runtime, value.Value, []value.Keyword) (value.Value, error) {
	return nil, value.Unsupported.New("reading a property list is not supported")
}

func (w *plistWriter) line(text string) error {
	err := cmp.Or(w.rt.Budget.Step(), w.rt.Budget.AllowBytes(w.out.Len()+len(text)))
	if err == nil {
		w.out.WriteString(strings.Repeat("\t", w.level) + text + "\n")
	}
	return err
}

func (w *plistWriter) leaf(tag, text string) error {
	if strings.ContainsFunc(text, isForbiddenControl) {
		return value.ValueError.New("a string in a property list cannot hold control characters")
	}
	return w.line("<" + tag + ">" + w.escaper.Replace(text) + "</" + tag + ">")
}

func (w *plistWriter) value(v value.Value) error {
	if text, ok := value.AsString(v); ok {
		return w.leaf("string", text)
	}
	if items, ok := value.AsSequence(v); ok {
		return w.nest("array", items, w.value)
	}
	switch v := v.(type) {
	case value.Bool:
		return w.line("<" + strconv.FormatBool(bool(v)) + "/>")
	case value.Int:
		return w.leaf("integer", strconv.FormatInt(int64(v), 10))
	case *value.BigInt:
		if !v.Int.IsUint64() {
			return value.OverflowError.New("a property list cannot hold an integer of more than 64 bits").About(v)
		}
		return w.leaf("integer", v.Int.String())
	case value.Float:
		return w.leaf("real", value.FloatRepr(float64(v)))
	case value.Bytes:
		return w.data(string(v))
	case *value.DateTime:
		text, err := w.rt.PyStr(v)
		if err != nil {
			return err
		}
		return w.leaf("date", text[:10]+"T"+text[11:19]+"Z")
	case *value.Dict:
		return w.dict(v)
	}
	return value.TypeError.New("a property list cannot hold a value of type %s", v.Type()).About(v)
}

func (w *plistWriter) data(data string) error {
	const tabWidth = 8
	err := w.line("<data>")
	for chunk := range slices.Chunk([]byte(data), max(16, 76-tabWidth*w.level)/4*3) {
		err = cmp.Or(err, w.line(base64.StdEncoding.EncodeToString(chunk)))
	}
	return cmp.Or(err, w.line("</data>"))
}

func (w *plistWriter) dict(dict *value.Dict) error {
	keys := dict.Keys()
	if w.sortKeys {
		if err := w.rt.Sort(keys, nil, false); err != nil {
			return err
		}
	}
	return w.nest("dict", keys, func(key value.Value) error {
		name, ok := value.AsString(key)
		if !ok && w.skipKeys {
			return nil
		}
		if !ok {
			return value.TypeError.New("a key in a property list must be a string, not %s", key.Type()).About(key)
		}
		if err := w.leaf("key", name); err != nil {
			return err
		}
		return w.value(dict.Find(key))
	})
}

func (w *plistWriter) nest(tag string, members []value.Value, write func(value.Value) error) error {
	if len(members) == 0 {
		return w.line("<" + tag + "/>")
	}
	if err := w.rt.Budget.Enter(); err != nil {
		return err
	}
	defer w.rt.Budget.Leave()
	err := w.line("<" + tag + ">")
	w.level++
	for i := 0; i < len(members) && err == nil; i++ {
		err = write(members[i])
	}
	w.level--
	return cmp.Or(err, w.line("</"+tag+">"))
}
