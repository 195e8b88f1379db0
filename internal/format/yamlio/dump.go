package yamlio

import (
	"math"

	"github.com/saltrender/saltrender/internal/python/value"
)

// Dumper names a way of writing YAML by the Salt code path that uses it.
type Dumper uint8

// The dumpers.
const (
	ReadableDumper   Dumper = iota // our own: each map's order, literal blocks, no anchors and no folding
	SafeDumper                     // salt.utils.yaml.safe_dump, behind the yaml filter
	SerializerDumper               // salt.serializers.yaml
	YamlexDumper                   // salt.serializers.yamlex
)

// FlowStyle is PyYAML's default_flow_style: which collections are written in brackets.
type FlowStyle uint8

// The flow styles.
const (
	BlockStyle    FlowStyle = iota // False: only the empty ones
	AllFlowStyle                   // True
	LeafFlowStyle                  // None: those that hold only plain scalars
)

// FlowStyleOf reads a default_flow_style argument.
func FlowStyleOf(argument value.Value) (FlowStyle, error) {
	if value.IsNone(argument) {
		return LeafFlowStyle, nil
	}
	flow, err := value.Truth(argument)
	if flow {
		return AllFlowStyle, err
	}
	return BlockStyle, err
}

// DumpOptions are the arguments of yaml.dump. The zero options give readable block YAML.
type DumpOptions struct {
	Dumper        Dumper
	Flow          FlowStyle
	Style         string // default_style: a quote, "|" or ">"
	Indent        int    // from 2 to 9, else 2
	Width         int    // where lines fold; 80 unless it is more than two indents
	LineBreak     string
	Unicode       bool // allow_unicode
	Unsorted      bool // sort_keys=False
	Canonical     bool
	ExplicitStart bool
	ExplicitEnd   bool
}

// dumpRules are what sets one dumper apart from the others.
type dumpRules struct {
	readable    bool // ReadableDumper's own choices
	pure        bool // PyYAML's emitter, not libyaml's
	subclasses  bool // Markup and named tuples count as what they derive from
	sortOrdered bool // an OrderedDict is sorted too
	nullUnknown bool // any other object is NULL, not an error

	refusesWrapped bool
}

func (d Dumper) rules(rt *value.Runtime) dumpRules {
	switch d {
	case SafeDumper:
		return dumpRules{nullUnknown: rt.Serializers.YAML.NullForUnknown, refusesWrapped: rt.Serializers.YAML.RefusesWrapped}
	case SerializerDumper:
		return dumpRules{subclasses: true, sortOrdered: true}
	case YamlexDumper:
		return dumpRules{subclasses: true, pure: rt.Serializers.YAML.PureYamlex}
	}
	return dumpRules{subclasses: true, readable: true}
}

// Dump writes v as one YAML document.
func Dump(rt *value.Runtime, v value.Value, options DumpOptions) (string, error) {
	rules := options.Dumper.rules(rt)
	if rules.readable {
		options.Unicode, options.Unsorted, options.Width = true, true, math.MaxInt
	}
	var root emitNode
	r := representer{rt: rt, options: &options, dumpRules: rules}
	if err := r.represent(&root, v); err != nil {
		return "", err
	}
	e := newEmitter(rt, options, rules)
	e.document(&root)
	return e.result()
}

// Quote is Salt's yaml_dquote or yaml_squote, by the quote mark given.
func Quote(rt *value.Runtime, text string, mark byte) (string, error) {
	e := newEmitter(rt, DumpOptions{Width: math.MaxInt}, dumpRules{pure: true})
	if mark == '"' {
		e.doubleQuoted(text, false)
	} else {
		e.singleQuoted(text, false)
	}
	return e.result()
}

// EncodeScalar is Salt's yaml_encode: a string in double quotes, and any other scalar bare.
func EncodeScalar(rt *value.Runtime, v value.Value) (string, error) {
	var n emitNode
	r := representer{rt: rt, options: &DumpOptions{}, dumpRules: dumpRules{pure: true}}
	if err := r.represent(&n, v); err != nil {
		return "", err
	}
	switch {
	case n.kind != emitScalar:
		return "", value.TypeError.New("yaml_encode() only works with YAML scalar data, not a %s", v.Type()).About(v).
			WithAdvice("use |yaml or |json for a list or a map")
	case n.tag == tagStr:
		return Quote(rt, n.text, '"')
	}
	return n.text, nil
}
