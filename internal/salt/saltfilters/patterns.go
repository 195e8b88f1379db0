package saltfilters

import (
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/builtins"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
)

// saltPatternFilters apply regular expressions and globs.
func saltPatternFilters() []value.Builtin {
	return []value.Builtin{
		builtins.Define("regex_search", saltGroupsOf((*pyre.Regexp).Search), "txt", "rgx", "ignorecase?", "multiline?"),
		builtins.Define("regex_match", saltGroupsOf((*pyre.Regexp).Match), "txt", "rgx", "ignorecase?", "multiline?"),
		builtins.Define("regex_replace", saltRegexReplace, "txt", "rgx", "val", "ignorecase?", "multiline?"),
		builtins.Define("regex_escape", saltRegexEscape, "value"),
		builtins.Define("check_whitelist_blacklist", saltCheckLists, "value", "whitelist?", "blacklist?"),
	}
}

// saltReadable is a string as a regular expression reads it, with each byte of a byte string as one character.
func saltReadable(rt *value.Runtime, subject string, v value.Value) (string, error) {
	switch v := v.(type) {
	case value.ByteStr:
		return rt.Decode(string(v), "latin-1", "strict")
	case value.Bytes:
		return rt.Decode(string(v), "latin-1", "strict")
	}
	return convert.Text(v, subject)
}

// saltPieceOf undoes saltReadable for a piece of a string. Python 2 cuts pieces of the string's own class.
func saltPieceOf(rt *value.Runtime, whole value.Value, piece string) value.Value {
	switch whole.(type) {
	case value.ByteStr, value.Bytes:
		data, _ := rt.Encode(piece, "latin-1", "replace")
		return rt.Binary(data)
	case value.Markup:
		if rt.Python.ByteStrings {
			return value.Markup(piece)
		}
	}
	return value.Str(piece)
}

// saltCompile reads a filter's text and pattern. The two flags are the arguments from flagsAt on.
func saltCompile(rt *value.Runtime, args value.Args, flagsAt int) (re *pyre.Regexp, text string, err error) {
	var flags pyre.Flags
	for i, flag := range [...]pyre.Flags{pyre.IgnoreCase, pyre.Multiline} {
		set, err := args.Flag(flagsAt+i, false)
		if err != nil {
			return nil, "", err
		}
		flags |= builtins.Either(set, flag, 0)
	}
	binary := builtins.HasType[value.Bytes](args.At(1))
	if binary != builtins.HasType[value.Bytes](args.At(0)) {
		return nil, "", value.TypeError.New("the text and the pattern must both be strings or both be bytes")
	}
	pattern, err := saltReadable(rt, "the pattern", args.At(1))
	if err != nil {
		return nil, "", err
	}
	if re, err = pyre.Compile(rt, pattern, flags|builtins.Either(binary, pyre.ASCII, 0)); err != nil {
		return nil, "", err
	}
	text, err = saltReadable(rt, "the text to match", args.At(0))
	return re, text, err
}

func saltGroupsOf(find func(*pyre.Regexp, string) (*pyre.Match, error)) builtins.Body {
	return func(rt *value.Runtime, args value.Args) (value.Value, error) {
		re, text, err := saltCompile(rt, args, 2)
		if err != nil {
			return nil, err
		}
		match, err := find(re, text)
		if match == nil {
			return value.None, err
		}
		groups := match.Groups(func(group string) value.Value { return saltPieceOf(rt, args.At(0), group) })
		if groups.Len() == 0 && rt.SaltFilters.WholeMatchIsGroup {
			whole, _ := match.Group(0)
			return value.NewTuple(saltPieceOf(rt, args.At(0), whole)), nil
		}
		return groups, nil
	}
}

func saltMatchTest(rt *value.Runtime, args value.Args) (value.Value, error) {
	groups, err := saltGroupsOf((*pyre.Regexp).Match)(rt, args)
	return value.Bool(groups != value.None), err
}

