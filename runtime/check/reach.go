package check

import (
	"fmt"

	"hzsh/runtime/lint"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// negligible is a number of events a chunk that only rounding leaves.
const negligible = 1e-7

const noExample = "no trial run showed it"

// extentsOf returns boxes around the blocks that a leaf writes, from its origin.
// They are equally likely. It also reports whether they follow from the feature's
// traits; otherwise they were measured in trials.
func (s *subject) extentsOf(l lint.Leaf) (extents []geom.Box, declared bool) {
	if radius := l.Traits.Radius; radius != nil {
		widest := max(radius.High(), -radius.Low(), 0)
		for r := max(radius.Low(), 0); r <= widest; r++ {
			extents = append(extents, geom.Box{}.Grow(r, 0, r))
		}
		return extents, true
	}
	originOnly := []geom.Box{{}}
	if l.Traits.Reach == placement.ReachOrigin {
		return originOnly, true
	}
	// The game's own features keep to the write zone from anywhere in the chunk.
	staysNear := l.Traits.Reach == placement.ReachNear || s.blame(l.Feature) == nil
	if staysNear && isInChunk(l.Box()) {
		return originOnly, true
	}
	measured := s.sampleOf(l.Feature).extents
	if len(measured) == 0 {
		return originOnly, true
	}
	return measured, false
}

// isInChunk takes a box from the chunk's corner.
func isInChunk(box geom.Box) bool {
	return box.Min.X >= 0 && box.Min.Z >= 0 && box.Max.X < 16 && box.Max.Z < 16
}

// An overreach is how a leaf writes outside the write zone.
type overreach struct {
	lint.Leaf
	box      geom.Box // that its writes reach, from the chunk's corner
	perChunk float64  // attempts that write outside
	certain  bool     // it follows from the fields alone
}

func (s *subject) overreachOf(l lint.Leaf) overreach {
	chanceOutside := func(extent geom.Box) float64 { return l.ChanceOutside(extent, lint.ZoneLow, lint.ZoneHigh) }
	origins := l.Box()
	extents, declared := s.extentsOf(l)
	o := overreach{Leaf: l, box: origins, certain: declared || chanceOutside(geom.Box{}) > 0}
	for _, extent := range extents {
		o.box = o.box.Including(origins.Min.Add(extent.Min))
		o.box = o.box.Including(origins.Max.Add(extent.Max))
		o.perChunk += float64(l.Count*chanceOutside(extent)) / float64(len(extents))
	}
	return o
}

// checkReach reports writes beyond the 3 by 3 chunks, which the game drops and logs.
func (s *subject) checkReach() {
	var worst overreach
	var attempts, escaping float64
	for _, l := range s.flow.Leaves {
		o := s.overreachOf(l)
		attempts += l.Count
		escaping += o.perChunk
		if o.perChunk > worst.perChunk && !l.Unknown {
			worst = o
		}
	}
	if worst.perChunk < negligible {
		return
	}
	severity := s.trialSeverity(worst.Path...)
	shown := noExample
	seen := s.findExample(escaping, func(e *world.Event) bool { return e.Kind == world.OnFarWrite })
	switch {
	case seen != nil:
		shown = seen.describe(s, fmt.Sprint("writes at ", seen.event.Pos))
		if !worst.certain { // the few runs of the sample may have missed the largest
			worst.box = worst.box.Including(seen.event.Pos.Sub(seen.chunk().Corner(0)))
		}
	case s.has(farQuery):
		return // the game crashes before it gets so far
	case !worst.certain:
		severity = Note
	}
	message := fmt.Sprintf("%s writes beyond the 3×3 chunks: %s from the chunk's corner, allowed %d..%d; %s",
		s.name, reachText(worst.box), lint.ZoneLow, lint.ZoneHigh, rateText(escaping, attempts, worst.certain))
	if len(worst.Path) > 2 {
		message += "\nthrough " + worst.PathName()
	}
	message += "\n" + shown
	const fix = "keep the offsets and the feature's own size within 16 blocks of the chunk; " +
		"for more cover, raise the count"
	s.report(severity, farWrite, message, fix, worst.suspects()...)
}

// suspects returns what may be to blame, the likeliest first. A modifier that only
// scatters over the chunk is less likely than the feature's own size.
func (o overreach) suspects() []codec.Definition {
	likeliest := o.Escaper
	if likeliest == nil && o.Mover != nil && !placement.TraitsOfModifier(o.Mover).Scatters {
		likeliest = o.Mover
	}
	return append([]codec.Definition{likeliest, o.Feature, o.Mover}, o.Path...)
}

func rateText(escaping, attempts float64, exact bool) string {
	percent := 100 * escaping / attempts
	text := fmt.Sprintf("%.3g%% of attempts land outside", percent)
	if !exact {
		text = fmt.Sprintf("about %.2g%% of attempts reach outside", min(percent, 99))
	}
	if escaping < 0.5 {
		text += ", once in " + amount(1/escaping) + " chunks"
	}
	return text
}
