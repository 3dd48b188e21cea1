package diff

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"hzsh/runtime/chart"
	"hzsh/runtime/console"
	"hzsh/runtime/summary"
	"hzsh/worldgen/datapack"
)

var verdictStyles = map[Verdict]console.Style{
	Broken: console.Red, Added: console.Green, Removed: console.Red, Changed: console.Yellow,
	Relisted: console.Yellow, Edited: console.Blue, Moved: console.Faint,
}

// Render returns a headline and a row for each feature that differs.
func (r *Report) Render(screen console.Screen) string {
	text := screen.Paint(r.headline(), console.Bold) + "\n"
	if r.Unloadable != nil {
		text += fmt.Sprintf("Neither version can load %s. 'hzsh check' says why.\n", someIDs(r.Unloadable))
	}
	for _, cycle := range r.Repaired {
		text += "Repaired: the old version crashes the game, and the new one does not, " +
			"so both were seeded as the new one is.\n"
		text += "  " + console.Safe(cycle.Error) + "\n"
	}
	text += r.terrainNotes()
	if r.NotCompared != nil {
		text += fmt.Sprintf("Not compared, since neither version placed them here: %s. Give --biome one of their biomes, or more --chunks.\n",
			someIDs(r.NotCompared))
	}
	if len(r.Features) == 0 {
		return text
	}
	return text + r.table(screen) + r.notes()
}

// headline counts the features by verdict: "1 added, 2 moved, 40 unchanged".
func (r *Report) headline() string {
	counts := map[Verdict]int{}
	for _, c := range r.Features {
		counts[c.Verdict]++
	}
	var parts []string
	for _, verdict := range verdicts {
		if counts[verdict] > 0 {
			parts = append(parts, fmt.Sprint(counts[verdict], " ", verdict))
		}
	}
	if r.NotCompared != nil {
		parts = append(parts, fmt.Sprint(len(r.NotCompared), " not compared"))
	}
	parts = append(parts, fmt.Sprint(r.Unchanged, " unchanged"))
	return strings.Join(parts, ", ")
}

// terrainNotes names the dimensions whose terrain differs, or may.
func (r *Report) terrainNotes() (text string) {
	var differing, unknown []string
	var firstError string
	for _, t := range r.Terrain {
		switch {
		case t.Error != "":
			unknown = append(unknown, t.Dimension)
			firstLine, _, _ := strings.Cut(t.Error, "\n")
			firstError = cmp.Or(firstError, firstLine)
		case t.Preset != "":
			text += fmt.Sprintf("The terrain of %s differs with --world generated:%s.\n", console.ShortID(t.Dimension), console.ShortID(t.Preset))
		default:
			differing = append(differing, t.Dimension)
		}
	}
	if differing != nil && r.onOwnTerrain {
		text += fmt.Sprintf("The terrain of %s differs, and each version's features ran on its own.\n", someIDs(differing))
	} else if differing != nil {
		flags := "--world generated"
		if len(differing) == 1 && differing[0] != datapack.Overworld {
			flags += " --dimension " + console.ShortID(differing[0])
		}
		text += fmt.Sprintf("The terrain of %s differs. To see what that does to features, use %s.\n", someIDs(differing), flags)
	}
	if unknown != nil {
		text += fmt.Sprintf("The terrain of %s may differ, but cannot be generated.\n  %s\n", someIDs(unknown), console.Safe(firstError))
	}
	return text
}

func (r *Report) table(screen console.Screen) string {
	rows := [][]string{{"", "feature", "step:index", "blocks a chunk", "", ""}}
	for _, c := range r.Features {
		verdict := screen.Paint(string(c.Verdict), verdictStyles[c.Verdict])
		slots := c.oldAndNew(func(v *Version) string { return fmt.Sprint(v.Step, ":", v.Index) })
		rows = append(rows, []string{verdict, console.ShortID(c.ID), slots, r.rates(c), c.growth(), c.details()})
	}
	return screen.Table("lllrrl", rows)
}

// rates returns a change's blocks a chunk, with a star if they are from synthetic ground.
func (r *Report) rates(c Change) string {
	text := c.oldAndNew(func(v *Version) string {
		if !c.Generated || v.Margin == 0 {
			return chart.Number(v.PerChunk)
		}
		return chart.Number(v.PerChunk) + " ± " + chart.Number(v.Margin)
	})
	switch {
	case !c.Synthetic || text == "":
		return text
	case r.onOwnTerrain && c.Verdict == Moved: // a real world has as much of it as before
		return ""
	}
	return text + "*"
}

