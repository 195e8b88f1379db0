// Package jsonout writes the JSON of our own reports.
package jsonout

import (
	"encoding/json"
	"io"
)

// Write indents, and leaves <, > and & as they are.
func Write(w io.Writer, data any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(data)
}
