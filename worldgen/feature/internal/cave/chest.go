package cave

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/world"
)

var chest = block.Must("chest")

// stockChest gives the chest at p a loot table and draws its seed. If the chest
// was not written, nothing is drawn.
func stockChest(r *world.Region, p geom.Pos, lootTable nbt.String) {
	if r.Block(p).Is(chest) {
		r.SetBlockEntity(p, nbt.Compound{
			"id":            nbt.String("minecraft:chest"),
			"LootTable":     lootTable,
			"LootTableSeed": nbt.Long(r.Rand.Long()),
		})
	}
}

// chestFacing turns a chest's back to its one opaque wall. With none or several
// it faces the first open side of north, south and west, or else east. Beside
// another chest it faces north.
func chestFacing(r *world.Region, p geom.Pos) geom.Direction {
	var walls []geom.Direction
	for _, d := range geom.Horizontals {
		s := r.Block(p.Side(d))
		if s.Is(chest) {
			return geom.North
		}
		if s.SolidRender() {
			walls = append(walls, d)
			if len(walls) > 1 {
				break
			}
		}
	}
	if len(walls) == 1 {
		return walls[0].Opposite()
	}
	for _, d := range [...]geom.Direction{geom.North, geom.South, geom.West} {
		if !r.Block(p.Side(d)).SolidRender() {
			return d
		}
	}
	return geom.East
}
