package value

import (
	"context"
	"sync"

	"github.com/saltrender/saltrender/internal/dialect"
)

// PlainRuntime is a new runtime for data outside any minion's run, such as our own inputs and reports.
func PlainRuntime() *Runtime { return NewRuntime(context.Background(), dialect.Safe) }

// Show is a value as a name or a message has it: Python's str, which is empty for nil and if that fails.
func Show(v Value) string {
	text, isText := AsString(v)
	if !isText && v != nil {
		rt := showing.Get().(*Runtime)
		rt.Budget = Budget{Limits: DefaultLimits, ctx: context.Background()}
		text, _ = rt.PyStr(v)
		showing.Put(rt)
	}
	return text
}

var showing = sync.Pool{New: func() any { return PlainRuntime() }}
