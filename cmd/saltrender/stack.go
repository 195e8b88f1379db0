package main

import "runtime"

// growStack gives the goroutine the stack that a usual run needs. Growing it later, step by step, would
// walk every frame each time, and so fault in the program's tables for them.
//
//go:noinline
func growStack() {
	var room [48 << 10]byte
	runtime.KeepAlive(&room)
}
