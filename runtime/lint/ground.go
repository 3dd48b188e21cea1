package lint

import (
	"slices"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/state"
)

// A Ground is what has been done to find out what the positions stand on. It is
// generous: a test counts even if the positions move on after it.
type Ground struct {
	Tested bool // something has looked at the ground or laid it, or may have
	// Shifted says that an offset has moved them up or down since their height was
	// chosen, as authors do to build a thing from parts.
	Shifted bool
	Shallow bool // they are in and over no deep water
	Free    bool // the block at each is air or the like
}

// after returns the ground once a modifier has run.
func (g Ground) after(traits placement.ModifierTraits) Ground {
	g.Tested = g.Tested || traits.Unknown || traits.FindsGround || traits.Fixed
	g.Shallow = g.Shallow || traits.AvoidsWater
	if traits.Offset != nil && !traits.Offset.Y.IsZero() {
		g.Shifted = true
	}
	if traits.SetsHeight {
		g.Shifted = false
	}
	if traits.Requires != nil {
		return g.passing(traits.Requires)
	}
	return g
}

// passing returns the ground of the positions that pass a predicate.
func (g Ground) passing(p predicate.Predicate) Ground {
	switch traits := predicate.TraitsOf(p); {
	case traits.Logic != predicate.NoLogic:
		for _, part := range traits.Parts {
			g = g.passing(part)
		}
	case traits.Blind:
	case traits.AsksRoom && traits.Offset.Y >= 0:
		g.Free = true
	default:
		g.Tested = true
	}
	return g
}

// A Fact is something that is known of the blocks at an offset from each position.
// It has one of Holds and Laid.
type Fact struct {
	Offset geom.Pos
	Holds  predicate.Predicate // was asked there, and held
	Laid   state.Provider      // gave the block there
}

// movesUnpredictably reports whether a modifier may move a position otherwise than by its offset.
func movesUnpredictably(t placement.ModifierTraits) bool {
	return t.Unknown || len(t.OneOf) > 0 || t.Scatters || t.Fixed || t.SetsHeight || t.Scans
}

// factsAfter returns what is known once a modifier has run.
func factsAfter(facts []Fact, traits placement.ModifierTraits) []Fact {
	switch offset := traits.Offset; {
	case traits.StopsAt != nil:
		return []Fact{{Holds: traits.StopsAt}}
	case traits.Requires != nil:
		return append(slices.Clip(facts), Fact{Holds: traits.Requires})
	case movesUnpredictably(traits):
		return nil
	case offset == nil:
		return facts
	case offset.X.Varies(), offset.Y.Varies(), offset.Z.Varies():
		return nil
	}
	step := geom.Pos{X: traits.Offset.X.Low(), Y: traits.Offset.Y.Low(), Z: traits.Offset.Z.Low()}
	moved := slices.Clone(facts)
	for i := range moved {
		moved[i].Offset = moved[i].Offset.Sub(step)
	}
	return moved
}
