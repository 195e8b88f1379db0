package explain

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/source"
)

// File explains lines of a managed file.
type File struct {
	Path  string `json:"path"`
	State string `json:"state"`
	Place Place  `json:"place"` // of the state
	Lines []Line `json:"lines"`
}

// Line is one line of a file, and the line of a template that wrote it.
type Line struct {
	Number   int       `json:"number"`
	Text     string    `json:"text"`
	Place    Place     `json:"place"`
	Template string    `json:"template"`
	Values   []Printed `json:"values,omitempty"`
}

// Printed is the part of a line that a {{ }}, or an argument such as contents, wrote.
type Printed struct {
	Expression string   `json:"expression,omitempty"`
	Text       string   `json:"text"`
	Place      Place    `json:"place"`
	Sources    []Source `json:"sources"`
}

// File explains one line of a managed file, counted from 1, or all its lines for the number 0.
func (r *Run) File(name string, number int) (*File, error) {
	file, err := r.findFile(path.Clean(name))
	if err != nil {
		return nil, err
	}
	lines := stretch{file.Text, 0, len(file.Text.String)}.lines()
	if number > len(lines) {
		return nil, fmt.Errorf("%s has no line %d: it ends at line %d", file.Path, number, len(lines))
	}
	// A private key is known only as a whole.
	masked := slices.Collect(strings.Lines(r.masker.Mask(file.Text.String)))
	hidden := r.masker != nil && fleet.HidesChanges(file.Chunk.Data)
	answer := &File{Path: r.masker.Mask(file.Path), State: r.masker.Mask(file.Chunk.ID), Place: placeOf(file.Chunk.Pos), Lines: []Line{}}
	for i, line := range lines {
		if number == 0 || number == i+1 {
			answer.Lines = append(answer.Lines, r.explainLine(i+1, line, masked[min(i, len(masked)-1)], hidden))
		}
	}
	return answer, r.cancelled()
}

// findFile prefers the state whose file a run leaves.
func (r *Run) findFile(name string) (*highstate.File, error) {
	var paths []string
	var err error
	for i, file := range slices.Backward(r.files) {
		switch {
		case file.Path != name:
			paths = append(paths, file.Path)
		case file.Err != nil:
			return nil, file.Err
		case file.Skipped == "" && file.Text != nil:
			return &r.files[i], nil
		default:
			err = source.Errorf(file.Chunk.Pos, "%s cannot be explained: %s", name, cmp.Or(file.Skipped, "no template wrote it"))
		}
	}
	if err == nil {
		err = source.Errorf(source.Pos{}, "no state writes %s", name).WithHint(source.DidYouMean(name, slices.Values(paths)))
	}
	return nil, err
}

func (r *Run) explainLine(number int, s stretch, masked string, hidden bool) Line {
	pos := s.pos()
	line := Line{Number: number, Text: strings.TrimRight(masked, "\r\n"), Place: placeOf(pos)}
	if pos.Known() {
		line.Template = r.templateLine(pos)
	}
	start := way{}
	if hidden {
		line.Text, line.Template, start.secret = secrets.Hidden, secrets.Hidden, secrets.Hidden
	}
	for _, p := range s.printings() {
		if p.String() != "" && p.excerpt().text == "" {
			continue // it only spaces the line
		}
		start.seen = map[*history]bool{}
		printed := Printed{Text: p.excerpt().text, Place: placeOf(p.site.Pos), Sources: listed(r.sourcesOfPrinting(p, start))}
		secret := start.secret
		if !hidden {
			printed.Expression = r.masker.Mask(strings.Join(strings.Fields(p.site.File.Text[p.site.Offset:p.site.End]), " "))
		}
		for _, from := range printed.Sources {
			secret = cmp.Or(secret, from.secret)
		}
		// What is made from a secret, as a hash is, is one too.
		if shown := r.masker.Mask(printed.Text); shown != printed.Text || secret == "" || shown == "" {
			printed.Text = shown
		} else {
			line.Text, printed.Text = strings.ReplaceAll(line.Text, shown, labelIn(secret)), labelIn(secret)
		}
		line.Values = append(line.Values, printed)
	}
	return line
}

func (r *Run) templateLine(pos source.Pos) string {
	if r.maskedLines[pos.File] == nil {
		r.maskedLines[pos.File] = strings.Split(r.masker.Mask(pos.File.Text), "\n")
	}
	lines := r.maskedLines[pos.File]
	return strings.TrimSpace(lines[min(pos.Line(), len(lines))-1])
}
