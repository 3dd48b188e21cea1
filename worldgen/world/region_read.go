package world

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// Block returns the block at p, as Chunk.Block does.
func (r *Region) Block(p geom.Pos) block.State {
	// This is unwatchedSection written out, which spares the most frequent of all calls a test.
	x, z := uint32(p.X>>4-r.northWest.X), uint32(p.Z>>4-r.northWest.Z)
	if x|z < 4 {
		if sections, i := r.unwatched[(x*4+z)%16], uint(uint32(p.Y-r.minY)>>4); i < uint(len(sections)) {
			return sections[i].block(p)
		}
	}
	return r.read(p, false)
}

// RawBlock reads straight from a section, as Chunk.RawBlock does. Above and
// below the world it needs no chunk.
func (r *Region) RawBlock(p geom.Pos) block.State {
	if s := r.unwatchedSection(p); s != nil {
		return s.blocks[p.IndexInSection()]
	}
	if r.world.dimension.Outside(p.Y) {
		return block.Air
	}
	return r.read(p, true)
}

func (r *Region) read(p geom.Pos, raw bool) block.State {
	c := r.chunk(p)
	if c == nil {
		return block.VoidAir
	}
	state := c.Block(p)
	if raw {
		state = c.RawBlock(p)
	}
	if r.Watching(OnRead) {
		state = r.ask(Event{Kind: OnRead, Pos: p, State: state, Raw: raw}).State
	}
	return state
}

// Peek returns the block at p for an observer: it is no event, and cannot fail.
func (r *Region) Peek(p geom.Pos) block.State {
	c, err := r.load(p.Chunk())
	if err != nil {
		return block.VoidAir
	}
	return c.Block(p)
}

// IsAir reports whether the block at p is air of any kind.
func (r *Region) IsAir(p geom.Pos) bool { return r.Block(p).IsAir() }

// Fluid returns the fluid that the block at p holds.
func (r *Region) Fluid(p geom.Pos) block.FluidState { return r.Block(p).Fluid() }

// Sturdy reports whether the block at p has a full face toward d.
func (r *Region) Sturdy(p geom.Pos, d geom.Direction) bool { return r.Shaped(r.Block(p), p).Sturdy(d) }

// SturdyCenter reports whether that face can hold something at its centre.
func (r *Region) SturdyCenter(p geom.Pos, d geom.Direction) bool {
	return r.Shaped(r.Block(p), p).SturdyCenter(d)
}

// SturdyRigid reports whether that face can hold something by its rim.
func (r *Region) SturdyRigid(p geom.Pos, d geom.Direction) bool {
	return r.Shaped(r.Block(p), p).SturdyRigid(d)
}

// Shaped returns s, which was read at p, ready to be asked about its faces. A
// shulker box or a moving piston looks for its block entity first. During
// generation that is always at rest, but the question can fail.
func (r *Region) Shaped(s block.State, p geom.Pos) block.State {
	if r.Watching(OnQuery) && s.DynamicShape() && s.Block().HasBlockEntity() {
		r.query(QueryBlockEntity, p, 0)
	}
	return s
}

// Height returns the first free y of a column, and primes the heightmap if need be.
func (r *Region) Height(h Heightmap, x, z int32) int32 {
	p := geom.Pos{X: x, Z: z}
	c := r.chunk(p)
	if c != nil && c.heights[h] == nil {
		c = r.editable(p)
		if c != nil {
			c.prime(1<<h, r.Tags)
		}
	}
	if c == nil {
		return r.world.dimension.MinY
	}
	y := int32(c.heights[h].columns[p.ColumnIndex()])
	if r.Watching(OnHeight) {
		y = r.ask(Event{Kind: OnHeight, Pos: p, Heightmap: h, Value: y}).Value
	}
	return y
}

// Ceiling returns a y that Height does not exceed in any column between two corners,
// if that is plain without asking each. While heights are watched it never is.
func (r *Region) Ceiling(h Heightmap, northWest, southEast geom.Pos) (y int32, known bool) {
	first, last := northWest.Chunk(), southEast.Chunk()
	y = r.minY
	for x := first.X; x <= last.X; x++ {
		for z := first.Z; z <= last.Z; z++ {
			c := r.atHand(geom.ChunkPos{X: x, Z: z}.Corner(0))
			if c == nil || c.heights[h] == nil {
				return 0, false
			}
			y = max(y, int32(c.heights[h].ceiling))
		}
	}
	return y, !r.Watching(OnHeight) && first.X <= last.X && first.Z <= last.Z
}

// RowReaches reports whether Height is at least from's y in any column from there
// south to lastZ. It asks them in that order, and stops at the first that is.
func (r *Region) RowReaches(h Heightmap, from geom.Pos, lastZ int32) bool {
	for z := int64(from.Z); z <= int64(lastZ); z++ {
		p := geom.Pos{X: from.X, Z: int32(z)}
		if r.Height(h, p.X, p.Z) >= from.Y {
			return true
		}
		if c := r.chunk(p); c != nil && c.heights[h] != nil && !r.Watching(OnHeight) { // the rest of the chunk at once
			columns := &c.heights[h].columns
			for end := min(z|15, int64(lastZ)); z < end; z++ {
				if int32(columns[uint8(z+1)<<4|uint8(p.X&15)]) >= from.Y {
					return true
				}
			}
		}
	}
	return false
}

// Climate returns a biome's climate under the world's packs.
func (r *Region) Climate(b Biome) Climate {
	if r.world.rules.Climate == nil {
		return Temperate
	}
	return r.world.rules.Climate(b)
}

// MinY returns the height of the world's lowest block.
func (r *Region) MinY() int32 { return r.query(QueryMinY, geom.Pos{}, r.world.dimension.MinY) }

// MaxY returns the height of the world's highest block.
func (r *Region) MaxY() int32 { return r.query(QueryMaxY, geom.Pos{}, r.world.dimension.MaxY()) }

// SeaLevel returns the generator's sea level.
func (r *Region) SeaLevel() int32 { return r.world.dimension.SeaLevel }

// Outside reports whether p is above or below the world.
func (r *Region) Outside(p geom.Pos) bool {
	return r.queryBool(QueryOutside, p, r.world.dimension.Outside(p.Y))
}

// Extent returns what anchors are resolved against.
func (r *Region) Extent() Extent {
	extent := r.world.dimension.Extent()
	extent.MinY = r.query(QueryExtent, geom.Pos{}, extent.MinY)
	return extent
}

// BrightAs reports whether the light at p, from the sky or from blocks, reaches a
// level. Unless the region is Lit, that light is the dimension's Light.
func (r *Region) BrightAs(p geom.Pos, level int32) bool {
	if r.options.Lit {
		return r.lightReaches(p, level)
	}
	return r.query(QueryBrightness, p, r.world.dimension.Light) >= level
}

// Unobstructed reports whether no entity is in the way at p. None ever is,
// while a chunk is generated.
func (r *Region) Unobstructed(p geom.Pos) bool { return r.queryBool(QueryUnobstructed, p, true) }

func (r *Region) query(name string, p geom.Pos, answer int32) int32 {
	if r.watched&OnQuery == 0 {
		return answer
	}
	return r.askQuery(name, p, answer)
}

func (r *Region) askQuery(name string, p geom.Pos, answer int32) int32 {
	return r.ask(Event{Kind: OnQuery, Text: name, Pos: p, Value: answer}).Value
}

func (r *Region) queryBool(name string, p geom.Pos, answer bool) bool {
	if answer {
		return r.query(name, p, 1) != 0
	}
	return r.query(name, p, 0) != 0
}
