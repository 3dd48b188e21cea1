package check

import (
	"fmt"
	"slices"

	"hzsh/runtime/lint"
	"hzsh/worldgen/codec"
)

// checkSpread reports positions that keep to one spot of the chunk, or to one column.
func (s *subject) checkSpread() {
	crowding := s.flow.Crowding()
	if crowding == nil {
		return
	}
	severity := Warning
	if crowding.MayBeMeant || crowding.Traits.Unknown { // what could not be decoded may spread them itself
		severity = Note
	}
	name := s.name
	suspects := crowding.Path
	if !crowding.Whole {
		name = crowding.PathName()
		suspects = slices.Concat(crowding.FeaturePath(), crowding.Path)
	}
	if crowding.Stacked {
		s.reportStacked(crowding.Stack, severity, name, suspects)
	} else {
		s.reportSpot(crowding, severity, name, suspects)
	}
}

func (s *subject) reportSpot(c *lint.Crowding, severity Severity, name string, suspects []codec.Definition) {
	var outcome string
	switch {
	case c.X.Varies() || c.Z.Varies():
		outcome = "gathers at chunk corners"
	case c.X.IsZero() && c.Z.IsZero():
		outcome = "appears only at chunk corners"
	default:
		outcome = "appears at one spot in each chunk"
	}
	message := fmt.Sprintf("every origin of %s %s, so it %s", name, c.Spot(), outcome)
	const fix = `add {"type": "minecraft:in_square"} after any count, and before the height is chosen`
	s.report(severity, noSpread, message, fix, suspects...)
}

func (s *subject) reportStacked(stack lint.Stack, severity Severity, name string, suspects []codec.Definition) {
	message := fmt.Sprintf(
		"%s comes after x and z are chosen, so %s has %s origins in one column (%s distinct XZ per chunk)",
		s.flow.ModifierName(stack.Maker), name, amount(stack.Size), amount(max(stack.Columns, 1)))
	fix := "put " + typeName(stack.Maker) + " before in_square"
	suspects = append([]codec.Definition{stack.Maker}, suspects...)
	s.report(severity, stackedPositions, message, fix, suspects...)
}
