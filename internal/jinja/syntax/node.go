package syntax

// Node is one element of a file: a *Text, a *Print, a Tag or a *Compound.
type Node interface {
	Bounds() Span
	// Operands calls visit with the place of each expression that the node evaluates.
	Operands(visit func(*Expr))
}

// Text is literal output, after whitespace control.
type Text struct {
	Span
	Value string
}

// Print is {{ value }}.
type Print struct {
	Span
	Value Expr
}

// Tag is a node written as {% keyword ... %}.
type Tag interface {
	Node
	Head() *Header
}

// Header is what every tag has. Alone, it is a tag without arguments, such as else, break or endif.
type Header struct {
	Span
	Keyword string
}

// Head is the header itself, for the tags that embed one.
func (h *Header) Head() *Header { return h }

// The tags with arguments. A target is a *Name, a *Tuple of targets or, in a set tag, an *Attr.
type (
	// ExprTag is a tag of one expression: if, elif, do, extends, autoescape or profile.
	ExprTag struct {
		Header
		Value Expr
	}
	// PrintTag is {% print a, b %}.
	PrintTag struct {
		Header
		Values []Expr
	}
	// For opens a loop. Test may be nil.
	For struct {
		Header
		Target, Items, Test Expr
		Recursive           bool
	}
	// Set is {% set target = value %}.
	Set struct {
		Header
		Target, Value Expr
	}
	// Capture opens a block whose text goes through Filter, if any, and then to Target, if any:
	// set, filter, load_yaml, load_json or load_text.
	Capture struct {
		Header
		Target, Filter Expr
	}
	// With opens a scope with these assignments.
	With struct {
		Header
		Targets, Values []Expr
	}
	// Macro opens a macro, which has a Name, or a call block, which has a Call.
	Macro struct {
		Header
		Name     string
		Call     *Call
		Params   []string
		Defaults []Expr // of the last parameters
	}
	// Block opens a block that a child template can replace.
	Block struct {
		Header
		Name             string
		Scoped, Required bool
	}
	// EndBlock closes a Block, whose name it may repeat.
	EndBlock struct {
		Header
		Name string
	}
	// Import reads another template: include, from, import, import_yaml, import_json or import_text.
	Import struct {
		Header
		Template      Expr
		Names         []Alias // one without a Name stands for the whole module
		WithContext   bool
		IgnoreMissing bool
	}
)

// Alias binds what a template exports as Name to the variable As.
type Alias struct{ Name, As string }

func (*Text) Operands(func(*Expr))             {}
func (*Header) Operands(func(*Expr))           {}
func (n *Print) Operands(visit func(*Expr))    { visit(&n.Value) }
func (n *ExprTag) Operands(visit func(*Expr))  { visit(&n.Value) }
func (n *PrintTag) Operands(visit func(*Expr)) { visitEach(n.Values, visit) }
func (n *For) Operands(visit func(*Expr))      { visitPresent(visit, &n.Items, &n.Test) }
func (n *Set) Operands(visit func(*Expr))      { visit(&n.Value) }
func (n *Capture) Operands(visit func(*Expr))  { visitPresent(visit, &n.Filter) }
func (n *With) Operands(visit func(*Expr))     { visitEach(n.Values, visit) }
func (n *Import) Operands(visit func(*Expr))   { visit(&n.Template) }

func (n *Macro) Operands(visit func(*Expr)) {
	if n.Call != nil {
		n.Call.Operands(visit)
	}
	visitEach(n.Defaults, visit)
}
