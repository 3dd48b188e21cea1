package check

import (
	"cmp"
	"fmt"
	"slices"

	"hzsh/runtime/funnel"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/value"
)

// checkYield reports a placed feature that writes no block.
//
// Synthetic terrain lacks much of what the game's has, so a barren trial alone is
// only a note. It is a warning if a cause is found that holds on any terrain, or
// if the user chose the terrain.
func (s *subject) checkYield() {
	for _, l := range s.flow.leaves {
		// The spheres of such a vein are too small to hold the centre of a block.
		if size := number(field(l.feature, "size")); is(l.feature, "ore") && size <= 2 {
			s.report(Warning, placesNothing,
				fmt.Sprintf("an ore of size %.0f writes 0 blocks, so the %s attempts a chunk that %s makes with it place nothing", size, amount(l.count), s.name),
				"raise size to 4 or more, since 3 is empty more often than not, or use scattered_ore", l.feature)
			s.pointAt("size")
		}
	}
	if !s.whole || s.has(placesNothing) || s.has(emptyHeight) || s.has(costly) {
		return
	}
	const reach = 16 // of an offset, or of the feature itself
	if !s.reportBottom() && !s.reportOutsideWorld(reach) {
		s.tryYield()
	}
}

// pointAt moves the last finding from a definition to one of its fields.
func (s *subject) pointAt(key string) {
	f := &s.findings[len(s.findings)-1]
	if file := s.files[f.File]; file != nil {
		object := nodeAt(file, f.place)
		if n := cmp.Or(object.Get(key), object.Get("config").Get(key)); n != nil {
			*f = s.at(n.Place, f.Severity, f.Code, f.Message, f.Fix)
		}
	}
}

// grounded are the feature types that need ground or air at their origin.
var grounded = []string{"bamboo", "block_column", "block_pile", "fallen_tree", "huge_brown_mushroom", "huge_fungus", "huge_red_mushroom", "tree"}

const addHeight = "add a heightmap or a height_range after in_square"

// reportBottom is for a chain that never chooses a height.
func (s *subject) reportBottom() bool {
	if len(s.biomes) == 0 || slices.ContainsFunc(s.flow.leaves, func(l leaf) bool {
		plant := is(l.feature, "simple_block") && !isSolid(l.feature)
		ore := is(l.feature, "ore", "scattered_ore") && !slices.Contains(s.blocksNamedBy(l.feature), "minecraft:bedrock")
		return l.height != nil || l.lifted || !plant && !ore && !is(l.feature, grounded...)
	}) {
		return false
	}
	s.report(Warning, placesNothing, "no modifier of "+s.name+" chooses a height, so every origin is in the bottom layer of the world, where it places next to nothing",
		addHeight, s.flow.leaves[0].path...)
	return true
}

// misses reports whether one height_range gives the subject all its heights, and in
// each of its dimensions gives none within some bounds.
func (s *subject) misses(bounds func(*datapack.Dimension) (low, high int32)) bool {
	m := s.flow.leaves[0].height
	if m == nil || !is(m, "height_range") || slices.ContainsFunc(s.flow.leaves, func(l leaf) bool { return l.height != m }) {
		return false
	}
	return s.everyHome(func(d *datapack.Dimension) bool {
		low, high := bounds(d)
		heights, err := fieldAs[value.Height](m, "height").Distribution(d.Extent())
		return err == nil && !slices.ContainsFunc(heights.Values(), func(y int32) bool { return low <= y && y <= high })
	})
}

// reportOutsideWorld is for a height range that misses every dimension that has the
// subject, by more than a margin.
func (s *subject) reportOutsideWorld(margin int32) bool {
	if !s.misses(func(d *datapack.Dimension) (int32, int32) { return d.MinY - margin, d.MaxY() + margin }) {
		return false
	}
	d, severity := s.homes[0], Warning
	if file := s.registry.File(datapack.PlacedFeatures, s.name); file != nil && s.gameFile(file) != nil {
		severity = Note // it is a known way to turn one of the game's features off
	}
	s.report(severity, placesNothing, fmt.Sprintf("every origin of %s is outside %s, which spans y %d to %d", s.name, d.Name, d.MinY, d.MaxY()),
		"choose a range inside the world; to turn the feature off, use a count of 0", s.flow.leaves[0].height)
	return true
}

func (s *subject) tryYield() {
	var lost *funnel.Feature
	for _, spec := range s.grounds() {
		here := s.failedTrials(spec)
		if here == nil {
			return
		}
		lost = cmp.Or(lost, here)
	}
	if s.reportOutsideWorld(0) {
		return
	}
	end, path := lost.DeadEnd(), s.flow.leaves[0].path
	message := fmt.Sprintf("%s placed nothing in trial runs: %s", s.name, lost.Obstacle())
	severity, fix := Note, "hzsh explain "+s.name+" shows where the positions are lost; the game's terrain may differ"
	if cause, remedy := s.certainCause(end); cause != "" {
		severity, message, fix = s.trialSeverity(path...), message+"\n"+cause, remedy
	} else if s.options.World.HasTerrain() {
		severity = s.trialSeverity(path...)
	}
	s.report(severity, placesNothing, message, fix, slices.Concat([]codec.Definition{end.Def}, path)...)
}