// notes returns what follows the table: the errors, and what the less obvious rows mean.
func (r *Report) notes() string {
	var text string
	for _, c := range r.Features {
		if c.Error != "" {
			text += fmt.Sprintf("\n%s, %s\n", console.ShortID(c.ID), console.SafeLines(c.Error))
		}
	}
	if slices.ContainsFunc(r.Features, func(c Change) bool { return strings.HasSuffix(r.rates(c), "*") }) {
		text += "\n* On synthetic ground, where a real world's figure may be far from it.\n"
	}
	if slices.ContainsFunc(r.Features, func(c Change) bool { return c.Generated }) {
		text += "\nA figure with ± is for the biomes that list the feature, or for the whole dimension if its terrain differs.\n"
	}
	if slices.ContainsFunc(r.Features, func(c Change) bool { return c.Saved }) {
		text += "\n" + summary.SavedText + "\n"
	}
	if slices.ContainsFunc(r.Features, func(c Change) bool { return c.Verdict == Moved }) {
		text += "\nA moved feature is the same, but its index seeds it: it lands elsewhere in every world.\n"
	}
	if slices.ContainsFunc(r.Features, func(c Change) bool { return c.NotIn != "" }) {
		text += "\nWhat is in no dimension, biome or placed feature was run all the same, " +
			"but decoration never comes to it. See 'hzsh uses'.\n"
	}
	return text
}

// oldAndNew shows something about the two versions, once if they agree.
func (c *Change) oldAndNew(show func(*Version) string) string {
	var texts []string
	for _, v := range []*Version{c.Old, c.New} {
		if v != nil {
			texts = append(texts, show(v))
		}
	}
	return strings.Join(slices.Compact(texts), " → ")
}

// growth returns the change in blocks a chunk, as in "+25%", or "" if there is none to give.
func (c *Change) growth() string {
	if c.Verdict != Changed || c.Old.PerChunk == 0 {
		return ""
	}
	percent := math.Round(100 * (c.New.PerChunk - c.Old.PerChunk) / c.Old.PerChunk)
	if percent == 0 {
		return ""
	}
	return fmt.Sprintf("%+.0f%%", percent)
}

// details names the blocks and biomes that came and went, and a dimension other than the overworld.
func (c *Change) details() string {
	var parts []string
	note := func(what string, ids []string) {
		if len(ids) > 0 {
			parts = append(parts, what+" "+someIDs(ids))
		}
	}
	if c.Verdict == Changed {
		oldBlocks := slices.Sorted(maps.Keys(c.Old.Blocks))
		newBlocks := slices.Sorted(maps.Keys(c.New.Blocks))
		note("now places", c.beyondChance(c.New, without(newBlocks, oldBlocks)))
		note("no longer places", c.beyondChance(c.Old, without(oldBlocks, newBlocks)))
		if c.Old.Heights != c.New.Heights && len(oldBlocks) > 0 && len(newBlocks) > 0 {
			parts = append(parts, "y "+c.oldAndNew(func(v *Version) string { return v.Heights }))
		}
	}
	note("now in", c.BiomesAdded)
	note("no longer in", c.BiomesRemoved)
	if c.NotIn == "placed feature" {
		parts = append(parts, "in no placed feature that is in use")
	} else if c.NotIn != "" {
		parts = append(parts, "in no "+c.NotIn)
	} else if c.Dimension != datapack.Overworld {
		parts = append(parts, "in "+console.ShortID(c.Dimension))
	}
	return strings.Join(parts, "; ")
}

// beyondChance leaves out the blocks of which scattered plots held so few that the other version may lack them by chance.
func (c *Change) beyondChance(v *Version, ids []string) []string {
	if !c.Generated {
		return ids
	}
	total := v.PerChunk * float64(v.Chunks)
	return slices.DeleteFunc(ids, func(id string) bool { return 100*float64(v.Blocks[id]) < total })
}

// someIDs names the first few ids, and counts the rest.
func someIDs(ids []string) string {
	var names []string
	for _, id := range ids {
		names = append(names, console.ShortID(id))
	}
	return console.Some(names, 3)
}
