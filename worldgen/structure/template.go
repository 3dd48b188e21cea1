// Package structure holds templates: pieces of a world that can be put down
// elsewhere. It reads and writes them as the game's structure files (.nbt) and
// as Sponge schematics (.schem), the format of WorldEdit.
package structure

import (
	"fmt"
	"math"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/savedata"
	"hzsh/worldgen/world"
)

// MaxBlocks bounds the blocks of a template, and the volume of a schematic.
const MaxBlocks = 1 << 24

// maxSide is the longest side that a schematic can state.
const maxSide = math.MaxUint16

// A Template is blocks and entities, at positions counted from its lowest corner.
type Template struct {
	Size geom.Pos
	// Palettes are the variants of the template, such as a shipwreck's woods.
	// One that was read from a file has at least one, and each has an entry for every block's Index.
	Palettes [][]block.State
	// Blocks may leave cells out. Placing the template leaves those alone.
	Blocks   []Block
	Entities []Entity
	// Flaws says, in phrases that can follow the file's name, what the game reads as air.
	Flaws []string
}

// An Entity is one of a template's entities.
type Entity struct {
	world.Entity
	// Block is the cell that it belongs to. That need not be the one that its
	// position is in: the middle of a wide painting lies between two.
	Block geom.Pos
}

// A Block is one cell of a template.
type Block struct {
	Pos   geom.Pos
	Index int32        // of its state, in each palette
	Data  nbt.Compound // of its block entity, without the position; nil if it has none
}

func checkSize(size geom.Pos) error {
	if min(size.X, size.Y, size.Z) < 0 || max(size.X, size.Y, size.Z) > maxSide {
		return fmt.Errorf("got size %v, want sides of 0 to %d", size, maxSide)
	}
	return nil
}

// A Placement says where a template goes: it is turned about its cell (0, 0, 0),
// which is then moved to Origin.
type Placement struct {
	Origin   geom.Pos
	Rotation geom.Rotation
}

// Pos returns where the template's cell p goes.
func (at Placement) Pos(p geom.Pos) geom.Pos { return at.Rotation.Pos(p).Add(at.Origin) }

// Box returns the box that a template of the given size goes into.
func (at Placement) Box(size geom.Pos) geom.Box {
	return geom.Between(at.Origin, at.Pos(size.Offset(-1, -1, -1)))
}

// Entity returns a template's entity moved and turned. It loses its UUID, so
// that each copy is given its own.
func (at Placement) Entity(e Entity) Entity {
	for range at.Rotation {
		e.X, e.Z = 1-e.Z, e.X // about the middle of the cell
	}
	e.X, e.Y, e.Z = e.X+float64(at.Origin.X), e.Y+float64(at.Origin.Y), e.Z+float64(at.Origin.Z)
	e.Block = at.Pos(e.Block)
	e.Data = savedata.Without(e.Data, "UUID")
	turnYaw(e.Data, at.Rotation)
	rehang(e, at.Rotation)
	return e
}

func turnYaw(data nbt.Compound, r geom.Rotation) {
	if r == geom.None {
		return
	}
	angles := append(nbt.Items[nbt.Float](data, "Rotation"), 0, 0)
	yaw := math.Remainder(float64(angles[0])+float64(90*int(r)), 360)
	data["Rotation"] = nbt.ListOf(nbt.Float(yaw), angles[1])
}

// rehang mends an item frame, a painting or a leash knot, which also records
// the block that it hangs in and the way that it faces.
func rehang(e Entity, r geom.Rotation) {
	if e.Data["block_pos"] == nil && e.Data["TileX"] == nil {
		return
	}
	for _, key := range []string{"TileX", "TileY", "TileZ"} { // block_pos, before 1.21.5
		delete(e.Data, key)
	}
	e.Data["block_pos"] = savedata.PosArray(e.Block)
	if facing, ok := nbt.Get[nbt.Byte](e.Data, "Facing"); ok && uint8(facing) < uint8(len(geom.Directions)) {
		e.Data["Facing"] = nbt.Byte(r.Direction(geom.Direction(facing)))
	}
	if facing, ok := nbt.Get[nbt.Byte](e.Data, "facing"); ok { // a painting's, in quarter turns
		e.Data["facing"] = (facing + nbt.Byte(r)) & 3
	}
}
