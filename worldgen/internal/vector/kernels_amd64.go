package vector

import "golang.org/x/sys/cpu"

var available = cpu.X86.HasAVX2

// Each kernel needs at least Lanes values in its first argument, and returns how many of them it has done.

//go:noescape
func add(left, right []float32) int

//go:noescape
func sub(left, right []float32) int

//go:noescape
func lesser(left, right []float32) int

//go:noescape
func greater(left, right []float32) int

//go:noescape
func fill(values []float32, k float32) int

//go:noescape
func plus(values []float32, k float32) int

//go:noescape
func times(values []float32, k float32) int

//go:noescape
func abs(values []float32) int

//go:noescape
func squeeze(values []float32) int

// leading stops at the first value whose test differs from its bit of want.
//
//go:noescape
func leading(values []float32, low, high float32, want uint32) int

//go:noescape
func blend(out []float32, northWest, southWest, northEast, southEast *float32, x, z float32) int

// climb is for cells of Lanes blocks. It reads one face past the bottoms.
//
//go:noescape
func climb(bottoms []float32, out *float32) int
