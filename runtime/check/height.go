package check

import (
	"fmt"

	"hzsh/runtime/lint"
	"hzsh/worldgen/datapack"
)

// checkHeights reports ranges that are empty in a dimension where the subject
// generates. One that generates nowhere is tried in the overworld.
func (s *subject) checkHeights() {
	dimensions := s.homes
	if overworld, err := s.registry.Dimension(datapack.Overworld); err == nil && len(dimensions) == 0 {
		dimensions = []*datapack.Dimension{overworld}
	}
	ranges := s.flow.Ranges()
	for _, d := range dimensions {
		for _, empty := range ranges.EmptyIn(d.Extent()) {
			s.reportEmptyRange(empty, d)
		}
	}
}

func (s *subject) reportEmptyRange(empty lint.EmptyRange, d *datapack.Dimension) {
	outcome := "the predicate never holds"
	if empty.IsProvider() {
		outcome = fmt.Sprintf(`y is always %d, and the game logs "Empty height range"`, empty.Low)
	}
	message := fmt.Sprintf("in %s (generator height %d) the range of %s is %d..%d, so %s",
		d.Name, d.Extent().Height, s.name, empty.Low, empty.High, outcome)
	fix := "widen the range, or lower inner"
	if empty.Crossed() {
		bottom, top := terrainSpan(d)
		fix = fmt.Sprintf("use anchors that fit this world, where above_bottom 0 is y %d and below_top 0 is y %d",
			bottom, top)
	}
	s.report(Warning, emptyHeight, message, fix, empty.Range)
}

// terrainSpan returns the lowest and highest y at which a dimension's generator works.
func terrainSpan(d *datapack.Dimension) (low, high int32) {
	e := d.Extent()
	return e.MinY, e.MinY + e.Height - 1
}
