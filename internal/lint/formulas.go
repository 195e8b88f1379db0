package lint

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/rules"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/phrase"
)

// manyFormulas is how many unknown top folders a tree must include from for none of them to look like a slip.
const manyFormulas = 3

const formulasShown = 10

// excuseFormulas makes one finding of all the places that want one absent formula. It also deals with includes from folders that the roots lack altogether, if the tree
// evidently leans on formulas that were not given. Those of unreached SLS files are left unchecked,
// and the rest get one message, by which they become one finding.
func (s *search) excuseFormulas() {
	foreign := map[string][]findingKey{}
	for key, found := range s.found {
		if found.formula != "" {
			foreign[found.formula] = append(foreign[found.formula], key)
		}
	}
	for formula, keys := range foreign {
		for i := 0; i < len(keys) && len(keys) > 1; i++ {
			s.found[keys[i]].Message, s.found[keys[i]].joins = "no root holds the formula '"+formula+"'; add it with --file-root", true
		}
		foreign[formula] = slices.DeleteFunc(keys, func(key findingKey) bool { return s.found[key].Rule != rules.MissingInclude })
		if len(foreign[formula]) == 0 {
			delete(foreign, formula)
		}
	}
	many := len(foreign) >= manyFormulas
	if len(foreign) == 0 || !many && !slices.ContainsFunc([]string{"FORMULA", "metadata.yml", "pillar.example"}, s.hasTop) {
		return
	}
	var wanted []string // by the highstate
	for formula, keys := range foreign {
		if slices.ContainsFunc(keys, func(key findingKey) bool { return s.found[key].reached }) {
			wanted = append(wanted, formula)
		}
	}
	slices.Sort(wanted)
	names := phrase.Some(wanted, formulasShown, func(name string) string { return "'" + name + "'" })
	for _, keys := range foreign {
		for _, key := range keys {
			if found := s.found[key]; !found.reached {
				s.skip(source.Errorf(found.Pos, "%s", found.Message))
				delete(s.found, key)
			} else if many && len(wanted) > 1 {
				found.Message, found.joins = "no root holds the formulas "+names+"; add each with --file-root", true
			}
		}
	}
}

// hasTop reports whether a file root has a file, a folder or an SLS of this name at its top.
func (s *search) hasTop(name string) bool {
	tree := s.bench.To.States
	return slices.ContainsFunc(tree.Envs(), func(env string) bool {
		return slices.ContainsFunc(tree.Files(env, name), func(path string) bool {
			return path == name || path == name+".sls" || strings.HasPrefix(path, name+"/")
		})
	})
}
