package lint

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// mask hides every minion's secrets in text that quotes a line, and whatever that line's file shows to be secret.
func (l *linter) mask(quoted source.Pos, text string) string {
	l.masker.LearnLine(quoted)
	return l.masker.Mask(text)
}

func (l *linter) learnFailure(err *source.Error, stage fleet.Stage) {
	if stage == fleet.PillarStage {
		l.masker.LearnPillarFailure(err)
	} else {
		l.masker.LearnFailure(err)
	}
}

// noteHidden remembers the templates of the files whose states have show_changes: False.
func (s *search) noteHidden(o *fleet.Outcome) {
	hide := func(file *source.File) {
		if file != nil && !check.IsSLS(file) {
			s.hidden[s.bench.Identify(file)] = true
		}
	}
	for _, file := range o.Files {
		for i := 0; file.Text != nil && o.States[file.State].Hidden() && i < len(file.Text.Pieces); i++ {
			hide(file.Text.Pieces[i].Site.File)
		}
	}
	for _, failure := range o.Failures {
		for i := 0; failure.Stage == fleet.FileStage && i < len(o.States); i++ {
			if o.States[i].ID == failure.State && o.States[i].Hidden() {
				hide(failure.Err.Pos.File)
			}
		}
	}
}

// hides reports whether a line writes a file whose state has show_changes: False.
func (l *linter) hides(file *source.File, line int) bool {
	return l.masker != nil && (l.hidden[l.bench.Identify(file)] || secrets.InHiddenContents(file, line))
}

// mentionsSecret is for values that are too short to be searched for, such as a PIN.
func mentionsSecret(line string) bool {
	return slices.ContainsFunc(strings.Fields(line), secrets.LooksSecret)
}
