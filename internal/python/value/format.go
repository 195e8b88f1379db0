package value

import "strings"

// formatter applies the format method of strings.
type formatter struct {
	rt         *Runtime
	kind       textKind
	positional []Value
	keywords   []Keyword
	mapping    Value // stands for the keywords in format_map
	automatic  int   // how many fields have taken the next argument
	withPaths  int   // how many of them had a path, where those are numbered apart
	manual     bool  // a field has given an argument's number
}

// field is what stands between two braces.
type field struct {
	name, spec string
	conversion byte
}

// deepestField is how deep fields can nest: a field's spec can hold fields, but theirs cannot.
const deepestField = 1

func formatMethod(c textCall) (Value, error) {
	f := formatter{rt: c.rt, kind: c.kind, positional: c.args.From(1), keywords: c.args.Keywords}
	text, err := f.expand(c.text, 0)
	return c.kind.wrap(text), err
}

func formatMap(c textCall) (Value, error) {
	f := formatter{rt: c.rt, kind: c.kind, mapping: c.args.At(1)}
	text, err := f.expand(c.text, 0)
	return c.kind.wrap(text), err
}

func (f *formatter) expand(template string, depth int) (string, error) {
	if !strings.ContainsAny(template, "{}") {
		return template, nil
	}
	out := f.rt.borrowBuffer()
	for at := strings.IndexAny(template, "{}"); at >= 0; at = strings.IndexAny(template, "{}") {
		brace, rest := template[at], template[at+1:]
		out = append(out, template[:at]...)
		if rest != "" && rest[0] == brace {
			out, template = append(out, brace), rest[1:]
			continue
		}
		if brace == '}' || rest == "" {
			return "", ValueError.New("single '%c' encountered in format string", brace)
		}
		next, rest, err := f.cutField(rest)
		if err != nil {
			return "", err
		}
		text, err := f.render(next, depth)
		if err != nil {
			return "", err
		}
		out, template = append(out, text...), rest
		if err := f.rt.Budget.AllowBytes(len(out)); err != nil {
			return "", err
		}
	}
	return f.rt.returnBuffer(append(out, template...)), nil
}

// cutField reads a field, from after its opening brace.
func (f *formatter) cutField(text string) (next field, rest string, err error) {
	end := 0
	for ; end < len(text) && strings.IndexByte("{}:!", text[end]) < 0; end++ {
		if text[end] == '[' && !f.rt.Python.LooseFormats {
			end += max(strings.IndexByte(text[end:], ']'), 0)
		}
	}
	next.name, rest = text[:end], text[end:]
	if len(rest) > 1 && rest[0] == '!' {
		next.conversion, rest = rest[1], rest[2:]
	}
	if rest, closed := strings.CutPrefix(rest, "}"); closed {
		return next, rest, nil
	}
	rest, hasSpec := strings.CutPrefix(rest, ":")
	end = closingIndex(rest, '{', '}')
	if !hasSpec || end < 0 {
		return next, "", ValueError.New("malformed field in format string: expected '}' in '{%s'", f.kind.prefix(text, 40))
	}
	next.spec = rest[:end]
	return next, rest[end+1:], nil
}

func (f *formatter) render(next field, depth int) (string, error) {
	if depth > deepestField {
		return "", ValueError.New("max string recursion exceeded")
	}
	v, err := f.lookUp(next.name)
	if err == nil {
		v, err = f.convert(v, next.conversion)
	}
	if err == nil {
		v, err = f.rt.spelled(v)
	}
	if err != nil {
		return "", err
	}
	spec, err := f.expand(next.spec, depth+1)
	if err != nil {
		return "", err
	}
	text, err := f.rt.format(v, spec, f.kind)
	if f.kind != kindMarkup || f.rt.SafeCollections {
		return text, err
	}
	if _, isMarkup := v.(Markup); !isMarkup {
		return EscapeHTML(text), err
	} else if spec != "" {
		return "", ValueError.New("unsupported format specification for Markup")
	}
	return text, err
}

func (f *formatter) convert(v Value, conversion byte) (Value, error) {
	var text string
	var err error
	switch {
	case conversion == 0:
		return v, nil
	case conversion == 's':
		text, err = f.rt.format(v, "", f.kind)
	case conversion == 'r':
		text, err = f.rt.Repr(v)
	case conversion == 'a' && f.rt.Python.ASCIIConversion:
		text, err = f.rt.Repr(v)
		text = escapeNonASCII(text)
	default:
		return nil, ValueError.New("unknown conversion specifier %c", conversion)
	}
	if f.kind.binary() {
		return ByteStr(text), err
	}
	return Str(text), err
}

// lookUp finds an argument, and follows the attributes and items named after it.
func (f *formatter) lookUp(name string) (Value, error) {
	first, path := cutBefore(name, ".[")
	v, err := f.argument(first, path == "")
	for err == nil && path != "" {
		var step string
		isAttr, closed := path[0] == '.', path[0] == '.'
		if isAttr {
			step, path = cutBefore(path[1:], ".[")
		} else if path[0] == '[' {
			step, path, closed = strings.Cut(path[1:], "]")
		}
		if step == "" || !closed {
			return nil, ValueError.New("malformed field name '%s' in format string", name)
		}
		v, err = f.follow(v, step, isAttr)
	}
	return v, err
}

func cutBefore(text, stops string) (before, rest string) {
	if at := strings.IndexAny(text, stops); at >= 0 {
		return text[:at], text[at:]
	}
	return text, ""
}

// key is a name in a field as the number that it spells, or else as a string.
func (f *formatter) key(name string) Value {
	if number, rest := cutCount(name, -1); rest == "" && number >= 0 {
		return Int(number)
	}
	return f.kind.wrap(name)
}

func (f *formatter) follow(v Value, step string, isAttr bool) (Value, error) {
	switch sandboxed := f.rt.Templates.Sandboxed; {
	case sandboxed && isAttr:
		return f.rt.Env.Attr(v, step)
	case sandboxed:
		return f.rt.Env.Item(v, f.key(step))
	case !isAttr:
		return f.rt.Subscript(v, f.key(step))
	}
	return f.rt.requireAttr(v, step)
}

func (f *formatter) argument(name string, alone bool) (Value, error) {
	// The sandbox numbers only the fields that have no path, and the older Markup checks nothing.
	counted := alone || !f.rt.Templates.Sandboxed || f.rt.Python.Library.FormatterNumbersPaths
	checked := counted && (f.kind != kindMarkup || f.rt.Templates.Sandboxed)
	index, rest := cutCount(name, -1)
	switch {
	case name == "" && !counted && f.rt.Builtins.NumbersPathsApart:
		index = f.withPaths
		f.withPaths++
	case rest != "" || name == "" && !counted:
		return f.keyword(name)
	case name == "":
		index = f.automatic
		f.automatic++
	case counted:
		f.manual = true
	}
	if checked && f.manual && f.automatic > 0 {
		return nil, ValueError.New("cannot switch between automatic field numbering and manual field specification")
	}
	if index >= len(f.positional) {
		return nil, IndexError.New("format has no argument %d: tuple index out of range", index)
	}
	return f.positional[index], nil
}

func (f *formatter) keyword(name string) (Value, error) {
	if f.mapping != nil {
		return f.rt.Subscript(f.mapping, Str(name))
	}
	if v := (Args{Keywords: f.keywords}).Keyword(name); v != nil {
		return v, nil
	}
	return nil, KeyError.New("format has no argument named '%s'", name)
}
