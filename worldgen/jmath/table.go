package jmath

import (
	"math"
	"sync/atomic"
)

const (
	tableSize      = 1 << 16
	stepsPerRadian = 10430.378350470453
)

// sineTable holds the bits of the game's float32 sines. An entry is worked out
// on first use, so that a short run pays for the few it reads; zero means not
// yet.
var sineTable [tableSize]atomic.Uint32

// TableSin is the game's coarse sine: one of 65,536 values, with the angle
// rounded toward zero.
func TableSin(angle float64) float32 {
	return tableEntry(uint16(Long(angle * stepsPerRadian)))
}

// TableCos is the game's coarse cosine, read from the table of [TableSin].
func TableCos(angle float64) float32 {
	return tableEntry(uint16(Long(float64(angle*stepsPerRadian) + tableSize/4)))
}

func tableEntry(i uint16) float32 {
	bits := sineTable[i].Load()
	if bits == 0 {
		bits = math.Float32bits(float32(Sin(float64(i) / stepsPerRadian)))
		sineTable[i].Store(bits)
	}
	return math.Float32frombits(bits)
}
