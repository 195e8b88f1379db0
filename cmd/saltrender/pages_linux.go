package main

import (
	"cmp"
	"runtime"
	"syscall"
	"unsafe"
)

const (
	hugePage    = 2 << 20
	heapChunk   = 4 << 20 // Go maps its heap in multiples of this
	chunksAhead = 4
)

// useHugePages asks Linux to back the heap's next chunks with huge pages, since faulting in small ones takes
// a quarter of a short run. It returns the bytes that it allocated to do so, which are not touched until
// they have been collected. A longer run then goes on in them.
//
// The advice holds only for memory that is already mapped. Each block is just too large for the heap's free end,
// so Go maps a chunk more than it needs. Should Go come to do otherwise, only the gain is lost.
func useHugePages() (allocated uint64) {
	var start, end uintptr
	for size := uintptr(heapChunk); size <= chunksAhead*heapChunk; size += heapChunk {
		from, to := allocate(size + 1)
		start, end, allocated = cmp.Or(start, from), to, allocated+uint64(size)
	}
	allocate(-end % hugePage) // so that what follows starts on a huge page
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, start, end-start+(chunksAhead+1)*heapChunk, syscall.MADV_HUGEPAGE)
	return allocated
}

// allocate makes a block of garbage, and says where it lies.
func allocate(size uintptr) (start, end uintptr) {
	block := make([]byte, size)
	start = uintptr(unsafe.Pointer(unsafe.SliceData(block)))
	runtime.KeepAlive(block)
	return start, start + size
}
