package diff

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"hzsh/runtime/chart"
	"hzsh/runtime/console"
	"hzsh/worldgen/datapack"
)

var verdictStyles = map[Verdict]console.Style{
	Broken: console.Red, Added: console.Green, Removed: console.Red, Changed: console.Yellow,
	Relisted: console.Yellow, Edited: console.Blue, Moved: console.Faint,
}

// Render returns a headline and a row for each feature that differs.
func (d *Report) Render(screen console.Screen) string {
	tally := map[Verdict]int{}
	rows := [][]string{{"", "feature", "step:index", "blocks a chunk", "", ""}}
	var notes string
	for _, c := range d.Features {
		tally[c.Verdict]++
		slots := c.oldAndNew(func(v *Version) string { return fmt.Sprint(v.Step, ":", v.Index) })
		blocks := c.oldAndNew(func(v *Version) string { return chart.Number(v.PerChunk) })
		rows = append(rows, []string{screen.Paint(string(c.Verdict), verdictStyles[c.Verdict]), console.ShortID(c.ID), slots, blocks, c.growth(), c.details()})
		if c.Error != "" {
			notes += fmt.Sprintf("\n%s, %s\n", console.ShortID(c.ID), console.SafeLines(c.Error))
		}
	}
	var parts []string
	for _, v := range verdicts {
		if tally[v] > 0 {
			parts = append(parts, fmt.Sprint(tally[v], " ", v))
		}
	}
	text := screen.Paint(strings.Join(append(parts, fmt.Sprint(d.Unchanged, " unchanged")), ", "), console.Bold) + "\n"
	if d.Unloadable != nil {
		text += fmt.Sprintf("Neither version can load %s. 'hzsh check' says why.\n", some(d.Unloadable))
	}
	for _, cycle := range d.Repaired {
		text += fmt.Sprintf("Repaired: the old version crashes the game, and the new one does not, so both were seeded as the new one is.\n  %s\n",
			console.Safe(cycle.Error))
	}
	if len(d.Features) == 0 {
		return text
	}
	if tally[Moved] > 0 {
		notes += "\nA moved feature is the same, but its index seeds it: it lands elsewhere in every world.\n"
	}
	if slices.ContainsFunc(d.Features, func(c Change) bool { return c.NotIn != "" }) {
		notes += "\nWhat is in no dimension, biome or placed feature was run alone, but decoration never comes to it. See 'hzsh uses'.\n"
	}
	return text + screen.Table("lllrrl", rows) + notes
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

func (c *Change) growth() string {
	if c.Verdict != Changed || c.Old.PerChunk == 0 || c.Old.PerChunk == c.New.PerChunk {
		return ""
	}
	return fmt.Sprintf("%+.0f%%", 100*(c.New.PerChunk-c.Old.PerChunk)/c.Old.PerChunk)
}

// details names the blocks and biomes that came and went, and a dimension other than the overworld.
func (c *Change) details() string {
	var parts []string
	note := func(what string, ids []string) {
		if len(ids) > 0 {
			parts = append(parts, what+" "+some(ids))
		}
	}
	if c.Verdict == Changed {
		was, is := slices.Sorted(maps.Keys(c.Old.Blocks)), slices.Sorted(maps.Keys(c.New.Blocks))
		note("now places", without(is, was))
		note("no longer places", without(was, is))
		if c.Old.Heights != c.New.Heights && len(was) > 0 && len(is) > 0 {
			parts = append(parts, "y "+c.oldAndNew(func(v *Version) string { return v.Heights }))
		}
	}
	note("now in", c.BiomesAdded)
	note("no longer in", c.BiomesRemoved)
	if c.NotIn != "" {
		parts = append(parts, "in no "+c.NotIn)
	} else if c.Dimension != datapack.Overworld {
		parts = append(parts, "in "+console.ShortID(c.Dimension))
	}
	return strings.Join(parts, "; ")
}

// some names the first few ids, and counts the rest.
func some(ids []string) string {
	var names []string
	for _, id := range ids {
		names = append(names, console.ShortID(id))
	}
	return console.Some(names, 3)
}
