//go:build !linux

package main

func useHugePages() (allocated uint64) { return 0 }
