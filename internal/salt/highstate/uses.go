package highstate

import "github.com/saltrender/saltrender/internal/source"

// templateUses collects what states make of one template.
type templateUses struct {
	sought string // its path
	made   []File
}

// FilesFrom lists what each state makes of a template, before any later state edits that.
func (r *Result) FilesFrom(template *source.File) []File {
	r.templateUses = templateUses{sought: template.Path}
	_, _ = r.Files() // what fails elsewhere does not matter
	return r.made
}

func outputOf(text *source.Text) *output {
	if text == nil {
		return nil
	}
	return &output{bytes: text.String, text: text}
}
