package anvil

import (
	"fmt"
	"slices"

	"hzsh/worldgen/geom"
)

// Damage returns an error for each region file whose header cannot be read.
// Chunks does not visit the chunks of such a file.
func (s *Save) Damage() []error { return s.terrain.damage(s.terrain.names()) }

// DamageIn is Damage for the region files that have a part of a rectangle of chunks.
func (s *Save) DamageIn(low, high geom.ChunkPos) []error {
	liesOutside := func(name string) bool {
		first, last, _ := RegionBounds(name)
		return first.X > high.X || first.Z > high.Z || last.X < low.X || last.Z < low.Z
	}
	return s.terrain.damage(slices.DeleteFunc(s.terrain.names(), liesOutside))
}

func (r regions) damage(names []string) (damage []error) {
	for _, name := range names {
		if _, _, err := r.header(name); err != nil {
			damage = append(damage, fmt.Errorf("%s: %w", name, err))
		}
	}
	return damage
}
