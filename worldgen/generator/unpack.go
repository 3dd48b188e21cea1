package generator

import (
	"encoding/binary"
	"math"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// An unpacker reads what a packer wrote. Once it meets anything else, it is
// broken: every number is then the least allowed, so that all loops end.
type unpacker struct {
	layout
	rest   []byte
	broken bool
}

// isDone reports whether the bytes were sound, and have all been read.
func (u *unpacker) isDone() bool { return !u.broken && len(u.rest) == 0 }

func (u *unpacker) number(least, most int) int {
	n, size := binary.Varint(u.rest)
	if size <= 0 || n < int64(least) || n > int64(most) {
		u.broken = true
		u.rest = nil
		return least
	}
	u.rest = u.rest[size:]
	return int(n)
}

func (u *unpacker) coordinate() int32 { return int32(u.number(math.MinInt32, math.MaxInt32)) }

// count reads how many things follow, of which each takes a byte or more.
func (u *unpacker) count() int { return u.number(0, len(u.rest)-1) }

func (u *unpacker) text() string {
	length := min(u.count(), len(u.rest))
	text := string(u.rest[:length])
	u.rest = u.rest[length:]
	return text
}

func (u *unpacker) biome() world.Biome { return u.biomes[u.number(0, len(u.biomes)-1)] }

func (u *unpacker) state() block.State {
	if n := u.number(0, block.StateCount); n < block.StateCount {
		return block.State(n)
	}
	id := u.text()
	properties := map[string]string{}
	for range u.count() {
		key := u.text()
		properties[key] = u.text()
	}
	if u.broken {
		return block.Air
	}
	state, err := block.Placeholder(id, properties)
	u.broken = err != nil
	return state
}

// unpackRuns fills values with what packRuns wrote.
func unpackRuns[T any](u *unpacker, values []T, unpackValue func() T) {
	var met []T
	for len(values) > 0 && !u.broken {
		length := u.number(1, len(values))
		i := u.number(-1, len(met)-1)
		if i < 0 {
			i = len(met)
			met = append(met, unpackValue())
		}
		value := met[i]
		for at := range values[:length] {
			values[at] = value
		}
		values = values[length:]
	}
}

func (u *unpacker) chunk() *world.Chunk {
	c := world.NewChunk(u.dimension)
	var blocks [world.SectionVolume]block.State
	for i := range u.number(0, c.SectionCount()) {
		unpackRuns(u, blocks[:], u.state)
		if blocks != allAir {
			c.SetSection(i, &blocks)
		}
	}
	biomes := make([]world.Biome, world.CellsPerSection*c.SectionCount())
	unpackRuns(u, biomes, u.biome)
	c.SetCellBiomes(biomes)
	for _, h := range world.Heightmaps {
		var columns world.Columns
		unpackRuns(u, columns[:], func() int16 { return int16(u.number(int(u.dimension.MinY), int(u.dimension.MaxY())+1)) })
		c.SetHeights(h, &columns)
	}
	for range u.count() {
		var mark geom.Pos
		mark.X = u.coordinate()
		mark.Y = u.coordinate()
		mark.Z = u.coordinate()
		c.AddMark(mark)
	}
	return c
}

func (u *unpacker) sketches() []Sketch {
	sketches := make([]Sketch, u.count())
	for i := range sketches {
		sketches[i].Surface = u.coordinate()
		for range u.count() {
			sketches[i].Biomes = append(sketches[i].Biomes, u.biome())
		}
	}
	return sketches
}
