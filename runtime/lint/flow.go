// Package lint analyses a placed feature without running it, and finds the mistakes
// that both check and explain report. Each of them words the result in its own way,
// but neither decides for itself whether a definition has the fault.
//
// The model is a flow of positions. Decoration gives a placed feature one position:
// the corner of a chunk, at the bottom of the world. Follow takes that position
// through the modifiers, and then through the placed features nested in the feature,
// and keeps a summary of the Positions at each point: how many there are in a chunk
// on average, how their x and z are distributed, and which modifier chose their
// height. A Stop is the summary at a modifier. A Leaf is the summary at a feature
// that writes blocks.
//
// There is no world, so a filter that looks at blocks is taken to pass every
// position, and x and z are taken to be independent.
//
// All that the package knows of a type comes from the traits declared with it; see
// placement.ModifierTraits and placement.FeatureTraits. After a modifier that
// declares none, the positions are Unknown and no lint speaks of them.
package lint

import (
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/placement"
)

// A Flow is where the positions of an outermost placed feature go.
type Flow struct {
	Placed *placement.Placed
	Stops  []Stop
	// Leaves holds those that get any position and are not switched off. A flow
	// with none places nothing, most likely on purpose.
	Leaves []Leaf

	// Peak is the positions where they are most numerous. SurePeak is the same
	// among those that have met no filter.
	Peak, SurePeak Positions

	work int
}

// A Stop is a modifier, with the positions that one path brings to it.
type Stop struct {
	Modifier placement.Modifier
	Path     []codec.Definition // from the outermost placed feature down to the one that has the modifier
	Positions
}

// A Leaf is a feature that writes blocks itself, with the positions that it gets.
type Leaf struct {
	Feature placement.Feature
	Traits  placement.FeatureTraits
	Path    []codec.Definition // from the outermost placed feature down to Feature
	Positions
}

// maxWork bounds the modifiers that one flow follows.
const maxWork = 1 << 12

// Follow works out the flow of a placed feature.
func Follow(placed *placement.Placed) *Flow {
	f := &Flow{Placed: placed}
	f.followChain(placed, nil, chunkCorner())
	return f
}

func (f *Flow) followChain(placed *placement.Placed, outer []codec.Definition, p Positions) {
	path := extend(outer, placed)
	for _, m := range placed.Placement {
		f.work++
		if p.Count <= 0 || f.work > maxWork {
			return
		}
		f.Stops = append(f.Stops, Stop{m, path, p})
		p = p.through(m)
		if p.Blocked {
			continue
		}
		if p.Count > f.Peak.Count {
			f.Peak = p
		}
		if !p.Filtered && p.Count > f.SurePeak.Count {
			f.SurePeak = p
		}
	}
	if p.Count > 0 {
		f.followFeature(placed.Feature, path, p)
	}
}

func (f *Flow) followFeature(feature placement.Feature, outer []codec.Definition, p Positions) {
	traits := placement.TraitsOfFeature(feature)
	if traits.Off {
		return
	}
	path := extend(outer, feature)
	if !traits.Delegates {
		f.Leaves = append(f.Leaves, Leaf{feature, traits, path, p})
		p = p.inside(traits)
	}
	nested := Nested(feature)
	running := runningOf(traits, nested)
	for i, child := range nested {
		share := p
		if i < len(traits.Shares) {
			share.Count *= traits.Shares[i]
		} else if i > 0 {
			share = share.disturbed()
		}
		share.Blocked = share.Blocked || !running[i]
		f.followChain(child, path, share)
	}
}

// extend returns a longer path, and leaves the given one as it is.
func extend(path []codec.Definition, def codec.Definition) []codec.Definition {
	return append(slices.Clip(path), def)
}

// Running returns the flow less the stops and leaves that lie beyond a filter which
// never passes, or after an entry of a sequence that always fails. The flow itself keeps
// them, because such a filter may be a mistake, and not a way to switch them off.
func (f *Flow) Running() *Flow {
	running := *f
	running.Stops = slices.DeleteFunc(slices.Clone(f.Stops), func(s Stop) bool { return s.Blocked })
	running.Leaves = slices.DeleteFunc(slices.Clone(f.Leaves), func(l Leaf) bool { return l.Blocked })
	return &running
}

// Arrival returns the positions at a modifier, by the last path that leads there.
func (f *Flow) Arrival(m placement.Modifier) Positions {
	for _, stop := range slices.Backward(f.Stops) {
		if stop.Modifier == m {
			return stop.Positions
		}
	}
	return Positions{}
}
