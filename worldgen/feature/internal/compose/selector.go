package compose

import (
	"fmt"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
)

type chanceSelector struct {
	codec.Def
	Features []candidate       `doc:"The candidates, tried in order with one draw each."`
	Default  *placement.Placed `doc:"What runs if no candidate passes its chance."`
}

type candidate struct {
	Chance  float32           `range:"0..1" doc:"The chance that it is picked, once those before it were not."`
	Feature *placement.Placed `doc:"What runs if it is picked."`
}

// Place stands by its pick: a feature that is not placed gives no other a turn.
func (f *chanceSelector) Place(c *placement.Context, origin geom.Pos) bool {
	for _, option := range f.Features {
		if c.Rand.Float() < option.Chance {
			return c.Place(option.Feature, origin)
		}
	}
	return c.Place(f.Default, origin)
}

func (f *chanceSelector) Traits() placement.FeatureTraits {
	var shares []float64
	rest := 1.0
	for _, option := range f.Features {
		share := float64(rest * value.AsWritten(option.Chance))
		shares = append(shares, share)
		rest -= share
	}
	return placement.FeatureTraits{Delegates: true, Shares: append(shares, rest)}
}

type uniformSelector struct {
	codec.Def
	Features codec.Set[*placement.Placed] `nonempty:"true" doc:"The candidates. An empty tag loads, and is an error when the feature runs."`
}

func (f *uniformSelector) Place(c *placement.Context, origin geom.Pos) bool {
	if len(f.Features.Items) == 0 {
		c.Fail(fmt.Errorf("nothing to pick from the empty tag #%s: got bound 0, want at least 1", f.Features.Tag))
		return false
	}
	return c.Place(random.Pick(c.Rand, f.Features.Items), origin)
}

func (f *uniformSelector) Traits() placement.FeatureTraits {
	traits := placement.FeatureTraits{Delegates: true}
	count := len(f.Features.Items)
	if count == 0 {
		traits.Crash = &placement.Flaw{
			Text: "#" + f.Features.Tag + " is empty, so the game crashes when simple_random_selector picks from it",
			Fix:  "add a placed feature to the tag",
		}
		return traits
	}
	traits.Shares = slices.Repeat([]float64{1 / float64(count)}, count)
	return traits
}

type booleanSelector struct {
	codec.Def
	FeatureTrue  *placement.Placed `doc:"What runs if the draw is true."`
	FeatureFalse *placement.Placed `doc:"What runs if the draw is false."`
}

func (f *booleanSelector) Place(c *placement.Context, origin geom.Pos) bool {
	if c.Rand.Bool() {
		return c.Place(f.FeatureTrue, origin)
	}
	return c.Place(f.FeatureFalse, origin)
}

func (*booleanSelector) Traits() placement.FeatureTraits {
	return placement.FeatureTraits{Delegates: true, Shares: []float64{0.5, 0.5}}
}

type weightedSelector struct {
	codec.Def
	Features value.Weighted[*placement.Placed] `doc:"The candidates with their weights. If these add up to 0, nothing is drawn or placed."`
}

func (f *weightedSelector) Place(c *placement.Context, origin geom.Pos) bool {
	if f.Features.Total() == 0 {
		return c.GiveUp("no feature has any weight", origin)
	}
	return c.Place(f.Features.Pick(c.Rand), origin)
}

func (f *weightedSelector) Traits() placement.FeatureTraits {
	total := float64(max(f.Features.Total(), 1))
	var shares []float64
	for _, entry := range f.Features.Entries {
		shares = append(shares, float64(entry.Weight)/total)
	}
	return placement.FeatureTraits{Delegates: true, Shares: shares}
}
