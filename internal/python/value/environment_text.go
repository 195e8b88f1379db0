package value

// Text is a value as Jinja turns it into text, for ~ and for filters.
func (e *Environment) Text(v Value) (string, error) {
	if text, ok := v.(Str); ok {
		return string(text), nil
	}
	if !isCollection(v) {
		return e.rt.Unicode(v)
	}
	convert := e.rt.Unicode
	if e.rt.SafeCollections {
		convert = e.rt.spell
	}
	text, err := convert(v)
	if e.Observer != nil && err == nil {
		e.Observer.Converted(v, text)
	}
	return text, err
}

// SoftText is Text as a value. Markup stays Markup.
func (e *Environment) SoftText(v Value) (Value, error) {
	switch v.(type) {
	case Str, Markup:
		return v, nil
	case *SLSString:
		if !e.rt.Python.ByteStrings {
			return v, nil
		}
	}
	text, err := e.Text(v)
	return e.rt.NewStr(text), err
}

// Print is what {{ v }} writes. Between double quotes, the safe dialect prints as Salt does.
func (e *Environment) Print(v Value, inQuotes bool) (string, error) {
	switch v := v.(type) {
	case Str:
		return string(v), nil
	case *Dict, *List, *Tuple, *Set, *DictView:
		if inQuotes || !e.rt.SafeCollections {
			p := e.rt.newPrinter()
			p.finalized = true
			return p.result(p.str(v))
		}
		if isCollection(v) {
			return e.rt.spell(v)
		}
	}
	return e.Text(v)
}

// Escape is markupsafe.escape.
func (e *Environment) Escape(v Value) (Markup, error) {
	if markup, ok := v.(Markup); ok {
		return markup, nil
	}
	if template, ok := v.(Sourced); ok {
		return Markup(template.Source().String), nil
	}
	text, err := e.rt.Unicode(v)
	if err != nil {
		return "", err
	}
	text = EscapeHTML(text)
	return Markup(text), e.rt.Budget.AllowBytes(len(text))
}

// Flow is flow YAML that reads back as the value, and is JSON wherever JSON can hold the value.
func (e *Environment) Flow(v Value) (string, error) {
	p := e.rt.newPrinter()
	return p.result(p.flow(v))
}
