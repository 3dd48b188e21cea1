package layout

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

// A Jigsaw is a structure that grows from a piece of its start pool.
type Jigsaw struct {
	anyStructure
	StartPool               dated.Holder[inPools, Pool] `doc:"The pool of the first piece."`
	Size                    int32                       `range:"0..20" doc:"How many pieces deep it may grow."`
	StartHeight             value.Height                `doc:"The y of the first piece, or its height above the heightmap."`
	UseExpansionHack        dated.Flag                  `doc:"Whether flat pieces leave room above them, as village streets do."`
	MaxDistanceFromCenter   reach                       `doc:"How far pieces may lie from the first."`
	StartJigsawName         *dated.Name                 `default:"null" doc:"The jigsaw block of the first piece that goes at the start."`
	ProjectStartToHeightmap *world.Heightmap            `default:"null" doc:"What start_height counts from."`
	PoolAliases             []Alias                     `default:"[]" doc:"Pools that stand for others throughout one structure."`
	DimensionPadding        *padding                    `default:"null" doc:"How far pieces keep from the bottom and the top of the world."`
	LiquidSettings          liquidSettings              `default:"'apply_waterlogging'" doc:"Whether blocks placed in water hold it."`
}

var jigsawKeys = dated.Keys{
	{Name: "size", ModsLift: true},
	{Name: "max_distance_from_center", ModsLift: true},
	{Name: "start_jigsaw_name", LenientUntil: dated.V1_20_5},
	{Name: "project_start_to_heightmap", LenientUntil: dated.V1_20_5},
	{Name: "pool_aliases", Since: dated.V1_20_3, LenientUntil: dated.V1_20_5},
	{Name: "dimension_padding", Since: dated.V1_21, Harmless: "0"},
	{Name: "liquid_settings", Since: dated.V1_21, Harmless: "apply_waterlogging"},
}

// CrossCheck implements codec.CrossChecker.
func (j *Jigsaw) CrossCheck(d *codec.Decoder, isValid func(string) bool) {
	const (
		oldSize      = 7
		adaptedReach = 128 - 12 // the ground is shaped for 12 blocks around the pieces
	)
	if isValid("size") && j.Size > oldSize && dated.Before(d, dated.V1_20_3) {
		d.RejectField("size", "got %d, want at most %d before 1.20.3", j.Size, oldSize)
	}
	horizontal := j.MaxDistanceFromCenter.ends.Horizontal
	adapts := isValid("terrain_adaptation") && j.TerrainAdaptation.name != noAdaptation
	if adapts && isValid("max_distance_from_center") && horizontal > adaptedReach {
		d.RejectField("max_distance_from_center", "got %d, want at most %d with a terrain_adaptation", horizontal, adaptedReach)
	}
	if isValid("pool_aliases") {
		bind(d, j.PoolAliases)
	}
}

// reach is one distance for all axes, or from 1.21.9 one for each.
type reach struct{ ends reachEnds }

type reachEnds struct {
	Horizontal int32 `range:"1..128" doc:"Along x and z."`
	Vertical   int32 `default:"4064" range:"1..4064" doc:"Along y."`
}

func (r *reach) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	switch {
	case n.Kind != jsontree.Object:
		if d.Valid(func() { d.Value(&r.ends, jsontree.NewObject().Set("horizontal", n), nil) }) {
			r.ends.Vertical = r.ends.Horizontal
		}
	case dated.Before(d, dated.V1_21_9):
		d.Want(n, "an integer from 1 to 128: horizontal and vertical are new in 1.21.9")
	default:
		d.Value(&r.ends, n, nil)
	}
}

func (r *reach) Encode(e *codec.Encoder) *jsontree.Node {
	if r.ends.Horizontal == r.ends.Vertical {
		return e.Value(r.ends.Horizontal)
	}
	return e.Value(r.ends)
}

func (*reach) Shape(*codec.Schema, *codec.Field) codec.Shape {
	return codec.Shape{Text: "integer from 1 to 128"}
}

// padding is one number for both ends of the world, or one for each.
type padding struct{ ends paddingEnds }

type paddingEnds struct {
	Bottom int32 `default:"0" range:"0.." doc:"Above the bottom."`
	Top    int32 `default:"0" range:"0.." doc:"Below the top."`
}

func (p *padding) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	if n.Kind == jsontree.Object {
		d.Value(&p.ends, n, nil)
		return
	}
	d.Value(&p.ends, jsontree.NewObject().Set("bottom", n), nil)
	p.ends.Top = p.ends.Bottom
}

func (p *padding) Encode(e *codec.Encoder) *jsontree.Node {
	if p.ends.Bottom == p.ends.Top {
		return e.Value(p.ends.Bottom)
	}
	return e.Value(p.ends)
}

func (*padding) Shape(*codec.Schema, *codec.Field) codec.Shape {
	return codec.Shape{Text: "integer of at least 0, or a record of bottom, top"}
}

type liquidSettings uint8

func (liquidSettings) Names() []string { return []string{"apply_waterlogging", "ignore_waterlogging"} }
