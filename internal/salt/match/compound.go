package match

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
)

func isOperator(word string) bool {
	return word == "and" || word == "or" || word == "not" || word == "(" || word == ")"
}

func (m Minion) compound(rt *value.Runtime, target value.Value) (value.Value, error) {
	items, ok := wordsOf(target)
	if !ok {
		return value.Bool(false), nil
	}
	words, err := texts(items)
	if err != nil {
		return nil, err
	}
	return m.compoundOf(rt, words)
}

// MayReadPillar reports whether a compound target has a term on pillar, or a nodegroup, which may have one.
func MayReadPillar(rt *value.Runtime, target string) bool {
	return slices.ContainsFunc(strings.Fields(target), func(word string) bool {
		kind, _, _ := parseTerm(rt, word)
		return kind == "nodegroup" || strings.HasPrefix(kind, "pillar")
	})
}

// wordsOf reads a compound target, which is a string or a list of its words.
func wordsOf(target value.Value) ([]value.Value, bool) {
	if text, ok := value.AsString(target); ok {
		return value.ListOf(strings.FieldsFunc(text, value.IsSpace), func(word string) value.Value { return value.Str(word) }).Items, true
	}
	return value.AsSequence(target)
}

func texts(items []value.Value) ([]string, error) {
	return convert.Texts(items, "each word of a compound target")
}

// compoundOf matches every term, in order, before it looks at how they combine, as Salt does.
func (m Minion) compoundOf(rt *value.Runtime, words []string) (value.Value, error) {
	tokens := make([]token, 0, len(words))
	for len(words) > 0 {
		word := words[0]
		words = words[1:]
		if isOperator(word) {
			var ok bool
			if tokens, ok = appendOperator(tokens, word); !ok {
				return value.Bool(false), nil
			}
			continue
		}
		kind, pattern, delimiter := parseTerm(rt, word)
		if kind == "nodegroup" && rt.Pillar.InlineNodegroups {
			group, err := m.expand(rt, value.Str(pattern))
			if err != nil {
				return nil, err
			}
			words = slices.Concat(group, words)
			continue
		}
		if kind == "nodegroup" || kind == "range" {
			return value.Bool(false), nil
		}
		verdict, err := Verdict(rt, m, kind, value.Str(pattern), delimiter)
		if err != nil {
			return nil, err
		}
		tokens = append(tokens, token{verdict: verdict})
	}
	return evaluate(tokens), nil
}

// appendOperator refuses an expression or a group that starts with a binary operator, and reads "a not b" as "a and not b".
func appendOperator(tokens []token, operator string) ([]token, bool) {
	if len(tokens) == 0 {
		return append(tokens, token{operator: operator}), operator == "(" || operator == "not"
	}
	previous := tokens[len(tokens)-1].operator
	if operator == "not" && previous != "and" && previous != "or" && previous != "(" {
		tokens = append(tokens, token{operator: "and"})
	}
	return append(tokens, token{operator: operator}), previous != "(" || operator != "and" && operator != "or"
}

// parseTerm reads G@os:Ubuntu, or G|@os|Ubuntu with a delimiter of its own. Any other word is a glob.
func parseTerm(rt *value.Runtime, word string) (kind, pattern, delimiter string) {
	const letters, withDelimiter = "GPIJLNSERTM", 4
	kinds := [len(letters)]string{"grain", "grain_pcre", "pillar", "pillar_pcre", "list", "nodegroup", "ipcidr", "pcre", "range", "resource", "managing_minion"}
	engine := -1
	if len(word) > 2 {
		engine = strings.IndexByte(letters, word[0])
	}
	if engine < 0 || engine > strings.IndexByte(letters, 'R') && !rt.Pillar.ResourceTargets {
		return "glob", word, ""
	}
	_, size := utf8.DecodeRuneInString(word[1:])
	if pattern, ok := strings.CutPrefix(word[1+size:], "@"); ok && pattern != "" && engine < withDelimiter {
		return kinds[engine], pattern, word[1 : 1+size]
	}
	if word[1] == '@' {
		return kinds[engine], word[2:], saltdata.Delimiter
	}
	return "glob", word, ""
}
