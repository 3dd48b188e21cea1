package scenario

import (
	"cmp"
	"slices"

	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
)

// This file lists the worlds that a search tries.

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

// A candidate is one world to try, and how far the trials there have come.
type candidate struct {
	spec worldspec.Spec
	originRule

	world   *workspace.World // nil until it is first tried
	chunkAt func(int) geom.ChunkPos
	tried   int // chunks
	busy    int // those of them in which the feature looked at the world
}

// An originRule says where a feature starts. The zero rule is where the request says,
// or else the chunk's corner.
type originRule struct {
	guess bool              // the feature does not find its own height, so try some likely spots
	guide *placement.Placed // it is a bare feature, so try where this one places it
}

// listCandidates fills s.candidates, likeliest first.
func (s *search) listCandidates() error {
	placed, isPlaced := s.what.(*placement.Placed)
	if isPlaced {
		if home, listed := s.registry.Home(placed.ID(), s.dimension); listed {
			return s.addHome(home, placed, originRule{})
		}
	} else if guide, home := s.findGuide(); guide != nil && s.request.At == nil {
		if err := s.addHome(home, guide, originRule{guide: guide}); err != nil {
			return err
		}
	}

	findsHeight := isPlaced && choosesHeight(placed)
	rule := originRule{guess: s.request.At == nil && !findsHeight}
	if isBuried(s.what) {
		s.add(habitat{datapack.Overworld, usualBiomes[datapack.Overworld], "stone"}, rule)
	}
	d, err := s.registry.Dimension(cmp.Or(s.dimension, datapack.Overworld))
	if err != nil {
		return err
	}
	if biome := s.request.Spec.Biome; biome != "" {
		s.add(habitat{d.Name, biome, fittingPreset(s.registry, biome, d)}, rule)
	}
	for _, h := range everyHabitat {
		if s.dimension == "" || h.dimension == mostLike(d) {
			s.add(h, rule)
		}
	}
	return nil
}

// findGuide returns a listed placed feature that places the bare feature, or nil.
func (s *search) findGuide() (*placement.Placed, datapack.Home) {
	id := s.what.Meta().ID()
	for _, dimension := range s.registry.DimensionIDs() {
		if s.dimension != "" && dimension != s.dimension {
			continue
		}
		order, err := s.registry.Order(dimension)
		if err != nil {
			continue // the fault is no concern of a bare feature's
		}
		for _, entry := range slices.Concat(order.Steps()...) {
			if id == "" || entry.FeatureID() != id {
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

// addHome adds candidates in the biomes that list a placed feature.
func (s *search) addHome(home datapack.Home, placed *placement.Placed, rule originRule) error {
	d, err := s.registry.Dimension(cmp.Or(s.dimension, home.Dimension, datapack.Overworld))
	if err != nil {
		return err
	}
	habitats := s.habitatsOf(home, d)
	first := habitats[0]
	overworldLike := mostLike(d) == datapack.Overworld
	if overworldLike && isBuried(placed) && !followsSurface(placed) {
		s.add(habitat{d.Name, first.biome, "stone"}, rule)
	}
	s.add(first, rule)
	if overworldLike {
		for _, preset := range sparePresets {
			s.add(habitat{d.Name, first.biome, preset}, rule)
		}
	}
	for _, h := range habitats[1:] {
		s.add(h, rule)
	}
	return nil
}

// habitatsOf picks a few of a feature's biomes that differ: a plain one, a cold
// one, and others on terrain of their own, if the dimension has several.
func (s *search) habitatsOf(home datapack.Home, d *datapack.Dimension) (habitats []habitat) {
	const most = 3
	biomes := home.Biomes
	if given := s.request.Spec.Biome; given != "" {
		biomes = []string{given}
	}
	favourites := []string{usualBiomes[d.Name], usualBiomes[datapack.Overworld], "minecraft:snowy_plains"}
	for i, biome := range slices.Concat(favourites, biomes) {
		if len(habitats) == most || !slices.Contains(biomes, biome) {
			continue
		}
		h := habitat{d.Name, biome, fittingPreset(s.registry, biome, d)}
		needsOwnPreset := i >= len(favourites) && mostLike(d) == datapack.Overworld
		repeats := func(other habitat) bool { return other == h || needsOwnPreset && other.preset == h.preset }
		if !slices.ContainsFunc(habitats, repeats) {
			habitats = append(habitats, h)
		}
	}
	return habitats
}

// add appends a candidate that takes from h whatever the request leaves open.
func (s *search) add(h habitat, rule originRule) {
	spec := s.request.Spec
	if !spec.HasOwnDimension() {
		spec.Dimension = cmp.Or(s.dimension, h.dimension)
	}
	if spec.LeavesBiomeOpen() && s.registry.Has(datapack.Biomes, h.biome) {
		spec.Biome = h.biome
	}
	if !spec.HasTerrain() {
		spec.Preset = h.preset
		if h.preset == "stone" || !rule.guess { // a guess would take a cave's floor for the ground
			spec.Preset = s.purpose.preset(h.preset)
		}
	}
	repeats := func(other *candidate) bool { return other.guide == rule.guide && sameChoice(other.spec, spec) }
	if !slices.ContainsFunc(s.candidates, repeats) {
		s.candidates = append(s.candidates, &candidate{spec: spec, originRule: rule})
	}
}

// sameChoice compares the parts of two specs that a search chooses.
func sameChoice(a, b worldspec.Spec) bool {
	return a.Dimension == b.Dimension && a.Biome == b.Biome && a.Preset == b.Preset
}
