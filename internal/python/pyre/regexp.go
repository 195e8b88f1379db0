// Package pyre is Python's re and fnmatch. A pattern is checked by Python's rules and rewritten
// for regexp2, which backtracks as Python does.
package pyre

import (
	"math"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
)

// Flags are the flags of re, with the numbers that Python gives them.
type Flags int

// The flags that change what a pattern matches.
const (
	IgnoreCase Flags = 2
	Locale     Flags = 4
	Multiline  Flags = 8
	DotAll     Flags = 16
	Unicode    Flags = 32
	Verbose    Flags = 64
	ASCII      Flags = 256
)

// PatternError is re.error.
const PatternError value.Class = "re.error"

// Regexp is a compiled pattern, for the run that compiled it.
type Regexp struct {
	rt *value.Runtime
	*program
}

// A mode is one way of applying a pattern. Each is a regexp2 expression of its own.
type mode int

const (
	anywhere mode = iota
	atStart
	advancing // anywhere, except for an empty match where the search begins
	modeCount
)

// program is the part of a compiled pattern that runs share.
type program struct {
	pattern  string
	groups   int
	names    map[string]int
	compiled [modeCount]func() (*regexp2.Regexp, error)
}

type cacheKey struct {
	pattern string
	flags   Flags
	python  dialect.Python
	timeout time.Duration
}

const (
	cacheSize      = 512
	longestPattern = 1 << 16
)

var cache struct {
	sync.Mutex
	programs map[cacheKey]*program
}

// Compile is re.compile.
func Compile(rt *value.Runtime, pattern string, flags Flags) (*Regexp, error) {
	if len(pattern) > longestPattern {
		return nil, value.LimitExceeded.New("a regular expression is longer than %d bytes", longestPattern)
	}
	key := cacheKey{pattern, flags, rt.Python, rt.Budget.Limits.Regex}
	cache.Lock()
	defer cache.Unlock()
	if known := cache.programs[key]; known != nil {
		return &Regexp{rt, known}, nil
	}
	compiled, err := newProgram(key)
	if err != nil {
		return nil, err
	}
	if cache.programs == nil || len(cache.programs) >= cacheSize {
		cache.programs = map[cacheKey]*program{}
	}
	cache.programs[key] = compiled
	return &Regexp{rt, compiled}, nil
}

func newProgram(key cacheKey) (*program, error) {
	t, err := translate(key.pattern, key.flags, key.python)
	if err != nil {
		return nil, err
	}
	p := &program{pattern: key.pattern, groups: len(t.groups), names: t.names}
	for m, frame := range [modeCount][2]string{atStart: {`\A`}, advancing: {"", `(?!\G)`}} {
		p.compiled[m] = sync.OnceValues(func() (*regexp2.Regexp, error) {
			re, err := regexp2.Compile(frame[0]+"(?:"+string(t.out)+")"+frame[1], regexp2.None)
			if err != nil {
				return nil, value.Unsupported.New("the regular expression %q is not supported", key.pattern)
			}
			re.MatchTimeout = key.timeout
			if key.timeout <= 0 {
				re.MatchTimeout = math.MaxInt64
			}
			return re, nil
		})
	}
	return p, nil
}

// Match is re.match. It gives nil if there is no match, as does Search.
func (re *Regexp) Match(text string) (*Match, error) { return re.find(atStart, value.Runes(text), 0) }

// Search is re.search.
func (re *Regexp) Search(text string) (*Match, error) { return re.find(anywhere, value.Runes(text), 0) }

func (re *Regexp) find(m mode, text []rune, from int) (*Match, error) {
	if err := re.rt.Budget.Step(); err != nil {
		return nil, err
	}
	if err := re.rt.Budget.Context().Err(); err != nil {
		return nil, err
	}
	compiled, err := re.compiled[m]()
	if err != nil {
		return nil, err
	}
	found, err := compiled.FindRunesMatchStartingAt(text, from)
	if err != nil {
		return nil, re.tooSlow()
	}
	if found == nil {
		return nil, nil
	}
	return &Match{text: text, found: found}, nil
}

func (re *Regexp) tooSlow() error {
	return value.LimitExceeded.New("the regular expression %q took more than %s to match", re.pattern, re.rt.Budget.Limits.Regex).
		WithAdvice("simplify it, or raise the limit: --limit regex=SECONDS")
}

// each visits the matches that do not overlap, from left to right, for as long as visit asks for more.
func (re *Regexp) each(text []rune, visit func(*Match) (more bool, err error)) error {
	began := time.Now()
	for from, m := 0, anywhere; from <= len(text); {
		match, err := re.find(m, text, from)
		if match == nil {
			return err
		}
		if more, err := visit(match); !more || err != nil {
			return err
		}
		if limit := re.rt.Budget.Limits.Regex; limit > 0 && time.Since(began) > limit {
			return re.tooSlow()
		}
		start, end := match.Span(0)
		from, m = end, anywhere
		if start == end && re.rt.Python.Patterns.SkipsEmptyMatches {
			from++
		} else if start == end {
			m = advancing
		}
	}
	return nil
}

// Match is one match of a pattern.
type Match struct {
	text  []rune
	found *regexp2.Match
}

// Span is where a group matched, in characters, or -1 and -1 if it took no part. Group 0 is the whole match.
func (m *Match) Span(group int) (start, end int) {
	g := m.found.GroupByNumber(group)
	if g == nil || len(g.Captures) == 0 {
		return -1, -1
	}
	return g.Index, g.Index + g.Length
}

// Group is what a group matched, if it took part.
func (m *Match) Group(group int) (text string, matched bool) {
	start, end := m.Span(group)
	if start < 0 {
		return "", false
	}
	return string(appendRunes(nil, m.text[start:end])), true
}

// Groups is Python's match.groups(). Wrap makes each string a value.
func (m *Match) Groups(wrap func(string) value.Value) *value.Tuple {
	groups := make([]value.Value, m.found.GroupCount()-1)
	for i := range groups {
		groups[i] = value.None
		if text, matched := m.Group(i + 1); matched {
			groups[i] = wrap(text)
		}
	}
	return value.NewTuple(groups...)
}

func appendRunes(out []byte, runes []rune) []byte {
	for _, r := range runes {
		out = value.AppendRune(out, r)
	}
	return out
}

// Escape is re.escape.
func Escape(rt *value.Runtime, text string) string {
	var out []byte
	for _, r := range value.Runes(text) {
		switch {
		case !rt.Python.Patterns.EscapesAllPunctuation && !strings.ContainsRune("()[]{}?*+-|^$\\.&~# \t\n\r\v\f", r), isLetter(r), isDigit(r):
			out = value.AppendRune(out, r)
		case r == 0:
			out = append(out, `\000`...)
		default:
			out = value.AppendRune(append(out, '\\'), r)
		}
	}
	return string(out)
}

func isLetter(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' }
func isDigit(r rune) bool  { return r >= '0' && r <= '9' }
func isOctal(r rune) bool  { return r >= '0' && r <= '7' }
