package check

import (
	"slices"

	"hzsh/runtime/lint"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/material"
	"hzsh/worldgen/placement"
)

// A stock is the blocks that there can be in a dimension, for a feature to grow on or
// replace. Trial runs see only bare terrain, and little of it, so a block counts as
// missing only if the stock lacks it too.
type stock struct {
	open     bool          // something whose blocks hzsh cannot tell may add any
	rule     material.Rule // nil if it cannot be read, or the dimension is flat
	supplies []supply
}

// A supply is what one listed placed feature may write.
type supply struct {
	name     string
	authored bool // a pack's author wrote or changed some part of it
	states   []block.State
}

// stockOf returns the stock of a dimension. However many checks ask, it is taken once.
func (c *featureCheck) stockOf(d *datapack.Dimension) *stock {
	return c.stocks.Get(d.Name, func() *stock { return c.takeStock(d) })
}

func (c *featureCheck) takeStock(d *datapack.Dimension) *stock {
	s := &stock{open: c.hasOtherSources()}
	if whole, err := c.registry.WholeDimension(d.Name, ""); err == nil {
		s.rule = whole.MaterialRule()
	}
	if s.rule == nil && d.Flat == nil && c.shapesTerrain() {
		s.open = true
	}
	for _, listed := range c.listed {
		if !slices.ContainsFunc(listed.biomes, func(id string) bool { return slices.Contains(d.Biomes, id) }) {
			continue
		}
		if !listed.whole {
			s.open = true
			break
		}
		s.supplies = append(s.supplies, c.supplyOf(listed))
	}
	return s
}

func (c *featureCheck) supplyOf(listed *subject) supply {
	s := supply{name: listed.name}
	for _, l := range lint.Follow(listed.placed).Leaves {
		if c.isRealTree(l.Traits.Tree) {
			continue // the soil that it lays is under its own trunk
		}
		s.authored = s.authored || c.blame(l.Path...) != nil
		s.states = slices.Concat(s.states, statesWrittenBy(l.Feature), l.Traits.Lays)
	}
	return s
}

// hasOtherSources reports whether something may put down any block: a mod's code, a
// modifier, which may add a surface rule, or a template of the packs' own.
func (c *checker) hasOtherSources() bool {
	isMod := func(pack *datapack.Pack) bool { return pack.Mod }
	return slices.ContainsFunc(c.registry.Packs(), isMod) ||
		len(c.registry.Modifiers()) > 0 || c.hasAuthored(datapack.Templates)
}

// shapesTerrain reports whether the packs have terrain of their own, which may be of any rock.
func (c *checker) shapesTerrain() bool {
	return c.hasAuthored(datapack.NoiseSettings) || c.hasAuthored(datapack.MaterialRules)
}

func (c *checker) hasAuthored(registry string) bool {
	return slices.ContainsFunc(c.registry.IDs(registry), func(id string) bool {
		return c.authored[c.registry.File(registry, id)]
	})
}

// terrainIn returns the states that a dimension's generator may lay where the subject
// runs, or nil if they are not known.
func (s *subject) terrainIn(d *datapack.Dimension) []block.State {
	if d.Flat != nil {
		return d.Flat.Levels()
	}
	rule := s.stockOf(d).rule
	if rule == nil {
		return nil
	}
	biomes := d.Biomes
	if lint.HasModifier(s.placed, checksListing) {
		biomes = s.biomes
	}
	return append(material.Blocks(rule, biomes), d.DefaultBlock, d.DefaultFluid, block.Air)
}

// suppliedIn returns what the other features of a dimension may write: all of them, or
// only those that an author had a hand in.
func (s *subject) suppliedIn(d *datapack.Dimension, authoredOnly bool) []block.State {
	var states []block.State
	for _, other := range s.stockOf(d).supplies {
		if other.name != s.name && (other.authored || !authoredOnly) {
			states = append(states, other.states...)
		}
	}
	return append(states, s.suppliedByOwnParts()...)
}

// suppliedByOwnParts returns what a subject of several parts may write, since one may prepare for another.
func (s *subject) suppliedByOwnParts() []block.State {
	buildsInParts := func(def codec.Definition) bool {
		f, isFeature := def.(placement.Feature)
		return isFeature && len(lint.Nested(f)) > 0 && placement.TraitsOfFeature(f).Shares == nil
	}
	if !s.anyLeaf(func(l lint.Leaf) bool { return slices.ContainsFunc(l.Path, buildsInParts) }) {
		return nil
	}
	return s.supplyOf(s).states
}

// mayFind reports whether all the states that there can be in one of the subject's dimensions
// pass a test, taken together. It also reports true if they are not all known.
func (s *subject) mayFind(test func([]block.State) bool) bool {
	return !s.everyHome(func(d *datapack.Dimension) bool {
		terrain := s.terrainIn(d)
		if terrain == nil || s.stockOf(d).open {
			return false
		}
		states := slices.Concat(terrain, s.suppliedIn(d, false))
		slices.Sort(states)
		return !test(slices.Compact(states))
	})
}

// authorsMayAdd reports whether anything but the game's own data may put a block that
// passes a test into one of the subject's dimensions.
func (s *subject) authorsMayAdd(test func(block.State) bool) bool {
	return slices.ContainsFunc(s.homes, func(d *datapack.Dimension) bool {
		return s.stockOf(d).open || slices.ContainsFunc(s.suppliedIn(d, true), test)
	})
}
