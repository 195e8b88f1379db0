package highstate

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// scriptParameters are those that cmd.script keeps from its template, beyond what every state keeps.
var scriptParameters = []string{
	"name", "source", "user", "group", "mode", "attrs",
	"args", "cwd", "stdin", "shell", "password", "umask", "timeout", "stateful", "use_vt", "output_loglevel", "hide_output", "bg",
}

// RenderSource renders a Jinja template that a state reads without leaving it as a file, such as the script of
// a cmd.script or the table of a cron.file.
func (r *Result) RenderSource(chunk Chunk, url string, template *source.File) (*source.Text, error) {
	f := &fileState{job: r.job, chunk: chunk, name: chunk.Name}
	if err := f.copyArguments(); err != nil {
		return nil, source.Place(chunk.Pos, err)
	}
	f.args.Set(f.text("template"), f.text("jinja"))
	variables, err := f.stateVariables(value.Str(url))
	if err != nil {
		return nil, source.Place(chunk.Pos, err)
	}
	for _, name := range slices.Collect(variables.Names()) {
		if chunk.State == "cmd" && slices.Contains(scriptParameters, name) {
			variables.Delete(value.Str(name))
		}
	}
	return f.template(template, variables)
}
