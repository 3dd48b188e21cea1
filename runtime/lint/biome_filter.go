package lint

import (
	"slices"

	"hzsh/worldgen/placement"
)

// An EarlyFilter is a test of the biome that runs before the position is complete,
// and so tests the biome of some other place.
type EarlyFilter struct {
	Filter placement.Modifier
	// Late is the first modifier after it that chooses what the position lacked.
	Late placement.Modifier
	// Height is the first modifier after it that chooses y, if the position lacked
	// that. It is nil if only x and z came late.
	Height placement.Modifier
}

// EarlyBiomeFilter returns the first biome filter that comes too early, or nil.
func (f *Flow) EarlyBiomeFilter() *EarlyFilter {
	for _, leaf := range f.Leaves {
		early := leaf.biomeTest.EarlyFilter
		if early.Late == nil || leaf.Unknown {
			continue
		}
		isNested := !slices.Contains(f.Placed.Placement, early.Filter)
		if isNested && placement.TraitsOfModifier(early.Filter).ChecksListing {
			return nil // it is wrong wherever it stands, which is another fault
		}
		return &early
	}
	return nil
}

// A biomeTest follows the positions on from a biome filter, to see whether it was early.
type biomeTest struct {
	EarlyFilter
	lacksHeight, lacksColumn bool // when the filter ran
}

// testBiome starts to follow a filter, unless an earlier one has proved early.
func (p *Positions) testBiome(filter placement.Modifier) {
	if p.biomeTest.Late != nil {
		return
	}
	p.biomeTest = biomeTest{
		EarlyFilter: EarlyFilter{Filter: filter},
		lacksHeight: p.Height == nil,
		lacksColumn: !p.spread && !p.X.Varies(),
	}
}

func (t *biomeTest) scatteredBy(m placement.Modifier) {
	if t.lacksColumn && t.Late == nil {
		t.Late = m
	}
}

func (t *biomeTest) heightSetBy(m placement.Modifier) {
	if !t.lacksHeight || t.Height != nil {
		return
	}
	t.Height = m
	if t.Late == nil {
		t.Late = m
	}
}
