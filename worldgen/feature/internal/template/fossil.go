package template

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/structure"
	"hzsh/worldgen/world"
)

type fossil struct {
	codec.Def
	FossilStructures       []file         `nonempty:"true" doc:"The structure files to pick from."`
	OverlayStructures      []file         `nonempty:"true" doc:"For each of those, the one that is placed over it."`
	FossilProcessors       *processorList `doc:"What changes the fossil's blocks."`
	OverlayProcessors      *processorList `doc:"What changes the overlay's blocks."`
	MaxEmptyCornersAllowed int32          `range:"0..7" doc:"How many corners of the fossil's box may be air, water or lava."`
}

func (f *fossil) Prepare(d *codec.Decoder) {
	if got, want := len(f.OverlayStructures), len(f.FossilStructures); got != want {
		d.RejectField("overlay_structures", "got %d overlays, want one for each of the %d fossils", got, want)
	}
}

func (f *fossil) Place(c *placement.Context, origin geom.Pos) bool {
	rotation := geom.Rotation(c.Rand.IntN(4))
	i := c.Rand.IntN(int32(len(f.FossilStructures)))
	bones, overlay := f.FossilStructures[i].template, f.OverlayStructures[i].template

	size, pivot := turned(bones.Size, rotation)
	corner := origin.Offset(-size.X/2, 0, -size.Z/2)
	depth := 15 + c.Rand.IntN(10)
	corner.Y = max(lowestGround(c, corner, size)-depth, c.MinY()+10)
	at := structure.Placement{Origin: corner.Add(pivot), Rotation: rotation}
	if emptyCorners(c, at.Box(bones.Size)) > f.MaxEmptyCornersAllowed {
		return c.GiveUp("too many corners lie in air or liquid", corner)
	}

	chunk := origin.Chunk()
	clip := geom.Box{Min: chunk.Corner(c.MinY()), Max: chunk.Corner(c.MaxY()).Offset(15, 0, 15)}.Grow(16, 0, 16)
	p := piece{Region: c.Region, at: at, flags: world.Unseen, clip: &clip}
	p.place(bones, f.FossilProcessors)
	p.place(overlay, f.OverlayProcessors)
	return true
}

func (*fossil) Traits() placement.FeatureTraits { return placement.FeatureTraits{Buried: true} }

// turned returns a template's size once it is turned, and where its cell
// (0, 0, 0) then lies from the lowest corner.
func turned(size geom.Pos, rotation geom.Rotation) (turnedSize, pivot geom.Pos) {
	for range rotation {
		pivot = geom.Pos{X: size.Z - 1 - pivot.Z, Z: pivot.X}
		size = geom.Pos{X: size.Z, Y: size.Y, Z: size.X}
	}
	return size, pivot
}

// lowestGround returns the least of corner's y and the terrain's heights under the fossil.
func lowestGround(c *placement.Context, corner, size geom.Pos) int32 {
	y := corner.Y
	for x := int32(0); x < size.X && c.Spend(int64(size.Z)); x++ {
		for z := range size.Z {
			y = min(y, c.Height(world.OceanFloorWG, corner.X+x, corner.Z+z))
		}
	}
	return y
}

// emptyCorners counts all eight even where the box is one block thick.
func emptyCorners(c *placement.Context, box geom.Box) (empty int32) {
	for _, z := range [2]int32{box.Max.Z, box.Min.Z} {
		for _, y := range [2]int32{box.Max.Y, box.Min.Y} {
			for _, x := range [2]int32{box.Max.X, box.Min.X} {
				if s := c.Block(geom.Pos{X: x, Y: y, Z: z}); s.IsAir() || s.Is(block.Water.Block()) || s.Is(block.Lava.Block()) {
					empty++
				}
			}
		}
	}
	return empty
}
