package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// The headroom is how much the heap may grow between collections. Most runs end before the first.
	// While there is little to scan, which text is not, collecting costs less than touching fresh memory does.
	leastHeadroom, mostHeadroom = 16 << 20, 128 << 20
	headroomPerByte             = 4
	// smallestHeap is what Go's percentage applies to while less is in use.
	smallestHeap = 4 << 20
	// steadyHeap is for a run that has made that much garbage and keeps little, as a fleet's does. What is
	// in use swings with the minions at hand, and a heap that followed it would keep returning its pages.
	steadyHeap = 256 << 20
)

// collectSeldom paces the garbage collector for a short-lived process, unless the user has done so.
func collectSeldom() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(-1) // useHugePages must not start a collection
		debug.SetGCPercent(percentFor(0, 0, useHugePages()))
		paceAfterCollection()
	}
}

// percentFor allows the headroom above what is in use, or half as much again once that is more.
// Garbage that was never touched takes no memory, so it does not count.
func percentFor(inUse, scanned, untouched uint64) int {
	headroom := untouched + min(max(headroomPerByte*scanned, leastHeadroom), mostHeadroom)
	return int(max(50, 100*headroom/max(inUse, smallestHeap)))
}

func paceAfterCollection() {
	runtime.AddCleanup(new(*byte), func(struct{}) {
		heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/allocs:bytes"}, {Name: "/gc/scan/heap:bytes"}}
		metrics.Read(heap)
		inUse, allocated, scanned := heap[0].Value.Uint64(), heap[1].Value.Uint64(), heap[2].Value.Uint64()
		if allocated > steadyHeap && inUse < steadyHeap/4 {
			debug.SetMemoryLimit(steadyHeap)
			debug.SetGCPercent(-1)
		} else {
			debug.SetGCPercent(percentFor(inUse, scanned, 0))
			debug.SetMemoryLimit(math.MaxInt64)
		}
		paceAfterCollection()
	}, struct{}{})
}
