package explain

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"hzsh/runtime/console"
	"hzsh/runtime/lint"
	"hzsh/runtime/outline"
	"hzsh/worldgen/placement"
)

// warnings lists what looks like a mistake, whether or not anything was placed.
// Package lint decides which faults a definition has. The runs only supply figures.
func (r *Recorder) warnings(root *root) []string {
	root.analyse()
	warnings := []string{} // never null in JSON
	for _, empty := range root.ranges.EmptyIn(r.dimension.Extent()) {
		warnings = append(warnings, r.emptyRangeWarning(empty))
	}
	if root.flow != nil {
		if early := root.flow.EarlyBiomeFilter(); early != nil {
			warnings = append(warnings, root.earlyFilterWarning(early))
		}
		if root.lacksHeight() {
			warnings = append(warnings, "No modifier chooses a height, so every position is at the bottom of the world. "+
				"Add a heightmap or a height_range after in_square.")
		}
		if crowding := r.crowding(root); crowding != nil {
			warnings = append(warnings, root.crowdingWarning(crowding))
		}
	}
	if root.far.count > 0 {
		warnings = append(warnings, fmt.Sprintf(
			"%s fell outside the 3×3 chunks, where the game drops them and logs an error. The first: %s.",
			console.Plural(root.far.count, "write"), root.far.first))
	}
	return slices.Compact(warnings)
}

func (r *root) analyse() {
	if r.analysed {
		return
	}
	r.analysed = true
	if placed, ok := r.def.(*placement.Placed); ok {
		r.flow = lint.Follow(placed)
		if len(r.flow.Leaves) == 0 {
			return // it is switched off, so its ranges do not matter
		}
	}
	r.ranges = lint.RangesIn(r.def)
}

// lacksHeight reports whether a placed feature placed nothing, and spreads its positions over the
// chunk without ever lifting them from the y at which decoration starts it. That is no fault in
// a feature that finds its own height, as an iceberg does, unless a filter looks at the blocks first.
func (r *root) lacksHeight() bool {
	if r.blocks > 0 || !r.asInDecoration || slices.ContainsFunc(r.flow.Leaves, lint.Leaf.MayLeaveBottom) {
		return false
	}
	var scatters, filters bool
	for _, m := range r.flow.Placed.Placement {
		traits := placement.TraitsOfModifier(m)
		scatters = scatters || traits.Scatters
		filters = filters || traits.Requires != nil
	}
	dependsOnHeight := func(leaf lint.Leaf) bool { return filters || leaf.Traits.NeedsGround || leaf.Traits.Buried }
	return scatters && slices.ContainsFunc(r.flow.Leaves, dependsOnHeight)
}

func (r *Recorder) emptyRangeWarning(empty lint.EmptyRange) string {
	start := fmt.Sprintf("In %s (generator height %d) the height range is %d..%d",
		outline.Short(r.dimension.Name), r.dimension.GenHeight, empty.Low, empty.High)
	switch {
	case !empty.IsProvider():
		return start + ", which is empty, so the predicate never holds."
	case !empty.Crossed():
		return fmt.Sprintf("%s, which is too short for inner, so y is always %d.", start, empty.Low)
	}
	return fmt.Sprintf("%s, which is empty, so y is always %d.", start, empty.Low)
}

func (r *root) earlyFilterWarning(early *lint.EarlyFilter) string {
	filter := "A nested biome filter"
	if i := slices.Index(r.flow.Placed.Placement, early.Filter); i >= 0 {
		filter = fmt.Sprintf("The biome filter (index %d)", i)
	}
	late := early.Late
	place := "the chunk's corner"
	if early.Height != nil {
		late = early.Height
		place = "the bottom of the world"
		if y := r.heightsTestedBy(early.Filter); y.filled {
			place = "y " + y.String()
		}
	}
	return fmt.Sprintf("%s runs before %s, so it tests %s. Move it last.", filter, r.flow.ModifierName(late), place)
}

// heightsTestedBy returns the y of the positions that came to a filter of the outermost chain.
func (r *root) heightsTestedBy(filter placement.Modifier) span {
	for _, t := range r.children {
		if t.def != filter {
			continue
		}
		y := t.y
		for _, lost := range t.reasons {
			y.add(lost.y.low)
			y.add(lost.y.high)
		}
		return y
	}
	return span{}
}

// crowding returns the crowding that is worth a warning, or nil.
func (r *Recorder) crowding(root *root) *lint.Crowding {
	crowding, placed := root.flow.Crowding(), root.flow.Placed
	if crowding == nil || crowding.MayBeMeant {
		return nil
	}
	if lint.WrittenForBiome(placed) || r.isListed(placed) {
		return crowding
	}
	// It may be meant for nesting, and then gets its origins from elsewhere. It is
	// faulted only if it was run as in decoration, and its chain gave origins in one column.
	ranItsChain := root.asInDecoration && len(placed.Placement) > 0 && root.origins.count > 0
	if ranItsChain && (crowding.Stacked || !crowding.X.Varies() && !crowding.Z.Varies()) {
		return crowding
	}
	return nil
}

// isListed reports whether a biome lists a placed feature, or the one that it is a changed copy of.
func (r *Recorder) isListed(placed *placement.Placed) bool {
	_, listed := r.registry.Home(placed.Origin(), r.dimension.Name)
	return listed
}

func (r *root) crowdingWarning(crowding *lint.Crowding) string {
	branch := ""
	if !crowding.Whole {
		branch = " of " + outline.Short(crowding.PathName())
	}
	if !crowding.Stacked {
		return fmt.Sprintf("Every origin%s %s. Add in_square after the count.", branch, crowding.Spot())
	}
	size := strconv.FormatFloat(math.Round(crowding.Stack.Size*10)/10, 'f', -1, 64)
	if crowding.Whole && r.origins.allStacked() {
		size = ratio(r.origins.count, r.origins.chunks)
	}
	return fmt.Sprintf("%s origins%s share 1 distinct XZ column per chunk. Put the count before in_square.", size, branch)
}
