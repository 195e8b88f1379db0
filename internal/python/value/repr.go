package value

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
)

// printer writes the str or repr of a value.
type printer struct {
	rt  *Runtime
	out []byte
	// finalized shows values as Salt's finalizer would have copied them: every dict is a PrintableDict.
	finalized bool
	open      []Value // the containers being written, to notice one that holds itself
}

func (rt *Runtime) newPrinter() printer { return printer{rt: rt, out: rt.borrowBuffer()} }

func (p *printer) result(err error) (string, error) {
	if err != nil {
		return "", err
	}
	return p.rt.returnBuffer(p.out), p.rt.Budget.spend(len(p.out))
}

func (p *printer) write(text string) { p.out = append(p.out, text...) }

func (p *printer) writeResult(text string, err error) error {
	p.write(text)
	return err
}

func (p *printer) str(v Value) error {
	switch v := v.(type) {
	case Str, ByteStr, Markup:
		return p.writeResult(p.rt.PyStr(v))
	case Float:
		return p.writeResult(p.rt.FloatStr(float64(v)), nil)
	case *BigInt:
		return p.writeResult(p.rt.decimal(v.Int))
	case *Undefined:
		return v.FailIfStrict()
	case *Dict:
		if p.finalized || v.Kind == Printable {
			return p.nested(v, func() error { return p.pairs(v, p.asIs, p.printableValue) })
		}
	case HasText:
		return p.writeResult(v.Text(p.rt))
	}
	return p.repr(v)
}

// printableValue writes a value as the str of a PrintableDict does: only strings are quoted.
func (p *printer) printableValue(v Value) error {
	if _, isString := AsString(v); isString {
		return p.printableRepr(v)
	}
	return p.str(v)
}

// printableRepr writes a value as the repr of a PrintableDict does.
func (p *printer) printableRepr(v Value) error {
	text, _ := AsString(v)
	if !p.rt.Templates.YAMLQuotesInMaps || !strings.ContainsAny(text, "\n\r\t") {
		return p.repr(v)
	}
	if _, isPlain := v.(Str); !isPlain {
		// Salt's dumper has no way to write a subclass of a string, such as Markup.
		return p.writeResult(`! "NULL"`, nil)
	}
	folding := Folding{Margin: 2, Width: math.MaxInt}
	if p.rt.Templates.FoldsYAMLQuotes {
		folding.Width = 80
	}
	text, err := p.rt.UTF8(text)
	lines := YAMLWriter{Unicode: true}.DoubleQuoted(text, folding)
	return p.writeResult(strings.Join(lines, "\n"+strings.Repeat(" ", folding.Margin)), err)
}

func (p *printer) repr(v Value) error {
	switch v := v.(type) {
	case nil, NoneType:
		p.write("None")
	case Bool:
		return p.writeResult(p.rt.PyStr(v))
	case Int:
		p.out = strconv.AppendInt(p.out, int64(v), 10)
	case *BigInt:
		return p.long(v)
	case Float:
		p.write(FloatRepr(float64(v)))
	case Str:
		p.quoteText(string(v))
	case Markup:
		p.write("Markup(")
		p.quoteText(string(v))
		p.write(")")
	case ByteStr:
		p.out = appendQuoted(p.out, string(v), quoteBytes)
	case Bytes:
		p.out = appendQuoted(append(p.out, 'b'), string(v), quoteBytes)
	case *Undefined:
		p.write("Undefined")
	case *List, *Tuple, *Dict, *Set, *DictView:
		return p.nested(v, func() error { return p.container(v) })
	case HasRepr:
		return p.writeResult(v.Repr(p.rt))
	default:
		return unprintable(v)
	}
	return p.rt.Budget.AllowBytes(len(p.out))
}

func unprintable(v Value) error {
	failure := Unsupported.New("a %s has no fixed text: Salt would print its address in memory", v.Type()).WithKind(source.PrintsAddress)
	switch v.(type) {
	case Callable:
		return failure.WithAdvice("call it with (), or use ['name'] for a key that is named like a method")
	case Iterable:
		return failure.WithAdvice("add |list or |join")
	}
	return failure
}

func (p *printer) long(n *BigInt) error {
	err := p.writeResult(p.rt.decimal(n.Int))
	if p.rt.Python.Longs {
		p.write("L")
	}
	return err
}

func (p *printer) quoteText(text string) {
	if p.rt.Python.ByteStrings {
		p.out = appendQuoted(append(p.out, 'u'), text, quoteASCII)
	} else {
		p.out = appendQuoted(p.out, text, quoteStyle{unicodeVersion: p.rt.Python.UnicodeVersion})
	}
}

