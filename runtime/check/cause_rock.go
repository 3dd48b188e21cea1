package check

import (
	"fmt"
	"slices"

	"hzsh/runtime/outline"
	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/resource"
)

// The rocks of the overworld's two strata.
var (
	upperRocks = []string{"minecraft:stone", "minecraft:granite", "minecraft:diorite", "minecraft:andesite"}
	lowerRocks = []string{"minecraft:deepslate", "minecraft:tuff"}
)

// rocksByDimension holds the rocks of each of the game's dimensions.
var rocksByDimension = [][]string{
	slices.Concat(upperRocks, lowerRocks),
	{"minecraft:netherrack", "minecraft:basalt", "minecraft:blackstone"},
	{"minecraft:end_stone"},
}

// blocksReplacedBy returns the blocks that a feature's targets name, each once.
func (s *subject) blocksReplacedBy(traits placement.FeatureTraits) []string {
	ids := s.expand(datapack.Blocks, predicate.BlocksNamedBy(traits.Targets))
	return resource.Distinct(ids)
}

// rockCause looks for a feature that is sent where the rock which it replaces is
// not. It returns nil if it finds no such cause. The subject must have a home.
func (s *subject) rockCause(targets []string) *placement.Flaw {
	home := s.homes[0]
	targetsOnly := func(rocks []string) bool { return len(targets) > 0 && len(without(targets, rocks)) == 0 }
	isTarget := func(state block.State) bool { return slices.Contains(targets, state.Block().Name()) }
	if s.authorsMayAdd(isTarget) {
		return nil
	}
	lacksTargets := func(d *datapack.Dimension) bool {
		terrain := s.terrainIn(d)
		if terrain == nil { // it is one of the game's own
			return targetsOnly(foreignRocks(d))
		}
		isMade := slices.ContainsFunc(terrain, isTarget) || slices.ContainsFunc(s.suppliedIn(d, false), isTarget)
		return !isMade && targetsOnly(slices.Concat(rocksByDimension...))
	}
	isNotFlat := func(d *datapack.Dimension) bool { return d.Flat == nil }
	layered := s.everyHome(s.hasGameStrata)
	switch {
	case s.everyHome(lacksTargets):
		text := fmt.Sprintf("it replaces %s, and %s is made of %s; no surface rule or feature adds that",
			listText(targets), home.Name, rockOf(home))
		return &placement.Flaw{Text: outline.Short(text), Fix: "target the dimension's own rock"}
	case layered && targetsOnly(upperRocks) && s.misses(upperStratum):
		return &placement.Flaw{
			Text: "the rock below y 0 is deepslate",
			Fix:  "add a target for #minecraft:deepslate_ore_replaceables",
		}
	case layered && targetsOnly(lowerRocks) && s.misses(lowerStratum):
		return &placement.Flaw{
			Text: "the rock above y 8 is stone",
			Fix:  "add a target for #minecraft:stone_ore_replaceables",
		}
	case s.everyHome(isNotFlat) && s.misses(terrainSpan):
		low, high := terrainSpan(home)
		return &placement.Flaw{
			Text: fmt.Sprintf("the terrain of %s spans y %d to %d", home.Name, low, high),
			Fix:  "choose a range inside the terrain",
		}
	}
	return nil
}

// The two strata overlap from y 0 to 8.
func upperStratum(d *datapack.Dimension) (low, high int32) { return 0, d.MaxY() }
func lowerStratum(d *datapack.Dimension) (low, high int32) { return d.MinY, 8 }

func rockOf(d *datapack.Dimension) string { return d.DefaultBlock.Block().Name() }

// foreignRocks returns the rocks of those of the game's dimensions that are not made of d's rock.
func foreignRocks(d *datapack.Dimension) []string {
	var foreign []string
	for _, rocks := range rocksByDimension {
		if !slices.Contains(rocks, rockOf(d)) {
			foreign = append(foreign, rocks...)
		}
	}
	return foreign
}

// hasGameStrata reports whether stone gives way to deepslate as in the game's overworld.
func (s *subject) hasGameStrata(d *datapack.Dimension) bool {
	return !s.shapesTerrain() && d.Flat == nil && d.GenMinY < 0 && rockOf(d) == "minecraft:stone"
}
