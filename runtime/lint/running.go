package lint

import (
	"slices"

	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
)

// This file tells the parts of a definition that can run from those that cannot, in any world.

// RunningModifiers returns the start of a chain, as far as a position can get. It also
// reports whether one can get through it all.
func RunningModifiers(chain []placement.Modifier) (running []placement.Modifier, open bool) {
	for i, m := range chain {
		if isDeadEnd(placement.TraitsOfModifier(m)) {
			return chain[:i+1], false
		}
	}
	return chain, true
}

// isDeadEnd reports whether a modifier never gives a position.
func isDeadEnd(traits placement.ModifierTraits) bool {
	isZero := func(factor *float64) bool { return factor != nil && *factor <= 0 }
	isOpen := func(m placement.Modifier) bool { return !isDeadEnd(placement.TraitsOfModifier(m)) }
	switch {
	case len(traits.OneOf) > 0:
		return !slices.ContainsFunc(traits.OneOf, isOpen)
	case traits.Requires != nil:
		return predicate.NeverHolds(traits.Requires)
	case traits.StopsAt != nil:
		return predicate.NeverHolds(traits.StopsAt)
	case traits.Fixed:
		return len(traits.Positions) == 0
	}
	return traits.Off || traits.Flaw != nil || isZero(traits.Repeats) || isZero(traits.Keeps)
}

// RunningNested returns those of the placed features directly inside a feature that it can run.
func RunningNested(f placement.Feature) []*placement.Placed {
	nested := Nested(f)
	var running []*placement.Placed
	for i, runs := range runningOf(placement.TraitsOfFeature(f), nested) {
		if runs {
			running = append(running, nested[i])
		}
	}
	return running
}

// runningOf says for each of a feature's nested placed features whether it can run.
func runningOf(traits placement.FeatureTraits, nested []*placement.Placed) []bool {
	running := make([]bool, len(nested))
	if traits.Off || traits.Density != nil && *traits.Density <= 0 {
		return running
	}
	for i, child := range nested {
		running[i] = i >= len(traits.Shares) || traits.Shares[i] > 0
		if traits.StopsAtFailure && i+1 < len(nested) && !maySucceed(child) {
			break
		}
	}
	return running
}

// maySucceed reports whether a placed feature may count as placed.
func maySucceed(placed *placement.Placed) bool {
	if _, open := RunningModifiers(placed.Placement); !open {
		return false
	}
	traits := placement.TraitsOfFeature(placed.Feature)
	switch {
	case !traits.Delegates:
		return !traits.Fails
	case traits.StopsAtFailure:
		fails := func(child *placement.Placed) bool { return !maySucceed(child) }
		return !slices.ContainsFunc(Nested(placed.Feature), fails)
	}
	return slices.ContainsFunc(RunningNested(placed.Feature), maySucceed)
}
