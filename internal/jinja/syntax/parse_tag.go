package syntax

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
)

// Keywords are the names of the tags, in any dialect. Raw blocks are read as text.
var Keywords = []string{
	"if", "elif", "else", "endif", "for", "endfor", "break", "continue", "set", "endset", "do", "print",
	"macro", "endmacro", "call", "endcall", "filter", "endfilter", "with", "endwith",
	"include", "import", "from", "extends", "block", "endblock", "autoescape", "endautoescape",
	"import_yaml", "import_json", "import_text", "load_yaml", "load_json", "load_text", "endload", "profile", "endprofile",
}

func (p *parser) tag() Tag {
	keyword := p.name("the name of a tag")
	p.checkKnown(keyword)
	head := Header{Keyword: keyword.text}
	switch keyword.text {
	case "set":
		return p.set(head)
	case "do":
		return &ExprTag{head, p.tuple(p.expression)}
	case "extends":
		return &ExprTag{head, p.expression()}
	case "print":
		tag := &PrintTag{Header: head}
		p.listToEnd(func() { tag.Values = append(tag.Values, p.expression()) })
		return tag
	case "include", "from", "import", "import_yaml", "import_json", "import_text":
		return p.importTag(head)
	case "endblock":
		if p.peek().kind == nameToken {
			return &EndBlock{head, p.take().text}
		}
		return &EndBlock{Header: head}
	}
	if tag := p.opener(head); tag != nil {
		p.accept(":")
		return tag
	}
	return &Header{Keyword: keyword.text}
}

// opener reads a tag that a body follows, or returns nil for any other.
func (p *parser) opener(head Header) Tag {
	switch head.Keyword {
	case "if", "elif":
		return &ExprTag{head, p.tuple(p.condition)}
	case "else":
		return &Header{Keyword: head.Keyword}
	case "for":
		return p.loop(head)
	case "macro":
		return p.signature(&Macro{Header: head, Name: p.variable().text})
	case "call":
		return p.callBlock(head)
	case "filter":
		return &Capture{Header: head, Filter: p.filterChain()}
	case "load_yaml", "load_json", "load_text":
		p.expect("as")
		return &Capture{Header: head, Target: p.target()}
	case "with":
		return p.with(head)
	case "block":
		return p.block(head)
	case "profile":
		p.expect("as")
		return &ExprTag{head, p.expression()}
	case "autoescape":
		return &ExprTag{head, p.expression()}
	}
	return nil
}

func (p *parser) checkKnown(keyword token) {
	name := strings.TrimPrefix(keyword.text, "end")
	switch {
	case name == "autoescape" && !p.rules.Autoescape, name == "profile" && !p.rt.Templates.Profile:
		p.fail(keyword.Start, "unknown tag '%s': Salt %s does not have it", keyword.text, p.rt.Release.Salt)
	case keyword.text == "endraw":
		p.fail(keyword.Start, "this endraw closes no raw block")
	case !slices.Contains(Keywords, keyword.text):
		panic(bailout{source.Errorf(p.file.At(keyword.Start), "unknown tag '%s'", keyword.text).
			WithHint(p.unknownTagHint(keyword.text))})
	}
}

// listToEnd reads items with commas between them, up to the end of the tag.
func (p *parser) listToEnd(item func()) {
	for more := !p.atEnd(); more; more = !p.atEnd() {
		item()
		if !p.atEnd() {
			p.expect(",")
			if p.atEnd() {
				p.unexpected("an expression")
			}
		}
	}
}

// variable reads a name that is to be assigned.
func (p *parser) variable() token {
	name := p.name("a name")
	if constantNamed(name.text) != nil {
		p.fail(name.Start, "cannot assign to %s", name.text)
	}
	return name
}

func (p *parser) target() Expr { return p.tuple(p.plainTarget) }

func (p *parser) plainTarget() Expr {
	target := p.primary()
	p.checkAssignable(&target)
	return target
}

func (p *parser) checkAssignable(target *Expr) {
	switch target := (*target).(type) {
	case *Name:
	case *Tuple:
		target.Operands(p.checkAssignable)
	default:
		p.fail(target.Bounds().Start, "cannot assign to this: it is not a name")
	}
}

func (p *parser) setTarget() Expr {
	if !p.rules.Namespaces || p.peek().kind != nameToken || p.following() != "." {
		return p.plainTarget()
	}
	object := p.plainTarget()
	p.expect(".")
	name := p.name("a name after '.'").text
	return &Attr{p.since(object.Bounds().Start), object, name}
}

