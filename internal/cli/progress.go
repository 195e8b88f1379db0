package cli

import (
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

// progress is a bar on stderr, which shows only on a terminal.
type progress struct {
	display *mpb.Progress
	bar     *mpb.Bar
}

func (a *app) newProgress(minions int) progress {
	display := mpb.NewWithContext(a.ctx, mpb.WithOutput(a.Err))
	return progress{display, display.AddBar(int64(minions), mpb.BarRemoveOnComplete(), mpb.PrependDecorators(decor.CountersNoUnit("%d/%d minions")))}
}

func (p progress) step() { p.bar.Increment() }

func (p progress) finish() {
	p.bar.Abort(true)
	p.display.Wait()
}