// nested writes a container, or the mark for one that is already being written.
func (p *printer) nested(v Value, write func() error) error {
	if list, isList := v.(*List); isList && list.Proxied && p.finalized {
		return TypeError.New("Salt %s cannot print a list that is an option of its configuration", p.rt.Release.Salt).
			WithKind(source.PrintsOption).WithAdvice("add |json")
	}
	if !p.finalized && slices.Contains(p.open, v) {
		p.write(recursionMark(v))
		return nil
	}
	if err := p.rt.Budget.Enter(); err != nil {
		return err
	}
	defer p.rt.Budget.Leave()
	if !p.finalized {
		p.open = append(p.open, v)
		defer func() { p.open = p.open[:len(p.open)-1] }()
	}
	if err := write(); err != nil {
		return err
	}
	return p.rt.Budget.AllowBytes(len(p.out))
}

func recursionMark(v Value) string {
	switch v := v.(type) {
	case *List:
		return "[...]"
	case *Tuple:
		return "(...)"
	case *Dict:
		if v.Kind == Plain {
			return "{...}"
		}
	}
	return "..."
}

func (p *printer) container(v Value) error {
	switch v := v.(type) {
	case *List:
		if v.Masked && p.finalized {
			// The finalizer makes another MaskedList, which turns each printable map back into a MaskedDict.
			return p.asIs(v)
		}
		return p.items("[", v.Items, "]")
	case *Tuple:
		return p.tuple(v)
	case *Set:
		return p.set(v)
	case *DictView:
		return p.view(v)
	}
	d := v.(*Dict)
	switch {
	case p.finalized || d.Kind == Printable:
		return p.pairs(d, p.asIs, p.printableRepr)
	case d.Kind != Ordered:
		return p.pairs(d, p.asIs, p.repr)
	case d.Yamlex && p.rt.Env.Library.YamlexText != nil:
		return p.writeResult(p.rt.Env.Library.YamlexText(p.rt, d))
	case d.Len() == 0:
		return p.writeResult("OrderedDict()", nil)
	case p.rt.Python.OrderedDictBraces:
		p.write("OrderedDict(")
		defer p.write(")")
		return p.pairs(d, p.asIs, p.repr)
	}
	return p.items("OrderedDict([", d.View(ViewItems).Collect(), "])")
}

func (p *printer) items(before string, items []Value, after string) error {
	p.write(before)
	for i, item := range items {
		if i > 0 {
			p.write(", ")
		}
		if err := p.repr(item); err != nil {
			return err
		}
	}
	p.write(after)
	return nil
}

func (p *printer) pairs(d *Dict, writeKey, writeValue func(Value) error) error {
	p.write("{")
	separator := ""
	for key, v := range d.All() {
		p.write(separator)
		separator = ", "
		if err := writeKey(key); err != nil {
			return err
		}
		p.write(": ")
		if err := writeValue(v); err != nil {
			return err
		}
	}
	p.write("}")
	return nil
}

// asIs writes the repr of something that the finalizer does not look into.
func (p *printer) asIs(v Value) error {
	finalized := p.finalized
	p.finalized = false
	err := p.repr(v)
	p.finalized = finalized
	return err
}

func (p *printer) tuple(t *Tuple) error {
	switch class := t.Class; {
	case class != nil && p.finalized && !class.FromIterable:
		return TypeError.New("Salt cannot print a %s: its __new__() is missing a required positional argument", class.Name).
			WithAdvice("print its items, or convert it with |list")
	case class != nil && !class.PlainRepr:
		return p.fields(t)
	case len(t.Items) == 1:
		return p.items("(", t.Items, ",)")
	}
	return p.items("(", t.Items, ")")
}

func (p *printer) fields(t *Tuple) error {
	p.write(t.Class.Name + "(")
	for i, item := range t.Items {
		if i > 0 {
			p.write(", ")
		}
		p.write(t.Class.Fields[i] + "=")
		if err := p.repr(item); err != nil {
			return err
		}
	}
	p.write(")")
	return nil
}

func (p *printer) set(s *Set) error {
	if p.finalized {
		s = p.rt.setOf(s.Items())
	}
	switch {
	case !p.rt.Python.BareSetRepr:
		return p.items("set([", s.Items(), "])")
	case s.Len() == 0:
		return p.writeResult("set()", nil)
	}
	return p.items("{", s.Items(), "}")
}

func (p *printer) view(v *DictView) error {
	var shown Value = v.Dict
	if p.rt.Python.DictLists && v.Dict.Kind != Plain {
		p.write([...]string{"KeysView(", "ValuesView(", "ItemsView("}[v.Part])
	} else {
		p.write(v.Type() + "(")
		shown = NewList(v.Collect()...)
	}
	err := p.asIs(shown)
	p.write(")")
	return err
}
