package world

import (
	"math/bits"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/tag"
)

// A Heightmap is one of the six ideas of where the ground is.
type Heightmap uint8

// The heightmaps. The two that end in WG stop following writes once a chunk has
// its terrain; the other four start then.
const (
	WorldSurfaceWG Heightmap = iota
	WorldSurface
	OceanFloorWG
	OceanFloor
	MotionBlocking
	MotionBlockingNoLeaves
	heightmapCount
)

// Heightmaps lists them all.
var Heightmaps = [heightmapCount]Heightmap{
	WorldSurfaceWG, WorldSurface, OceanFloorWG, OceanFloor, MotionBlocking, MotionBlockingNoLeaves,
}

var heightmapNames = []string{
	"WORLD_SURFACE_WG", "WORLD_SURFACE", "OCEAN_FLOOR_WG", "OCEAN_FLOOR", "MOTION_BLOCKING", "MOTION_BLOCKING_NO_LEAVES",
}

// Names lists the heightmaps' JSON names, by number.
func (Heightmap) Names() []string { return heightmapNames }

func (h Heightmap) String() string { return heightmapNames[h] }

// Counts reports whether the heightmap takes a state for ground.
func (h Heightmap) Counts(s block.State, tags *tag.Table) bool { return groundFor(s, tags).has(h) }

// heightmapSet has one bit for each heightmap.
type heightmapSet uint8

const (
	surfaceMaps  heightmapSet = 1<<WorldSurfaceWG | 1<<WorldSurface
	floorMaps    heightmapSet = 1<<OceanFloorWG | 1<<OceanFloor
	worldgenMaps heightmapSet = 1<<WorldSurfaceWG | 1<<OceanFloorWG
	allMaps      heightmapSet = 1<<heightmapCount - 1
)

func (s heightmapSet) has(h Heightmap) bool { return s>>h&1 != 0 }

// groundFor returns the heightmaps that take a state for ground.
func groundFor(s block.State, tags *tag.Table) heightmapSet {
	if s.IsAir() && !tags.Has(tag.BlocksMotionInHeightmap, s) {
		return 0
	}
	if s.Block().IsPlaceholder() {
		return allMaps
	}
	maps := surfaceMaps
	if tags.Has(tag.BlocksMotionInHeightmap, s) {
		maps |= floorMaps | 1<<MotionBlocking
	}
	if tags.Has(tag.BlocksMotionInHeightmapNoLeaves, s) {
		maps |= 1 << MotionBlockingNoLeaves
	}
	if !s.Fluid().IsEmpty() {
		maps |= 1<<MotionBlocking | 1<<MotionBlockingNoLeaves
	}
	return maps
}

// sameGround reports whether two tables lead to the same heightmaps.
func sameGround(a, b *tag.Table) bool {
	if a == b {
		return true
	}
	for _, each := range block.All() {
		if groundFor(each.Default(), a) != groundFor(each.Default(), b) {
			return false
		}
	}
	return true
}

// Columns holds the first free y of each column, at index x + 16z.
type Columns [256]int16

type heightmap struct {
	owner   owner
	ceiling int16 // no column is higher
	columns Columns
}

func (m *heightmap) set(column, free int32) {
	m.columns[column], m.ceiling = int16(free), max(m.ceiling, int16(free))
}

// Heights returns a heightmap, or nil if it is not primed. It must not be changed.
func (c *Chunk) Heights(h Heightmap) *Columns {
	if c.heights[h] == nil {
		return nil
	}
	return &c.heights[h].columns
}

// SetHeights replaces a heightmap. Nil leaves it to be primed on first use.
func (c *Chunk) SetHeights(h Heightmap, columns *Columns) {
	c.heights[h] = nil
	if columns != nil {
		c.heights[h] = &heightmap{c.owner, slices.Max(columns[:]), *columns}
	}
}

// PrimeHeights works out all six heightmaps, by the built-in tags. A Source
// calls it last; a World whose packs change those tags does it over.
func (c *Chunk) PrimeHeights() { c.prime(allMaps, tag.Default()) }

func (c *Chunk) primed() (maps heightmapSet) {
	for h, m := range c.heights {
		if m != nil {
			maps |= 1 << h
		}
	}
	return maps
}

