package template

import (
	"errors"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/structure"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

type centred struct {
	codec.Def
	Templates  value.Weighted[candidate] `doc:"The structures to pick from."`
	Processors *processorList            `default:"null" doc:"What changes the blocks before they are placed."`
}

type candidate struct {
	File      file            `key:"id" doc:"The structure file."`
	Rotations []geom.Rotation `default:"['none','clockwise_90','180','counterclockwise_90']" doc:"The rotations to pick from."`
}

func (f *centred) Place(c *placement.Context, origin geom.Pos) bool {
	if f.Templates.Total() == 0 {
		c.Fail(errors.New("got templates whose weights add up to 0, want one to pick"))
		return false
	}
	picked := f.Templates.Pick(c.Rand)
	if len(picked.Rotations) == 0 {
		c.Fail(errors.New("got no rotations for " + picked.File.id + ", want one to pick"))
		return false
	}
	rotation := random.Pick(c.Rand, picked.Rotations)
	size := picked.File.template.Size
	middle := rotation.Pos(geom.Pos{X: size.X / 2, Z: size.Z / 2})
	p := piece{Region: c.Region, at: structure.Placement{Origin: origin.Sub(middle), Rotation: rotation}, flags: world.Updated}
	return p.place(picked.File.template, f.Processors)
}

func (*centred) Traits() placement.FeatureTraits { return placement.FeatureTraits{Prebuilt: true} }
