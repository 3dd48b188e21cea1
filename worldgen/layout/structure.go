package layout

import (
	"hzsh/worldgen/biome"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/environment"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/value"
)

// A Structure is a member of worldgen/structure.
type Structure interface {
	codec.Definition
	// Where returns the biomes in which it may start.
	Where() (biomes codec.IDSet, place jsontree.Place)
}

var structures = newFamily[Structure](
	dispatch{
		noun: "structure", typeKey: "type",
		keys: map[string]dated.Keys{
			"":       {{Name: "terrain_adaptation", LenientUntil: dated.V1_20_5}},
			"jigsaw": jigsawKeys,
		},
		standIns: `{"biomes": [], "step": "surface_structures", "spawn_overrides": {}}`,
	},
	"A building, or the like, that may span many chunks.",
	codec.Declare[Jigsaw]("jigsaw", "Pieces from template pools, joined at their jigsaw blocks."),
	codec.Declare[mineshaft]("mineshaft", "A mineshaft."),
	codec.Declare[netherFossil]("nether_fossil", "A fossil of the Nether."),
	codec.Declare[oceanRuin]("ocean_ruin", "Ruins on the sea floor."),
	codec.Declare[ruinedPortal]("ruined_portal", "A ruined portal."),
	codec.Declare[shipwreck]("shipwreck", "A shipwreck."),
	codec.Declare[anyStructure]("buried_treasure", "A buried chest."),
	codec.Declare[anyStructure]("desert_pyramid", "A desert pyramid."),
	codec.Declare[anyStructure]("end_city", "An End city."),
	codec.Declare[anyStructure]("fortress", "A Nether fortress."),
	codec.Declare[anyStructure]("igloo", "An igloo."),
	codec.Declare[anyStructure]("jungle_temple", "A jungle temple."),
	codec.Declare[anyStructure]("ocean_monument", "An ocean monument."),
	codec.Declare[anyStructure]("stronghold", "A stronghold."),
	codec.Declare[anyStructure]("swamp_hut", "A witch's hut."),
	codec.Declare[anyStructure]("woodland_mansion", "A woodland mansion."),
	codec.Declare[anyStructure](modsType, "What a mod's code builds."),
)

// anyStructure is the fields of every structure.
type anyStructure struct {
	codec.Def
	Biomes            dated.Set[inBiomes]                                    `doc:"Where it may start."`
	Step              biome.NamedStep                                        `doc:"The decoration step in which it is built."`
	SpawnOverrides    environment.Table[environment.Category, spawnOverride] `doc:"The mobs that spawn in it, in place of the biome's."`
	TerrainAdaptation adaptation                                             `default:"'none'" doc:"How the ground is shaped around it."`
}

func (s *anyStructure) Where() (codec.IDSet, jsontree.Place) { return s.Biomes.IDSet, s.Biomes.Place }

type spawnOverride struct {
	BoundingBox boundingBox                       `doc:"Whether it holds inside the pieces, or in the box around all."`
	Spawns      []dated.Record[environment.Spawn] `doc:"The mobs. With none, none of the category spawns."`
}

type boundingBox uint8

func (boundingBox) Names() []string { return []string{"piece", "full"} }

type adaptationName uint8

const (
	noAdaptation adaptationName = iota
	encapsulate
)

func (adaptationName) Names() []string {
	return []string{"none", "encapsulate", "bury", "beard_thin", "beard_box"}
}

type adaptation struct{ name adaptationName }

func (a *adaptation) Decode(d *codec.Decoder, n *jsontree.Node, f *codec.Field) {
	d.Value(&a.name, n, f)
	if a.name == encapsulate && dated.Before(d, dated.V1_20_5) {
		d.Reject(n, "encapsulate is new in 1.20.5")
	}
}

func (a *adaptation) Encode(e *codec.Encoder) *jsontree.Node { return e.Value(a.name) }

func (*adaptation) Shape(s *codec.Schema, f *codec.Field) codec.Shape {
	return codec.ShapeOf[adaptationName](s, f)
}

type mineshaft struct {
	anyStructure
	MineshaftType mineshaftType `doc:"Its wood, and its height."`
}

type netherFossil struct {
	anyStructure
	Height value.Height `doc:"Where the search for ground starts."`
}

type oceanRuin struct {
	anyStructure
	BiomeTemp          ruinClimate `doc:"Whether it is of sandstone or of stone."`
	LargeProbability   float32     `range:"0..1" doc:"The chance of a large ruin."`
	ClusterProbability float32     `range:"0..1" doc:"The chance that a large one has small ones around it."`
}

type shipwreck struct {
	anyStructure
	IsBeached dated.Flag `doc:"Whether it lies on land."`
}

type ruinedPortal struct {
	anyStructure
	Setups []portalSetup `nonempty:"true" doc:"The variants, of which one is picked."`
}

type portalSetup struct {
	Placement             portalPlacement `doc:"Where it stands."`
	AirPocketProbability  float32         `range:"0..1" doc:"The chance that air surrounds it."`
	Mossiness             float32         `range:"0..1" doc:"The share of its bricks that are mossy."`
	Overgrown             dated.Flag      `doc:"Whether leaves grow on it."`
	Vines                 dated.Flag      `doc:"Whether vines do."`
	CanBeCold             dated.Flag      `doc:"Whether its lava is netherrack in a cold biome."`
	ReplaceWithBlackstone dated.Flag      `doc:"Whether it is of blackstone."`
	Weight                float32         `doc:"Its share of the total; above 0."`
}

func (s *portalSetup) Prepare(d *codec.Decoder) {
	if s.Weight <= 0 {
		d.RejectField("weight", "got %v, want a number above 0", s.Weight)
	}
}

type (
	mineshaftType   uint8
	ruinClimate     uint8
	portalPlacement uint8
)

func (mineshaftType) Names() []string { return []string{"normal", "mesa"} }
func (ruinClimate) Names() []string   { return []string{"warm", "cold"} }

func (portalPlacement) Names() []string {
	return []string{"on_land_surface", "partly_buried", "on_ocean_floor", "in_mountain", "underground", "in_nether"}
}
