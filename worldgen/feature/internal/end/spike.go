package end

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature/internal/sweep"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// islandTop is the height above which a spike clears the terrain around it.
const islandTop = 65

var (
	ironBars = block.MustState("iron_bars")
	fire     = block.MustState("fire")
)

type spikes struct {
	codec.Def
	Spikes              []spike   `doc:"The towers. An empty list means the world's own ring of ten, sized by its seed."`
	CrystalInvulnerable bool      `default:"false" doc:"Whether the crystals cannot be destroyed."`
	CrystalBeamTarget   *geom.Pos `default:"null" doc:"Where the crystals' beams point."`
}

type spike struct {
	CenterX int32 `key:"centerX" default:"0" doc:"The x of the tower's centre, in the world."`
	CenterZ int32 `key:"centerZ" default:"0" doc:"The z of the tower's centre, in the world."`
	Radius  int32 `default:"0" doc:"The tower's radius."`
	Height  int32 `default:"0" doc:"The y of the bedrock on top. The tower starts at the bottom of the world."`
	Guarded bool  `default:"false" doc:"Whether the crystal is in a cage."`
}

// ring returns a world's own spikes: ten places on a circle of radius 42,
// rounded down, with the ten sizes dealt out by the seed.
func ring(seed int64) []spike {
	centres := [...][2]int32{
		{42, 0}, {33, 24}, {12, 39}, {-13, 39}, {-34, 24}, {-42, -1}, {-34, -25}, {-13, -40}, {12, -40}, {33, -25},
	}
	sizes := []int32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
	random.Shuffle(random.NewLegacy(random.NewLegacy(seed).Long()&0xffff), sizes)
	all := make([]spike, len(sizes))
	for i, size := range sizes {
		all[i] = spike{centres[i][0], centres[i][1], 2 + size/3, 76 + 3*size, size == 1 || size == 2}
	}
	return all
}

func (f *spikes) Place(c *placement.Context, origin geom.Pos) bool {
	all := f.Spikes
	if len(all) == 0 {
		all = ring(c.Seed())
	}
	built := false
	for _, s := range all {
		top := geom.Pos{X: s.CenterX, Y: s.Height, Z: s.CenterZ}
		if top.Chunk() != origin.Chunk() {
			continue
		}
		buildTower(c, top, s.Radius)
		if s.Guarded {
			buildCage(c, top)
		}
		f.addCrystal(c, top)
		built = true
	}
	if !built {
		c.GiveUp("no spike has its centre in this chunk", origin)
	}
	return true
}

func (*spikes) Traits() placement.FeatureTraits {
	return placement.FeatureTraits{WholeChunk: true, Reach: placement.ReachOrigin}
}

func buildTower(c *placement.Context, top geom.Pos, radius int32) {
	for p := range sweep.Box(c.Region, top.Offset(-radius, 0, -radius).AtY(c.MinY()), top.Offset(radius, 10, radius)) {
		if p.Y < top.Y && p.AtY(top.Y).DistanceSquared(top) <= float64(radius*radius+1) {
			c.Set(p, obsidian, world.Updated)
		} else if p.Y > islandTop {
			c.Set(p, block.Air, world.Updated)
		}
	}
}

func buildCage(c *placement.Context, base geom.Pos) {
	const radius, roof = 2, 3
	for dx, dz := range sweep.Square(c.Region, radius) {
		for dy := range int32(roof + 1) {
			alongZ, alongX := jmath.Abs(dx) == radius || dy == roof, jmath.Abs(dz) == radius || dy == roof
			if !alongX && !alongZ {
				continue
			}
			bars := ironBars.
				WithBool(block.Side(geom.North), alongZ && dz != -radius).
				WithBool(block.Side(geom.South), alongZ && dz != radius).
				WithBool(block.Side(geom.West), alongX && dx != -radius).
				WithBool(block.Side(geom.East), alongX && dx != radius)
			c.Set(base.Offset(dx, dy, dz), bars, world.Updated)
		}
	}
}

func (f *spikes) addCrystal(c *placement.Context, top geom.Pos) {
	yaw := c.Rand.Float() * 360
	data := nbt.Compound{
		"id":           nbt.String("minecraft:end_crystal"),
		"Rotation":     nbt.ListOf(nbt.Float(yaw), 0),
		"Invulnerable": nbt.Bool(f.CrystalInvulnerable),
		"ShowBottom":   nbt.Bool(true),
	}
	if p := f.CrystalBeamTarget; p != nil {
		data["beam_target"] = nbt.IntArray{p.X, p.Y, p.Z}
	}
	c.AddEntity(world.Entity{X: float64(top.X) + 0.5, Y: float64(top.Y + 1), Z: float64(top.Z) + 0.5, Data: data})
	c.Set(top, bedrock, world.Updated)
	c.Set(top.Up(1), fire, world.Updated)
}