func saltRegexReplace(rt *value.Runtime, args value.Args) (value.Value, error) {
	re, text, err := saltCompile(rt, args, 3)
	if err != nil {
		return nil, err
	}
	subject, replacement := args.At(0), args.At(2)
	template, err := saltReadable(rt, "the replacement", replacement)
	if err != nil {
		return nil, err
	}
	if rt.Python.ByteStrings && builtins.HasType[value.Markup](subject) && !builtins.HasType[value.Markup](replacement) {
		template = saltEscapeTemplate(template)
	}
	unusable := saltCheckJoin(rt, subject, replacement)
	replaced, err := re.Sub(text, template, 0)
	widens := builtins.HasType[value.ByteStr](subject) && (builtins.HasType[value.Str](replacement) || builtins.HasType[value.Markup](replacement))
	if err != nil || unusable == nil && !widens {
		return saltPieceOf(rt, subject, replaced), err
	}
	// The replacement's class matters only once it is joined to the text.
	if match, err := re.Search(text); match == nil || unusable != nil {
		return subject, builtins.Either(match == nil, err, unusable)
	}
	if kept, _ := re.Sub(text, "", 0); !value.IsASCII(kept) {
		return nil, value.UnicodeError.New("cannot join a unicode replacement to a byte string that is not ASCII")
	}
	return value.Str(replaced), nil
}

// saltCheckJoin is the error of joining a replacement to the subject, which Python finds out late.
func saltCheckJoin(rt *value.Runtime, subject, replacement value.Value) (err error) {
	switch {
	case builtins.HasType[value.Bytes](subject) != builtins.HasType[value.Bytes](replacement):
		err = value.TypeError.New("the text and the replacement must both be strings or both be bytes")
	case !builtins.HasType[value.ByteStr](subject):
		_, err = rt.Unicode(replacement)
	}
	return err
}

// saltEscapeTemplate escapes the literal text of a replacement, as joining it to Markup does.
func saltEscapeTemplate(template string) string {
	parts := strings.Split(template, `\g<`)
	for i, part := range parts {
		end := builtins.Either(i > 0, strings.IndexByte(part, '>')+1, 0)
		parts[i] = part[:end] + value.EscapeHTML(part[end:])
	}
	return strings.Join(parts, `\g<`)
}

func saltRegexEscape(rt *value.Runtime, args value.Args) (value.Value, error) {
	text, err := saltReadable(rt, "the input of regex_escape", args.At(0))
	escaped := pyre.Escape(rt, text)
	if builtins.HasType[value.Markup](args.At(0)) {
		return value.Markup(builtins.Either(rt.Python.ByteStrings, value.EscapeHTML(escaped), escaped)), nil
	}
	return saltPieceOf(rt, args.At(0), escaped), err
}

func saltCheckLists(rt *value.Runtime, args value.Args) (value.Value, error) {
	whitelist, blacklist := args.Or(1, value.None), args.Or(2, value.None)
	barred, err := saltMatchesList(rt, args.At(0), blacklist)
	if err != nil || barred && rt.SaltFilters.LoosePatternLists {
		return value.Bool(false), err
	}
	if restricted, err := value.Truth(whitelist); !restricted {
		return value.Bool(!barred), err
	}
	allowed, err := saltMatchesList(rt, args.At(0), whitelist)
	return value.Bool(allowed && !barred), err
}

// saltMatchesList reports whether a pattern, or one of several, matches the whole of a line.
func saltMatchesList(rt *value.Runtime, line, patterns value.Value) (bool, error) {
	loose := rt.SaltFilters.LoosePatternLists
	if given, err := value.Truth(patterns); patterns == value.None || err != nil || !given && !loose {
		return false, err
	}
	if _, isText := value.AsString(patterns); isText || loose && !builtins.HasType[value.Iterable](patterns) {
		patterns = value.NewTuple(patterns)
	}
	matched, err := saltAny(rt, patterns, func(pattern value.Value) (bool, error) {
		matched, err := saltMatchesPattern(rt, line, pattern)
		if value.Caught(err, pyre.PatternError) || !loose && value.Caught(err, value.TypeError) {
			return false, nil
		}
		return matched, err
	})
	if loose && value.Caught(err, value.TypeError) {
		return false, nil
	}
	return matched, err
}

// saltMatchesPattern tries a pattern as a glob and as a regular expression.
func saltMatchesPattern(rt *value.Runtime, line, pattern value.Value) (bool, error) {
	if rt.SaltFilters.LoosePatternLists {
		if equal, err := rt.Equal(line, pattern); equal || err != nil {
			return equal, err
		}
	}
	glob, err := saltReadable(rt, "a pattern", pattern)
	if err != nil {
		return false, err
	}
	text, err := saltReadable(rt, "the value to check", line)
	if err != nil || builtins.HasType[value.Bytes](line) != builtins.HasType[value.Bytes](pattern) {
		return false, err
	}
	if pyre.Fnmatch(text, glob) {
		return true, nil
	}
	if _, err := convert.Stringify(rt, pattern); err != nil {
		return false, err
	}
	return saltdata.MatchesRegex(rt, `\A`+glob+`\Z`, text)
}
