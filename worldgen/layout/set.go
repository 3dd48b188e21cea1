package layout

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/geom"
)

// A Set is a member of worldgen/structure_set: structures that share their sites.
type Set struct {
	Structures []SetEntry `doc:"The structures, of which each site gets one."`
	Placement  Placement  `doc:"Where the sites are."`
}

// A SetEntry is one structure of a Set.
type SetEntry struct {
	Structure dated.Holder[inStructures, Structure] `doc:"The structure."`
	Weight    int32                                 `range:"1.." doc:"Its share of the sites."`
}

// A Placement chooses the chunks in which a set's structures may start.
type Placement interface {
	codec.Definition
	// Avoids returns the set that its exclusion zone names, if it has one.
	Avoids() (dated.Name, bool)
}

var placements = newFamily[Placement](
	dispatch{
		noun: "structure placement", typeKey: "type",
		keys: map[string]dated.Keys{"": {
			{Name: "exclusion_zone", LenientUntil: dated.V1_20_5},
			{Name: "frequency", LenientUntil: dated.V1_20_5},
			{Name: "frequency_reduction_method", LenientUntil: dated.V1_20_5},
			{Name: "locate_offset", LenientUntil: dated.V1_20_5},
			{Name: "spread_type", LenientUntil: dated.V1_20_5},
		}},
		spans:    map[string]dated.Span{"dimension_origin": {Since: dated.V26_3}},
		standIns: `{"salt": 0}`,
	},
	"The chunks in which a set's structures may start.",
	codec.Declare[randomSpread]("random_spread", "One site in each square of a grid."),
	codec.Declare[concentricRings]("concentric_rings", "Sites in rings around the origin, as for strongholds."),
	codec.Declare[dimensionOrigin]("dimension_origin", "One site, at the origin."),
	codec.Declare[scattered](modsType, "What a mod's code chooses."),
)

// scattered is the fields of the placements that have many sites.
type scattered struct {
	codec.Def
	Salt                     int32          `range:"0.." doc:"Makes its sites differ from those of other sets."`
	Frequency                float32        `default:"1.0" range:"0..1" doc:"The share of the sites that are used."`
	FrequencyReductionMethod reduction      `default:"'default'" doc:"How that share is drawn."`
	LocateOffset             *geom.Pos      `default:"null" range:"-15..15" doc:"Added to what the locate command gives."`
	ExclusionZone            *exclusionZone `default:"null" doc:"Another set to keep away from."`
}

type exclusionZone struct {
	OtherSet   dated.Ref[inSets] `doc:"The set."`
	ChunkCount int32             `range:"1..16" doc:"How far to keep from its sites."`
}

func (s *scattered) Avoids() (dated.Name, bool) {
	if s.ExclusionZone == nil {
		return dated.Name{}, false
	}
	return s.ExclusionZone.OtherSet.Name, true
}

type randomSpread struct {
	scattered
	Spacing    int32      `range:"0..4096" doc:"The side of a square, in chunks."`
	Separation int32      `range:"0..4096" doc:"The fewest chunks between two sites."`
	SpreadType spreadType `default:"'linear'" doc:"With triangular, sites favour the middle of their square."`
}

// CrossCheck implements codec.CrossChecker.
func (s *randomSpread) CrossCheck(d *codec.Decoder, isValid func(string) bool) {
	if isValid("spacing") && isValid("separation") && s.Spacing <= s.Separation {
		d.RejectField("spacing", "got %d, want more than the separation, %d", s.Spacing, s.Separation)
	}
}

type concentricRings struct {
	scattered
	Distance        int32               `range:"0..1023" doc:"How far apart the rings are, in units of 6 chunks."`
	Spread          int32               `range:"0..1023" doc:"The sites in the first ring."`
	Count           int32               `range:"1..4095" doc:"The sites in all."`
	PreferredBiomes dated.Set[inBiomes] `doc:"The biomes toward which a site moves."`
}

type dimensionOrigin struct{ codec.Def }

func (*dimensionOrigin) Avoids() (dated.Name, bool) { return dated.Name{}, false }

type (
	reduction  uint8
	spreadType uint8
)

func (reduction) Names() []string {
	return []string{"default", "legacy_type_1", "legacy_type_2", "legacy_type_3"}
}

func (spreadType) Names() []string { return []string{"linear", "triangular"} }
