package explain

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/saltrender/saltrender/internal/source"
)

// Text leaves out what is beyond these; JSON has everything.
const (
	longestShown = 100 // characters of a value or a line
	sourcesShown = 8   // of one printed value
)

// Answer is a Pillar, States or File.
type Answer interface{ write(*page) }

// Text is an answer for reading.
func Text(a Answer) string {
	var out strings.Builder
	p := &page{tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)}
	a.write(p)
	_ = p.Flush() // a Builder takes everything
	return out.String()
}

// page lines up the places of neighbouring rows.
type page struct{ *tabwriter.Writer }

// oneLine keeps users' text from starting a line or a column.
var oneLine = strings.NewReplacer("\n", `\n`, "\t", " ", "\r", `\r`)

func (p *page) line(depth int, format string, args ...any) {
	fmt.Fprintln(p, strings.Repeat("  ", depth)+source.Printable(oneLine.Replace(fmt.Sprintf(format, args...))))
}

func (p *page) row(depth int, place Place, format string, args ...any) {
	fmt.Fprint(p, strings.Repeat("  ", depth), source.Printable(oneLine.Replace(string(cmp.Or(place, "(no file)")))), "\t")
	p.line(0, format, args...)
}

func short[T ~string](text T) string {
	if characters := []rune(string(text)); len(characters) > longestShown {
		return string(characters[:longestShown]) + "…"
	}
	return string(text)
}

func (f *File) write(p *page) {
	p.line(0, "%s, from the state %s at %s", f.Path, f.State, f.Place)
	for _, line := range f.Lines {
		p.line(0, "")
		p.line(0, "%d | %s", line.Number, short(line.Text))
		p.row(1, line.Place, "%s", short(line.Template))
		for _, printed := range line.Values {
			p.line(1, "%s gave %s", cmp.Or(short(printed.Expression), "the argument"), short(printed.Text))
			p.sources(2, printed.Sources)
		}
	}
}

func (p *page) sources(depth int, sources []Source) {
	for i, from := range sources {
		if i == sourcesShown {
			p.line(depth, "and %d more, which --out json lists", len(sources)-i)
			return
		}
		if i > 0 {
			p.line(depth, "and")
		}
		for j, step := range from.Steps {
			if j == len(from.Steps)-1 {
				p.row(depth, step.Place, "%s: %s", step, short(from.Value))
			} else {
				p.row(depth, step.Place, "%s", step)
			}
			for _, read := range step.Reads {
				if read.Value != "" {
					p.row(depth, read.Place, "  chosen by %s %s: %s", read.Data, read.Key, short(read.Value))
				}
			}
		}
		p.overridden(depth, from.Overrode)
		for _, place := range from.AlsoSet {
			p.row(depth, place, "also sets this key")
		}
	}
}

func (p *page) overridden(depth int, all []Overridden) {
	for _, old := range all {
		p.row(depth, old.Place, "overridden: %s", short(old.Value))
	}
}

func (s Step) String() string {
	text := string(s.Kind)
	switch {
	case s.Kind == InPillar || s.Kind == InGrains:
		text += " " + s.Name
	case s.Kind == Passed:
		text = "through " + cmp.Or(s.Name, "a lookup")
	case s.Kind == Reloaded:
		text = "printed and loaded again"
	case s.Kind == Given:
		text = "the variable " + s.Name
	case s.Name != "":
		text += " by " + s.Name
	}
	for _, read := range s.Reads {
		if read.Value == "" {
			text += fmt.Sprintf(" (%s %s is not set)", read.Data, read.Key)
		}
	}
	return text
}

func (a *Pillar) write(p *page) {
	for _, v := range a.Values {
		p.line(0, "%s: %s", v.Key, short(v.Value))
		p.row(1, v.Place, "set")
		p.overridden(1, v.Overrode)
		if len(v.Sources) > 0 {
			p.line(1, "from")
			p.sources(2, v.Sources)
		}
	}
	p.line(0, "")
	if len(a.ReadAt) == 0 {
		p.line(0, "Nothing in the minion's states reads it.")
		return
	}
	p.line(0, "read at")
	for _, reader := range a.ReadAt {
		p.row(1, reader.Place, "%s", cmp.Or(reader.Key, "the whole pillar"))
	}
	if len(a.PrintedAt) > 0 {
		p.line(0, "printed at")
	}
	for _, place := range a.PrintedAt {
		p.line(1, "%s", place)
	}
}

func (a *States) write(p *page) {
	for i, s := range a.States {
		if i > 0 {
			p.line(0, "")
		}
		p.line(0, "%s: %s %s", s.ID, s.Function, short(s.Name))
		s.writeDeclaration(p)
		s.writeTurn(p)
	}
}

func (s *State) writeDeclaration(p *page) {
	for i, listing := range s.Listings {
		switch {
		case i > 0:
			p.row(1, listing.Place, "includes %s", listing.SLS)
		case listing.Place == "":
			p.row(1, "(command line)", "names %s", listing.SLS)
		default:
			p.row(1, listing.Place, "gives %s to the target '%s'", listing.SLS, listing.Target)
		}
	}
	p.row(1, s.Place, "declares it")
	for _, change := range s.Changes {
		if change.Kind == "extend" {
			p.row(1, change.Place, "%s extends it: %s", change.By, cmp.Or(strings.Join(change.Arguments, ", "), "its function"))
		} else {
			p.row(1, change.Place, "%s adds to it by %s", change.By, change.Kind)
		}
	}
}

func (s *State) writeTurn(p *page) {
	if s.Turn == s.TurnByOrder {
		p.line(0, "runs as number %d of %d", s.Turn, s.Total)
	} else {
		p.line(0, "runs as number %d of %d; without requisites it would be number %d", s.Turn, s.Total, s.TurnByOrder)
	}
	if s.OrderPlace == "" {
		p.row(1, s.Place, "has no order of its own, and gets %s", s.Order)
	} else {
		p.row(1, s.OrderPlace, "has the order %s", s.Order)
	}
	for _, wait := range s.After {
		p.row(1, wait.Place, "after %s (%s), by %s", wait.ID, wait.Function, wait.Kind)
	}
	for _, wait := range s.Before {
		p.row(1, wait.Place, "before %s (%s), by its %s", wait.ID, wait.Function, wait.Kind)
	}
}
