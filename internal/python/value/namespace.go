package value

// Namespace is Jinja's namespace(): the one object whose attributes a set tag may assign.
type Namespace struct{ Attrs *Dict }

func (*Namespace) Type() string { return "Namespace" }

// Attr implements HasAttrs.
func (n *Namespace) Attr(_ *Runtime, name string) (Value, error) { return n.Attrs.Get(name), nil }

// Repr implements HasRepr.
func (n *Namespace) Repr(rt *Runtime) (string, error) {
	attrs, err := rt.Repr(n.Attrs)
	return "<Namespace " + attrs + ">", err
}
