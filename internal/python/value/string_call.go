package value

// textCall is one call of a string's method. Reading an argument records the first failure, and in
// Python 2 can turn the call's kind from str into unicode.
type textCall struct {
	rt   *Runtime
	text string
	kind textKind
	args Args
	err  error
}

func textMethod(name string, run func(textCall) (Value, error), params ...string) Builtin {
	return method(name, func(rt *Runtime, args Args) (Value, error) {
		text, kind, _ := textOf(args.At(0))
		return run(textCall{rt: rt, text: text, kind: kind, args: args})
	}, params...)
}

func (c *textCall) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// operand is a string that the method works on together with its receiver.
func (c *textCall) operand(v Value) string {
	text, kind, ok := textOf(v)
	if !ok {
		c.fail(TypeError.New("expected a string, not %s", c.rt.TypeName(v)).About(v))
		return ""
	}
	kind, err := unify(c.text, c.kind, text, kind)
	c.fail(err)
	if err == nil {
		c.kind = kind
	}
	return text
}

// inserted is an operand that becomes part of the result, and which Markup therefore escapes.
func (c *textCall) inserted(v Value) string {
	if c.kind != kindMarkup {
		return c.operand(v)
	}
	escaped, err := c.rt.Env.Escape(v)
	c.fail(err)
	return string(escaped)
}

// sought is an operand that the method removes, which only the older Markup escapes.
func (c *textCall) sought(v Value) string {
	if _, isString := AsString(v); isString && c.rt.Builtins.MarkupEscapesArguments {
		return c.inserted(v)
	}
	return c.operand(v)
}

// substitute is inserted, except that the older Markup takes only strings for it.
func (c *textCall) substitute(v Value) string {
	if c.rt.Builtins.MarkupEscapesArguments {
		return c.sought(v)
	}
	return c.inserted(v)
}

func (c *textCall) integer(index, absent int) int {
	if c.args.At(index) == nil {
		return absent
	}
	n, err := c.rt.Index(c.args.At(index))
	c.fail(err)
	return n
}

func (c *textCall) result(text string) (Value, error) {
	if c.err != nil {
		return nil, c.err
	}
	return c.kind.wrap(text), nil
}

// allow reports whether the call has not failed, and may make a result of this size.
func (c *textCall) allow(size int) bool {
	c.fail(c.rt.Budget.makeBytes(size))
	return c.err == nil
}