func (p *parser) set(head Header) Tag {
	var target Expr
	switch {
	case p.rules.NamespacesInTuples:
		target = p.tuple(p.setTarget)
	case p.following() == ".":
		target = p.setTarget()
	default:
		target = p.tuple(p.plainTarget)
	}
	if p.accept("=") {
		return &Set{head, target, p.tuple(p.expression)}
	}
	block := &Capture{Header: head, Target: target}
	if p.rules.SetBlockFilters && p.accept("|") {
		block.Filter = p.filterChain()
	} else if p.at(".") || p.at("[") {
		hint := "to change a map, write {% do name.update({key: value}) %}"
		if p.at(".") && !p.rules.Namespaces {
			hint = "Salt " + p.rt.Release.Salt + " has no namespaces; " + hint
		}
		panic(bailout{source.Errorf(p.file.At(p.peek().Start), "set cannot assign to a part of a value").WithHint(hint)})
	}
	p.accept(":")
	return block
}

func (p *parser) loop(head Header) Tag {
	loop := &For{Header: head, Target: p.target()}
	p.expect("in")
	loop.Items = p.tuple(p.condition)
	if p.accept("if") {
		loop.Test = p.expression()
	}
	loop.Recursive = p.accept("recursive")
	return loop
}

func (p *parser) with(head Header) Tag {
	tag := &With{Header: head}
	p.listToEnd(func() {
		tag.Targets = append(tag.Targets, p.target())
		p.expect("=")
		tag.Values = append(tag.Values, p.expression())
	})
	return tag
}

func (p *parser) signature(macro *Macro) *Macro {
	p.expect("(")
	for !p.accept(")") {
		if macro.Params != nil {
			p.expect(",")
		}
		name := p.variable()
		switch {
		case len(macro.Params) == maxKeywords:
			p.fail(name.Start, "this macro has more than %d parameters", maxKeywords)
		case slices.Contains(macro.Params, name.text):
			p.fail(name.Start, "the parameter '%s' is named twice", name.text)
		case p.accept("="):
			macro.Defaults = append(macro.Defaults, p.expression())
		case macro.Defaults != nil:
			p.fail(name.Start, "the parameter '%s' needs a default, since one before it has one", name.text)
		}
		macro.Params = append(macro.Params, name.text)
	}
	return macro
}

func (p *parser) callBlock(head Header) Tag {
	block := &Macro{Header: head}
	if p.at("(") {
		p.signature(block)
	}
	start := p.peek().Start
	block.Call, _ = p.expression().(*Call)
	if block.Call == nil {
		p.fail(start, "a call tag needs a call, such as name()")
	}
	return block
}

func (p *parser) block(head Header) Tag {
	block := &Block{Header: head, Name: p.name("the name of the block").text}
	block.Scoped = p.accept("scoped")
	block.Required = p.rules.RequiredBlocks && p.accept("required")
	if p.at("-") {
		p.fail(p.peek().Start, "the name of a block cannot hold a hyphen: use an underscore")
	}
	return block
}

func (p *parser) importTag(head Header) Tag {
	tag := &Import{Header: head, Template: p.expression()}
	switch head.Keyword {
	case "include":
		tag.IgnoreMissing, tag.WithContext = p.acceptPair("ignore", "missing"), true
	case "from":
		p.expect("import")
		p.importedNames(tag)
		return tag
	default:
		p.expect("as")
		tag.Names = []Alias{{As: p.variable().text}}
	}
	p.contextClause(tag)
	return tag
}

func (p *parser) contextClause(tag *Import) bool {
	with := p.at("with")
	found := p.acceptPair("with", "context") || p.acceptPair("without", "context")
	if found {
		tag.WithContext = with
	}
	return found
}

func (p *parser) importedNames(tag *Import) {
	for !p.contextClause(tag) {
		if p.rules.LooseImportList && p.peek().kind != nameToken {
			p.accept(",")
			return
		}
		name := p.variable()
		if name.text[0] == '_' {
			p.fail(name.Start, "'%s' cannot be imported: a name that starts with an underscore is private", name.text)
		}
		alias := Alias{Name: name.text, As: name.text}
		if p.accept("as") {
			alias.As = p.variable().text
		}
		tag.Names = append(tag.Names, alias)
		if p.contextClause(tag) || !p.accept(",") {
			return
		}
	}
}
