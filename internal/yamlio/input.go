package yamlio

import (
	"strings"

	"github.com/saltrender/saltrender/internal/jsonio"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/value"
)

// ReadInput reads one of our own input files, in JSON or YAML, into ordered dicts and Str strings.
// The file comes from source.ReadAsSaved. An empty file is None.
func ReadInput(rt *value.Runtime, file *source.File) (value.Value, error) {
	if err := file.CheckUTF8(); err != nil {
		return nil, err
	}
	text := source.Verbatim(file)
	if start := strings.TrimLeft(file.Text, " \t\r\n"); strings.HasPrefix(start, "{") || strings.HasPrefix(start, "[") {
		data, err := jsonio.LoadOrdered(rt, text)
		if err == nil || strings.HasSuffix(file.Path, ".json") {
			return data, err
		}
	}
	loaded, err := loadAfresh(rt, text, ownInput.rules(rt.Dialect), &sharedMemo().shapes)
	return loaded.data, err
}
