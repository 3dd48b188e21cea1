package check

import (
	"fmt"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

// An anchorRange is a height provider or a predicate that lies between two anchors.
type anchorRange interface {
	codec.Definition
	Resolve(world.Extent) (low, high int32)
}

// checkHeights reports ranges whose anchors cross in a dimension where the
// subject generates. One that generates nowhere is tried in the overworld.
func (s *subject) checkHeights() {
	homes := s.homes
	if overworld, err := s.registry.Dimension(datapack.Overworld); err == nil && len(homes) == 0 {
		homes = append(homes, overworld)
	}
	codec.Walk(s.placed, func(def codec.Definition) bool {
		if r, ok := def.(anchorRange); ok {
			for _, d := range homes {
				s.checkRange(r, d)
			}
		}
		return true
	})
}

func (s *subject) checkRange(r anchorRange, d *datapack.Dimension) {
	extent := d.Extent()
	low, high := r.Resolve(extent)
	inner := number(field(r, "inner")) // what a biased range needs beyond its lowest level
	if float64(high-low) >= inner {
		return
	}
	outcome := "the predicate never holds"
	if _, isHeight := r.(value.Height); isHeight {
		outcome = fmt.Sprintf(`y is always %d, and the game logs "Empty height range"`, low)
	}
	fix := fmt.Sprintf("use anchors that fit this world, where above_bottom 0 is y %d and below_top 0 is y %d", extent.MinY, extent.MinY+extent.Height-1)
	if low <= high {
		fix = "widen the range, or lower inner"
	}
	s.report(Warning, emptyHeight,
		fmt.Sprintf("in %s (generator height %d) the range of %s is %d..%d, so %s", d.Name, extent.Height, s.name, low, high, outcome), fix, r)
}
