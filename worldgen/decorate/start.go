package decorate

import (
	"fmt"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// A Start is an outermost feature or placed feature, and where it starts.
type Start struct {
	Slot
	What   codec.Definition // a placement.Feature or a *placement.Placed
	Name   string           // under which a biome lists it; may be empty
	Origin geom.Pos
	Nested bool // run it as if another feature held it, which makes a biome filter an error
}

// Run tells the observers of the start, runs the feature with a work budget of
// its own, and reports whether it was placed. The caller seeds the context's stream.
//
// Every outermost feature runs through here, whether a biome lists it or a user names it.
func (s *Start) Run(c *placement.Context, placer *placement.Placer) bool {
	if c.Watching(world.OnRoot) {
		corner := c.Centre().Corner(c.Dimension().MinY)
		c.Report(world.Event{
			Kind: world.OnRoot, Def: s.What, Text: s.Name, Pos: corner, Step: int32(s.Step), Index: int32(s.Index),
		})
	}
	placed, isPlaced := s.What.(*placement.Placed)
	if isPlaced && !s.Nested {
		return placer.PlaceWithBiomeCheck(c, placed, s.Origin)
	}
	c.RenewBudget()
	if isPlaced {
		return placer.Place(c, placed, s.Origin)
	}
	return c.PlaceFeature(s.What.(placement.Feature), s.Origin)
}

// CheckRunnable returns an error unless what can be a Start's.
func CheckRunnable(what codec.Definition) error {
	switch what.(type) {
	case placement.Feature, *placement.Placed:
		return nil
	}
	meta := what.Meta()
	return fmt.Errorf("got the %s %s, want a feature or a placed feature", meta.Type().Family.Name, meta.Title())
}
