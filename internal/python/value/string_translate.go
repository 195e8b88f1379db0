package value

import (
	"cmp"
	"slices"
)

func translateBytes(c textCall) (Value, error) {
	table, deleted, kind := "", "", c.kind
	if given := c.args.At(1); given != None {
		table = c.operand(given)
		if len(table) != 256 {
			c.fail(ValueError.New("translation table must be 256 characters long"))
		}
	}
	if given := c.args.At(2); given != nil {
		deleted = c.operand(given)
	}
	if c.err != nil || c.kind != kind {
		return nil, cmp.Or(c.err, error(TypeError.New("a byte string cannot be translated with unicode")))
	}
	var drops [256]bool
	for _, b := range []byte(deleted) {
		drops[b] = true
	}
	out := slices.DeleteFunc([]byte(c.text), func(b byte) bool { return drops[b] })
	for i := 0; i < len(out) && table != ""; i++ {
		out[i] = table[out[i]]
	}
	return c.result(string(out))
}

func translateText(c textCall) (Value, error) {
	table := c.args.At(1)
	if _, err := c.rt.Subscript(table, Int(0)); c.text != "" && Caught(err, TypeError) {
		return nil, err
	}
	var out []byte
	for _, r := range Runes(c.text) {
		mapped, err := c.rt.lookUp(table, Int(r))
		code, isCode := AsInt(mapped)
		text, kind, isText := textOf(mapped)
		switch {
		case mapped == nil && err == nil:
			out = AppendRune(out, r)
		case err != nil:
			return nil, err
		case isCode && isCodePoint(code):
			out = AppendRune(out, rune(code))
		case isText && !kind.binary():
			out = append(out, text...)
		case mapped != None:
			return nil, TypeError.New("character mapping must return a code point, None or unicode text")
		}
		if err := c.rt.Budget.AllowBytes(len(out)); err != nil {
			return nil, err
		}
	}
	return c.result(string(out))
}

func makeTranslation(c textCall) (Value, error) {
	table := c.rt.NewDict(Plain)
	if given, ok := c.args.At(1).(*Dict); ok && c.args.At(2) == nil {
		for key, v := range given.All() {
			if text, ok := AsString(key); ok && RuneCount(text) == 1 {
				key = Int(Runes(text)[0])
			} else if AsBig(key) == nil {
				return nil, ValueError.New("keys in a translate table must be integers or single characters")
			}
			table.Set(key, v)
		}
		return table, nil
	}
	from, to := Runes(c.operand(c.args.At(1))), Runes(c.operand(c.args.Or(2, None)))
	if len(from) != len(to) {
		return nil, cmp.Or(c.err, error(ValueError.New("the first two maketrans arguments must have equal length")))
	}
	for i, r := range from {
		table.Set(Int(r), Int(to[i]))
	}
	for _, r := range Runes(c.operand(c.args.Or(3, Str("")))) {
		table.Set(Int(r), None)
	}
	return table, c.err
}
