// Package climate decides which biome is where. A biome source is a definition.
// Bound to a world's density functions it is a Map, which gives the biome of any
// cell of 4 by 4 by 4 blocks.
package climate

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// A Source is a biome source.
type Source interface {
	codec.Definition
	// Biomes returns the ids of the biomes that it can give, each once, in the order
	// that fixes the indices of features.
	Biomes(e Edition) []string
	bind(b *density.Builder, r *Router, e Edition) (finder, error)
}

// Sources is the family of biome sources.
var Sources = codec.NewFamily[Source](codec.Family{
	Name:    "biome source",
	Module:  "biome_sources",
	Doc:     "A biome source decides which biome is where.",
	TypeKey: "type",
	Shared:  true,
	Expand:  fallBackOnPreset,
	Types: []*codec.Type{
		codec.Declare[fixed]("fixed", "One biome everywhere."),
		codec.Declare[checkerboard]("checkerboard", "Squares of biomes, which repeat along the diagonal."),
		codec.Declare[multiNoise]("multi_noise", "The biome whose climate is nearest to that of the noise router."),
		codec.Declare[theEnd]("the_end", "The End's main island, and beyond it four biomes by the router's erosion."),
	},
})

// A Router is the six density functions that make a climate.
type Router struct {
	Temperature density.Function `doc:"The climate's temperature."`
	Vegetation  density.Function `doc:"The climate's humidity."`
	Continents  density.Function `doc:"The climate's continentalness."`
	Erosion     density.Function `doc:"The climate's erosion."`
	Depth       density.Function `doc:"The climate's depth."`
	Ridges      density.Function `doc:"The climate's weirdness."`
}

// indicesOf returns where each id is among the distinct ones.
func indicesOf(ids []string) []Index {
	known := map[string]Index{}
	indices := make([]Index, len(ids))
	for i, id := range ids {
		if _, ok := known[id]; !ok {
			known[id] = Index(len(known))
		}
		indices[i] = known[id]
	}
	return indices
}

type fixed struct {
	codec.Def
	Biome codec.BiomeID `doc:"The biome."`
}

func (s *fixed) Biomes(Edition) []string { return []string{string(s.Biome)} }

func (*fixed) bind(*density.Builder, *Router, Edition) (finder, error) {
	return byCell(func(*density.Context, geom.Pos) Index { return 0 }), nil
}

type checkerboard struct {
	codec.Def
	Squares codec.BiomeSet `key:"biomes" doc:"The biomes, in the order that they repeat."`
	Scale   int32          `default:"2" range:"0..62" doc:"A square is 2 to this power chunks wide."`
}

func (s *checkerboard) Prepare(d *codec.Decoder) {
	if len(s.Squares.IDs) == 0 {
		d.RejectField("biomes", "got no biomes, want at least one; the game would crash")
	}
}

func (s *checkerboard) Biomes(Edition) []string { return resource.Distinct(s.Squares.IDs) }

func (s *checkerboard) bind(*density.Builder, *Router, Edition) (finder, error) {
	squares := indicesOf(s.Squares.IDs)
	shift := (s.Scale + 2) % 32 // as Java's shift count wraps
	return byCell(func(_ *density.Context, cell geom.Pos) Index {
		return squares[jmath.FloorMod(cell.X>>shift+cell.Z>>shift, int32(len(squares)))]
	}), nil
}

type theEnd struct{ codec.Def }

// The End's biomes, by their Index.
const (
	mainIsland Index = iota
	highlands
	midlands
	smallIslands
	barrens
)

func (*theEnd) Biomes(Edition) []string {
	ids := []string{
		mainIsland:   "the_end",
		highlands:    "end_highlands",
		midlands:     "end_midlands",
		smallIslands: "small_end_islands",
		barrens:      "end_barrens",
	}
	for i, name := range ids {
		ids[i] = resource.Qualify(name)
	}
	return ids
}

func (*theEnd) bind(b *density.Builder, r *Router, _ Edition) (finder, error) {
	const mainRadius = 64 // in chunks
	erosion := b.AddPointwise(r.Erosion)
	return byCell(func(c *density.Context, cell geom.Pos) Index {
		chunk := cell.CellCorner().Chunk()
		if x, z := int64(chunk.X), int64(chunk.Z); x*x+z*z <= mainRadius*mainRadius {
			return mainIsland
		}
		switch height := c.Point(erosion, chunk.Corner(cell.Y*4).Offset(8, 0, 8)); {
		case height > 0.25:
			return highlands
		case height >= -0.0625:
			return midlands
		case height < -0.21875:
			return smallIslands
		}
		return barrens
	}), nil
}

type multiNoise struct {
	codec.Def
	Entries []entry `key:"biomes" default:"[]" limit:"65536" doc:"The biomes, each with the climates that it suits. A biome may be listed many times."`
	Preset  *Preset `alone:"true" default:"null" doc:"One of the game's own lists, for when there are no biomes."`
}

type entry struct {
	Biome      codec.BiomeID `doc:"The biome."`
	Parameters parameters    `detail:"true" doc:"The climates that it suits."`
}

// fallBackOnPreset follows the game, which takes the preset when the list beside it is faulty.
func fallBackOnPreset(d *codec.Decoder, n *jsontree.Node) (string, *jsontree.Node) {
	kind, list := n.Get("type"), n.Get("biomes")
	if !kind.Is(jsontree.String) || resource.Short(kind.Text) != "multi_noise" || list == nil || n.Get("preset") == nil {
		return "", nil
	}
	if len(list.Items) > codec.MaxList || d.Parses(func() { d.Value(new([]entry), list, nil) }) {
		return "", nil
	}
	d.Warn(list, codec.InvalidValue, "the list of biomes is faulty, so the game takes the preset", "remove the preset to see the faults")
	return "multi_noise", jsontree.NewObject().Set("preset", n.Get("preset"))
}

func (s *multiNoise) Prepare(d *codec.Decoder) {
	if len(s.Entries) == 0 && s.Preset == nil {
		d.Reject(nil, `got no biomes, want at least one in "biomes", or a "preset"`)
	}
}

func (s *multiNoise) list(e Edition) *list {
	if len(s.Entries) == 0 {
		return s.Preset.list(e)
	}
	l := newList(e)
	for _, entry := range s.Entries {
		l.add(string(entry.Biome), entry.Parameters.box())
	}
	return l
}

func (s *multiNoise) Biomes(e Edition) []string {
	if len(s.Entries) == 0 {
		return s.Preset.biomes(e)
	}
	ids := make([]string, len(s.Entries))
	for i, entry := range s.Entries {
		ids[i] = string(entry.Biome)
	}
	return resource.Distinct(ids)
}

func (s *multiNoise) bind(b *density.Builder, r *Router, e Edition) (finder, error) {
	f := &byClimate{search: s.list(e).search()}
	for i, function := range []density.Function{r.Temperature, r.Vegetation, r.Continents, r.Erosion, r.Depth, r.Ridges} {
		f.functions[i] = b.Add(function)
	}
	return f, nil
}
