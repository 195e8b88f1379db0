package value

import "time"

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
func (rt *Runtime) Step() error { return rt.Steps(1) }

// Steps is Step for several units of work.
func (rt *Runtime) Steps(count int) error {
	if rt.steps += int64(count); rt.steps < rt.nextCheck {
		return nil
	}
	return rt.checkProgress()
}

func (rt *Runtime) checkProgress() error {
	if rt.steps > rt.Limits.Steps {
		return exceeded("steps", "rendering took more than %d steps", rt.Limits.Steps)
	}
	err := rt.ctx.Err()
	if err == nil {
		err = rt.checkResources(time.Now())
	}
	if err == nil {
		rt.nextCheck = min(rt.steps+int64(stepsBetweenChecks/(1+rt.largest/largeText)), rt.Limits.Steps)
	}
	return err
}

// checkResources stops the work that steps undercount, such as comparing long strings.
func (rt *Runtime) checkResources(now time.Time) error {
	if rt.began.IsZero() || rt.depth == 0 {
		rt.began = now
	}
	if limit := rt.Limits.Time; limit > 0 && now.Sub(rt.began) > limit {
		return exceeded("time", "rendering one template took more than %d seconds", int64(limit.Seconds()))
	}
	if rt.memoryChecked.IsZero() {
		rt.memoryChecked = now
	}
	if now.Sub(rt.memoryChecked) < betweenMemoryChecks {
		return nil
	}
	rt.memoryChecked = now
	return rt.checkMemory()
}

// Enter counts a step and one level of nesting. Unless it fails, Leave must follow.
func (rt *Runtime) Enter() error {
	if rt.depth >= rt.Limits.Depth {
		return exceeded("depth", "nested more than %d levels deep, or contains itself", int64(rt.Limits.Depth))
	}
	if err := rt.Step(); err != nil {
		return err
	}
	if rt.depth == 0 {
		rt.began = time.Time{}
	}
	rt.depth++
	return nil
}

// Leave ends the level that Enter began.
func (rt *Runtime) Leave() { rt.depth-- }

// AllowItems fails if a collection of this length is too large to make.
func (rt *Runtime) AllowItems(count int) error {
	if count > rt.Limits.Items {
		return exceeded("items", "a collection would have more than %d items", int64(rt.Limits.Items))
	}
	return nil
}

// AllowBytes fails if text of this size is too large to make.
func (rt *Runtime) AllowBytes(size int) error {
	if size > rt.Limits.Bytes {
		return exceeded("bytes", "a result would be larger than %d bytes", int64(rt.Limits.Bytes))
	}
	if size > rt.largest+largeText {
		rt.largest, rt.nextCheck = size, 0
	}
	return nil
}

// The amounts of memory that count as a step when they are copied or scanned, and that an item takes.
const (
	bytesPerStep = 256
	bytesPerItem = 16
)

// spend counts work on this many bytes, so that a loop of large operations also runs out of steps.
func (rt *Runtime) spend(bytes int) error { return rt.Steps(max(bytes, 0) / bytesPerStep) }

func (rt *Runtime) makeBytes(size int) error {
	if err := rt.AllowBytes(size); err != nil {
		return err
	}
	return rt.spend(size)
}

func (rt *Runtime) makeItems(count int) error {
	if err := rt.AllowItems(count); err != nil {
		return err
	}
	return rt.spend(count * bytesPerItem)
}

func exceeded(limit, format string, bound int64) error {
	return LimitExceeded.New(format, bound).WithAdvice("if that is intended, raise the limit: --limit " + limit + "=N")
}
