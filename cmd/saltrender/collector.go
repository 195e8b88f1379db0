package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// The headroom is how much the heap may grow between collections. Most runs end before the first.
	// While little is in use, collecting it costs less than touching fresh memory does.
	leastHeadroom, mostHeadroom = 20 << 20, 128 << 20
	headroomPerByte             = 4
	// smallestHeap is what Go's percentage applies to while less is in use.
	smallestHeap = 4 << 20
)

// collectSeldom paces the garbage collector for a short-lived process, unless the user has done so.
func collectSeldom() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(-1) // useHugePages must not start a collection
		pace(0, useHugePages())
	}
}

// pace allows the headroom above what is in use, or half as much again once that is more,
// and does so again after each collection. Garbage that was never touched takes no memory, so it does not count.
func pace(inUse, untouched uint64) {
	headroom := untouched + min(max(headroomPerByte*inUse, leastHeadroom), mostHeadroom)
	debug.SetGCPercent(int(max(50, 100*headroom/max(inUse, smallestHeap))))
	runtime.AddCleanup(new(*byte), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		pace(live[0].Value.Uint64(), 0)
	}, struct{}{})
}
