package check

import (
	"fmt"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

// The write zone, from the corner of the chunk that is being decorated.
const zoneLow, zoneHigh = -16, 31

// An extent is the box around the blocks that a feature writes, from its origin.
type extent geom.Box

// radiusFields names, for the types that have one, the provider of how far they
// reach. Those of other types are measured, which needs terrain that suits them.
var radiusFields = map[string]string{
	"delta_feature": "size", "disk": "radius", "netherrack_replace_blobs": "radius", "random_neighbor_spread": "xz_offset",
	"vegetation_patch": "xz_radius", "waterlogged_vegetation_patch": "xz_radius",
}

// radiusOf is for the types in radiusFields. It counts a patch's ragged edge.
func radiusOf(f placement.Feature) odds {
	radius := oddsOf(fieldAs[value.Int](f, radiusFields[kind(f)]))
	if number(field(f, "extra_edge_column_chance")) > 0 {
		radius.low++
	}
	return radius
}

// escapes returns the chance that a feature of the given extent writes outside
// the zone from one of the cloud's positions.
func (c cloud) escapes(e extent) float64 {
	return 1 - float64(c.x.within(zoneLow-e.Min.X, zoneHigh-e.Max.X)*c.z.within(zoneLow-e.Min.Z, zoneHigh-e.Max.Z))
}

// extentsOf returns equally likely extents of a leaf, and whether they follow from its fields.
func (s *subject) extentsOf(l leaf) (extents []extent, stated bool) {
	inChunk := l.x.low >= 0 && l.z.low >= 0 && l.x.high() < 16 && l.z.high() < 16
	if radiusFields[kind(l.feature)] != "" {
		radius := radiusOf(l.feature)
		for r := max(radius.low, 0); r <= max(radius.high(), -radius.low, 0); r++ {
			extents = append(extents, extent(geom.Box{}.Grow(r, 0, r)))
		}
		return extents, true
	}
	// The game's own features keep to the zone from anywhere in the chunk.
	if is(l.feature, "simple_block", "replace_single_block", "custom") || inChunk && (s.blame(l.feature) == nil || is(l.feature, "ore", "scattered_ore")) ||
		is(l.feature, chunkWide...) && !is(l.feature, "fill_layer", "freeze_top_layer") {
		return []extent{{}}, true
	}
	if extents = s.specimenOf(l.feature).extents; len(extents) == 0 {
		return []extent{{}}, true
	}
	return extents, false
}

// An overreach is how a leaf writes outside the zone.
type overreach struct {
	leaf
	box      geom.Box // that its writes reach, from the chunk's corner
	perChunk float64  // attempts that write outside
	certain  bool     // it follows from the fields alone
}

func (s *subject) overreachOf(l leaf) overreach {
	origins := geom.Between(geom.Pos{X: l.x.low, Z: l.z.low}, geom.Pos{X: l.x.high(), Z: l.z.high()})
	extents, stated := s.extentsOf(l)
	o := overreach{leaf: l, box: origins, certain: stated || l.escapes(extent{}) > 0}
	for _, e := range extents {
		o.box = o.box.Including(origins.Min.Add(e.Min)).Including(origins.Max.Add(e.Max))
		o.perChunk += float64(l.count*l.escapes(e)) / float64(len(extents))
	}
	return o
}

// checkReach reports writes beyond the 3 by 3 chunks, which the game drops and logs.
func (s *subject) checkReach() {
	const negligible = 1e-7
	var worst overreach
	var attempts, escaping float64
	for _, l := range s.flow.leaves {
		o := s.overreachOf(l)
		if attempts, escaping = attempts+l.count, escaping+o.perChunk; o.perChunk > worst.perChunk && !l.unknown {
			worst = o
		}
	}
	if worst.perChunk < negligible {
		return
	}
	severity := s.trialSeverity(worst.path...)
	shown := "no trial run showed it"
	if seen := s.findExample(escaping, func(e *world.Event) bool { return e.Kind == world.OnFarWrite }); seen != nil {
		shown = seen.describe(s, fmt.Sprint("writes at ", seen.event.Pos))
		if !worst.certain {
			worst.box = worst.box.Including(seen.event.Pos.Sub(seen.chunk().Corner(0))) // a few runs may have missed the largest
		}
	} else if s.has(farQuery) {
		return // the game crashes before it gets so far
	} else if !worst.certain {
		severity = Note
	}
	message := fmt.Sprintf("%s writes beyond the 3×3 chunks: %s from the chunk's corner, allowed %d..%d; %s",
		s.name, reachText(worst.box), zoneLow, zoneHigh, rateText(escaping, attempts, worst.certain))
	if len(worst.path) > 2 {
		message += "\nthrough " + nesting(worst.path)
	}
	message += "\n" + shown
	fix := "keep the offsets and the feature's own size within 16 blocks of the chunk; for more cover, raise the count"
	suspects := []codec.Definition{worst.escaper, worst.feature, worst.mover}
	if worst.escaper == nil && worst.mover != nil && !is(worst.mover, "in_square", "count_on_every_layer") {
		suspects[0] = worst.mover
	}
	s.report(severity, farWrite, message, fix, append(suspects, worst.path...)...)
}

func reachText(box geom.Box) string {
	if box.Min.X == box.Min.Z && box.Max.X == box.Max.Z {
		return fmt.Sprintf("x and z reach %d..%d", box.Min.X, box.Max.X)
	}
	return fmt.Sprintf("x reaches %d..%d and z %d..%d", box.Min.X, box.Max.X, box.Min.Z, box.Max.Z)
}

func rateText(escaping, attempts float64, exact bool) string {
	text := fmt.Sprintf("%.3g%% of attempts land outside", 100*escaping/attempts)
	if !exact {
		text = fmt.Sprintf("about %.2g%% of attempts reach outside", min(100*escaping/attempts, 99))
	}
	if escaping < 0.5 {
		text += ", once in " + amount(1/escaping) + " chunks"
	}
	return text
}
