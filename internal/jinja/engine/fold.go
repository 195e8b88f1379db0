package engine

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// A constant that outgrows these is left for the render to compute, under its own limits.
var foldingLimits = value.Limits{Depth: 100, Steps: 1_000_000, Items: 10_000, Bytes: 256 << 10, Regex: 100 * time.Millisecond}

const (
	// foldingBudget bounds the size of one file's constants, in bytes.
	foldingBudget = 16 << 20
	valueCost     = 32  // of any value, apart from its text
	attemptCost   = 512 // of evaluating a constant
)

var errNotConstant = errors.New("not a constant")

func notConstant(*frame) (value.Value, error) { return nil, errNotConstant }

// folder evaluates constant expressions while compiling. Jinja does too, and it shows: a folded
// value is rebuilt from its repr, and an operand that folding drops is not compiled.
type folder struct {
	*compiler
	visit      func(*syntax.Expr)
	operands   operandFacts // of the expression being folded
	evaluating bool         // closures are being compiled for evaluate
	warned     bool
	spent      int
	frame      *frame
}

type operandFacts struct {
	seen, firstConstant, someVariable bool
}

func (k *folder) init(c *compiler) {
	k.compiler = c
	c.rt.Host.Warn = func(string) { k.warned = true }
	k.visit = func(e *syntax.Expr) {
		facts := k.operands
		constant := k.fold(e)
		k.operands = operandFacts{true, facts.firstConstant || !facts.seen && constant, facts.someVariable || !constant}
	}
}

// fold replaces the constant parts of an expression by literals. It reports whether the whole may be constant.
func (k *folder) fold(place *syntax.Expr) bool {
	e := *place
	switch e.(type) {
	case *syntax.Literal:
		return true
	case *syntax.Name:
		return false
	}
	k.operands = operandFacts{}
	e.Operands(k.visit)
	if !k.mayBeConstant(e) {
		return false
	}
	if !k.replaces(e) {
		return true
	}
	v, ok := k.evaluate(e)
	if text, isUnicode := v.(value.Str); isUnicode && k.rules.FoldsToByteStrings {
		v = k.rt.NativeIfASCII(string(text))
	}
	if ok && k.writable(v, 0) {
		*place = &syntax.Literal{Span: e.Bounds(), Value: v}
	}
	return ok
}

func (k *folder) mayBeConstant(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Conditional:
		return k.operands.firstConstant
	case *syntax.Binary:
		if e.Op == "and" || e.Op == "or" {
			return k.operands.firstConstant
		}
	}
	return !k.operands.someVariable
}

// replaces reports whether Jinja's optimizer turns this kind of expression into a literal.
func (k *folder) replaces(e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.List, *syntax.Tuple, *syntax.Dict:
		return false
	case *syntax.Concat:
		return k.rules.FoldsConcatenation && !k.escaping.dynamic
	}
	return !k.escaping.dynamic
}

// mayCall reports whether a filter or a test can run while compiling.
func (k *folder) mayCall(e *syntax.Filter) bool {
	_, table := tableOf(k.rt.Env.Library, e)
	builtin := table[e.Name]
	return builtin != nil && !builtin.Contextual && !builtin.Impure && e.Input != nil &&
		!k.escaping.dynamic && (!e.IsTest || !k.rules.EarlyOptimizer)
}

// evaluate is the value of an expression, if it is constant and does not fail.
func (k *folder) evaluate(e syntax.Expr) (value.Value, bool) {
	if literal, ok := e.(*syntax.Literal); ok {
		return literal.Value, true
	}
	if !k.afford(attemptCost) {
		return nil, false
	}
	if k.frame == nil {
		k.frame = &frame{render: &render{rt: k.rt}, rt: k.rt, fn: &function{origin: k.origin}}
	}
	k.evaluating, k.warned, k.rt.Env.Autoescape = true, false, k.escaping.on
	evaluate := k.operand(e)
	k.evaluating = false
	v, err := evaluate(k.frame)
	return v, err == nil && !k.warned
}

// truth is that of an expression, if it is constant.
func (k *folder) truth(e syntax.Expr) (holds, constant bool) {
	if !k.fold(&e) {
		return false, false
	}
	v, ok := k.evaluate(e)
	if !ok {
		return false, false
	}
	holds, err := value.Truth(v)
	return holds, err == nil
}

func (k *folder) afford(size int) bool {
	k.spent += size
	return k.spent <= foldingBudget
}

// writable reports whether Jinja would write v into its Python source. Its early optimizer takes
// a subclass for the class itself.
func (k *folder) writable(v value.Value, depth int) bool {
	text, isText := value.AsString(v)
	if depth > foldingLimits.Depth || !k.afford(valueCost+len(text)) {
		return false
	}
	var items []value.Value
	switch v := v.(type) {
	case value.NoneType, value.Bool, value.Int, value.Float, *value.Range:
	case *value.BigInt:
		return !k.rt.Python.Longs // Jinja forgets the class long
	case *value.List:
		items = v.Items
	case *value.Set:
		items = v.Items()
	case *value.Tuple:
		items = v.Items
		if v.Class != nil && !k.rules.EarlyOptimizer {
			return false
		}
	case *value.Dict:
		if v.Kind != value.Plain {
			return false
		}
		for key, item := range v.All() {
			items = append(items, key, item)
		}
	default:
		return isText
	}
	return !slices.ContainsFunc(items, func(item value.Value) bool { return !k.writable(item, depth+1) })
}

// literal compiles a constant as Python reads it from Jinja's source.
func (c *compiler) literal(e *syntax.Literal) eval {
	if c.folder.evaluating {
		return constant(e.Value)
	}
	if f, ok := e.Value.(value.Float); ok && c.rt.Python.ShortFloats {
		short, _ := strconv.ParseFloat(c.rt.FloatStr(float64(f)), 64)
		return rebuilt(value.Float(short), c.verbatim.At(e.Start))
	}
	return rebuilt(e.Value, c.verbatim.At(e.Start))
}

// rebuilt makes a new copy of a constant each time, with nothing shared.
func rebuilt(v value.Value, at source.Origin) eval {
	each := func(items []value.Value) []eval {
		compiled := make([]eval, len(items))
		for i, item := range items {
			compiled[i] = rebuilt(item, at)
		}
		return compiled
	}
	switch v := v.(type) {
	case *value.List:
		origins := make([]source.Origin, v.Len())
		for i := range origins {
			origins[i] = cmp.Or(v.OriginAt(i), at)
		}
		return listOf(each(v.Items), origins)
	case *value.Tuple:
		return tupleOf(each(v.Items))
	case *value.Set:
		items := v.Items()
		return func(f *frame) (value.Value, error) { return f.rt.NewSet(items...) }
	case *value.Dict:
		var entries []entry
		for e := range v.Entries() {
			entries = append(entries, entry{rebuilt(e.Key, at), rebuilt(e.Value, at), cmp.Or(e.Origin, at)})
		}
		return dictOf(entries, len(entries))
	case value.Float:
		if math.IsInf(float64(v), 0) || math.IsNaN(float64(v)) {
			return func(f *frame) (value.Value, error) {
				return nil, f.fail(value.TemplateError.New("Jinja cannot compile the constant %s", value.FloatRepr(float64(v))), at.Offset)
			}
		}
	}
	return constant(v)
}
