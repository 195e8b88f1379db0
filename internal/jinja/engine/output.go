package engine

import (
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// outputStatement is a run of text and prints.
type outputStatement []outputPart

// outputPart is literal text, or an expression to print.
type outputPart struct {
	syntax.Span
	text    string
	printed syntax.Expr
	quoted  bool // it stands between double quotes on its line
}

// piece is a compiled outputPart. Without a value, it writes its text.
type piece struct {
	site   source.Site
	text   string
	value  eval
	folded value.Value // the constant that text was printed from, if any
	at     int
	quoted bool
}

// escaping is what the autoescape blocks around some code say.
type escaping struct {
	on      bool
	dynamic bool // it is known only when the code runs
}

func (e escaping) applies(f *frame) bool {
	if e.dynamic {
		return f.context.autoescape
	}
	return e.on
}

// markedSafe is captured text as a value, which needs no more escaping.
func markedSafe(rt *value.Runtime, text string, escaping bool) value.Value {
	if escaping {
		return value.Markup(text)
	}
	return rt.NewStr(text)
}

func printStatement(tag *syntax.PrintTag) statement {
	run := make(outputStatement, len(tag.Values))
	for i, printed := range tag.Values {
		run[i] = outputPart{Span: tag.Span, printed: printed}
	}
	return run
}

func (run outputStatement) survey(s *survey) {
	for i := range run {
		s.expr(run[i].printed)
	}
}

func (run outputStatement) compile(c *compiler) action {
	if c.scope.checksExtends && c.alwaysExtends {
		return doNothing
	}
	pieces, escaping := make([]piece, len(run)), c.escaping
	for i, part := range run {
		pieces[i] = piece{site: c.site(part.Span, part.printed != nil), text: part.text, quoted: part.quoted}
		if part.printed != nil {
			c.print(&pieces[i], part.printed)
		}
	}
	return c.unlessExtended(c.scope.checksExtends, func(f *frame) (err error) {
		for i := 0; i < len(pieces) && err == nil; i++ {
			if p := &pieces[i]; p.value == nil {
				if p.folded != nil && f.rt.Env.Observer != nil {
					f.rt.Env.Observer.Printed(&p.site, p.folded, p.text)
				}
				err = f.write(p.text, &p.site)
			} else {
				err = f.print(p, escaping)
			}
		}
		return err
	})
}

func (c *compiler) site(span syntax.Span, printed bool) source.Site {
	return source.Site{Pos: c.file.At(span.Start), End: span.End, Printed: printed}
}

// print compiles a printed expression. A constant becomes text here, as it does in Jinja.
func (c *compiler) print(p *piece, e syntax.Expr) {
	// Jinja first evaluates the whole, which shows only where folding the parts would change their types.
	if c.rules.FoldsToByteStrings && c.printConstant(p, e) || c.folder.fold(&e) && c.printConstant(p, e) {
		return
	}
	p.at = syntax.Focus(e)
	if call, ok := e.(*syntax.Call); ok && !c.tracing() {
		p.value = c.call(call, callSite{printed: !c.escaping.on && !c.escaping.dynamic})
	} else {
		p.value = c.operand(e)
	}
}

func (c *compiler) printConstant(p *piece, e syntax.Expr) (done bool) {
	v, constant := c.folder.evaluate(e)
	if !constant {
		return false
	}
	text, err := printed(c.rt, v, p.quoted, c.escaping.on)
	if err != nil || !c.folder.afford(len(text)) {
		return false
	}
	p.text, p.folded = text, v
	return true
}

func (f *frame) print(p *piece, escaping escaping) error {
	v, err := p.value(f)
	if err != nil {
		return err
	}
	escape := escaping.applies(f)
	if text, ok := v.(value.Str); ok && !escape && !f.Mapped && f.rt.Env.Observer == nil {
		return f.write(string(text), &p.site)
	}
	text, err := printed(f.rt, v, p.quoted, escape)
	if err != nil {
		return f.fail(err, p.at)
	}
	site := f.siteOf(&p.site, v)
	if f.rt.Env.Observer != nil {
		f.rt.Env.Observer.Printed(site, v, text)
	}
	if m, ok := v.(*module); ok {
		return f.writeMapped(text, m.text.Pieces, site)
	}
	return f.splice(text, site)
}

func printed(rt *value.Runtime, v value.Value, quoted, escape bool) (string, error) {
	text, err := rt.Env.Print(v, quoted)
	if !escape {
		return text, err
	}
	switch v.(type) {
	case value.Markup, *module:
		return text, err
	}
	return value.EscapeHTML(text), err
}

// writeResult writes the value of a call or filter block, which Jinja does not convert to text.
func (f *frame) writeResult(v value.Value, site *source.Site) error {
	text, err := f.rt.Env.Text(v)
	if _, isText := value.AsString(v); !isText && err == nil {
		err = value.TypeError.New("this block must give text, not %s", f.rt.TypeName(v)).About(v)
	}
	if err != nil {
		return f.fail(err, site.Offset)
	}
	return f.splice(text, site)
}

// quoteTracker follows the literal text of a file, to tell which prints stand between double quotes.
type quoteTracker struct{ open, escaped bool }

func (q *quoteTracker) read(text string) {
	if newline := strings.LastIndexByte(text, '\n'); newline >= 0 {
		*q, text = quoteTracker{}, text[newline+1:]
	}
	for i := range len(text) {
		if text[i] == '"' && !q.escaped {
			q.open = !q.open
		}
		q.escaped = text[i] == '\\' && !q.escaped
	}
}

// autoescapeStatement turns HTML escaping on or off for its body.
type autoescapeStatement struct {
	*syntax.ExprTag
	body *body
}

func (st autoescapeStatement) survey(s *survey) {
	if s.deep() {
		s.expr(st.Value)
		s.body(st.body)
	}
}

func (st autoescapeStatement) compile(c *compiler) action {
	s := c.newSurvey(c.openScope(st.Start))
	s.expr(st.Value)
	s.body(st.body)
	enter, leave := c.scoping.plan(c)
	setting, outside := c.condition(st.Value), c.escaping
	if on, constant := c.folder.truth(st.Value); constant {
		c.escaping.on = on
	} else {
		c.escaping.dynamic = true
	}
	run := c.body(st.body)
	c.escaping = outside
	c.closeScope()
	return sequence(enter.run, func(f *frame) error {
		before := f.context.autoescape
		on, err := setting(f)
		if err != nil {
			return err
		}
		f.context.autoescape, f.rt.Env.Autoescape = on, on
		if err := run(f); err != nil {
			return err
		}
		f.context.autoescape, f.rt.Env.Autoescape = before, before
		return nil
	}, leave.run)
}
