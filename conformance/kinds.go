package conformance

import (
	"errors"
	"regexp"
	"slices"

	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// Cause is a failure that Salt's recorded message names.
type Cause struct {
	words *regexp.Regexp
	// kinds are those of ours that mean the same. A Python class counts as one.
	kinds []string
}

func cause[K source.Kind | value.Class](kind K, words string, others ...source.Kind) *Cause {
	c := &Cause{regexp.MustCompile(words), []string{string(kind)}}
	for _, other := range others {
		c.kinds = append(c.kinds, string(other))
	}
	return c
}

// causes reads Salt's messages, which are all that was recorded of its failures. The first that matches counts.
var causes = []*Cause{
	cause(value.Unsupported, `no mock for`),
	// Salt evaluates a u'...' string as Python, which we refuse to.
	cause(value.Unsupported, `invalid syntax \(<string>`),
	cause(source.UnknownFilter, `(?i)no (filter|test) named`),
	cause(value.KeyError, `KeyError: '\w+\.\w+'`, source.UnknownFunction),
	cause(source.UnknownKeyword, `(?i)unexpected keyword argument`),
	cause(source.UnsafeAttribute, `object is unsafe`),
	cause(source.Unorderable, `not supported between`),
	cause(source.RemovedMethod, `(?i)dict object' has no attribute '(iter(items|keys|values)|has_key)'`),
	cause(value.TypeError, `Undefined is not JSON serializable`),
	cause(value.UndefinedError, `Jinja variable|StrictUndefined`),
	cause(source.InvalidYAML, `error loading yaml|in "<(unicode )?string>"|(?i:while (parsing|scanning|constructing) a)|Conflicting ID '|`+
		`failed: (Illegal tab|Invalid YAML|could not f|did not find|expected |found |mapping values)|SLS \S+ failed, render error`),
	// Salt crashes so while it words libyaml's complaint.
	cause(source.InvalidYAML, `'NoneType' object has no attribute 'splitlines'`),
	cause(source.InvalidJSON, `Unable to load json`),
	cause(value.TemplateError, `non-namespace object`),
	cause(source.InvalidJinja, `Jinja syntax error`),
	cause(source.MissingTemplate, `Jinja error: [\w./]+\.(jinja|yaml|sls)\b|TemplateNotFound`),

	cause(source.MissingSLS, `No matching sls found|Specified SLS .* is not available|Unknown include`),
	cause(source.MissingSource, `Source file .* not found|none of the specified sources|does not exist on the salt fileserver`),
	cause(source.MissingPillarKey, `Pillar \S+ does not exist|Pillar key not found`),
	// Salt carries out a require_in by extending its target.
	cause(source.MissingExtend, `Cannot extend ID`, source.MissingRequisite),
	cause(source.MissingRequisite, `requisites were not found|Referenced state does not exist`),
	cause(source.RequisiteCycle, `(?i)recursive requi`),
	cause(source.NoFunction, `No function declared`),
	cause(source.MalformedRequisite, `not formed as a single key|statement in state .* to be formed as a list|Invalid requisite type`),
	cause(source.InvalidState, `is not a dictionary|not formed as a (list|string)|to be formed as a list|short declaration|`+
		`multiple state declarations|Too many functions declared|function with whitespace|Illegal requisite|`+
		`Multiple dictionaries|Detected conflicting IDs`),
	// The state compiler crashes on some malformed states, which we name.
	cause(value.TypeError, `^TypeError`, source.InvalidState, source.MalformedRequisite),
	cause(value.StopIteration, `^StopIteration`, source.InvalidState, source.MalformedRequisite),

	cause(value.TypeError, `TypeError|unsupported operand|is not (iterable|callable|subscriptable|JSON serializable)|has no len\(\)|`+
		`unhashable type|takes (no|not more|exactly|at most|at least) |missing \d+ required|multiple values for|cannot be interpreted as an integer|`+
		`requires string as left|sequence item \d|expected string or|not enough arguments for format|only works with YAML scalar|(can only|cannot) concatenate`),
	cause(pyre.PatternError, `KeyError: '\\+\w' During handling`),
	cause(value.AttributeError, `AttributeError|object has no attribute`),
	cause(value.UnicodeError, `codec can't`),
	cause(value.ValueError, `ValueError|values? to unpack|not in list|invalid literal|does not appear to be an IP`),
	cause(value.ZeroDivisionError, `by zero`),
	cause(value.IndexError, `index out of range`),
	cause(value.LookupError, `unknown encoding|is not a text encoding`),
	cause(value.KeyError, `KeyError|Jinja error: u?'\w+'(;|$)`),
}

// stateReport is the result of a run in which a state failed. Ours is a result too, and has no kind.
var stateReport = regexp.MustCompile(`^\{u?'`)

// causesIn lists those that Salt's messages name.
func causesIn(messages []string) (named []*Cause) {
	for _, message := range messages {
		at := slices.IndexFunc(causes, func(c *Cause) bool { return c.words.MatchString(message) })
		if at >= 0 && !stateReport.MatchString(message) {
			named = append(named, causes[at])
		}
	}
	return named
}

func (c *Cause) String() string { return c.kinds[0] }

// isAmong reports whether one of our failures has the cause.
func (c *Cause) isAmong(kinds []string) bool {
	return slices.ContainsFunc(c.kinds, func(kind string) bool { return slices.Contains(kinds, kind) })
}

// kindsOf lists the kind and the Python class of each of our failures.
func kindsOf(err error) (kinds []string) {
	for _, failure := range source.Split(err) {
		if kind := source.KindOf(failure); kind != "" {
			kinds = append(kinds, string(kind))
		}
		if exception, ok := errors.AsType[*value.Exception](failure); ok {
			kinds = append(kinds, string(exception.Class))
		}
	}
	return kinds
}
