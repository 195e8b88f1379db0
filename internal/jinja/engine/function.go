package engine

import "github.com/saltrender/saltrender/internal/source"

// function is code that runs in a frame of its own: a template, a macro, a block or a recursive loop.
type function struct {
	kind, name string // for messages
	*origin
	outer *function

	variables []*variable
	byKey     map[variableKey]*variable
	loops     int  // while compiling: the loops that a break could leave
	captured  bool // its frame can outlive the call
	generator bool // Jinja compiles it, by mistake, to a function that yields

	locals *sharedNames // filled on linking, if they are ever shared
}

// origin is what errors need to know of a function's template.
type origin struct {
	file        *source.File
	definitions []definition
	// directoryReads counts the uses of tpldir, but for those that only take its root.
	directoryReads int
}

// variableKey tells apart the variables of one name. Level 0 is for those that blocks share.
type variableKey struct {
	name  string
	level int
}

// variable is a slot as one function sees it. As in Python, it is local if the function assigns it
// anywhere, and otherwise belongs to the nearest enclosing function that does.
type variable struct {
	variableKey
	hops, slot int  // how many frames out, and where in that frame
	bound      bool // some function assigns it
}

func (fn *function) String() string {
	if fn.kind == "" {
		return fn.name
	}
	return fn.kind + " '" + fn.name + "'"
}

// openFunction starts a function inside the current one.
func (c *compiler) openFunction(kind, name string) *function {
	if c.fn != nil {
		c.fn.captured = true
	}
	c.fn = &function{kind: kind, name: name, origin: c.origin, outer: c.fn, byKey: map[variableKey]*variable{}}
	c.functions = append(c.functions, c.fn)
	return c.fn
}

func (c *compiler) closeFunction() { c.fn = c.fn.outer }

// variable is for reading; local is for assigning.
func (fn *function) variable(key variableKey) *variable {
	v := fn.byKey[key]
	if v == nil {
		v = fn.temporary()
		v.variableKey, v.bound, fn.byKey[key] = key, false, v
	}
	return v
}

func (fn *function) local(key variableKey) *variable {
	v := fn.variable(key)
	v.bound = true
	return v
}

// temporary is a local without a name.
func (fn *function) temporary() *variable {
	v := &variable{slot: len(fn.variables), bound: true}
	fn.variables = append(fn.variables, v)
	return v
}

// link finds the owner of each variable that is not local. One without an owner keeps a slot that stays empty.
func (fn *function) link() {
	for _, v := range fn.variables {
		fn.bind(v)
	}
}

// listLocals must follow the linking of all functions, which adds the variables that they pass inwards.
func (fn *function) listLocals() {
	for _, v := range fn.variables {
		if fn.locals != nil && v.name != "" && v.level == 0 {
			fn.locals.add(v)
		}
	}
}

func (fn *function) bind(v *variable) bool {
	if !v.bound && fn.outer != nil {
		if outer := fn.outer.variable(v.variableKey); fn.outer.bind(outer) {
			v.hops, v.slot, v.bound = outer.hops+1, outer.slot, true
		}
	}
	return v.bound
}
