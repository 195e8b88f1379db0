package value

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
)

// Args are the arguments of a call. The caller reuses the slices, so a callee copies what it keeps.
// The methods that read by index take a pointer, since copying the struct shows in profiles.
type Args struct {
	Positional []Value
	Keywords   []Keyword
}

// Keyword is one name=value argument.
type Keyword struct {
	Name  string
	Value Value
	Key   Value // the name with its own string type, if it came out of a map
}

// ArgsOf is a call with these positional arguments.
func ArgsOf(positional ...Value) Args { return Args{Positional: positional} }

// At is the argument for the parameter with this index, or nil if it was left out.
func (a *Args) At(index int) Value {
	if index < len(a.Positional) {
		return a.Positional[index]
	}
	return nil
}

// Or is At with a default.
func (a *Args) Or(index int, fallback Value) Value {
	if v := a.At(index); v != nil {
		return v
	}
	return fallback
}

// Flag is the truth of an optional argument.
func (a *Args) Flag(index int, fallback bool) (bool, error) {
	return Truth(a.Or(index, Bool(fallback)))
}

// From is the positional arguments from this index on.
func (a *Args) From(index int) []Value { return a.Positional[min(index, len(a.Positional)):] }

// Keyword is the argument of this name among those that no parameter took, or nil.
func (a Args) Keyword(name string) Value {
	for _, keyword := range a.Keywords {
		if keyword.Name == name {
			return keyword.Value
		}
	}
	return nil
}

// Params is a signature in Python's order. A name that ends in "?" is optional. After the names,
// "*" takes further positional arguments, "**" takes unknown keywords, and "/" refuses all keywords.
type Params []string

// Builtin is a function written in Go: a filter, a test, a method, a global or a salt function.
// A filter's input, a test's subject and a method's receiver are its first parameter.
type Builtin struct {
	Name   string
	Params Params
	// Run gets each parameter's argument at the parameter's index, however it was passed.
	Run func(rt *Runtime, args Args) (Value, error)
	// Unary, if set, is Run for a function of one parameter that sets no origin. A caller then needs no Args.
	Unary func(rt *Runtime, v Value) (Value, error)
	// Contextual marks one that Jinja hands its context, and therefore cannot call while compiling.
	Contextual bool
	// Impure marks one that reads the clock, the seed or the mocks, so that its result holds for one run only.
	Impure bool
}

func (*Builtin) Type() string { return "function" }

// Call binds the arguments to the parameters and runs the function.
func (b *Builtin) Call(rt *Runtime, args Args) (result Value, err error) {
	if len(args.Keywords) > 0 || !b.Params.plainlyTakes(len(args.Positional)) {
		if args, err = b.bind(args); err != nil {
			return nil, err
		}
	}
	if b.Impure {
		rt.Effects++
	}
	if rt.LoadedYamlex {
		if args, err = rt.admitYamlex(b, args); err != nil {
			return nil, err
		}
	}
	if result, err = b.Run(rt, args); err != nil {
		return result, err
	}
	// Text that is read or written counts as work, whichever function it is.
	return result, rt.Budget.spend(textSize(args.At(0)) + textSize(result))
}

// CallUnary is Call with one argument, for a function that has Unary.
func (b *Builtin) CallUnary(rt *Runtime, v Value) (Value, error) {
	if rt.LoadedYamlex {
		return b.Call(rt, ArgsOf(v))
	}
	result, err := b.Unary(rt, v)
	if _, isTest := result.(Bool); isTest || err != nil {
		return result, err
	}
	return result, rt.Budget.spend(textSize(v) + textSize(result))
}

func textSize(v Value) int {
	switch v := v.(type) {
	case Str:
		return len(v)
	case ByteStr:
		return len(v)
	case Markup:
		return len(v)
	case Bytes:
		return len(v)
	}
	return 0
}

// plainlyTakes reports whether so many positional arguments fill only named parameters, and all that are required.
func (p Params) plainlyTakes(count int) bool {
	return count <= len(p) && (count == 0 || !isMark(p[count-1])) && (count == len(p) || !isRequired(p[count]))
}

func isMark(param string) bool     { return param[0] == '*' || param[0] == '/' }
func isRequired(param string) bool { return !isMark(param) && param[len(param)-1] != '?' }

func (b *Builtin) bind(args Args) (_ Args, err error) {
	names, marks := b.Params.split()
	if len(args.Positional) > len(names) && !slices.Contains(marks, "*") {
		return args, TypeError.New("%s() takes at most %d arguments (%d given)", b.Name, len(names), len(args.Positional))
	}
	if len(args.Keywords) > 0 {
		if args, err = b.bindKeywords(names, marks, args); err != nil {
			return args, err
		}
	}
	for i, name := range names {
		if args.At(i) == nil && isRequired(name) {
			return args, TypeError.New("%s() is missing its argument '%s'", b.Name, name)
		}
	}
	return args, nil
}

func (p Params) split() (names, marks Params) {
	if first := slices.IndexFunc(p, isMark); first >= 0 {
		return p[:first], p[first:]
	}
	return p, nil
}

func (b *Builtin) bindKeywords(names, marks Params, args Args) (Args, error) {
	if slices.Contains(marks, "/") {
		return Args{}, TypeError.New("%s() takes no keyword arguments", b.Name)
	}
	bound := Args{Positional: make([]Value, max(len(names), len(args.Positional)))}
	copy(bound.Positional, args.Positional)
	for _, keyword := range args.Keywords {
		index := slices.IndexFunc(names, func(name string) bool { return strings.TrimSuffix(name, "?") == keyword.Name })
		switch {
		case index >= 0 && bound.Positional[index] != nil:
			return Args{}, TypeError.New("%s() got multiple values for argument '%s'", b.Name, keyword.Name)
		case index >= 0:
			bound.Positional[index] = keyword.Value
		case slices.Contains(marks, "**"):
			bound.Keywords = append(bound.Keywords, keyword)
		default:
			return Args{}, TypeError.New("%s() got an unexpected keyword argument '%s'", b.Name, keyword.Name).WithKind(source.UnknownKeyword).
				WithAdvice(source.DidYouMean(keyword.Name, names.bare))
		}
	}
	return bound, nil
}

func (p Params) bare(yield func(string) bool) {
	for _, name := range p {
		if !yield(strings.TrimSuffix(name, "?")) {
			return
		}
	}
}

// Call is Python's callee(...).
func (rt *Runtime) Call(callee Value, args Args) (Value, error) {
	switch callee := callee.(type) {
	case Callable:
		return callee.Call(rt, args)
	case *Undefined:
		return nil, callee.Fail()
	}
	return nil, TypeError.New("'%s' object is not callable", callee.Type())
}
