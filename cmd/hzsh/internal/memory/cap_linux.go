package memory

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// headroom returns the bytes that ulimit -d and ulimit -v leave for the heap.
func headroom() uint64 {
	data := softLimit(syscall.RLIMIT_DATA)
	addresses := softLimit(syscall.RLIMIT_AS)
	// Go reserves over a gigabyte of addresses that it never uses, and they count against ulimit -v.
	addresses -= min(addresses, reservedAddresses())
	return min(data, addresses)
}

func softLimit(resource int) uint64 {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(resource, &limit); err != nil {
		return math.MaxUint64
	}
	return limit.Cur
}

// reservedAddresses returns the size of the process's address space, or 0 if that is unknown.
func reservedAddresses() uint64 {
	text, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return 0
	}
	var pages uint64
	if _, err := fmt.Sscan(string(text), &pages); err != nil {
		return 0
	}
	return pages * uint64(os.Getpagesize())
}
