package cave

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

// Heights are counted from the origin, where the spawner stands.
const (
	roomFloor   = -1
	roomCeiling = 4
	maxOpenings = 5
)

var (
	cobblestone      = block.MustState("cobblestone")
	mossyCobblestone = block.MustState("mossy_cobblestone")
	spawner          = block.Must("spawner")

	monsters = []nbt.String{"minecraft:skeleton", "minecraft:zombie", "minecraft:zombie", "minecraft:spider"}
)

type monsterRoom struct{ codec.Def }

// A room is one dungeon being built.
type room struct {
	*placement.Context
	centre       geom.Pos
	wallX, wallZ int32 // the distances from the centre to the walls
}

func (*monsterRoom) Place(c *placement.Context, origin geom.Pos) bool {
	if !c.Spend(9 * 9 * (roomCeiling - roomFloor + 1)) {
		return false
	}
	r := room{Context: c, centre: origin}
	r.wallX = 3 + c.Rand.IntN(2)
	r.wallZ = 3 + c.Rand.IntN(2)
	if !r.fits() {
		return false
	}
	for x := -r.wallX; x <= r.wallX; x++ {
		for y := int32(roomCeiling - 1); y >= roomFloor; y-- {
			for z := -r.wallZ; z <= r.wallZ; z++ {
				r.build(x, y, z)
			}
		}
	}
	r.addChest()
	r.addChest()
	r.addSpawner()
	return true
}

func (r *room) isWall(x, z int32) bool { return jmath.Abs(x) == r.wallX || jmath.Abs(z) == r.wallZ }

// fits wants a solid floor and ceiling, and a few gaps in the walls that a
// player could walk through.
func (r *room) fits() bool {
	if r.plainlySealed() {
		return false
	}
	openings := 0
	for x := -r.wallX; x <= r.wallX; x++ {
		for y := int32(roomFloor); y <= roomCeiling; y++ {
			for z := -r.wallZ; z <= r.wallZ; z++ {
				p := r.centre.Offset(x, y, z)
				switch s := r.Block(p); {
				case y == roomFloor && !s.Solid():
					return r.Refuse("the floor is not solid", p)
				case y == roomCeiling && !s.Solid():
					return r.Refuse("the ceiling is not solid", p)
				case y == 0 && r.isWall(x, z) && s.IsAir() && r.IsAir(p.Up(1)):
					openings++
				}
			}
		}
	}
	switch {
	case openings == 0:
		return r.GiveUp("no cave opens into the room", r.centre)
	case openings > maxOpenings:
		return r.GiveUp("the walls have more than 5 openings", r.centre)
	}
	return true
}

// plainlySealed reports whether the walls are without a gap, as they nearly always are in
// rock. It reports false if anyone could tell that the rest of the room went unread.
func (r *room) plainlySealed() bool {
	box := geom.Box{Min: r.centre.Offset(-r.wallX, roomFloor, -r.wallZ), Max: r.centre.Offset(r.wallX, roomCeiling, r.wallZ)}
	if r.Watching(world.OnNote) || !r.InView(box) {
		return false
	}
	for x := -r.wallX; x <= r.wallX; x++ {
		if r.IsAir(r.centre.Offset(x, 0, -r.wallZ)) || r.IsAir(r.centre.Offset(x, 0, r.wallZ)) {
			return false
		}
	}
	for z := -r.wallZ; z <= r.wallZ; z++ {
		if r.IsAir(r.centre.Offset(-r.wallX, 0, z)) || r.IsAir(r.centre.Offset(r.wallX, 0, z)) {
			return false
		}
	}
	return true
}

func (r *room) build(x, y, z int32) {
	p := r.centre.Offset(x, y, z)
	switch s := r.Block(p); {
	case y != roomFloor && !r.isWall(x, z):
		if !s.Is(chest) && !s.Is(spawner) {
			r.replace(p, block.CaveAir)
		}
	case p.Y >= r.MinY() && !r.Block(p.Down(1)).Solid():
		r.Set(p, block.CaveAir, world.Quiet) // the one write that ignores #features_cannot_replace
	case !s.Solid() || s.Is(chest):
	case y == roomFloor && r.Rand.IntN(4) != 0:
		r.replace(p, mossyCobblestone)
	default:
		r.replace(p, cobblestone)
	}
}

func (r *room) replace(p geom.Pos, s block.State) {
	if r.Tags.Has(tag.FeaturesCannotReplace, r.Block(p)) {
		r.Note("the room may not replace this block", p)
		return
	}
	r.Set(p, s, world.Quiet)
}

// addChest has three tries to find a spot with exactly one solid side.
func (r *room) addChest() {
	for range 3 {
		x := r.Rand.Between(1-r.wallX, r.wallX-1)
		z := r.Rand.Between(1-r.wallZ, r.wallZ-1)
		if p := r.centre.Offset(x, 0, z); r.IsAir(p) && r.solidSides(p) == 1 {
			r.replace(p, chest.Default().WithDirection(block.HorizontalFacing, chestFacing(r.Region, p)))
			stockChest(r.Region, p, "minecraft:chests/simple_dungeon")
			return
		}
	}
}

func (r *room) solidSides(p geom.Pos) (sides int) {
	for _, d := range geom.Horizontals {
		if r.Block(p.Side(d)).Solid() {
			sides++
		}
	}
	return sides
}

// addSpawner draws a monster only if a spawner is there to take it.
func (r *room) addSpawner() {
	r.replace(r.centre, spawner.Default())
	if !r.Block(r.centre).Is(spawner) {
		return
	}
	r.SetBlockEntity(r.centre, nbt.Compound{
		"id":                  nbt.String("minecraft:mob_spawner"),
		"SpawnData":           nbt.Compound{"entity": nbt.Compound{"id": random.Pick(r.Rand, monsters)}},
		"SpawnPotentials":     nbt.List{},
		"Delay":               nbt.Short(20),
		"MinSpawnDelay":       nbt.Short(200),
		"MaxSpawnDelay":       nbt.Short(800),
		"SpawnCount":          nbt.Short(4),
		"SpawnRange":          nbt.Short(4),
		"MaxNearbyEntities":   nbt.Short(6),
		"RequiredPlayerRange": nbt.Short(16),
	})
}