func (c *Chunk) prime(maps heightmapSet, tags *tag.Table) {
	for _, h := range Heightmaps {
		if maps.has(h) {
			c.heights[h] = &heightmap{owner: c.owner, ceiling: int16(c.minY)}
		}
	}
	top := c.top()
	for i := range int32(len(Columns{})) {
		p, open := geom.Pos{X: i, Y: top, Z: i >> 4}, maps
		for ; open != 0; p.Y-- {
			found := open
			if p.Y >= c.minY {
				found &= groundFor(c.RawBlock(p), tags)
			}
			for h := WorldSurfaceWG; found>>h != 0; h++ {
				if found.has(h) {
					c.heights[h].set(i, p.Y+1)
				}
			}
			open &^= found
		}
	}
}

// top returns the highest y of the highest section that is not all air.
func (c *Chunk) top() int32 {
	n := len(c.sections)
	for n > 0 && c.sections[n-1].occupied == 0 {
		n--
	}
	return c.minY + int32(n)<<4 - 1
}

// freeAbove returns the y above the highest ground at or below p.
func (c *Chunk) freeAbove(h Heightmap, p geom.Pos, tags *tag.Table) int32 {
	for p.Y >= c.minY && !groundFor(c.RawBlock(p), tags).has(h) {
		p.Y--
	}
	return p.Y + 1
}

// follow updates those of the maps that are primed, after p has become ground
// for some and not for the others.
func (c *Chunk) follow(maps heightmapSet, p geom.Pos, ground heightmapSet, tags *tag.Table) {
	var moved heightmapSet
	for h, m := range c.heights {
		if m != nil && maps.has(Heightmap(h)) {
			moved |= m.movedBy(Heightmap(h), p, ground)
		}
	}
	c.move(moved, p, ground, tags)
}

// movedBy returns the bit of h, which m is, if a write moves it. That is hard to
// predict, and so is worked out without a branch.
func (m *heightmap) movedBy(h Heightmap, p geom.Pos, ground heightmapSet) heightmapSet {
	depth := int32(m.columns[p.ColumnIndex()]) - 1 - p.Y
	above, atOrAbove := heightmapSet(depth>>31), heightmapSet((depth-1)>>31)
	return 1 << h & (above&ground | atOrAbove&^above&^ground)
}

// move is follow for maps that the write is known to move.
func (c *Chunk) move(maps heightmapSet, p geom.Pos, ground heightmapSet, tags *tag.Table) {
	for ; maps != 0; maps &= maps - 1 {
		h := Heightmap(bits.TrailingZeros8(uint8(maps)))
		m, free := c.heights[h], p.Y+1
		if !ground.has(h) {
			free = c.freeAbove(h, p, tags)
		}
		if m.owner != c.owner {
			m = &heightmap{c.owner, m.ceiling, m.columns}
			c.heights[h] = m
		}
		m.set(p.ColumnIndex(), free)
	}
}

// place is a feature's write. It primes the heightmaps of the chunk's stage, if
// need be, and updates them.
func (c *Chunk) place(p geom.Pos, state block.State, tags *tag.Table) {
	if state == block.Air && c.sections[c.sectionIndex(p.Y)].occupied == 0 {
		return // even over cave air
	}
	c.store(p, state)
	ground := groundFor(state, tags)
	surface, floor := c.heights[WorldSurface], c.heights[OceanFloor]
	motion, noLeaves := c.heights[MotionBlocking], c.heights[MotionBlockingNoLeaves]
	if c.Stage < StageTerrain || surface == nil || floor == nil || motion == nil || noLeaves == nil {
		c.primeAndFollow(p, ground, tags)
		return
	}
	// Most writes move no heightmap, and without a loop that is quickly found out.
	moved := surface.movedBy(WorldSurface, p, ground) | floor.movedBy(OceanFloor, p, ground) |
		motion.movedBy(MotionBlocking, p, ground) | noLeaves.movedBy(MotionBlockingNoLeaves, p, ground)
	if moved != 0 {
		c.move(moved, p, ground, tags)
	}
}

func (c *Chunk) primeAndFollow(p geom.Pos, ground heightmapSet, tags *tag.Table) {
	maps := allMaps &^ worldgenMaps
	if c.Stage < StageTerrain {
		maps = worldgenMaps
	}
	if missing := maps &^ c.primed(); missing != 0 {
		c.prime(missing, tags)
	}
	c.follow(maps, p, ground, tags)
}

// store writes a block, and drops the data of the block that it replaces.
func (c *Chunk) store(p geom.Pos, state block.State) {
	if len(c.blockEntities) > 0 {
		if old := c.RawBlock(p).Block(); old.HasBlockEntity() && !state.Is(old) {
			c.SetBlockEntity(p, nil)
		}
	}
	c.SetRawBlock(p, state)
}
