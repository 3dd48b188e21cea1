package workspace

import (
	"cmp"
	"slices"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/placement"
)

// A habitat is a dimension, a biome and a preset.
type habitat struct{ dimension, biome, preset string }

// everyHabitat is tried in turn for a feature that no biome speaks for. Between
// them they have each kind of ground.
var everyHabitat = []habitat{
	{datapack.Overworld, "minecraft:plains", "hills"},
	{datapack.Overworld, "minecraft:plains", "caves"},
	{datapack.Overworld, "minecraft:warm_ocean", "ocean"},
	{datapack.Overworld, "minecraft:desert", "shore"},
	{datapack.Overworld, "minecraft:snowy_slopes", "mountains"},
	{datapack.Overworld, "minecraft:sulfur_caves", "caves"},
	{datapack.Nether, "minecraft:nether_wastes", "nether"},
	{datapack.Nether, "minecraft:crimson_forest", "nether"},
	{datapack.Nether, "minecraft:warped_forest", "nether"},
	{datapack.Nether, "minecraft:soul_sand_valley", "nether"},
	{datapack.End, "minecraft:end_highlands", "end"},
}

// sparePresets are tried in an overworld biome whose own terrain did not serve.
var sparePresets = []string{"caves", "shore", "mountains"}

// plan lists the grounds to try, likeliest first.
func (s *search) plan() (err error) {
	if s.dimension, err = impliedDimension(s.registry, s.request.World); err != nil {
		return err
	}
	placed, isPlaced := s.what.(*placement.Placed)
	if isPlaced {
		if home, listed := s.registry.Home(placed.ID(), s.dimension); listed {
			return s.addHome(home, ground{}, placed)
		}
	} else if user, home := s.user(); user != nil && s.request.At == nil {
		if err := s.addHome(home, ground{guide: user}, user); err != nil {
			return err
		}
	}
	findsHeight := isPlaced && choosesHeight(placed)
	g := ground{needsOrigin: s.request.At == nil && !findsHeight}
	if isBuried(s.what) {
		s.add(g, habitat{datapack.Overworld, everyHabitat[0].biome, "stone"})
	}
	d, err := s.registry.Dimension(cmp.Or(s.dimension, datapack.Overworld))
	if err != nil {
		return err
	}
	if biome := s.request.World.Biome; biome != "" {
		s.add(g, habitat{d.Name, biome, fitting(s.registry, biome, d)})
	}
	for _, h := range everyHabitat {
		if s.dimension == "" || h.dimension == likeness(d) {
			s.add(g, h)
		}
	}
	return nil
}

// user returns a listed placed feature that places the bare feature, if any does.
func (s *search) user() (*placement.Placed, datapack.Home) {
	for _, dimension := range s.registry.DimensionIDs() {
		if s.dimension != "" && dimension != s.dimension {
			continue
		}
		order, err := s.registry.Order(dimension)
		if err != nil {
			continue // the fault is no concern of a bare feature's
		}
		for _, entry := range slices.Concat(order.Steps()...) {
			if id := entry.FeatureID(); id == "" || id != s.what.Meta().ID() {
				continue
			}
			if placed, err := entry.Load(); err == nil {
				home, _ := s.registry.Home(entry.Name, dimension)
				return placed, home
			}
		}
	}
	return nil, datapack.Home{}
}

// addHome adds grounds in the biomes that list a placed feature.
func (s *search) addHome(home datapack.Home, g ground, placed *placement.Placed) error {
	d, err := s.registry.Dimension(cmp.Or(s.dimension, home.Dimension, datapack.Overworld))
	if err != nil {
		return err
	}
	habitats := s.habitatsOf(home, d)
	first := habitats[0]
	if likeness(d) == datapack.Overworld {
		for i, preset := range sparePresets {
			habitats = slices.Insert(habitats, 1+i, habitat{d.Name, first.biome, preset})
		}
		if isBuried(placed) && !followsSurface(placed) {
			habitats = slices.Insert(habitats, 0, habitat{d.Name, first.biome, "stone"})
		}
	}
	for _, h := range habitats {
		s.add(g, h)
	}
	return nil
}

// habitatsOf picks a few of a feature's biomes that differ: a plain one, a cold
// one, and others on terrain of their own, if the dimension has several.
func (s *search) habitatsOf(home datapack.Home, d *datapack.Dimension) (habitats []habitat) {
	const most = 3
	if given := s.request.World.Biome; given != "" {
		home.Biomes = []string{given}
	}
	favourites := []string{usualBiomes[d.Name], usualBiomes[datapack.Overworld], "minecraft:snowy_plains"}
	for i, biome := range slices.Concat(favourites, home.Biomes) {
		if len(habitats) == most || !slices.Contains(home.Biomes, biome) {
			continue
		}
		h := habitat{d.Name, biome, fitting(s.registry, biome, d)}
		alike := func(other habitat) bool {
			return other == h || other.preset == h.preset && i >= len(favourites) && likeness(d) == datapack.Overworld
		}
		if !slices.ContainsFunc(habitats, alike) {
			habitats = append(habitats, h)
		}
	}
	return habitats
}

// add appends a ground that takes from h whatever the request leaves open.
func (s *search) add(g ground, h habitat) {
	g.spec = s.request.World
	if !g.spec.hasWholeWorld() {
		g.spec.Dimension = cmp.Or(s.dimension, h.dimension)
	}
	if !g.spec.HasOwnBiomes() && g.spec.Biome == "" && g.spec.Layout.IsZero() && s.registry.Has(datapack.Biomes, h.biome) {
		g.spec.Biome = h.biome
	}
	if !g.spec.HasTerrain() {
		g.spec.Preset = h.preset
	}
	if !slices.ContainsFunc(s.grounds, g.sameAs) {
		s.grounds = append(s.grounds, &g)
	}
}

func (g *ground) sameAs(other *ground) bool {
	return g.guide == other.guide && g.spec.sameGround(other.spec)
}

// sameGround compares what a search chooses of two specs.
func (spec WorldSpec) sameGround(other WorldSpec) bool {
	return spec.Dimension == other.Dimension && spec.Biome == other.Biome && spec.Preset == other.Preset
}
