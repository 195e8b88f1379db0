package needs

import (
	"errors"
	"slices"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/mocks"
	"github.com/saltrender/saltrender/internal/source"
)

// ReadTemplates adds the calls that stand in the files which were rendered, but that no render reached.
func (s *Search) ReadTemplates() {
	if s.session == nil {
		return
	}
	for _, file := range slices.Concat(s.session.PillarInputs().Files.Opened(), s.session.Minion().Files.Opened()) {
		// A file that does not parse is no template, or has been reported.
		body, _ := syntax.Parse(s.session.Runtime(), file, syntax.DefaultOptions)
		for node := range body.All() {
			for e := range syntax.Expressions(node) {
				if call, ok := e.(*syntax.Call); ok {
					s.readCall(call, file.At(syntax.Focus(call)))
				}
			}
		}
	}
}

func (s *Search) readCall(call *syntax.Call, place source.Pos) {
	minion := s.session.Minion()
	name, isSalt := syntax.SaltFunction(call.Callee)
	if s.reached[place] || s.counts[place] > 0 || !isSalt || minion.Has(name) && !minion.Mocks.Has(name) {
		return
	}
	var args value.Args
	for _, e := range call.Args.Positional {
		args.Positional = append(args.Positional, constant(e))
	}
	if call.Args.Star != nil {
		args.Positional = append(args.Positional, value.Str(marker))
	}
	for _, keyword := range call.Args.Keywords {
		args.Keywords = append(args.Keywords, value.Keyword{Name: keyword.Name, Value: constant(keyword.Value)})
	}
	_, err := minion.Call(name, args)
	if unanswered, ok := errors.AsType[*mocks.Unanswered](err); ok {
		s.addCall(unanswered, place, false)
	}
}

func constant(e syntax.Expr) value.Value {
	if literal, ok := e.(*syntax.Literal); ok {
		return literal.Value
	}
	return value.Str(marker)
}
