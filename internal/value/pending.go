package value

import "github.com/saltrender/saltrender/internal/dialect"

func (f family) methods(dialect.Python) []Builtin { return nil }

func (rt *Runtime) specialMethod(Value, string) *Builtin { return nil }

func (rt *Runtime) percent(string, textKind, Value) (Value, error) {
	return nil, Unsupported.New("formatting is not written yet")
}

// Encode is Python's text.encode(codec, errors).
func (rt *Runtime) Encode(text, codec, errors string) (string, error) { return text, nil }

// Decode is Python's data.decode(codec, errors).
func (rt *Runtime) Decode(data, codec, errors string) (string, error) { return data, nil }
