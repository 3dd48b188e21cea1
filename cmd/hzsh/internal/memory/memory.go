// Package memory bounds the memory of the whole process. Each input has limits
// of its own; this one is for what adds up, such as a script's lists and worlds.
//
// Go cannot refuse an allocation, and dies with a stack dump when the system does.
// So [Watch] polls the runtime's figures, and reports when they near the [Limit],
// while there is still time to end with a message. It catches memory that grows
// step by step. It may be too late for one allocation of several gigabytes.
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

// Limit returns the bytes that the process may use: HZSH_MEMORY mebibytes if that is
// set, or else 1.5 GiB. Under a ulimit the default is at most half of what that leaves,
// since a list that grows is in memory twice while it is copied.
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
	fromEnvironment := debug.SetMemoryLimit(-1) // GOMEMLIMIT, which a negative argument only reads
	debug.SetMemoryLimit(min(int64(limit/8*7), fromEnvironment))
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/stacks:bytes"},
		{Name: "/gc/heap/live:bytes"},
		{Name: "/gc/scan/heap:bytes"},
	}
	_, userPaces := os.LookupEnv("GOGC")
	growth := usualGrowth
	for {
		time.Sleep(10 * time.Millisecond)
		metrics.Read(samples)
		objects := samples[0].Value.Uint64()
		stacks := samples[1].Value.Uint64()
		live := samples[2].Value.Uint64()
		scanned := samples[3].Value.Uint64()
		if wanted := growthFor(live, scanned); wanted != growth && !userPaces {
			growth = wanted
			debug.SetGCPercent(growth)
		}
		if stacks > maxStacks {
			return errors.New("a value is nested too deeply to work with")
		}
		// What is live is known only after a collection, which fast growth outruns.
		if live > limit/6*5 || objects > limit/8*9 {
			return fmt.Errorf("out of memory: this needs more than the limit of %d MiB; "+
				"set %s to a larger number to allow it", limit/mebibyte, variable)
		}
	}
}
