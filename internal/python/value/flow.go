package value

import (
	"fmt"
	"strconv"
	"strings"
)

// isCollection reports whether the safe dialect spells v itself.
func isCollection(v Value) bool {
	switch v.(type) {
	case *Dict, *List, *Tuple, *DictView:
		return true
	}
	return false
}

// spelled is a collection's text in the safe dialect, and any other value as it is.
func (rt *Runtime) spelled(v Value) (Value, error) {
	if !isCollection(v) || !rt.SafeCollections && rt.Env.Observer == nil {
		return v, nil
	}
	text, err := rt.Env.Text(v)
	if !rt.SafeCollections {
		return v, nil // only the observer needed the text
	}
	return Str(text), err
}

// spell keeps Salt's text for a collection if YAML reads that back, and otherwise writes flow YAML.
func (rt *Runtime) spell(collection Value) (string, error) {
	faithful, err := rt.readsBack(collection)
	switch {
	case err != nil:
		return "", err
	case faithful:
		return rt.Repr(collection)
	}
	return rt.Env.Flow(collection)
}

func (rt *Runtime) readsBack(v Value) (bool, error) {
	switch v := v.(type) {
	case Int, Bool, *BigInt:
		return true, nil
	case Float:
		return FloatRepr(float64(v)) == YAMLFloat(float64(v)), nil
	case Str:
		bothQuotes := strings.Contains(string(v), "'") && strings.Contains(string(v), `"`)
		return !bothQuotes && !strings.Contains(string(v), `\`) && rt.allPrintable(string(v)), rt.Budget.spend(len(v))
	case *List:
		if err := rt.Budget.Enter(); err != nil {
			return false, err
		}
		defer rt.Budget.Leave()
		for _, item := range v.Items {
			if faithful, err := rt.readsBack(item); !faithful || err != nil {
				return false, err
			}
		}
		return true, rt.Budget.spend(len(v.Items) * bytesPerItem)
	}
	return false, nil
}

func (p *printer) flow(v Value) error {
	switch v := Bare(v).(type) {
	case nil, NoneType:
		p.write("null")
	case Bool:
		p.out = strconv.AppendBool(p.out, bool(v))
	case Int, *BigInt:
		return p.str(v)
	case Float:
		p.write(YAMLFloat(float64(v)))
	case *Dict, *List, *Tuple, *DictView:
		if err := p.flowCollection(v); err != nil {
			return err
		}
	default:
		text, err := p.rt.PyStr(v)
		if err != nil {
			return err
		}
		p.flowString(text)
	}
	return p.rt.Budget.AllowBytes(len(p.out))
}

func (p *printer) flowCollection(v Value) error {
	if err := p.rt.Budget.Enter(); err != nil {
		return err
	}
	defer p.rt.Budget.Leave()
	if d, ok := v.(*Dict); ok {
		return p.pairs(d, p.flow, p.flow)
	}
	items, err := p.rt.Collect(v)
	p.write("[")
	for i := 0; i < len(items) && err == nil; i++ {
		if i > 0 {
			p.write(", ")
		}
		err = p.flow(items[i])
	}
	p.write("]")
	return err
}

func (p *printer) flowString(text string) {
	p.write(`"`)
	for text != "" {
		r, size := DecodeRune(text)
		switch {
		case r >= ' ' && r < 0x7f && r != '"' && r != '\\':
			p.out = append(p.out, byte(r))
		case r < 0x7f && strings.ContainsRune("\"\\\b\f\n\r\t", r):
			p.out = append(p.out, '\\', `"\bfnrt`[strings.IndexRune("\"\\\b\f\n\r\t", r)])
		case r <= 0x9f, r == 0x2028, r == 0x2029, r == 0xfeff, r == 0xfffe, r == 0xffff:
			p.out = fmt.Appendf(p.out, `\u%04x`, r)
		default:
			p.write(text[:size])
		}
		text = text[size:]
	}
	p.write(`"`)
}
