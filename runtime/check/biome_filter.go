package check

import (
	"fmt"

	"hzsh/runtime/lint"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/placement"
)

// otherBiomes returns the biomes of the subject's dimensions that do not list it.
func (s *subject) otherBiomes() []string {
	var others []string
	for _, d := range s.homes {
		others = append(others, without(d.Biomes, s.biomes)...)
	}
	return others
}

// isInEveryBiome reports whether a biome filter would decide nothing for the subject.
func (s *subject) isInEveryBiome() bool { return len(s.homes) > 0 && len(s.otherBiomes()) == 0 }

// checkEarlyFilter reports a biome filter that runs before the position is complete.
func (s *subject) checkEarlyFilter() {
	early := s.flow.EarlyBiomeFilter()
	if early == nil {
		return
	}
	severity := Warning
	where := "at the chunk's corner"
	if early.Late == early.Height {
		where = "at the bottom of the world"
		if len(s.homes) > 0 {
			where += fmt.Sprintf(" (y %d in %s)", s.homes[0].MinY, s.homes[0].Name)
		}
		if s.everyHome(s.hasOneBiomePerColumn) {
			severity = Note
		}
	}
	message := fmt.Sprintf("%s precedes %s, so it tests the biome %s, not where %s is placed",
		s.flow.ModifierName(early.Filter), s.flow.ModifierName(early.Late), where, s.name)
	if s.isInEveryBiome() && placement.TraitsOfModifier(early.Filter).ChecksListing {
		severity = Note
		message += "; that does no harm while every biome of the dimension lists it"
	}
	const fix = "move the biome filter after the modifiers that choose x, y and z"
	s.report(severity, biomeFilterEarly, message, fix, early.Filter, early.Late)
}

// hasOneBiomePerColumn is true of the game's own Nether and End.
func (s *subject) hasOneBiomePerColumn(d *datapack.Dimension) bool {
	return d.Name != datapack.Overworld && !s.authored[d.File]
}

// checkMissingFilter reports a subject that nothing keeps to its biomes.
func (s *subject) checkMissingFilter() {
	if len(s.biomes) == 0 || s.isConfined() || s.isInEveryBiome() {
		return
	}
	if file := s.registry.File(datapack.PlacedFeatures, s.name); file != nil && s.isNested(file) {
		return // a nested placed feature must not have one
	}
	message := s.name + " has no biome filter, so it spills into neighbouring biomes"
	if others := s.otherBiomes(); len(others) > 0 {
		message += " that do not list it, such as " + others[0]
	}
	const fix = `add {"type": "minecraft:biome"} after the modifiers that choose x, y and z`
	s.report(Warning, biomeFilterMissing, message, fix, s.placed)
}

// isConfined reports whether something keeps the subject from spilling into other biomes, or may.
func (s *subject) isConfined() bool {
	confines := func(t placement.ModifierTraits) bool { return t.ChecksListing || t.Fixed || t.Unknown }
	return lint.HasModifier(s.placed, confines) || lint.AsksBiome(s.placed)
}
