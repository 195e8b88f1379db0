package cli

import (
	"errors"
	"fmt"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
)

// oncePerFormula keeps only the first of the failures that come of one absent formula.
func oncePerFormula(s *session.Session, err error) error {
	failures, counts := source.Split(err), map[string]int{}
	for _, failure := range failures {
		counts[fleet.AbsentFormula(failure, s.Minion().Files)]++
	}
	var kept []error
	for _, failure := range failures {
		switch formula := fleet.AbsentFormula(failure, s.Minion().Files); {
		case formula == "" || counts[formula] == 1:
			kept = append(kept, failure)
		case counts[formula] > 1:
			kept = append(kept, failure.WithHint(fmt.Sprintf("no root has the formula '%s', which %d places want: add its folder with --file-root", formula, counts[formula])))
			counts[formula] = 0
		}
	}
	return errors.Join(kept...)
}
