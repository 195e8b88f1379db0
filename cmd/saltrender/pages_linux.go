package main

import (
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
	start, end := allocate(heapChunk + 1)
	for chunks := uintptr(2); chunks <= chunksAhead; chunks++ {
		_, end = allocate(chunks*heapChunk + 1)
	}
	allocate(-end % hugePage) // so that what follows starts on a huge page
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, start, end-start+(chunksAhead+1)*heapChunk, syscall.MADV_HUGEPAGE)
	return chunksAhead * (chunksAhead + 1) / 2 * heapChunk
}

// allocate makes a block of garbage, and says where it lies.
func allocate(size uintptr) (start, end uintptr) {
	block := make([]byte, size)
	start = uintptr(unsafe.Pointer(unsafe.SliceData(block)))
	runtime.KeepAlive(block)
	return start, start + size
}
