//go:build !linux

package memory

import "math"

// headroom is unbounded: other systems have no cap that a process is held to.
func headroom() uint64 { return math.MaxUint64 }
