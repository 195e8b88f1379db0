package value

import (
	"context"
	"time"
)

// Limits bound the work of one minion's run, since a template is untrusted.
type Limits struct {
	Depth  int           // nesting of calls, imports, expressions and values
	Steps  int64         // tags, loop passes, calls and values visited
	Items  int           // length of one list, range or map
	Bytes  int           // size of one string, number or rendered file
	Memory int64         // bytes by which the process's heap may grow during the run
	Time   time.Duration // time for one template, with all that it imports and calls
	Regex  time.Duration // time for one regular expression to match
}

// Budget counts a run's work against its limits.
type Budget struct {
	Limits Limits

	ctx   context.Context
	steps int64
	depth int

	nextCheck     int64     // the count of steps at which to look at the limits again
	largest       int       // the size of the largest text so far, roughly
	began         time.Time // of the outermost level, roughly
	memoryChecked time.Time
	heapAtStart   int64
}

// Context is the context that cancels the run.
func (b *Budget) Context() context.Context { return b.ctx }

// DefaultLimits are far above what real trees need.
var DefaultLimits = Limits{
	Depth: 1000, Steps: 100_000_000, Items: 10_000_000, Bytes: 64 << 20, Memory: defaultMemory(),
	Time: 30 * time.Second, Regex: 2 * time.Second,
}

const (
	stepsBetweenChecks = 256
	// betweenMemoryChecks is too short for a run to allocate much, and long enough for the checks to cost nothing.
	betweenMemoryChecks = 2 * time.Millisecond
	// Any step may copy the largest text of the run, so above this size the checks come more often.
	largeText = 1 << 20
)

// Step counts one unit of work, and notices that the run was cancelled or is out of time or memory.
func (b *Budget) Step() error { return b.Steps(1) }

// Steps is Step for several units of work.
func (b *Budget) Steps(count int) error {
	b.steps += int64(count)
	if b.steps < b.nextCheck {
		return nil
	}
	return b.checkProgress()
}

// Spent is the number of steps so far.
func (b *Budget) Spent() int64 { return b.steps }

func (b *Budget) checkProgress() error {
	if b.steps > b.Limits.Steps {
		return exceeded("steps", "rendering took more than %d steps", b.Limits.Steps)
	}
	err := b.ctx.Err()
	if err == nil {
		err = b.checkResources(time.Now())
	}
	if err == nil {
		b.nextCheck = min(b.steps+int64(stepsBetweenChecks/(1+b.largest/largeText)), b.Limits.Steps)
	}
	return err
}

// checkResources stops the work that steps undercount, such as comparing long strings.
func (b *Budget) checkResources(now time.Time) error {
	if b.began.IsZero() || b.depth == 0 {
		b.began = now
	}
	if limit := b.Limits.Time; limit > 0 && now.Sub(b.began) > limit {
		return b.OutOfTime()
	}
	if b.memoryChecked.IsZero() {
		b.memoryChecked = now
	}
	if now.Sub(b.memoryChecked) < betweenMemoryChecks {
		return nil
	}
	b.memoryChecked = now
	return b.checkMemory()
}

// OutOfTime is the failure of a render that has passed its time limit.
func (b *Budget) OutOfTime() error {
	return exceeded("time", "rendering one template took more than %d seconds", int64(b.Limits.Time.Seconds()))
}

// Enter counts a step and one level of nesting. Unless it fails, Leave must follow.
func (b *Budget) Enter() error {
	if b.depth >= b.Limits.Depth {
		return exceeded("depth", "nested more than %d levels deep, or contains itself", int64(b.Limits.Depth))
	}
	if err := b.Step(); err != nil {
		return err
	}
	if b.depth == 0 {
		b.began = time.Time{}
	}
	b.depth++
	return nil
}

// Leave ends the level that Enter began.
func (b *Budget) Leave() { b.depth-- }

// AllowItems fails if a collection of this length is too large to make.
func (b *Budget) AllowItems(count int) error {
	if count > b.Limits.Items {
		return exceeded("items", "a collection would have more than %d items", int64(b.Limits.Items))
	}
	return nil
}

// AllowBytes fails if text of this size is too large to make.
func (b *Budget) AllowBytes(size int) error {
	if size > b.Limits.Bytes {
		return exceeded("bytes", "a result would be larger than %d bytes", int64(b.Limits.Bytes))
	}
	if size > b.largest+largeText {
		b.largest, b.nextCheck = size, 0
	}
	return nil
}

// The amounts of memory that count as a step when they are copied or scanned, and that an item takes.
const (
	bytesPerStep = 256
	bytesPerItem = 16
)

// spend counts work on this many bytes, so that a loop of large operations also runs out of steps.
func (b *Budget) spend(bytes int) error { return b.Steps(max(bytes, 0) / bytesPerStep) }

func (b *Budget) makeBytes(size int) error {
	if err := b.AllowBytes(size); err != nil {
		return err
	}
	return b.spend(size)
}

func (b *Budget) makeItems(count int) error {
	if err := b.AllowItems(count); err != nil {
		return err
	}
	return b.spend(count * bytesPerItem)
}

func exceeded(limit, format string, bound int64) error {
	return LimitExceeded.New(format, bound).WithAdvice("if that is intended, raise the limit: --limit " + limit + "=N")
}
