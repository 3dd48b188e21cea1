package scenario

import (
	"context"
	"slices"

	"hzsh/runtime/survey"
	"hzsh/worldgen/block"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
)

// findScenery moves the scenario well into the nearest patch of its biomes. If it has none, it
// moves to dry land, as the game does a new player.
func (s *Scenario) findScenery(ctx context.Context) (err error) {
	if s.Ground.Biomes == nil {
		s.Chunk, err = nearestLand(ctx, s.Ground.Terrain)
		s.ashore = s.Chunk != geom.ChunkPos{}
		return err
	}
	const around, mostTries = 25, 1 << 8
	best, tries := 0, 0
	for chunk, err := range s.Ground.Nearest(ctx, geom.ChunkPos{}) {
		if err != nil {
			return err
		}
		inside := 0
		for near := range survey.Square(chunk, around).All() {
			if has, _ := s.Ground.Has(ctx, near); has { // an error ends the loop above as well
				inside++
			}
		}
		if inside > best {
			best = inside
			s.Chunk = chunk
		}
		tries++
		if best == around || tries == mostTries {
			break
		}
	}
	if best == 0 {
		return s.request.lacks(notFoundText)
	}
	return nil
}

// nearestLand returns the chunk nearest to the origin about which most of the ground
// is dry, or the origin's own if there is none within about a thousand blocks.
func nearestLand(ctx context.Context, terrain *generator.Terrain) (geom.ChunkPos, error) {
	const (
		spacing   = 3 // chunks between the columns that are tried
		sites     = 43 * 43
		mostlyDry = 8 // of the nine around a site
	)
	dry := map[geom.ChunkPos]bool{}
	for i := range sites {
		site, dryAround := spiral(i), 0
		for near := range survey.Square(site, 9).All() {
			if _, known := dry[near]; !known {
				column, err := terrain.Column(ctx, near.X*spacing*16, near.Z*spacing*16)
				if err != nil {
					return geom.ChunkPos{}, err
				}
				column = slices.DeleteFunc(column, block.State.IsAir)
				dry[near] = len(column) > 0 && column[len(column)-1].Fluid().IsEmpty()
			}
			if dry[near] {
				dryAround++
			}
		}
		if dryAround >= mostlyDry {
			return geom.ChunkPos{X: site.X * spacing, Z: site.Z * spacing}, nil
		}
	}
	return geom.ChunkPos{}, nil
}
