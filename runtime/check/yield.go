package check

import (
	"fmt"
	"slices"

	"hzsh/runtime/lint"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/resource"
)

// checkYield reports a placed feature that writes no block.
//
// Trial runs see a few chunks of bare terrain, so one that placed nothing is only a
// note. It is a warning if a cause is found that holds all over the subject's
// dimensions, or if the user chose the terrain.
func (s *subject) checkYield() {
	for _, l := range s.flow.Leaves {
		if flaw := l.Traits.Flaw; flaw != nil {
			s.reportFlaw(l, flaw)
		}
	}
	if !s.whole || s.has(placesNothing) || s.has(emptyHeight) || s.has(costly) || s.has(cannotSurvive) {
		return
	}
	const reach = 16 // of an offset, or of the feature itself
	switch {
	case s.failsAtBottom():
		s.reportBottom()
	case s.missesWorld(reach):
		s.reportOutsideWorld()
	default:
		s.tryYield()
	}
}

// checkBlocked is checkYield for a subject whose every position meets a filter that never passes.
func (s *subject) checkBlocked() {
	if s.whole && s.hasAuthoredLeaf() && !s.has(emptyHeight) && s.flow.SurePeak.Count < maxSureAttempts {
		s.tryYield()
	}
}

func (s *subject) reportFlaw(l lint.Leaf, flaw *placement.Flaw) {
	message := fmt.Sprintf("%s, so the %s attempts a chunk that %s makes with it place nothing",
		flaw.Text, amount(l.Count), s.name)
	s.report(Warning, placesNothing, message, flaw.Fix, l.Feature)
	if flaw.Field != "" {
		s.pointAtField(&s.findings[len(s.findings)-1], flaw.Field)
	}
}

// pointAtField moves a finding from a definition to one of its fields.
func (c *checker) pointAtField(f *Finding, key string) {
	file := c.files[f.File]
	if file == nil {
		return
	}
	object := nodeAt(file, f.place)
	field := object.Get(key)
	if field == nil {
		field = object.Get("config").Get(key) // where older versions have it
	}
	if field != nil {
		*f = c.at(field.Place, f.Severity, f.Code, f.Message, f.Fix)
	}
}

const addHeight = "add a heightmap or a height_range after in_square"

// failsAtBottom reports whether no height is ever chosen, for features that need one.
func (s *subject) failsAtBottom() bool {
	mayPlace := func(l lint.Leaf) bool { return l.MayLeaveBottom() || s.worksInBedrock(l.Traits) }
	return len(s.biomes) > 0 && !s.anyLeaf(mayPlace)
}

// worksInBedrock reports whether a feature may place something from the bottom layer of the world.
func (s *subject) worksInBedrock(traits placement.FeatureTraits) bool {
	if traits.Deposit && traits.Replaces {
		return slices.Contains(s.blocksReplacedBy(traits), bedrock)
	}
	return !traits.NeedsGround
}

func (s *subject) reportBottom() {
	message := "no modifier of " + s.name + " chooses a height, " +
		"so every origin is in the bottom layer of the world, where it places next to nothing"
	s.report(Warning, placesNothing, message, addHeight, s.flow.Leaves[0].Path...)
}

// misses reports whether one height provider gives the subject all its heights, and
// in each of its dimensions gives none within some bounds.
func (s *subject) misses(bounds func(*datapack.Dimension) (low, high int32)) bool {
	m := s.flow.Leaves[0].Height
	if m == nil || s.anyLeaf(func(l lint.Leaf) bool { return l.Height != m || l.Unknown }) {
		return false
	}
	provider := placement.TraitsOfModifier(m).Heights
	if provider == nil {
		return false
	}
	return s.everyHome(func(d *datapack.Dimension) bool {
		low, high := bounds(d)
		heights, err := provider.Distribution(d.Extent())
		return err == nil && !slices.ContainsFunc(heights.Values(), func(y int32) bool { return low <= y && y <= high })
	})
}

// missesWorld reports whether the subject's heights miss each of its dimensions by more than a margin.
func (s *subject) missesWorld(margin int32) bool {
	return s.misses(func(d *datapack.Dimension) (int32, int32) { return d.MinY - margin, d.MaxY() + margin })
}

func (s *subject) reportOutsideWorld() {
	severity := Warning
	if file := s.registry.File(datapack.PlacedFeatures, s.name); file != nil && s.gameFile(file) != nil {
		severity = Note // it is a known way to turn one of the game's features off
	}
	d := s.homes[0]
	message := fmt.Sprintf("every origin of %s is outside %s, which spans y %d to %d", s.name, d.Name, d.MinY, d.MaxY())
	const fix = "choose a range inside the world; to turn the feature off, use a count of 0"
	s.report(severity, placesNothing, message, fix, s.flow.Leaves[0].Height)
}

// tryYield reports a subject that places nothing on any of the terrains that it is tried on.
func (s *subject) tryYield() {
	var failures []*failure
	for _, spec := range s.trialWorlds() {
		failure := s.failedTrials(s.groundFor(spec))
		if failure == nil {
			return
		}
		failures = append(failures, failure)
	}
	if s.missesWorld(0) {
		s.reportOutsideWorld()
		return
	}
	first := failures[0]
	end := first.DeadEnd()
	path := s.flow.Leaves[0].Path
	cause := s.certainCause(end)
	if cause == nil && first.ground.generated && s.placesOnRareGround() {
		return
	}
	message := fmt.Sprintf("%s placed nothing in trial runs on %s: %s", s.name, first.ground.name, first.Obstacle())
	fix := "hzsh explain " + s.name + " shows where the positions are lost; the game's terrain may differ"
	if first.ground.generated {
		fix = "hzsh explain " + s.name + " tries more chunks, with the other features in them"
	}
	if cause != nil {
		message += "\n" + cause.Text
		fix = cause.Fix
	}
	severity := Note
	if cause != nil || s.request.World.HasTerrain() {
		severity = s.trialSeverity(path...)
	}
	suspects := append([]codec.Definition{end.Def}, path...)
	s.report(severity, placesNothing, message, fix, suspects...)
}

// placesOnRareGround reports whether the subject places something on a shore, in a cave or
// on a peak. The game's dimensions have those, though a few chunks of them may not.
func (s *subject) placesOnRareGround() bool {
	isNew := func(d *datapack.Dimension) bool { return !resource.InGame(d.Name) }
	if s.everyHome(isNew) && s.shapesTerrain() {
		return false
	}
	return slices.ContainsFunc(s.trialWorlds(), func(spec worldspec.Spec) bool {
		chosen := s.choose(s.placed, spec, s.plots)
		return chosen != nil && !chosen.Features[0].PlacedNothing
	})
}
