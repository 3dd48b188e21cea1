package check

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/lint"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/upgrade"
	"hzsh/worldgen/world"
)

// leastTreeHeight is the trunk of the lowest tree. Anything lower is a bush or a stump.
const leastTreeHeight = 3

// crowdedTrees is the number in a chunk from which trees often land on each other.
const crowdedTrees = 2

// checkTreeGround reports trees that are placed with no test of the ground. The tree
// feature makes none itself: it grows wherever there is room, and lays its own soil.
func (s *subject) checkTreeGround() {
	var trees []lint.Leaf
	perChunk := 0.0
	for _, l := range s.flow.Leaves {
		if !s.isRealTree(l.Traits.Tree) {
			continue
		}
		perChunk += l.Count
		if !l.Ground.Tested && !l.Ground.Shifted && l.Height != nil {
			trees = append(trees, l)
		}
	}
	for _, l := range trees {
		places, grave := s.wrongPlaces(l, perChunk)
		suspects := append([]codec.Definition{l.Height}, l.Path...)
		if len(trees) < len(s.flow.Leaves) { // the test belongs in this branch alone
			suspects = append(innermostFirst(l)[1:], l.Feature)
		}
		if len(places) == 0 || s.blame(suspects...) == nil {
			continue
		}
		severity := Note
		if grave {
			severity = Warning
		}
		message := "a tree is placed with no test of the ground, so it lands " + strings.Join(places, " and ")
		fix := fmt.Sprintf(`after the height is chosen, add {"type": "minecraft:block_predicate_filter", `+
			`"predicate": {"type": "minecraft:would_survive", "state": %s}}`, s.saplingFor(l))
		s.report(severity, treeUngrounded, message, fix, suspects...)
	}
}

// wrongPlaces says where a tree lands that a player would not expect it, and whether that is common.
func (s *subject) wrongPlaces(l lint.Leaf, treesPerChunk float64) (places []string, grave bool) {
	traits := placement.TraitsOfModifier(l.Height)
	if traits.Heights != nil {
		// One fixed height may be the known level of the ground, or of a platform.
		return []string{"in mid-air"}, s.heightVaries(traits)
	}
	if traits.LandsOn == nil {
		return nil, false
	}
	heightmap := *traits.LandsOn
	tags := s.registry.Rules().Tags
	if s.mayHaveSeas() && !l.Ground.Shallow {
		if heightmap.Counts(block.Water, tags) {
			places = append(places, "on water")
		} else if !l.Ground.Free {
			places = append(places, "under water")
		}
	}
	grave = len(places) > 0
	if seesTrees(heightmap) {
		places = append(places, "on other trees")
		grave = grave || treesPerChunk >= crowdedTrees
	}
	return places, grave
}

// seesTrees reports whether a heightmap stops at the crowns of the trees that were placed before.
func seesTrees(h world.Heightmap) bool {
	return h == world.WorldSurface || h == world.OceanFloor || h == world.MotionBlocking
}

func (s *subject) heightVaries(traits placement.ModifierTraits) bool {
	return !s.everyHome(func(d *datapack.Dimension) bool {
		heights, err := traits.Heights.Distribution(d.Extent())
		return err == nil && len(heights) == 1
	})
}

// mayHaveSeas is true of a subject that generates nowhere yet.
func (s *subject) mayHaveSeas() bool {
	return !s.everyHome(func(d *datapack.Dimension) bool {
		return d.Flat != nil || d.Ceiling || !d.DefaultFluid.Is(block.Water.Block()) || d.SeaLevel <= d.GenMinY ||
			s.isDry(d)
	})
}

// isDry reports whether the packs have made terrain that shows no sea in a sample of its columns.
func (c *featureCheck) isDry(d *datapack.Dimension) bool {
	return c.dry.Get(d.Name, func() bool {
		if !c.shapesTerrain() || d.SeaLevel <= d.MinY || d.SeaLevel > d.MaxY() {
			return false
		}
		level, err := c.sampleLevel(d.Name, "", d.SeaLevel-1-d.MinY)
		return err == nil && !slices.Contains(level, d.DefaultFluid)
	})
}

// isRealTree reports whether a feature of the tree's type has a trunk of logs and a crown
// of leaves. Authors also make rocks, corals, clouds, bushes and bare logs with it.
func (c *checker) isRealTree(tree *placement.Tree) bool {
	if tree == nil || tree.Height < leastTreeHeight {
		return false
	}
	tags := c.registry.Rules().Tags
	// A mod may add its blocks to the tags in code, or in files that are not at hand.
	isA := func(kind tag.Block, suffix string) func(block.State) bool {
		return func(s block.State) bool {
			return tags.Has(kind, s) || s.Block().IsPlaceholder() && strings.HasSuffix(s.Block().Name(), suffix)
		}
	}
	return slices.ContainsFunc(statesWrittenBy(tree.Trunk), isA(tag.Logs, "_log")) &&
		slices.ContainsFunc(statesWrittenBy(tree.Foliage), isA(tag.Leaves, "_leaves"))
}

// saplingFor returns the sapling that goes with a tree's leaves, or else the oak's,
// as the version of the subject's pack writes a block state.
func (s *subject) saplingFor(l lint.Leaf) string {
	sapling := "minecraft:oak_sapling"
	leaves := statesWrittenBy(l.Traits.Tree.Foliage)[0].Block().Name()
	b, known := block.Lookup(strings.TrimSuffix(leaves, "_leaves") + "_sapling")
	if known && !b.IsPlaceholder() {
		sapling = b.Name()
	}
	if file := s.fileOf(l.Height); file != nil && file.Pack.Format < upgrade.Current {
		return fmt.Sprintf(`{"Name": %q}`, sapling)
	}
	return fmt.Sprintf("%q", sapling)
}
