package builtins

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/format/serialize"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
)

// textFilters make text of any value and change it.
func textFilters(d *dialect.Dialect) []value.Builtin {
	trim, pprint := []string{"value", "chars?"}, []string{"value", "verbose?"}
	return []value.Builtin{
		Define("capitalize", capitalizeFilter, "s"),
		Define("format", formatFilter, "value", "*", "**"),
		Define("join", joinFilter, "value", "d?", "attribute?"),
		unary("lower", lowerCase.filter, "s"),
		Define("pprint", pprintFilter, Either(d.Builtins.PprintTakesVerbose, pprint, pprint[:1])...),
		Define("replace", replaceFilter, "s", "old", "new", "count?"),
		unary("string", stringFilter, "s", "/"),
		Define("title", titleFilter, "s"),
		Define("trim", trimFilter, Either(d.Builtins.TrimTakesCharacters, trim, trim[:1])...),
		unary("upper", upperCase.filter, "s"),
		Define("wordcount", wordcountFilter, "s"),
	}
}

func stringFilter(rt *value.Runtime, v value.Value) (value.Value, error) { return rt.Env.SoftText(v) }

// callOnText calls a method of strings on the text of v.
func callOnText(rt *value.Runtime, v value.Value, method string, args ...value.Value) (value.Value, error) {
	text, err := rt.Env.SoftText(v)
	if err != nil {
		return nil, err
	}
	return rt.CallMethod(text, method, args...)
}

func capitalizeFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	return callOnText(rt, args.At(0), "capitalize")
}

func trimFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	return callOnText(rt, args.At(0), "strip", args.From(1)...)
}

// letterCase is a method of strings, with the first of the ASCII letters that it changes.
type letterCase struct {
	method string
	from   byte
}

var lowerCase, upperCase = letterCase{"lower", 'A'}, letterCase{"upper", 'a'}

func (c letterCase) filter(rt *value.Runtime, v value.Value) (value.Value, error) {
	text, err := rt.Env.SoftText(v)
	if err != nil {
		return nil, err
	}
	return c.apply(rt, text)
}

func (c letterCase) changes(b byte) bool { return b-c.from < 26 }

// apply calls the method on a string. Short ASCII that is already in that case costs no allocation.
func (c letterCase) apply(rt *value.Runtime, v value.Value) (value.Value, error) {
	const shortText = 64
	text, _ := value.AsString(v)
	if len(text) > shortText {
		return rt.CallMethod(v, c.method)
	}
	same := 0
	for same < len(text) && text[same] < utf8.RuneSelf && !c.changes(text[same]) {
		same++
	}
	if same == len(text) {
		return value.Bare(v), nil
	}
	if !value.IsASCII(text[same:]) {
		return rt.CallMethod(v, c.method)
	}
	changed := append(make([]byte, 0, shortText), text...)
	for i, b := range changed {
		if c.changes(b) {
			changed[i] ^= 'a' - 'A'
		}
	}
	return rt.StringLike(v, rt.TextOf(changed)), nil
}

// titleFilter differs from the title method in what starts a word: an apostrophe or a digit does not.
func titleFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	text, err := rt.Env.Text(args.At(0))
	if text == "" || err != nil {
		return rt.Native(""), err
	}
	separators := Either(rt.Builtins.TitleAfterBrackets, "-({[<", "-")
	separates := func(r rune) bool { return value.IsSpace(r) || strings.ContainsRune(separators, r) }
	var titled strings.Builder
	for text != "" {
		word := strings.TrimLeftFunc(text, separates)
		titled.WriteString(text[:len(text)-len(word)])
		text = ""
		if word == "" {
			break
		}
		if end := strings.IndexFunc(word, separates); end >= 0 {
			word, text = word[:end], word[end:]
		}
		_, size := value.DecodeRune(word)
		titled.WriteString(rt.Upper(word[:size]))
		titled.WriteString(rt.Lower(word[size:]))
	}
	return value.Str(titled.String()), nil
}

func wordcountFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	input := args.At(0)
	text, err := convert.Text(input, "wordcount: the input")
	if rt.Builtins.CountsAnyWords {
		text, err = rt.Env.Text(input)
	} else if HasType[value.ByteStr](input) {
		text, err = rt.Decode(text, "latin-1", "strict")
	}
	words := 0
	for range strings.FieldsFuncSeq(text, func(r rune) bool { return !value.IsWord(r) }) {
		words++
	}
	return value.Int(words), err
}

func pprintFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	text, err := serialize.Pretty(rt, args.At(0))
	return rt.Native(text), err
}

func formatFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	pattern, err := rt.Env.SoftText(args.At(0))
	switch {
	case err != nil:
		return nil, err
	case len(args.Keywords) == 0:
		return rt.Operate(value.Mod, pattern, value.NewTuple(args.From(1)...))
	case len(args.Positional) > 1:
		return nil, value.TemplateError.New("format cannot take positional and keyword arguments at the same time")
	}
	return rt.Operate(value.Mod, pattern, rt.KeywordDict(args.Keywords))
}

func replaceFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	count := args.At(3)
	if value.IsNone(count) {
		count = value.Int(-1)
	}
	if rt.Env.Autoescape {
		return replaceEscaping(rt, args.At(0), args.At(1), args.At(2), count)
	}
	var texts [3]string
	for i := range texts {
		var err error
		if texts[i], err = rt.Env.Text(args.At(i)); err != nil {
			return nil, err
		}
	}
	text, old, replacement := texts[0], texts[1], texts[2]
	// The usual call cannot outgrow a limit, and needs nothing from Python.
	if count == value.Int(-1) && old != "" && len(replacement) <= len(old) {
		if _, plain := args.At(0).(value.Str); plain && !strings.Contains(text, old) {
			return args.At(0), nil
		}
		return rt.NewStr(strings.ReplaceAll(text, old, replacement)), nil
	}
	return rt.CallMethod(value.Str(text), "replace", value.Str(old), value.Str(replacement), count)
}

// replaceEscaping escapes the subject first if it is to be mixed with markup.
func replaceEscaping(rt *value.Runtime, subject, old, replacement, count value.Value) (value.Value, error) {
	var err error
	if isEscaped(old) || isEscaped(replacement) && !isEscaped(subject) {
		subject, err = rt.Env.Escape(subject)
	}
	if err == nil {
		old, err = rt.Env.SoftText(old)
	}
	if err == nil {
		replacement, err = rt.Env.SoftText(replacement)
	}
	if err != nil {
		return nil, err
	}
	return callOnText(rt, subject, "replace", old, replacement, count)
}

func joinFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	separator := args.Or(1, value.Str(""))
	items, err := rt.Collect(args.At(0))
	if err == nil && !value.IsNone(args.At(2)) {
		items, err = attributesOf(rt, items, args.At(2))
	}
	if err != nil {
		return nil, err
	}
	if !rt.Env.Autoescape || !isEscaped(separator) && !slices.ContainsFunc(items, isEscaped) {
		joined, err := joinTexts(rt, separator, items, rt.Env.Text)
		return rt.NewStr(joined), err
	}
	joined, err := joinTexts(rt, separator, items, func(v value.Value) (string, error) {
		text, err := rt.Env.Text(v)
		if isEscaped(v) {
			return text, err
		}
		return value.EscapeHTML(text), err
	})
	return value.Markup(joined), err
}

func attributesOf(rt *value.Runtime, items []value.Value, attribute value.Value) ([]value.Value, error) {
	path, err := parsePath(rt, attribute)
	if err != nil {
		return nil, err
	}
	return sortKeys(rt, items, path, true)
}

func joinTexts(rt *value.Runtime, separator value.Value, items []value.Value, textOf func(value.Value) (string, error)) (string, error) {
	between, err := textOf(separator)
	if err != nil {
		return "", err
	}
	texts, size := make([]string, 0, 16), 0
	for _, item := range items {
		text, err := textOf(item)
		if err != nil {
			return "", err
		}
		texts, size = append(texts, text), size+len(between)+len(text)
		if err := rt.Budget.AllowBytes(size - len(between)); err != nil {
			return "", err
		}
	}
	return rt.Join(texts, between), nil
}
