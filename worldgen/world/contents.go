package world

import (
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/nbt"
)

// A BlockEntity is the data of a chest, a spawner, a beehive or the like. A
// block with nothing to record has none.
type BlockEntity struct {
	Pos  geom.Pos
	Data nbt.Compound // with its id and without its position; never changed once stored
}

// An Entity is something placed that is not a block.
type Entity struct {
	X, Y, Z float64
	Data    nbt.Compound // with its id and without its position; never changed once stored
}

// Pos returns the block that e is in.
func (e Entity) Pos() geom.Pos {
	return geom.Pos{X: jmath.Floor(e.X), Y: jmath.Floor(e.Y), Z: jmath.Floor(e.Z)}
}

// A Tick is an update that the game would run once the chunk is loaded.
type Tick struct {
	Pos    geom.Pos
	Target string // the id of the block or fluid
	Fluid  bool
	Delay  int32
}

// contents is what a chunk holds beside blocks and biomes. Its slices are
// shared between copies, so they are appended to but never written into.
type contents struct {
	blockEntities []BlockEntity
	entities      []Entity
	ticks         []Tick // those that the chunk came with
	newTicks      tickLog
	marks         []geom.Pos
}

func (c contents) clip() contents {
	return contents{slices.Clip(c.blockEntities), slices.Clip(c.entities), slices.Clip(c.ticks), c.newTicks.clip(), slices.Clip(c.marks)}
}

// BlockEntities returns the block entities, oldest first. The slice must not be changed.
func (c *contents) BlockEntities() []BlockEntity { return c.blockEntities }

// BlockEntity returns the data at p, or nil.
func (c *contents) BlockEntity(p geom.Pos) nbt.Compound {
	if i := c.blockEntityIndex(p); i >= 0 {
		return c.blockEntities[i].Data
	}
	return nil
}

// SetBlockEntity replaces the data at p. Nil removes it.
func (c *contents) SetBlockEntity(p geom.Pos, data nbt.Compound) {
	if i := c.blockEntityIndex(p); i >= 0 {
		c.blockEntities = slices.Concat(c.blockEntities[:i], c.blockEntities[i+1:])
	}
	if data != nil {
		c.blockEntities = append(c.blockEntities, BlockEntity{p, data})
	}
}

func (c *contents) blockEntityIndex(p geom.Pos) int {
	return slices.IndexFunc(c.blockEntities, func(e BlockEntity) bool { return e.Pos == p })
}

// Entities returns the entities, oldest first. The slice must not be changed.
func (c *contents) Entities() []Entity { return c.entities }

// AddEntity adds an entity.
func (c *contents) AddEntity(e Entity) { c.entities = append(c.entities, e) }

// Ticks returns the scheduled ticks, oldest first. As in the game, only the
// first for one target at one position counts.
func (c *contents) Ticks() []Tick {
	all := slices.Clone(c.ticks)
	for t := range c.newTicks.all {
		all = append(all, t.tick())
	}
	seen := map[Tick]bool{}
	return slices.DeleteFunc(all, func(t Tick) bool {
		t.Delay = 0
		repeated := seen[t]
		seen[t] = true
		return repeated
	})
}

// AddTick adds a tick to a chunk that is being loaded.
func (c *contents) AddTick(t Tick) { c.ticks = append(c.ticks, t) }

// Marks returns the positions marked for post-processing, in order and with
// repeats. The slice must not be changed.
func (c *contents) Marks() []geom.Pos { return c.marks }

// AddMark marks a position for post-processing.
func (c *contents) AddMark(p geom.Pos) { c.marks = append(c.marks, p) }

// TakeMarks removes and returns the marks that an earlier state of the chunk
// did not have yet. With a nil one, it takes them all.
func (c *contents) TakeMarks(earlier *Chunk) []geom.Pos {
	kept := 0
	if earlier != nil {
		kept = min(len(earlier.marks), len(c.marks))
	}
	taken := slices.Clone(c.marks[kept:])
	c.marks = slices.Clip(c.marks[:kept])
	return taken
}

// TakeTicks does the same for the ticks of a family of blocks, and returns their positions.
func (c *contents) TakeTicks(family block.Family, earlier *Chunk) (taken []geom.Pos) {
	kept := 0
	if earlier != nil {
		for range earlier.newTicks.all {
			kept++
		}
	} else {
		c.ticks = slices.DeleteFunc(slices.Clone(c.ticks), func(t Tick) bool {
			b, known := block.Lookup(t.Target)
			due := known && !t.Fluid && b.Family() == family
			if due {
				taken = append(taken, t.Pos)
			}
			return due
		})
	}
	var rest tickLog
	for t := range c.newTicks.all {
		if kept <= 0 && !t.isFluid && t.block.Family() == family {
			taken = append(taken, t.pos)
		} else {
			rest.add(t)
		}
		kept--
	}
	c.newTicks = rest
	return taken
}
