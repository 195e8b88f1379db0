package catalogue

import (
	"slices"
	"strings"
)

// signature is the parameters of one definition of a function.
type signature struct {
	names, required          []string
	positional               int // how many of the names can be given by position
	takesArgs, takesKeywords bool
}

// parseSignature reads words such as "name source? * mode? **", in which ? marks a default.
func parseSignature(words string) (s signature) {
	for word := range strings.FieldsSeq(words) {
		name, optional := strings.CutSuffix(word, "?")
		switch name {
		case "*":
			s.takesArgs = true
		case "**":
			s.takesKeywords = true
		default:
			s.names = append(s.names, name)
			if !optional {
				s.required = append(s.required, name)
			}
			if !s.takesArgs {
				s.positional++
			}
		}
	}
	return s
}

// isHidden reports whether a decorator may stand in front of the real parameters.
func (s signature) isHidden() bool { return s.names == nil && s.takesArgs && s.takesKeywords }

// mismatch is how a call fails to fit a signature.
type mismatch struct {
	unknown, missing, repeated []string
	surplus                    int // positional arguments
}

func (m mismatch) size() int { return len(m.unknown) + len(m.missing) + len(m.repeated) + m.surplus }

// bind matches arguments to parameters as Python does. Keywords among the tolerated need no parameter.
func (s signature) bind(positional int, keywords []string, tolerated map[string]bool) (m mismatch) {
	filled := s.names[:min(positional, s.positional)]
	if !s.takesArgs {
		m.surplus = positional - len(filled)
	}
	for _, keyword := range keywords {
		if slices.Contains(filled, keyword) {
			m.repeated = append(m.repeated, keyword)
		} else if !s.takesKeywords && !tolerated[keyword] && !slices.Contains(s.names, keyword) {
			m.unknown = append(m.unknown, keyword)
		}
	}
	for _, name := range s.required {
		if !slices.Contains(filled, name) && !slices.Contains(keywords, name) {
			m.missing = append(m.missing, name)
		}
	}
	return m
}
