package plant

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/state"
	"hzsh/worldgen/survival"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

type rootSystem struct {
	codec.Def
	Feature                      *placement.Placed   `doc:"The tree. Roots grow only if it is placed."`
	RequiredVerticalSpaceForTree int32               `range:"1..64" doc:"How many blocks above the tree's position must be free."`
	RootRadius                   int32               `range:"1..64" doc:"Roots stay less than this far from the origin's column."`
	HangingRootRadius            int32               `range:"1..64" doc:"Hanging roots stay less than this far from the origin's column."`
	AllowedVerticalWaterForTree  int32               `range:"1..64" doc:"How deep the tree may stand in water, its own position included."`
	LevelTestDistance            int32               `range:"0..16" doc:"How far out on each side the ground must be level with the tree. 0 turns the test off."`
	MaxLevelDeviation            int32               `range:"0..64" doc:"There must be ground this far below those four points, and air this far above."`
	RootReplaceable              codec.BlockSet      `doc:"The blocks that roots may replace."`
	RootStateProvider            state.Provider      `doc:"The roots between the origin and the tree."`
	HangingRootStateProvider     state.Provider      `doc:"What hangs from the ceiling around the origin."`
	RootPlacementAttempts        int32               `range:"1..256" doc:"How many positions are tried for roots, in each layer."`
	HangingRootPlacementAttempts int32               `range:"1..256" doc:"How many positions are tried for hanging roots."`
	RootColumnMaxHeight          int32               `range:"1..4096" doc:"How far above the origin the tree may be."`
	HangingRootsVerticalSpan     int32               `range:"1..16" doc:"Hanging roots stay less than this far above or below the origin."`
	AllowedTreePosition          predicate.Predicate `doc:"Where the tree may stand."`
}

// Place counts as placed wherever the origin is air, with or without a tree.
func (f *rootSystem) Place(c *placement.Context, origin geom.Pos) bool {
	if !c.IsAir(origin) {
		return c.Refuse(needsAir, origin)
	}
	if tree, planted := f.plantTree(c, origin); planted {
		// The block under the tree gets no roots.
		for p := origin; p.Y < tree.Y-1 && c.Spend(int64(f.RootPlacementAttempts)); p.Y++ {
			f.scatterRoots(c, p)
		}
		f.hangRoots(c, origin)
	}
	return true
}

// plantTree climbs from p, and tries the tree at each spot that suits it.
func (f *rootSystem) plantTree(c *placement.Context, p geom.Pos) (tree geom.Pos, planted bool) {
	for left := f.RootColumnMaxHeight; left > 0 && c.Spend(1); left-- {
		p = p.Up(1)
		if p.Y > c.Height(world.WorldSurface, p.X, p.Z) {
			return p, c.GiveUp("the climb passed the surface without planting the tree", p)
		}
		if !c.Test(f.AllowedTreePosition, p) || !f.hasHeadroom(c, p) || !f.isLevel(c, p) {
			continue
		}
		if below := p.Down(1); c.Tags.HasFluid(tag.LavaFluids, c.Fluid(below)) || !c.Block(below).Solid() {
			return p, c.Refuse("the tree's position has no solid ground", below)
		}
		if c.Place(f.Feature, p) {
			return p, true
		}
	}
	return p, c.GiveUp("no place for the tree within root_column_max_height", p)
}

func (f *rootSystem) hasHeadroom(c *placement.Context, tree geom.Pos) bool {
	for dy := int32(1); dy <= f.RequiredVerticalSpaceForTree; dy++ {
		s := c.Block(tree.Up(dy))
		shallowWater := dy < f.AllowedVerticalWaterForTree && c.Tags.HasFluid(tag.WaterFluids, s.Fluid())
		if !s.IsAir() && !shallowWater {
			return c.Refuse("too little room for required_vertical_space_for_tree", tree.Up(dy))
		}
	}
	return true
}

func (f *rootSystem) isLevel(c *placement.Context, tree geom.Pos) bool {
	if f.LevelTestDistance == 0 {
		return true
	}
	for _, d := range [...]geom.Direction{geom.South, geom.West, geom.North, geom.East} {
		p := tree.Toward(d, f.LevelTestDistance)
		drops := c.IsAir(p.Down(f.MaxLevelDeviation))
		rises := !c.IsAir(p.Up(f.MaxLevelDeviation))
		if drops || rises {
			return c.Refuse("the ground is not level within max_level_deviation", p)
		}
	}
	return true
}

func (f *rootSystem) scatterRoots(c *placement.Context, centre geom.Pos) {
	for range f.RootPlacementAttempts {
		dx := c.Rand.Difference(f.RootRadius, f.RootRadius)
		dz := c.Rand.Difference(f.RootRadius, f.RootRadius)
		if p := centre.Offset(dx, 0, dz); f.RootReplaceable.Has(c.Block(p)) {
			c.Set(p, c.State(f.RootStateProvider, p), world.Quiet)
		}
	}
}

func (f *rootSystem) hangRoots(c *placement.Context, origin geom.Pos) {
	for range f.HangingRootPlacementAttempts {
		dx := c.Rand.Difference(f.HangingRootRadius, f.HangingRootRadius)
		dy := c.Rand.Difference(f.HangingRootsVerticalSpan, f.HangingRootsVerticalSpan)
		dz := c.Rand.Difference(f.HangingRootRadius, f.HangingRootRadius)
		p := origin.Offset(dx, dy, dz)
		if !c.IsAir(p) {
			continue
		}
		s := c.State(f.HangingRootStateProvider, p)
		if survival.Survives(c.Region, s, p) && c.Sturdy(p.Up(1), geom.Down) {
			c.Set(p, s, world.Quiet)
		}
	}
}
