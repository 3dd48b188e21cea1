package check

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/funnel"
	"hzsh/runtime/outline"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/tag"
)

// certainCause returns why a stage at which trials lost every position would lose
// them in the game too, or "".
func (s *subject) certainCause(end *funnel.Stage) (cause, fix string) {
	switch def := end.Def; {
	case s.landsOnRoof(end):
		return "under a ceiling, a heightmap finds the top of the roof", "use count_on_every_layer, or a height_range and an environment_scan"
	case is(def, "block_predicate_filter"):
		return s.filterCause(def.(placement.Modifier))
	case is(def, "surface_relative_threshold_filter") && number(field(def, "min_inclusive")) > number(field(def, "max_inclusive")):
		return "its minimum is above its maximum", "swap the two"
	case is(def, "ore", "scattered_ore", "replace_single_block") && len(s.homes) > 0:
		return s.oreCause(def)
	}
	return "", ""
}

func (s *subject) landsOnRoof(end *funnel.Stage) bool {
	height := s.flow.leaves[0].height
	onBedrock := len(end.Reasons) > 0 && len(end.Reasons[0].Found) > 0 && end.Reasons[0].Found[0].ID == "minecraft:bedrock"
	return onBedrock && height != nil && is(height, "heightmap") && s.everyHome(func(d *datapack.Dimension) bool { return d.Ceiling })
}

// everyHome is false for a subject that generates nowhere.
func (s *subject) everyHome(test func(*datapack.Dimension) bool) bool {
	return len(s.homes) > 0 && !slices.ContainsFunc(s.homes, func(d *datapack.Dimension) bool { return !test(d) })
}

// A want is what a predicate asks of the block at an offset.
type want struct {
	offset geom.Pos
	admits func(block.State) bool
}

// filterCause looks for a block of which a filter asks the impossible.
func (s *subject) filterCause(filter placement.Modifier) (cause, fix string) {
	wants, arrival := s.wantsOf(fieldAs[codec.Definition](filter, "predicate")), s.flow.arrival(filter)
	for _, w := range wants {
		column := w.offset.X == 0 && w.offset.Z == 0 && arrival.footing.heightmap != ""
		isGround := func(state block.State) bool { return s.isGround(arrival.footing.heightmap, state) }
		switch above, met := arrival.footing.above+w.offset.Y, meeting(wants, w.offset); {
		case len(met) == 0:
			return "it wants one block to be two things at once", `give the predicates different offsets, such as "offset": [0, -1, 0] for the ground`
		case column && above >= 0 && !slices.ContainsFunc(met, func(state block.State) bool { return !isGround(state) }):
			return "such a block is ground to " + arrival.footing.heightmap + ", which gives the free block above the ground",
				fmt.Sprintf(`give the predicate "offset": [0, %d, 0], or choose another heightmap`, -1-arrival.footing.above)
		case column && above == -1 && !slices.ContainsFunc(met, isGround):
			return "it looks at the block that " + arrival.footing.heightmap + " takes for the ground", "look one block higher"
		}
	}
	if arrival.height == nil && len(s.biomes) > 0 {
		return "no modifier chooses a height", addHeight
	}
	return "", ""
}

// meeting returns the states that meet all the wants at an offset.
func meeting(wants []want, offset geom.Pos) (states []block.State) {
	for state := range block.State(block.StateCount) {
		if !slices.ContainsFunc(wants, func(w want) bool { return w.offset == offset && !w.admits(state) }) {
			states = append(states, state)
		}
	}
	return states
}

// wantsOf returns some of what must be so for a predicate to hold.
func (s *subject) wantsOf(p codec.Definition) (wants []want) {
	offset := fieldAs[geom.Pos](p, "offset")
	switch kind(p) {
	case "all_of":
		for _, child := range codec.Children(p) {
			if !is(child.Definition, "solid") { // which is only roughly known, and must not seem to contradict the others
				wants = append(wants, s.wantsOf(child.Definition)...)
			}
		}
	case "solid":
		return []want{{offset, s.isTerrain}}
	case "matching_fluids":
		if !slices.Contains(namesIn(field(p, "fluids")), "minecraft:empty") {
			return []want{{offset, holdsFluid}}
		}
	case "matching_blocks", "matching_block_tag":
		var blocks []block.Block
		for _, id := range s.blocksNamedBy(p) {
			b, known := block.Lookup(id)
			if !known || b.IsPlaceholder() {
				return nil
			}
			blocks = append(blocks, b)
		}
		if len(blocks) > 0 {
			return []want{{offset, block.NewSet(blocks...).Has}}
		}
	}
	return wants
}

