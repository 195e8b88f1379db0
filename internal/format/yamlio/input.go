package yamlio

import (
	"strings"

	"github.com/tailscale/hujson"

	"github.com/saltrender/saltrender/internal/format/jsonio"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// largestEditedJSON bounds the recursion of hujson, which has no limit of its own.
const largestEditedJSON = 128 << 10

// ReadInput reads one of our own input files, in JSON or YAML, into ordered dicts and Str strings.
// The file comes from source.ReadAsSaved. An empty file is None.
func ReadInput(rt *value.Runtime, file *source.File) (value.Value, error) {
	if err := file.CheckUTF8(); err != nil {
		return nil, err
	}
	text := source.Verbatim(file)
	if start := strings.TrimLeft(file.Text, " \t\r\n"); start != "" && strings.ContainsRune("{[/", rune(start[0])) {
		data, err := jsonio.LoadOrdered(rt, text)
		if err == nil {
			return data, nil
		}
		// Editors allow comments and trailing commas. Blanking them out keeps every position.
		if len(file.Text) <= largestEditedJSON {
			if standard, wrong := hujson.Standardize([]byte(file.Text + "\n")); wrong == nil {
				return jsonio.LoadOrdered(rt, source.Verbatim(&source.File{Path: file.Path, Text: string(standard)}))
			}
		}
		if strings.HasSuffix(file.Path, ".json") {
			return nil, explainInput(file, err)
		}
	}
	loaded, err := loadAfresh(rt, text, ownInput.rules(rt.Dialect), &sharedMemo().shapes)
	if err != nil {
		return nil, explainInput(file, err)
	}
	return loaded.data, nil
}

// explainInput names what copying from a terminal or a web page left in a file that does not load.
func explainInput(file *source.File, err error) error {
	for _, known := range [][2]string{
		{":\n    ----------\n", "this is Salt's output for people, not YAML: run salt or salt-call again with --out json"},
		{"[WARNING ", "this is a line of Salt's log: remove it, or run salt or salt-call again with -l quiet"},
		{":\u00a0", "a no-break space (U+00A0) follows this colon: type an ordinary space"},
		{"\n\u00a0", "the next line is indented with no-break spaces (U+00A0): type ordinary spaces"},
	} {
		if at := strings.Index(file.Text, known[0]); at >= 0 {
			return source.Place(source.Pos{}, err).WithNote(file.At(at), "the likely cause is at").WithHint(known[1])
		}
	}
	return err
}
