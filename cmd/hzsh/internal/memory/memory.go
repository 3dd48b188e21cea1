// Package memory bounds the memory of the whole process. Each input has limits
// of its own; this one is for what adds up, such as a script's lists and worlds.
package memory

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"time"
)

const (
	mebibyte     = 1 << 20
	defaultLimit = 1536 * mebibyte
	// maxStacks is far more than any of our own recursion needs, and leaves time
	// to stop before Go's fatal limit of 1 GB for one stack.
	maxStacks = 128 * mebibyte
	variable  = "HZSH_MEMORY"
)

// Limit returns the bytes that the process may use: HZSH_MEMORY mebibytes, or
// else 1.5 GiB, or half of what a cap leaves, since a growing list is briefly there twice.
func Limit() (uint64, error) {
	text := os.Getenv(variable)
	if text == "" {
		return min(defaultLimit, headroom()/2), nil
	}
	n, err := strconv.ParseUint(text, 10, 32)
	if err != nil || n < 32 {
		return 0, fmt.Errorf("%s: got %q, want a number of MiB, at least 32", variable, text)
	}
	return n * mebibyte, nil
}

// Watch returns when the process needs more than limit bytes, and says so.
func Watch(limit uint64) error {
	// The collector works harder near the limit, so that garbage never reaches it.
	debug.SetMemoryLimit(min(int64(limit/8*7), debug.SetMemoryLimit(-1)))
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}, {Name: "/gc/heap/live:bytes"}}
	for {
		time.Sleep(10 * time.Millisecond)
		metrics.Read(samples)
		objects, stacks, live := samples[0].Value.Uint64(), samples[1].Value.Uint64(), samples[2].Value.Uint64()
		if stacks > maxStacks {
			return errors.New("a value is nested too deeply to work with")
		}
		// What is live is known only after a collection, which fast growth outruns.
		if live > limit/6*5 || objects > limit/8*9 {
			return fmt.Errorf("out of memory: this needs more than the limit of %d MiB; set %s to a larger number to allow it", limit/mebibyte, variable)
		}
	}
}
