package funnel

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/outline"
	"hzsh/runtime/trace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/value"
)

// origins describes the positions that reach an outermost feature.
type origins struct {
	count, atCorner int64

	inChunk  int64    // how many this chunk has had
	column   geom.Pos // of its first
	stacked  int64    // later ones in the same column as their chunk's first
	occupied int64    // chunks that had any
}

func (o *origins) nextChunk() { o.inChunk = 0 }

func (o *origins) add(p geom.Pos) {
	o.count++
	if o.inChunk++; o.inChunk == 1 {
		o.column = p.AtY(0)
		o.occupied++
	} else if p.AtY(0) == o.column {
		o.stacked++
	}
	if p == p.Chunk().Corner(p.Y) {
		o.atCorner++
	}
}

// farWrites counts those that the game drops, and describes the first.
type farWrites struct {
	count int64
	first string
}

func (f *farWrites) add(stack []visit, p geom.Pos, chunk geom.ChunkPos) {
	if f.count++; f.count > 1 {
		return
	}
	var frame *trace.Frame
	for _, v := range stack {
		frame = &trace.Frame{Def: v.def, Parent: frame}
	}
	f.first = fmt.Sprintf("%v from chunk %d,%d, by %s", trace.PointOf(p), chunk.X, chunk.Z, outline.Short(strings.Join(frame.Path(), " > ")))
}

// warnings lists what looks like a mistake, whether or not anything was placed.
func (r *Recorder) warnings(root *root) []string {
	warnings := append([]string{}, r.emptyRanges(&root.tally)...)
	if placed, ok := root.def.(*placement.Placed); ok {
		warnings = append(warnings, r.earlyBiomeFilter(root, placed), root.origins.crowding(placed))
	}
	if n := root.far.count; n > 0 {
		warnings = append(warnings, fmt.Sprintf("%s fell outside the 3×3 chunks, where the game drops them and logs an error. The first: %s.",
			console.Plural(n, "write"), root.far.first))
	}
	return slices.Compact(slices.DeleteFunc(warnings, func(w string) bool { return w == "" }))
}

// emptyRanges finds the height ranges that ran, and whose anchors cross in this dimension.
func (r *Recorder) emptyRanges(t *tally) (warnings []string) {
	for _, child := range t.children {
		warnings = append(warnings, r.emptyRanges(child)...)
	}
	if t.def.Meta().Type().Family != placement.Modifiers {
		return warnings
	}
	codec.Walk(t.def, func(def codec.Definition) bool {
		if def.Meta().Type().Family != value.Heights || outline.Field(def, "min_inclusive") == nil {
			return true
		}
		resolve := func(name string) int32 { return child(def, name).(value.Anchor).Resolve(r.dimension.Extent()) }
		if low, high := resolve("min_inclusive"), resolve("max_inclusive"); low > high {
			warnings = append(warnings, fmt.Sprintf("In %s (generator height %d) the height range is %d..%d, which is empty, so y is always %d.",
				outline.Short(r.dimension.Name), r.dimension.GenHeight, low, high, low))
		}
		return false
	})
	return warnings
}

func indexOfType(chain []placement.Modifier, types ...string) int {
	return slices.IndexFunc(chain, func(m placement.Modifier) bool { return slices.Contains(types, m.Meta().Type().Name) })
}

func (r *Recorder) earlyBiomeFilter(root *root, placed *placement.Placed) string {
	filter := indexOfType(placed.Placement, "biome")
	height := indexOfType(placed.Placement, "heightmap", "height_range", "count_on_every_layer")
	if filter < 0 || height < filter || len(root.children) <= filter {
		return ""
	}
	t := root.children[filter]
	y := t.y
	for _, lost := range t.reasons {
		y.add(lost.y.low)
		y.add(lost.y.high)
	}
	return fmt.Sprintf("The biome filter (index %d) runs before %s (index %d), so it tests y %v. Move it last.",
		filter, placed.Placement[height].Meta().Type().Name, height, y)
}

// wholeChunk lists the features that are meant to start from a chunk's corner.
var wholeChunk = []string{"bonus_chest", "end_platform", "end_podium", "end_spike", "fill_layer", "freeze_top_layer", "no_op", "void_start_platform"}

// crowding warns of origins that never spread. Chance alone can do that to a few,
// so the chain must also lack what would spread them.
func (o *origins) crowding(placed *placement.Placed) string {
	repeat := indexOfType(placed.Placement, "count", "noise_based_count", "noise_threshold_count")
	switch {
	case o.count == 0 || len(placed.Placement) == 0 || slices.Contains(wholeChunk, placed.Feature.Meta().Type().Name):
	case o.atCorner == o.count && !spreads(placed, 0):
		return "Every origin has chunk-local x=0, z=0. Add in_square after the count."
	case o.stacked > 0 && o.stacked+o.occupied == o.count && repeat >= 0 && !spreads(placed, repeat, "offset"):
		return fmt.Sprintf("%s origins share 1 distinct XZ column per chunk. Put the count before in_square.", ratio(o.count, o.occupied))
	}
	return ""
}

// spreads reports whether the chain from an index on, or one inside the feature, has
// a modifier that scatters positions over the chunk, or is of one of the other types.
func spreads(placed *placement.Placed, from int, others ...string) bool {
	chain := slices.Clone(placed.Placement[from:])
	codec.Walk(placed.Feature, func(def codec.Definition) bool {
		if nested, ok := def.(*placement.Placed); ok {
			chain = append(chain, nested.Placement...)
		}
		return true
	})
	return indexOfType(chain, append(others, "in_square", "count_on_every_layer", "fixed_placement", "randomly_selected", "cuboid", "custom")...) >= 0
}
