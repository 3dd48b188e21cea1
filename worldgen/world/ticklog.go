package world

import (
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// A newTick is a Tick that a feature scheduled. Nearly every leaf of every tree
// gets one, so it is small and holds no pointer.
type newTick struct {
	pos     geom.Pos
	delay   int32
	block   block.Block
	fluid   block.Fluid // in place of block, if isFluid
	isFluid bool
}

func (t newTick) tick() Tick {
	if t.isFluid {
		return Tick{t.pos, t.fluid.String(), true, t.delay}
	}
	return Tick{t.pos, t.block.Name(), false, t.delay}
}

// A tickLog grows by batches, so that a forest's ticks are never copied.
type tickLog struct {
	full [][]newTick
	last []newTick
}

func (l *tickLog) add(t newTick) {
	const batch = 64
	if len(l.last) == cap(l.last) {
		l.full, l.last = append(l.full, l.last), make([]newTick, 0, batch)
	}
	l.last = append(l.last, t)
}

// clip returns a log that can grow without l seeing it.
func (l tickLog) clip() tickLog { return tickLog{slices.Clip(l.full), slices.Clip(l.last)} }

// all visits the ticks, oldest first.
func (l tickLog) all(yield func(newTick) bool) {
	for _, batch := range append(slices.Clip(l.full), l.last) {
		for _, t := range batch {
			if !yield(t) {
				return
			}
		}
	}
}

func (l tickLog) hasBlockTick(p geom.Pos, b block.Block) bool {
	for t := range l.all {
		if t.pos == p && t.block == b && !t.isFluid {
			return true
		}
	}
	return false
}
