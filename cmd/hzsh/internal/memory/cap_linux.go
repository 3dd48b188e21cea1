package memory

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// headroom returns the bytes that ulimit -v and ulimit -d leave. Go reserves over
// a gigabyte of addresses that it never uses, and they count against the first.
func headroom() uint64 {
	var addresses, data syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &addresses) != nil || syscall.Getrlimit(syscall.RLIMIT_DATA, &data) != nil {
		return math.MaxUint64
	}
	var pages uint64
	if text, err := os.ReadFile("/proc/self/statm"); err == nil {
		fmt.Sscan(string(text), &pages) // if it fails, nothing counts as reserved
	}
	return min(addresses.Cur-min(addresses.Cur, pages*uint64(os.Getpagesize())), data.Cur)
}

// FitCap starts the program afresh if it is under ulimit -v, in a way that leaves
// the addresses to the heap. A build that links the C library, as Go's default
// does, reserves 72 MiB for each thread, and reads its settings only at the start.
// If the program cannot be started again, it carries on as it is.
func FitCap() {
	const arenas, threadStack = "MALLOC_ARENA_MAX", 2 * mebibyte
	var addresses, stack syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &addresses) != nil || addresses.Cur == math.MaxUint64 || os.Getenv(arenas) != "" {
		return
	}
	if syscall.Getrlimit(syscall.RLIMIT_STACK, &stack) == nil {
		stack.Cur = min(stack.Cur, threadStack)
		_ = syscall.Setrlimit(syscall.RLIMIT_STACK, &stack)
	}
	if self, err := os.Executable(); err == nil && os.Setenv(arenas, "1") == nil {
		_ = syscall.Exec(self, os.Args, os.Environ())
	}
}
