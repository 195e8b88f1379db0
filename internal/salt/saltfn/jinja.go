package saltfn

import (
	"fmt"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

func jinjaFunctions() []function {
	return []function{
		{name: "jinja.import_yaml", params: value.Params{"path"}, run: importing(`import_yaml "%s" as imported`)},
		{name: "jinja.import_json", params: value.Params{"path"}, run: importing(`import_json "%s" as imported`)},
		{name: "jinja.load_map", params: value.Params{"path", "value"}, run: importing(`from "%s" import %s as imported with context`)},
	}
}

// importing is a function that runs one Jinja statement, made from its arguments, and gives what that imported as plain data.
// As in Salt the value goes through JSON and then the minion's default pipe, from the base environment.
func importing(statement string) body {
	return func(m *Minion, args value.Args) (value.Value, error) {
		rt := m.Runtime
		var words []any
		for _, argument := range args.Positional {
			word, err := rt.PyStr(argument)
			if err != nil {
				return nil, err
			}
			words = append(words, word)
		}
		text := "{% " + fmt.Sprintf(statement, words...) + " %}\n{{ imported | tojson }}\n"
		data, err := m.renderPipe(Document{File: &source.File{Path: "<import>", Text: text}, Minion: m})
		if err != nil {
			return nil, err
		}
		return m.throughJSON(data)
	}
}
