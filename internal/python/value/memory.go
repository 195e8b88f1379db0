package value

import (
	"runtime"
	"runtime/metrics"
)

// defaultMemory grows with the processors, since that many runs can share the heap.
func defaultMemory() int64 { return max(1<<30, int64(runtime.GOMAXPROCS(0))<<29) }

// checkMemory fails once the heap has grown too much since its first call. Only the collector knows
// which values are still held, so this measures the whole process.
func (b *Budget) checkMemory() error {
	limit := b.Limits.Memory
	if limit == 0 {
		return nil
	}
	if b.heapAtStart == 0 {
		b.heapAtStart = 1 + readMetric("/gc/heap/live:bytes")
	}
	// The margin leaves room for garbage, so that a run close to the limit does not collect at every check.
	if readMetric("/memory/classes/heap/objects:bytes")-b.heapAtStart <= limit+limit/8 {
		return nil
	}
	runtime.GC()
	if readMetric("/gc/heap/live:bytes")-b.heapAtStart <= limit {
		return nil
	}
	return exceeded("memory", "rendering holds more than %d bytes of memory", limit)
}

func readMetric(name string) int64 {
	sample := [1]metrics.Sample{{Name: name}}
	metrics.Read(sample[:])
	return int64(sample[0].Value.Uint64())
}
