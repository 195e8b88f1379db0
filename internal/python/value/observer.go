package value

import "github.com/saltrender/saltrender/internal/source"

// Observer follows values on their way through text, from a template to YAML.
type Observer interface {
	// Rendering is told of each template that starts to run.
	Rendering(file *source.File)
	// Printed is told what each {{ }} writes.
	Printed(site *source.Site, v Value, text string)
	// Converted is told of each collection that an operator or a filter turns into text.
	Converted(collection Value, text string)
	// Load stands between a template's output and the YAML loader.
	Load(text *source.Text, load func(*source.Text) (Value, error)) (Value, error)
}