func holdsFluid(state block.State) bool { return !state.Fluid().IsEmpty() }

// isTerrain reports whether a block is solid, and no part of a tree.
func (s *subject) isTerrain(state block.State) bool {
	tags := s.registry.Rules().Tags
	return tags.Has(tag.BlocksMotionInHeightmapNoLeaves, state) && !tags.Has(tag.Logs, state)
}

// isGround reports whether a heightmap stops at a block. The two for worldgen
// overlook what features have placed.
func (s *subject) isGround(heightmap string, state block.State) bool {
	tags := s.registry.Rules().Tags
	switch heightmap {
	case "WORLD_SURFACE":
		return !state.IsAir()
	case "WORLD_SURFACE_WG":
		return s.isTerrain(state) || holdsFluid(state)
	case "OCEAN_FLOOR_WG":
		return s.isTerrain(state)
	case "OCEAN_FLOOR":
		return tags.Has(tag.BlocksMotionInHeightmap, state)
	case "MOTION_BLOCKING":
		return tags.Has(tag.BlocksMotionInHeightmap, state) || holdsFluid(state)
	}
	return tags.Has(tag.BlocksMotionInHeightmapNoLeaves, state) || holdsFluid(state)
}

// The rocks of the overworld's two strata, and of each of the game's dimensions.
var (
	upperRocks  = ids("stone granite diorite andesite")
	lowerRocks  = ids("deepslate tuff")
	worldsRocks = [][]string{slices.Concat(upperRocks, lowerRocks), ids("netherrack basalt blackstone"), ids("end_stone")}
)

func ids(names string) (full []string) {
	for name := range strings.FieldsSeq(names) {
		full = append(full, resource.Qualify(name))
	}
	return full
}

// oreCause looks for an ore that is sent where its rock is not.
func (s *subject) oreCause(ore codec.Definition) (cause, fix string) {
	targets, home := s.blocksNamedBy(ore), s.homes[0]
	only := func(rocks []string) bool { return len(targets) > 0 && len(without(targets, rocks)) == 0 }
	foreign := func(d *datapack.Dimension) bool {
		own := d.DefaultBlock.Block().Name()
		return d.Flat == nil && only(slices.Concat(slices.DeleteFunc(slices.Clone(worldsRocks), func(rocks []string) bool { return slices.Contains(rocks, own) })...))
	}
	switch layered := s.everyHome(s.hasGameStrata); {
	case s.everyHome(foreign):
		return outline.Short(fmt.Sprintf("it replaces %s, and %s is made of %s", some(targets), home.Name, home.DefaultBlock.Block().Name())),
			"target the dimension's own rock"
	case layered && only(upperRocks) && s.misses(func(d *datapack.Dimension) (int32, int32) { return 0, d.MaxY() }):
		return "the rock below y 0 is deepslate", "add a target for #minecraft:deepslate_ore_replaceables"
	case layered && only(lowerRocks) && s.misses(func(d *datapack.Dimension) (int32, int32) { return d.MinY, 8 }):
		return "the rock above y 8 is stone", "add a target for #minecraft:stone_ore_replaceables"
	case s.everyHome(func(d *datapack.Dimension) bool { return d.Flat == nil }) && s.misses(terrainOf):
		low, high := terrainOf(home)
		return fmt.Sprintf("the terrain of %s spans y %d to %d", home.Name, low, high), "choose a range inside the terrain"
	}
	return "", ""
}

func terrainOf(d *datapack.Dimension) (low, high int32) {
	e := d.Extent()
	return e.MinY, e.MinY + e.Height - 1
}

// hasGameStrata reports whether stone gives way to deepslate as in the game's overworld.
func (s *subject) hasGameStrata(d *datapack.Dimension) bool {
	changed := slices.ContainsFunc(s.registry.IDs(datapack.NoiseSettings), func(id string) bool { return s.authored[s.registry.File(datapack.NoiseSettings, id)] })
	return !changed && d.Flat == nil && d.GenMinY < 0 && d.DefaultBlock.Block().Name() == "minecraft:stone"
}

// blocksNamedBy returns the blocks that the predicates and rule tests in a definition match.
func (s *subject) blocksNamedBy(def codec.Definition) (ids []string) {
	codec.Walk(def, func(test codec.Definition) bool {
		names := slices.Concat(namesIn(field(test, "blocks")), namesIn(field(test, "block")))
		for _, tag := range namesIn(field(test, "tag")) {
			names = append(names, "#"+tag)
		}
		ids = append(ids, without(s.expand(datapack.Blocks, names), ids)...)
		return !is(test, "not")
	})
	return ids
}
