package engine

import (
	"slices"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
)

// block is the body of a block tag. It sees the context, but none of the variables around its tag.
type block struct {
	name        string
	fn          *function
	self, super *variable // nil unless the body reads them
	body        action
}

// rootAction runs a whole file and then, if it has extended a template, that one.
func (c *compiler) rootAction(self *variable, b *body) action {
	start, _ := c.scoping.plan(c)
	run := sequence(start.run, c.body(b))
	return func(f *frame) error {
		f.set(self, selfReference{f.render, f.context})
		if err := run(f); err != nil || f.extended == nil {
			return err
		}
		if err := f.run(f.extended.template, f.context); err != nil {
			return f.failVia(err, f.extendedAt, "extended at")
		}
		return nil
	}
}

// unlessExtended makes an action, if guarded, do nothing once its template has extended another.
func (c *compiler) unlessExtended(guarded bool, run action) action {
	if !guarded {
		return run
	}
	return func(f *frame) error {
		root := f
		for root.outer != nil {
			root = root.outer
		}
		if root.extended != nil {
			return nil
		}
		return run(f)
	}
}

type extendsStatement struct{ *syntax.ExprTag }

func (st extendsStatement) survey(s *survey) { s.expr(st.Value) }

func (st extendsStatement) compile(c *compiler) action {
	if !c.scope.topLevel {
		c.fail(st.Start, "extends can stand only at the top level of a file, or in an if there")
	}
	c.alwaysExtends = c.alwaysExtends || c.scope.conditions == 0
	at := st.Value.Bounds().Start
	return assigning(func(f *frame, name value.Value) (err error) {
		if f.extended != nil {
			return f.fail(value.TemplateError.New("a template can extend only one other"), at)
		}
		if f.extended, err = f.load(name); err != nil {
			return f.failVia(err, at, "extended at")
		}
		f.extendedAt = at
		f.context.addBlocks(f.extended.template)
		return nil
	}, c.expr(st.Value))
}

type blockStatement struct {
	*syntax.Block
	body *body
}

func (blockStatement) survey(*survey) {}

func (st blockStatement) compile(c *compiler) action {
	c.blocks = append(c.blocks, c.block(st))
	if c.scope.topLevel && c.alwaysExtends {
		return doNothing
	}
	var shared *sharedNames
	if st.Scoped {
		shared = c.scoping.shared(c, false)
	}
	name, required, at := st.Name, st.Required, st.Start
	return c.unlessExtended(c.scope.topLevel && c.extends, func(f *frame) error {
		context, versions := f.context, f.context.blocks[name]
		if required && len(versions) < 2 {
			return f.fail(value.TemplateError.New("the block '%s' is required, but no template fills it", name), at)
		}
		if shared != nil {
			context = f.derive(shared)
		}
		if err := versions[0].run(f.render, context); err != nil {
			return f.failVia(err, at, "in the block placed at")
		}
		return nil
	})
}

func (c *compiler) block(st blockStatement) *block {
	fn, sc, escaping := c.fn, c.scope, c.escaping
	defer func() { c.fn, c.scope, c.escaping = fn, sc, escaping }()
	c.fn, c.scope, c.escaping.on, c.escaping.dynamic = nil, nil, false, false

	b := &block{name: st.Name, fn: c.openFunction("block", st.Name)}
	c.openScope(st.Start).startsFunction = true
	b.self, b.super = c.special(st.body, "self"), c.special(st.body, "super")
	c.declare(st.body)
	start, _ := c.scoping.plan(c)
	b.body = sequence(start.run, c.body(st.body))
	return b
}

// derive is the context of a scoped block, which also holds the variables around its tag.
func (f *frame) derive(shared *sharedNames) *templateContext {
	derived := &templateContext{inherited: f.snapshot(shared), blocks: f.context.blocks, autoescape: f.context.autoescape}
	if f.rt.Jinja.FunctionScope {
		// Here the top level's assignments win over the variables.
		derived.assigned = f.context.assigned
	}
	return derived
}

func (b *block) run(r *render, context *templateContext) error {
	f, err := r.enter(b.fn, nil, context)
	if err != nil {
		return err
	}
	defer f.leave()
	f.stream = r.out
	self := selfReference{r, context}
	f.set(b.self, self)
	if b.super != nil {
		f.set(b.super, self.version(b.name, slices.Index(context.blocks[b.name], b)+1))
	}
	return b.body(f)
}

// selfReference is the variable self, whose items are the blocks.
type selfReference struct {
	render  *render
	context *templateContext
}

func (selfReference) Type() string { return "TemplateReference" }

func (s selfReference) Item(_ *value.Runtime, key value.Value) (value.Value, error) {
	if name, _ := value.AsString(key); s.context.blocks[name] != nil {
		return s.version(name, 0), nil
	}
	return nil, nil
}

// version is a block as the template this many levels up from the most derived wrote it.
func (s selfReference) version(name string, level int) value.Value {
	if level >= len(s.context.blocks[name]) {
		return s.render.rt.Env.MissingBecause("there is no parent block called '" + name + "'")
	}
	return blockReference{s, name, level}
}

// blockReference is super, or an item of self.
type blockReference struct {
	self  selfReference
	name  string
	level int
}

func (blockReference) Type() string { return "BlockReference" }

func (b blockReference) Attr(rt *value.Runtime, name string) (value.Value, error) {
	switch name {
	case "super":
		return b.self.version(b.name, b.level+1), nil
	case "name":
		return rt.Native(b.name), nil
	}
	return nil, nil
}

// Call renders the block.
func (b blockReference) Call(_ *value.Runtime, args value.Args) (value.Value, error) {
	if len(args.Positional)+len(args.Keywords) > 0 {
		return nil, value.TypeError.New("a block takes no arguments")
	}
	r, context := b.self.render, b.self.context
	outer := r.divert()
	err := context.blocks[b.name][b.level].run(r, context)
	return markedSafe(r.rt, r.resume(outer), context.autoescape), err
}
